// Selection measures how well bundles choose their text, and fits the weights by which they do.
// docs/ranking.md describes the labels and the measures. Run it from the top of the source tree:
//
//	go run ./bench/selection fetch CLONES    check out each labelled repository at its commit
//	go run ./bench/selection score CLONES    score each with weights that were fitted without it
//	go run ./bench/selection fit CLONES      fit on all, and rewrite the table of weights
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/docugraph/docugraph/internal/index/score"
)

const weightsFile = "internal/index/score/weights.tsv"

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "selection:", err)
		os.Exit(2)
	}
}

func run(arguments []string, out io.Writer) error {
	flags := flag.NewFlagSet("selection", flag.ContinueOnError)
	labels := flags.String("labels", "bench/selection/labels", "the `folder` of labels")
	remote := flags.String("remote", "https://github.com", "fetch: the `URL` under which owner/name is found")
	folds := flags.Int("folds", 8, "score: into how many groups the repositories are divided")
	verbose := flags.Bool("v", false, "score: describe each miss and leak")
	if err := flags.Parse(arguments); err != nil {
		return err
	}
	command, clones := flags.Arg(0), flags.Arg(1)
	if flags.NArg() != 2 || command != "fetch" && command != "score" && command != "fit" || *folds < 2 {
		return errors.New("usage: selection [-labels FOLDER] [-remote URL] [-folds N] [-v] fetch|score|fit CLONES")
	}
	repositories, err := readLabels(*labels)
	if err != nil {
		return err
	}
	if command == "fetch" {
		return fetchAll(repositories, *remote, clones, out)
	}
	for _, r := range repositories {
		if err := r.load(clones); err != nil {
			return err
		}
	}
	if command == "fit" {
		table, err := fitTable(examplesOf(repositories))
		if err != nil {
			return err
		}
		return os.WriteFile(weightsFile, []byte(table.Format()), 0o644)
	}
	log := io.Discard
	if *verbose {
		log = out
	}
	return scoreLeftOut(repositories, *folds, out, log)
}

// scoreLeftOut prints the table of results, with each repository scored by weights that were fitted without it.
func scoreLeftOut(repositories []*repository, folds int, out, log io.Writer) error {
	defer score.Use(score.Current())
	tables, err := fitFolds(examplesOf(repositories), folds)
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
