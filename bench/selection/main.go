// Selection measures how well bundles choose their text, and fits the weights by which they do.
// docs/ranking.md describes the labels and the measures. Run it from the top of the source tree:
//
//	go run ./bench/selection fetch CLONES    check out each labelled repository at its commit
//	go run ./bench/selection score CLONES    score each with weights that were fitted without it
//	go run ./bench/selection fit CLONES      fit on all, and rewrite the table of weights
package main

import (
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/docugraph/docugraph/bench/harness"
	"github.com/docugraph/docugraph/internal/index/score"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "selection:", err)
		os.Exit(2)
	}
}

func run(arguments []string, out io.Writer) error {
	flags := flag.NewFlagSet("selection", flag.ContinueOnError)
	labels := flags.String("labels", "bench/selection/labels", "the `folder` of labels")
	verbose := flags.Bool("v", false, "score: describe each miss and leak")
	args, err := harness.Parse(flags, arguments, "selection [-labels FOLDER] [-remote URL] [-folds N] [-v] fetch|score|fit CLONES")
	if err != nil {
		return err
	}
	repositories, err := readLabels(*labels)
	if err != nil {
		return err
	}
	if args.Command == "fetch" {
		return fetchAll(repositories, args.Remote, args.Clones, out)
	}
	for _, r := range repositories {
		if err := r.load(args.Clones); err != nil {
			return err
		}
	}
	if args.Command == "fit" {
		table, err := fitTable(examplesOf(repositories))
		if err != nil {
			return err
		}
		return os.WriteFile(harness.WeightsFile, []byte(table.Format()), 0o644)
	}
	log := io.Discard
	if *verbose {
		log = out
	}
	return scoreLeftOut(repositories, args.Folds, out, log)
}

// scoreLeftOut prints the table of results, with each repository scored by weights that were fitted without it.
func scoreLeftOut(repositories []*repository, folds int, out, log io.Writer) error {
	defer score.Use(score.Current())
	tables, err := harness.FitFolds(examplesOf(repositories), folds, fitTable)
	if err != nil {
		return err
	}
	all, known, own, foreign := &results{}, &results{}, &results{}, &results{}
	for i, r := range repositories {
		score.Use(tables[i%folds])
		into := []*results{all, known}
		if r.Layout == "own" {
			into[1] = own
		}
		if r.Language != "en" {
			into = append(into, foreign)
		}
		if err := r.measure(log, into...); err != nil {
			return err
		}
	}
	_, err = fmt.Fprint(out, tableHead, all.row("in all"), known.row("with a known convention"), own.row("with their own layout"),
		foreign.row("not in English"), "\n", all.compareWithKeywords(), all.describeMisses())
	return err
}
