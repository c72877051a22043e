// Command editor measures "docugraph lsp" in a folder, beside marksman where that is on the PATH, and prints a
// Markdown table. Nothing is saved, so the folder is only read.
//
//	go run ./bench/editor ~/src/shop
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/parse"
)

func main() {
	binary := flag.String("binary", "docugraph", "the docugraph `file` to measure")
	files := flag.Int("files", 30, "how many files to type in")
	seed := flag.Uint64("seed", 1, "decides those files")
	flag.Parse()
	if flag.NArg() != 1 || *files < 1 {
		fmt.Fprintln(os.Stderr, "usage: editor [-binary FILE] [-files N] [-seed N] FOLDER")
		os.Exit(2)
	}
	table, err := run(context.Background(), *binary, flag.Arg(0), *files, *seed)
	if err != nil {
		fmt.Fprintln(os.Stderr, "editor:", err)
		os.Exit(1)
	}
	fmt.Print(table)
}

func run(ctx context.Context, binary, folder string, files int, seed uint64) (string, error) {
	dir, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	g, err := parse.Load(dir)
	if err != nil {
		return "", err
	}
	documents := lists.Filter(g.Documents(), func(d *graph.Document) bool { return d.IsMarkdown() && !d.Archived })
	if len(documents) == 0 {
		return "", errors.New("the folder has no Markdown to type in")
	}
	random := rand.New(rand.NewPCG(seed, 1))
	random.Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
	documents = lists.First(documents, files)

	own, err := measure(ctx, exec.Command(binary, "lsp", "--no-cache", "--root", dir), dir, documents)
	if err != nil {
		return "", fmt.Errorf("docugraph: %w", err)
	}
	var peer figures
	if marksman, err := exec.LookPath("marksman"); err == nil {
		if peer, err = measure(ctx, exec.Command(marksman, "server"), dir, documents); err != nil {
			fmt.Fprintln(os.Stderr, "marksman's figures end early:", err)
		}
	}
	return table(own, peer), nil
}

func table(own, peer figures) string {
	var out strings.Builder
	out.WriteString("| Work | docugraph | marksman |\n|---|---:|---:|\n")
	row := func(work, unit string, of func(figures) float64) {
		cell := func(value float64) string {
			if value == 0 {
				return "–"
			}
			return fmt.Sprintf("%.0f %s", value, unit)
		}
		fmt.Fprintf(&out, "| %s | %s | %s |\n", work, cell(of(own)), cell(of(peer)))
	}
	ms := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	row("First diagnostics, with no cache", "ms", func(f figures) float64 { return ms(f.first) })
	row("Diagnostics after a keystroke, median", "ms", func(f figures) float64 { return ms(f.diagnostics.percentile(50)) })
	row("The same, 95th percentile", "ms", func(f figures) float64 { return ms(f.diagnostics.percentile(95)) })
	row("Completion after a keystroke, median", "ms", func(f figures) float64 { return ms(f.completion.percentile(50)) })
	row("The same, 95th percentile", "ms", func(f figures) float64 { return ms(f.completion.percentile(95)) })
	row("Processor time to first diagnostics", "ms", func(f figures) float64 { return ms(f.firstCPU) })
	row("Processor time of a keystroke, median", "ms", func(f figures) float64 { return ms(f.cpu.percentile(50)) })
	row("The same, 95th percentile", "ms", func(f figures) float64 { return ms(f.cpu.percentile(95)) })
	row("Keystrokes timed", "keys", func(f figures) float64 { return float64(len(f.cpu)) })
	row("Peak memory", "MiB", func(f figures) float64 { return float64(f.peakKiB) / 1024 })
	return out.String()
}
