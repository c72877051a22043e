// Package harness has what the programs that fit weights share: their command line, the clones of the
// repositories that they measure, and cross-validation.
package harness

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/internal/base/parallel"
)

// WeightsFile is the table that a fit rewrites, from the top of the source tree.
const WeightsFile = "internal/index/score/weights.tsv"

// Args is a parsed command line.
type Args struct {
	Command string // fetch, score or fit
	Clones  string // the folder that holds the clones
	Remote  string
	Folds   int
}

// Parse adds the shared flags to a program's own, and parses its arguments.
func Parse(flags *flag.FlagSet, arguments []string, usage string) (args Args, err error) {
	flags.StringVar(&args.Remote, "remote", "https://github.com", "fetch: the `URL` under which owner/name is found")
	flags.IntVar(&args.Folds, "folds", 8, "score: into how many groups the repositories are divided")
	if err := flags.Parse(arguments); err != nil {
		return args, err
	}
	args.Command, args.Clones = flags.Arg(0), flags.Arg(1)
	if flags.NArg() != 2 || !slices.Contains([]string{"fetch", "score", "fit"}, args.Command) || args.Folds < 2 {
		return args, errors.New("usage: " + usage)
	}
	return args, nil
}

// ReadJSON decodes a file.
func ReadJSON[T any](file string) (value T, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, fmt.Errorf("%s: %w", file, err)
	}
	return value, nil
}

// Folder returns where the repository owner/name is cloned.
func Folder(clones, repository string) string {
	return filepath.Join(clones, strings.ReplaceAll(repository, "/", "+"))
}

// Git runs git without prompting for credentials or downloading LFS files.
func Git(arguments ...string) error {
	command := exec.Command("git", arguments...)
	command.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0", "GIT_LFS_SKIP_SMUDGE=1")
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("git %s: %w: %s", strings.Join(arguments, " "), err, output)
	}
	return nil
}

// FitFolds fits a model for each fold. That at index i%folds has not seen the data at index i.
func FitFolds[Data, Model any](all []Data, folds int, fit func([]Data) (Model, error)) ([]Model, error) {
	models, failures := make([]Model, folds), make([]error, folds)
	parallel.For(folds, func(fold int) {
		var training []Data
		for i, data := range all {
			if i%folds != fold {
				training = append(training, data)
			}
		}
		models[fold], failures[fold] = fit(training)
	})
	return models, errors.Join(failures...)
}
