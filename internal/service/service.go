// Package service gives a caller every operation of docugraph on one checkout. The command line, MCP
// and HTTP translate to and from it, and decide nothing.
package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/docugraph/docugraph/internal/base/agent"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/compile/cache"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/service/editor"
	"github.com/docugraph/docugraph/internal/service/maintain"
	"github.com/docugraph/docugraph/internal/service/query"
	"github.com/docugraph/docugraph/internal/service/setup"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/ledger"
	"github.com/docugraph/docugraph/internal/work/workflow"
	"github.com/docugraph/docugraph/parse"
)

// Options are the operator's settings, which no request can change.
type Options struct {
	Root     string // empty to find it from the working directory
	Tier     string // empty to take it from the environment or the configuration
	NoCache  bool
	Progress func(CompileProgress) // told of a long compile; may be nil
}

// CompileProgress says how far a long compile has come.
type CompileProgress = parse.Progress

// Empty is the request of an operation that takes no arguments.
type Empty = struct{}

// A Service answers requests about one project. It is safe for concurrent use.
type Service struct {
	// The operations, each a method func(context.Context, Request) (Result, error).
	query.Queries
	workflow.Workflow
	maintain.Maintenance
	setup.Setup

	options   Options
	caller    work.Caller
	checkout  *checkout
	checkouts *checkouts
}

// A checkout is the project in one worktree, which all callers share.
type checkout struct {
	*parse.Project
	sources   *code.Project
	histories work.HistoryFiles
}

func (c *checkout) Close() error { return errors.Join(c.Project.Close(), c.sources.Close()) }

// New returns the service of a project. It reads nothing, so it succeeds in any folder.
func New(options Options) (*Service, error) {
	root, err := findRoot(options)
	if err != nil {
		return nil, err
	}
	if options.Tier == "" {
		options.Tier = os.Getenv("DOCUGRAPH_TIER")
	}
	if _, err := query.ParseTier(options.Tier); err != nil {
		return nil, err
	}
	s := Service{options: options, checkouts: &checkouts{byRoot: map[string]*checkout{}}}
	if s.checkout, err = s.open(root); err != nil {
		return nil, err
	}
	return s.As(commandLineCaller()), nil
}

// commandLineCaller returns who started this process: a person, unless the environment shows an agent.
func commandLineCaller() work.Caller {
	client := agent.Detect()
	isNamed := work.CleanName(os.Getenv("DOCUGRAPH_AGENT")) != ""
	return work.Caller{Surface: work.SurfaceCLI, Person: client == "" && !isNamed, Client: client}
}

// As returns the service as another caller uses it. It is cheap, and shares the project.
func (s *Service) As(caller work.Caller) *Service {
	derived := *s
	derived.caller = caller
	derived.options.Tier = cmp.Or(caller.Tier, s.options.Tier)
	session := derived.Session()
	derived.Queries, derived.Workflow = query.New(session), workflow.New(session)
	derived.Maintenance, derived.Setup = maintain.New(session), setup.New(session)
	return &derived
}

// Caller returns who the service acts for.
func (s *Service) Caller() work.Caller { return s.caller }

// Session returns what the operations read the project through. Its caller has the operator's tier,
// and on this machine the name in DOCUGRAPH_AGENT, unless it has its own.
func (s *Service) Session() work.Session { return s.sessionWith(parse.Overlay{}) }

// Editor returns the project as it would be with some texts saved. Their paths are from the root.
func (s *Service) Editor(unsaved map[string]string) editor.Editor {
	return editor.New(s.sessionWith, unsaved)
}

func (s *Service) sessionWith(unsaved parse.Overlay) work.Session {
	caller := s.caller
	caller.Tier = s.options.Tier
	if local := caller.Surface == work.SurfaceCLI || caller.Surface == work.SurfaceMCP; local && work.CleanName(caller.Name) == "" {
		caller.Name = os.Getenv("DOCUGRAPH_AGENT")
	}
	open := func(ctx context.Context, root string) (work.Checkout, error) { return s.compile(ctx, root, unsaved) }
	return work.Session{Root: s.Root(), Caller: caller, Open: open}
}

