// Code measures how well bundles name the source files that a task goes on to change, and fits the
// weights by which they do. docs/code.md describes the cases. Run it from the top of the source tree:
//
//	go run ./bench/code fetch CLONES    clone each repository that has cases
//	go run ./bench/code score CLONES    score each with weights that were fitted without it
//	go run ./bench/code fit CLONES      fit on all, and rewrite the table of weights
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"

	"github.com/docugraph/docugraph/bench/harness"
	"github.com/docugraph/docugraph/internal/index/score"
)

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "code:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context, arguments []string, out io.Writer) error {
	flags := flag.NewFlagSet("code", flag.ContinueOnError)
	cases := flags.String("cases", "bench/code/cases.json", "the `file` of cases")
	args, err := harness.Parse(flags, arguments, "code [-cases FILE] [-remote URL] [-folds N] fetch|score|fit CLONES")
	if err != nil {
		return err
	}
	repositories, err := harness.ReadJSON[[]repository](*cases)
	if err != nil {
		return err
	}
	if args.Command == "fetch" {
		for _, r := range repositories {
			err = errors.Join(err, r.fetch(args.Remote, args.Clones)) // one that is gone does not stop the others
		}
		return err
	}
	trials, err := replayAll(ctx, repositories, args.Clones)
	if err != nil {
		return err
	}
	if args.Command == "score" {
		return scoreLeftOut(repositories, trials, args.Folds, out)
	}
	table := maps.Clone(score.Current())
	if table[score.Code], err = fitWeights(trials); err != nil {
		return err
	}
	return os.WriteFile(harness.WeightsFile, []byte(table.Format()), 0o644)
}
