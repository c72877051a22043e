// Command release builds the archives of a release, with their checksums. From the top of the
// source tree:
//
//	go run ./internal/release -version v1.0.0
//
// One source tree and one Go version give the same bytes on any machine.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
)

const (
	program         = "./cmd/docugraph"
	versionVariable = "github.com/docugraph/docugraph/internal/base/build.version"
	allTargets      = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"
)

func main() {
	version := flag.String("version", "", "the release's `version`, such as v1.0.0 (required)")
	targets := flag.String("targets", allTargets, "the `platforms`, separated by commas")
	folder := flag.String("out", "dist", "the `folder` to write to")
	flag.Parse()
	if err := release(*version, strings.Split(*targets, ","), *folder); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version string, targets []string, folder string) error {
	if version == "" || strings.Trim(strings.ToLower(version), "abcdefghijklmnopqrstuvwxyz0123456789.+-") != "" {
		return fmt.Errorf("-version must be letters, digits, dots and hyphens, such as v1.0.0, not %q", version)
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, target := range targets {
		system, architecture, _ := strings.Cut(target, "/")
		if system == "" || architecture == "" { // Go would build for this machine instead
			return fmt.Errorf("-targets must be a list such as linux/amd64,darwin/arm64; %q is not a platform", target)
		}
		files, err := contents(version, system, architecture)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		name, pack := fmt.Sprintf("docugraph_%s_%s_%s", version, system, architecture), packTar
		if system == "windows" {
			name, pack = name+".zip", packZip
		} else {
			name += ".tar.gz"
		}
		archive, err := pack(files)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(folder, name))
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums.Bytes(), 0o644)
}

// contents builds the binary for a platform, and returns it with the texts that go beside it.
func contents(version, system, architecture string) (fstest.MapFS, error) {
	scratch, err := os.MkdirTemp("", "docugraph-release")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	goTool := func(arguments ...string) (string, error) {
		command := exec.Command("go", arguments...)
		command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+architecture), os.Stderr
		output, err := command.Output()
		return string(output), err
	}
	binary := filepath.Join(scratch, "docugraph")
	if system == "windows" {
		binary += ".exe"
	}
	linking := "-ldflags=-s -w -X " + versionVariable + "=" + version
	if _, err := goTool("build", "-trimpath", "-buildvcs=false", linking, "-o", binary, program); err != nil {
		return nil, err
	}
	files := fstest.MapFS{}
	for path, mode := range map[string]os.FileMode{binary: 0o755, "README.md": 0o644, "LICENSE": 0o644} {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files[filepath.Base(path)] = entry(content, mode)
	}
	modules, err := goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}\n{{end}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	notices, err := licences(modules)
	files["THIRD_PARTY_LICENSES"] = entry(notices, 0o644)
	return files, err
}
