// Package testproject sets up projects on disk, and the real binary, for tests.
package testproject

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/docugraph/docugraph/internal/base/agent"
)

// Tests keep out of the user's cache and git settings, and run as a person whoever starts them.
func init() {
	others := append(agent.Variables(), "NO_COLOR", "CLICOLOR_FORCE")
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, "DOCUGRAPH_") || strings.HasPrefix(name, "GIT_") || slices.Contains(others, name) {
			_ = os.Unsetenv(name)
		}
	}
	for _, name := range []string{"DOCUGRAPH_CACHE_DIR", "GIT_CONFIG_GLOBAL"} {
		_ = os.Setenv(name, os.DevNull)
	}
	_ = os.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	// Git's global ignore file is in this folder, and so are the settings of the go command, which builds the binary.
	if settings, err := os.UserConfigDir(); err == nil && os.Getenv("GOENV") == "" {
		_ = os.Setenv("GOENV", filepath.Join(settings, "go", "env"))
	}
	_ = os.Setenv("XDG_CONFIG_HOME", filepath.Join(os.TempDir(), "docugraph-test-settings"))
}

// Write returns a new folder that holds the files of a txtar archive.
func Write(t testing.TB, archive string) string {
	t.Helper()
	dir := t.TempDir()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		Put(t, dir, file.Name, string(file.Data))
	}
	return dir
}

// Put writes one file, with the folders above it.
func Put(t testing.TB, dir, name, content string) {
	t.Helper()
	path := filepath.Join(dir, filepath.FromSlash(name))
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// Module returns the top folder of the source tree.
var Module = sync.OnceValue(func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
})

// Copy returns a new folder that holds a copy of one of the fixtures.
func Copy(t testing.TB, fixture string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(Module(), "fixtures", fixture))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// scratch holds the binary and the cache while Main runs.
var scratch string

// Main runs a package's tests with a cache of their own. A package that uses Binary calls it from TestMain.
func Main(m *testing.M) {
	Module()
	var err error
	if scratch, err = os.MkdirTemp("", "docugraph-test"); err != nil {
		panic(err)
	}
	_ = os.Setenv("DOCUGRAPH_CACHE_DIR", filepath.Join(scratch, "cache"))
	code := m.Run()
	_ = os.RemoveAll(scratch)
	os.Exit(code)
}

var build = sync.OnceValues(func() (string, error) {
	if scratch == "" {
		return "", errors.New("call testproject.Main from TestMain")
	}
	binary := filepath.Join(scratch, "docugraph")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	command := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "./cmd/docugraph")
	command.Dir, command.Env = Module(), append(os.Environ(), "CGO_ENABLED=0")
	if output, err := command.CombinedOutput(); err != nil {
		return "", errors.Join(err, errors.New(string(output)))
	}
	return binary, nil
})

// Binary returns the path of docugraph, built from this source tree.
func Binary(t testing.TB) string {
	t.Helper()
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// Result is how a run of the binary ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Run runs the binary on the project in dir.
func Run(t testing.TB, dir string, arguments ...string) Result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	command := exec.Command(Binary(t), arguments...)
	command.Dir, command.Stdout, command.Stderr = dir, &stdout, &stderr
	command.Env = append(os.Environ(), "DOCUGRAPH_ROOT="+dir)
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// Read returns the content of a file in a project.
func Read(t testing.TB, dir, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Fixtures returns the name of each sample project.
func Fixtures(t testing.TB) []string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Join(Module(), "fixtures"))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}