// checkouts are those that a service, and the services derived from it, have opened.
type checkouts struct {
	mutex  sync.Mutex // guards byRoot
	byRoot map[string]*checkout
}

// open returns the one checkout of a folder, and lets go of those whose folders are gone.
func (s *Service) open(root string) (*checkout, error) {
	project, err := parse.Open(root, parse.Options{Progress: s.options.Progress, CacheDir: s.cacheDir()})
	if err != nil {
		return nil, err
	}
	s.checkouts.mutex.Lock()
	defer s.checkouts.mutex.Unlock()
	if known := s.checkouts.byRoot[project.Root()]; known != nil {
		return known, nil
	}
	for dir, other := range s.checkouts.byRoot {
		if _, err := os.Stat(dir); err != nil && other != s.checkout && other.Close() == nil {
			delete(s.checkouts.byRoot, dir)
		}
	}
	opened := &checkout{Project: project, sources: code.Open(project.Root(), s.options.Progress)}
	s.checkouts.byRoot[project.Root()] = opened
	return opened, nil
}

func (s *Service) cacheDir() string {
	if s.options.NoCache {
		return ""
	}
	return cache.DefaultDir()
}

// Root returns the absolute path of the project.
func (s *Service) Root() string { return s.checkout.Root() }

// Close releases the folders of the service that New returned, and of all those derived from it.
func (s *Service) Close() (err error) {
	s.checkouts.mutex.Lock()
	defer s.checkouts.mutex.Unlock()
	for _, opened := range s.checkouts.byRoot {
		err = errors.Join(err, opened.Close())
	}
	return err
}

// compile returns the project at a root as it is now, with any unsaved changes.
func (s *Service) compile(ctx context.Context, root string, unsaved parse.Overlay) (_ work.Checkout, err error) {
	if root == filepath.Dir(root) && s.options.Root == "" {
		// Some clients start their servers here, and walking the whole disk would serve nobody.
		return work.Checkout{}, fault.Errorf(fault.NoProject,
			"no documents found: %s is the top of the file system; %s", root, work.RootAdvice)
	}
	c := s.checkout
	if root != s.Root() {
		if c, err = s.open(root); err != nil {
			return work.Checkout{}, err
		}
	}
	compile := func(ctx context.Context, planned parse.Overlay) (*parse.Snapshot, error) {
		return c.Compile(ctx, unsaved.Then(planned))
	}
	snapshot, err := compile(ctx, parse.Overlay{})
	if err := fault.Cancelled(ctx); err != nil {
		return work.Checkout{}, err
	}
	if errors.Is(err, parse.ErrNoDocuments) {
		err = fmt.Errorf("%w; %s", err, work.RootAdvice)
	}
	if err != nil {
		return work.Checkout{}, fault.Wrap(fault.NoProject, err)
	}
	settings, err := config.Parse([]byte(snapshot.Configuration))
	if err != nil {
		return work.Checkout{}, fault.Wrap(fault.NoProject, err)
	}
	root = c.Root()
	repository := git.Find(root)
	return work.Checkout{
		Root: root, Graph: snapshot.Graph, Config: settings, ConfigText: snapshot.Configuration, Files: os.DirFS(root),
		Repository: repository, Unsaved: unsaved.Files, Compile: compile, CacheDir: s.cacheDir(),
		Sources: c.sources, HasSources: slices.ContainsFunc(snapshot.OtherExtensions, code.IsSource),
		Histories: &c.histories,
		LedgerAt:  ledger.Locate(root, repository, cmp.Or(os.Getenv("DOCUGRAPH_LEDGER_DIR"), settings.LedgerDir)),
	}, nil
}
