// Command docugraph compiles a repository's specifications into a graph, and gives an agent or a
// person the context that one task needs.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/docugraph/docugraph/internal/base/build"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service"
)

// The exit codes other than success.
const (
	exitFindings  = 1 // findings, or a request that a rule refused
	exitCannotRun = 2
)

// errFindings ends a command that has printed its findings.
var errFindings = errors.New("findings")

func main() {
	tuneGC()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(arguments []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{ctx: context.Background(), stdin: stdin, stdout: stdout, stderr: stderr}
	a.options.Progress = progressOn(stderr)
	root := a.rootCommand()
	root.SetArgs(arguments)
	err := root.Execute()
	if a.opened != nil {
		err = errors.Join(err, a.opened.Close())
	}
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return exitFindings
	}
	a.reportFailure(err)
	if kind := fault.KindOf(err); kind == fault.Refused || kind == fault.Forbidden {
		return exitFindings
	}
	return exitCannotRun
}

// reportFailure says why a command failed. A script that asked for JSON gets that too, unless it has
// had a result.
func (a *app) reportFailure(err error) {
	a.note("docugraph: %v", err)
	if a.wantsJSON() && !a.printed {
		_ = a.print(service.FailureOf(err), nil) // the exit code tells of the failure in any case
	}
}

// The groups of commands in the help.
const (
	contextGroup = "context"
	checkGroup   = "check"
	workGroup    = "work"
	serveGroup   = "serve"
	setupGroup   = "setup"
)

var groups = []*cobra.Group{
	{ID: contextGroup, Title: "Context:"},
	{ID: checkGroup, Title: "Checking and change:"},
	{ID: workGroup, Title: "Work:"},
	{ID: serveGroup, Title: "Servers:"},
	{ID: setupGroup, Title: "Set-up:"},
}

type registration struct {
	group string
	build func(*app) *cobra.Command
}

var commands []registration

// register adds top-level commands. Each file registers its own from init.
func register(group string, builders ...func(*app) *cobra.Command) {
	for _, build := range builders {
		commands = append(commands, registration{group, build})
	}
}

// app holds the global flags and the streams.
type app struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer

	options service.Options
	format  string
	opened  *service.Service
	printed bool // a result is on stdout
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "docugraph",
		Short: "Give an agent only the specs that its task depends on",
		Long: `docugraph reads a repository's Markdown specs, API contracts and database schemas as they are,
links them into a graph, and bundles the context that one task needs.`,
		Example:       "  docugraph init\n  docugraph bundle BE-01\n  docugraph validate",
		Version:       build.Version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	flags := root.PersistentFlags()
	flags.StringVar(&a.options.Root, "root", "",
		"the project's `folder` (default: DOCUGRAPH_ROOT, or found from the working directory)")
	flags.StringVar(&a.format, "format", "", "the output `format`: text or json; some commands have more")
	flags.BoolVar(&a.options.NoCache, "no-cache", false, "neither read nor write the cache")
	root.AddGroup(groups...)
	for _, entry := range commands {
		command := entry.build(a)
		command.GroupID = entry.group
		root.AddCommand(command)
	}
	addBuiltInCommands(root)
	a.addCompletion(root)
	completeFlag(root, "format", "text", "json")
	_ = root.MarkPersistentFlagDirname("root") // fails only for a flag that does not exist
	refuseUnknownCommands(root)
	root.SetFlagErrorFunc(explainFlag)
	root.SetUsageTemplate(usageTemplate(root))
	return root
}

// service opens the project that the flags name.
func (a *app) service() (*service.Service, error) {
	var err error
	if a.opened == nil {
		a.opened, err = service.New(a.options)
	}
	return a.opened, err
}

// cancelOnInterrupt makes a signal end a.ctx instead of the process, so that a write is finished or
// undone, however often Ctrl-C is pressed. A command that only reads has no need of it.
func (a *app) cancelOnInterrupt() (stop func()) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	a.ctx, stop = signal.NotifyContext(a.ctx, signals...)
	return stop
}

// stopOnInterrupt is cancelOnInterrupt for a server, which may wait long for its clients: a second signal ends it.
func (a *app) stopOnInterrupt() (stop func()) {
	stop = a.cancelOnInterrupt()
	context.AfterFunc(a.ctx, stop)
	return stop
}

// runs adapts a command's work, which needs the service, to cobra.
func (a *app) runs(work func(s *service.Service, arguments []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, arguments []string) error {
		s, err := a.service()
		if err != nil {
			return err
		}
		return work(s, arguments)
	}
}
