// Package service holds every operation of docugraph, once. The command line, MCP and HTTP
// translate to and from it, and decide nothing.
package service

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/compile/cache"
	"github.com/docugraph/docugraph/internal/read/config"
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
type Empty struct{}

// A Service answers requests about one project. It is safe for concurrent use.
type Service struct {
	options Options
	caller  Caller
	*checkout
	checkouts *checkouts
}

// A checkout is the project in one worktree, which all callers share.
type checkout struct {
	project *parse.Project

	mutex sync.Mutex // guards last
	last  *view
}

// A view is one snapshot of the project with its settings. A request works from one view throughout.
type view struct {
	snapshot *parse.Snapshot
	graph    *graph.Graph
	config   *config.Config
}

// New returns the service of a project. It reads nothing, so it succeeds in any folder.
func New(options Options) (*Service, error) {
	root, err := findRoot(options.Root)
	if err != nil {
		return nil, err
	}
	if options.Tier == "" {
		options.Tier = os.Getenv("DOCUGRAPH_TIER")
	}
	if _, err := parseTier(options.Tier); err != nil {
		return nil, err
	}
	s := &Service{options: options, caller: commandLineCaller(), checkouts: &checkouts{byRoot: map[string]*checkout{}}}
	if s.checkout, err = s.open(root); err != nil {
		return nil, err
	}
	return s, nil
}

// checkouts are those that a service, and the services derived from it, have opened.
type checkouts struct {
	mutex  sync.Mutex // guards byRoot
	byRoot map[string]*checkout
}

// open returns the one checkout of a folder, and lets go of those whose folders are gone.
func (s *Service) open(root string) (*checkout, error) {
	compile := parse.Options{Progress: s.options.Progress}
	if !s.options.NoCache {
		compile.CacheDir = cache.DefaultDir()
	}
	project, err := parse.Open(root, compile)
	if err != nil {
		return nil, err
	}
	s.checkouts.mutex.Lock()
	defer s.checkouts.mutex.Unlock()
	if known := s.checkouts.byRoot[project.Root()]; known != nil {
		return known, nil
	}
	for dir, other := range s.checkouts.byRoot {
		if _, err := os.Stat(dir); err != nil && other != s.checkout && other.project.Close() == nil {
			delete(s.checkouts.byRoot, dir)
		}
	}
	s.checkouts.byRoot[project.Root()] = &checkout{project: project}
	return s.checkouts.byRoot[project.Root()], nil
}

// Root returns the absolute path of the project.
func (s *Service) Root() string { return s.project.Root() }

// Close releases the folders of the service that New returned, and of all those derived from it.
func (s *Service) Close() (err error) {
	s.checkouts.mutex.Lock()
	defer s.checkouts.mutex.Unlock()
	for _, opened := range s.checkouts.byRoot {
		err = errors.Join(err, opened.project.Close())
	}
	return err
}

const rootAdvice = "run docugraph inside the repository, or name it with --root or DOCUGRAPH_ROOT"

// noDocuments gives each reason for which a folder may hold none: a new project and a wrong folder look the same.
func noDocuments(root string) string {
	return fmt.Sprintf("no documents found in %s. To start a project there, run docugraph init or create a story. "+
		"If it is the wrong folder, %s. If it has documents, check include and exclude in %s", root, rootAdvice, config.FileName)
}

// view returns the project as it is now, which must hold a document.
func (s *Service) view(ctx context.Context) (*view, error) {
	v, err := s.viewEvenIfEmpty(ctx)
	if err == nil && len(v.graph.Documents()) == 0 {
		return nil, fail(NoProject, "%s", noDocuments(s.Root()))
	}
	return v, err
}

func (s *Service) viewEvenIfEmpty(ctx context.Context) (*view, error) {
	if root := s.Root(); root == filepath.Dir(root) && s.options.Root == "" {
		// Some clients start their servers here, and walking the whole disk would serve nobody.
		return nil, fail(NoProject, "no documents found: %s is the top of the file system; %s", root, rootAdvice)
	}
	snapshot, err := s.project.Compile(ctx, parse.Overlay{})
	if err := cancelled(ctx); err != nil {
		return nil, err // the compile is kept for the next request
	}
	if errors.Is(err, parse.ErrNoDocuments) {
		return nil, fail(NoProject, "%v; %s", err, rootAdvice)
	} else if err != nil {
		return nil, &Error{Kind: NoProject, Err: err}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.last == nil || s.last.snapshot != snapshot {
		settings, err := config.Parse([]byte(snapshot.Configuration))
		if err != nil {
			return nil, &Error{Kind: NoProject, Err: err}
		}
		s.last = &view{snapshot: snapshot, graph: snapshot.Graph, config: settings}
	}
	return s.last, nil
}

// resolve returns the node that a target names.
func (v *view) resolve(target string) (*graph.Node, error) {
	node, err := v.graph.Resolve(target)
	if _, ambiguous := errors.AsType[*graph.AmbiguousError](err); ambiguous {
		return nil, &Error{Kind: Ambiguous, Err: err}
	} else if err != nil {
		return nil, &Error{Kind: NotFound, Err: err}
	}
	return node, nil
}
