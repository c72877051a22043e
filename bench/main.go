// Command bench measures docugraph beside its floors and a peer, and prints Markdown tables.
//
//	go run ./bench                        generated projects of 1,000, 10,000 and 100,000 nodes
//	go run ./bench ~/src/shop             those, and a folder, which is only read
//	go run ./bench -nodes "" ~/src/shop   the folder alone
//	go run ./bench -growth                every command and page, at one size and at ten times that
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/docugraph/docugraph/bench/corpus"
)

// A bench is the settings of one run.
type bench struct {
	binary     string
	lycheePath string // empty if it is not installed
	scratch    string
	only       string
	seed       uint64
	spend      time.Duration // on each figure
}

// A subject is a project to measure.
type subject struct {
	name  string
	dir   string
	nodes int // asked of the generator; 0 for a folder
}

func main() {
	if os.Getenv(launcherVariable) != "" {
		os.Exit(launch(os.Args[1:]))
	}
	var b bench
	sizes := flag.String("nodes", "1000,10000,100000", "the `sizes` of the generated projects, with commas")
	flag.StringVar(&b.binary, "binary", "", "the docugraph `file` to measure (default: built from this source tree)")
	flag.Uint64Var(&b.seed, "seed", 1, "decides the generated projects and the tasks asked for")
	flag.DurationVar(&b.spend, "spend", 2*time.Second, "how long to repeat each measurement")
	growth := flag.Bool("growth", false, "measure each command and page on several shapes, at two sizes")
	flag.StringVar(&b.only, "only", "", "with -growth, a `regexp` that \"shape: command\" must match")
	flag.Parse()
	run := func() (string, error) { return b.run(*sizes, flag.Args()) }
	if *growth {
		run = func() (string, error) { return b.growth(1) }
	}
	report, err := run()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	fmt.Print(report)
}

func (b *bench) run(sizes string, folders []string) (report string, err error) {
	if b.scratch, err = os.MkdirTemp("", "docugraph-bench"); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	subjects, err := b.subjects(sizes, folders)
	if err != nil {
		return "", err
	}
	if err := b.findPrograms(); err != nil {
		return "", err
	}
	var results []*result
	for _, s := range subjects {
		fmt.Fprintln(os.Stderr, "measuring", s.name)
		r, err := b.measure(s)
		if err != nil {
			return "", fmt.Errorf("%s: %w", s.name, err)
		}
		results = append(results, r)
	}
	return b.machine() + "\n\n" + figuresTable(results), nil
}

func (b *bench) subjects(sizes string, folders []string) ([]subject, error) {
	var subjects []subject
	for size := range strings.FieldsFuncSeq(sizes, func(r rune) bool { return r == ',' }) {
		nodes, err := strconv.Atoi(strings.TrimSpace(size))
		if err != nil || nodes < 1 {
			return nil, fmt.Errorf("-nodes takes numbers with commas between them, such as 1000,10000, not %q", size)
		}
		s := subject{name: grouped(nodes) + " nodes", dir: filepath.Join(b.scratch, strconv.Itoa(nodes)), nodes: nodes}
		if err := corpus.Generate(nodes, b.seed).Write(s.dir); err != nil {
			return nil, err
		}
		subjects = append(subjects, s)
	}
	for _, folder := range folders {
		dir, err := filepath.Abs(folder)
		if info, failure := os.Stat(dir); err != nil || failure != nil || !info.IsDir() {
			return nil, fmt.Errorf("%s is not a folder; flags go before folders", folder)
		}
		subjects = append(subjects, subject{name: filepath.Base(dir), dir: dir})
	}
	if len(subjects) == 0 {
		return nil, errors.New("nothing to measure: give -nodes or a folder")
	}
	return subjects, nil
}

func (b *bench) findPrograms() (err error) {
	b.lycheePath, _ = exec.LookPath("lychee")
	if b.binary != "" {
		b.binary, err = filepath.Abs(b.binary)
		return err
	}
	b.binary = filepath.Join(b.scratch, "docugraph.exe") // Windows needs the ending, and no system minds it
	build := exec.Command("go", "build", "-o", b.binary, "github.com/docugraph/docugraph/cmd/docugraph")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build docugraph; run this in its source tree, or give -binary: %w\n%s", err, output)
	}
	return nil
}

// machine says what the figures were taken on.
func (b *bench) machine() string {
	processor := runtime.GOARCH
	if info, err := os.ReadFile("/proc/cpuinfo"); err == nil {
		if _, rest, found := strings.Cut(string(info), "model name"); found {
			model, _, _ := strings.Cut(rest, "\n")
			processor = strings.Trim(model, " \t:")
		}
	}
	peer := "lychee is not on the PATH"
	if version, err := exec.Command(b.lycheePath, "--version").Output(); err == nil {
		peer = strings.TrimSpace(string(version))
	}
	return fmt.Sprintf("%s, %d cores, %s, %s; %s; seed %d.",
		processor, runtime.GOMAXPROCS(0), runtime.GOOS, runtime.Version(), peer, b.seed)
}
