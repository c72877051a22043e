// Package work is the read model of stories and tasks. A Model combines the documents, the items'
// histories and the ledger that worktrees share, and every command, tool, route and page asks it, so
// that none can disagree with another. It writes nothing: package workflow holds the changes.
package work

import (
	"context"
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"
	"time"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/git"
	"github.com/docugraph/docugraph/internal/base/parallel"
	"github.com/docugraph/docugraph/internal/compile/cache"
	"github.com/docugraph/docugraph/internal/index/code"
	"github.com/docugraph/docugraph/internal/index/search"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/work/drift"
	"github.com/docugraph/docugraph/internal/work/ledger"
	"github.com/docugraph/docugraph/internal/work/match"
	"github.com/docugraph/docugraph/parse"
)

// A Checkout is the project in one worktree, at one moment.
type Checkout struct {
	Root       string
	Graph      *graph.Graph
	Config     *config.Config
	ConfigText string // the configuration file; empty if there is none
	Files      fs.FS  // the project's folder, from which HistoryFolder is read
	Histories  *HistoryFiles
	Repository *git.Repository // nil without git
	Sources    *code.Project   // read it through SourceFiles
	HasSources bool            // if not, most requests are spared a second walk of the tree
	LedgerAt   ledger.Location
	CacheDir   string // empty for no cache
	// Unsaved holds the texts of an editor's open files, which Graph has in place of those on disk. It is nil elsewhere.
	Unsaved map[string]string
	// Compile returns the graph that the project would have with some files replaced.
	Compile func(context.Context, parse.Overlay) (*parse.Snapshot, error)
}

// Cache returns the file in which an index of the checkout is kept between processes, or nil without a cache.
func (c Checkout) Cache(kind string) search.Store {
	if c.CacheDir == "" {
		return nil
	}
	return cache.OpenBlob(c.CacheDir, cache.Program(), c.Root, c.ConfigText, kind)
}

// SourceFiles returns the index of the checkout's source files as they are now.
func (c Checkout) SourceFiles(ctx context.Context) (*code.Index, error) {
	if !c.HasSources {
		return code.Empty(), nil
	}
	return c.SourceTree(ctx)
}

// SourceTree is SourceFiles for a question about files that are gone: its index can tell those even when none is left.
func (c Checkout) SourceTree(ctx context.Context) (*code.Index, error) {
	index, err := c.Sources.Index(ctx, c.Config.Exclude, c.Cache("code"))
	if cancelled := fault.Cancelled(ctx); cancelled != nil {
		return nil, cancelled
	}
	return index, fault.Wrap(fault.NoProject, err)
}

// SourcesWithHistory is SourceFiles with the recent commits. There are none without git, or without source files.
func (c Checkout) SourcesWithHistory(ctx context.Context) (index *code.Index, history *code.History, err error) {
	if !c.HasSources {
		return code.Empty(), &code.History{}, nil
	}
	parallel.Do(func() { index, err = c.SourceFiles(ctx) }, func() { history = c.Commits(ctx) })
	if err != nil || len(index.Files) == 0 {
		history = &code.History{}
	}
	return index, history, err
}

// Commits returns the checkout's recent history.
func (c Checkout) Commits(ctx context.Context) *code.History {
	return c.Sources.History(ctx, c.Cache("commits"))
}

// A Model is the work as one request sees it. It caches what it reads, so it must not outlive the
// request. It is safe for concurrent use while nothing changes its Ledger, as a transaction does.
type Model struct {
	Checkout
	Caller   Caller
	Identity Identity
	Place    ledger.Place // this worktree and its branch
	Now      time.Time

	Ledger *ledger.Ledger
	// LedgerErr says why the ledger could not be read. Ledger is then empty.
	LedgerErr error

	*index
}

// A structure holds what follows from a graph alone, so a server computes it once between two edits. It must
// not point at the graph, which would then never be released.
type structure struct {
	items          parallel.Lazy[[]*graph.Node]
	withOwnHistory parallel.Lazy[[]*graph.Node]
	blockerFiles   parallel.Lazy[[]*graph.Node]
	childIndex     parallel.Lazy[map[*graph.Node][]*graph.Node]
	parents        parallel.Memo[*graph.Node, *graph.Node]
	namesakes      parallel.Memo[string, *namesakes] // by key
	lastRecorded   atomic.Pointer[historyFolder]
}

var structures parallel.WeakMemo[graph.Graph, structure]

// index holds what a Model computes once, on first use.
type index struct {
	*structure
	Drifts *drift.Index

	ctx       context.Context // the request's, for what is computed on first use
	code      func() (*Code, error)
	failures  func() []Event // see listFailures
	blockers  func() []Blocker
	finished  func() map[string]string // see findFinished
	worktrees func() []Worktree
	matcher   *match.Index
	keys      func() *ledgerKeys
	recorded  func() *historyFolder
	doubts    func() *doubtIndex
	everHad   parallel.Memo[string, bool] // see hadFile
	broken    parallel.Memo[*graph.Document, map[*graph.Node][]string]
	histories parallel.Memo[*graph.Node, []Event]
	defaults  parallel.Memo[*graph.Document, defaultKeys]

	scans atomic.Int32 // how often subtasks has gone through all items

	oldFiles     func() map[*graph.Document]bool
	activeGroups func() map[group]bool
	holds        parallel.Memo[*graph.Document, map[*graph.Node]hold] // the hold on each of its tasks
	rewordings   parallel.Memo[string, drift.Rewording]               // by the Key of a change
}

// New returns the model of a graph and its folder alone, with an empty ledger and the default settings.
func New(g *graph.Graph, files fs.FS) *Model {
	base := Model{Checkout: Checkout{Config: &config.Config{}, Files: files}, Ledger: &ledger.Ledger{}}
	return base.WithGraph(context.Background(), g)
}

// WithGraph returns a model of another graph, with the same settings, caller and ledger.
func (m *Model) WithGraph(ctx context.Context, g *graph.Graph) *Model {
	other := *m
	other.Graph = g
	other.index = &index{
		structure: structures.Of(g),
		Drifts:    drift.NewIndex(g),
		ctx:       ctx,
		code:      sync.OnceValues(func() (*Code, error) { return other.readCode(ctx) }),
		failures:  sync.OnceValue(other.listFailures),
		blockers:  sync.OnceValue(other.listBlockers),
		finished:  sync.OnceValue(func() map[string]string { return other.findFinished(ctx) }),
		matcher:   match.NewIndex(g),
		keys:      sync.OnceValue(other.matchKeys),
		recorded:  sync.OnceValue(other.readHistoryFolder),
		doubts:    sync.OnceValue(other.findDoubts),

		worktrees:    sync.OnceValue(func() []Worktree { return OtherWorktrees(other.Repository, other.Root) }),
		oldFiles:     sync.OnceValue(func() map[*graph.Document]bool { return other.findOldFiles(ctx) }),
		activeGroups: sync.OnceValue(other.findActiveGroups),
	}
	return &other
}

// A Session is one caller's access to one checkout. Every operation starts by reading a Model from it.
type Session struct {
	Root   string
	Caller Caller
	// Open returns the project at a root as it is now: at Root, or in another worktree.
	Open func(ctx context.Context, root string) (Checkout, error)
}

// ReadWork returns the model for a request about work. The project may be empty, but the ledger must
// be readable.
func (s Session) ReadWork(ctx context.Context) (*Model, error) {
	m, err := s.Read(ctx)
	if err != nil {
		return nil, err
	}
	return m, m.LedgerErr
}

// ReadDocuments returns the model for a request about documents. The project must hold one, and a
// damaged ledger keeps nobody from reading it.
func (s Session) ReadDocuments(ctx context.Context) (*Model, error) {
	m, err := s.Read(ctx)
	if err == nil && m.EmptyNotice() != "" {
		return nil, fault.Errorf(fault.NoProject, "%s", m.EmptyNotice())
	}
	return m, err
}

// Read returns the model even of an empty project, or one with a damaged ledger. It never asks a remote.
func (s Session) Read(ctx context.Context) (*Model, error) {
	checkout, err := s.Open(ctx, s.Root)
	if err != nil {
		return nil, err
	}
	m := Model{Caller: s.Caller, Identity: identify(s.Caller, checkout), Now: time.Now().UTC().Truncate(time.Second)}
	if m.Ledger, m.LedgerErr = checkout.LedgerAt.Read(); m.LedgerErr != nil {
		m.Ledger = &ledger.Ledger{}
	}
	return m.In(ctx, checkout), nil
}

// In returns the model of another checkout, or of a later state of this one. It keeps the caller's
// identity and shares the ledger, with any changes that are not yet saved.
func (m *Model) In(ctx context.Context, checkout Checkout) *Model {
	other := *m
	other.Checkout = checkout
	other.Place = ledger.Place{Clone: m.Ledger.Clone, Root: checkout.Root}
	if repository := checkout.Repository; repository != nil {
		other.Place.Worktree, other.Place.Branch = repository.Name(), repository.Branch()
	}
	return other.WithGraph(ctx, checkout.Graph)
}

// RootAdvice tells a caller who is in the wrong folder what to do.
const RootAdvice = "run docugraph inside the repository, or name it with --root or DOCUGRAPH_ROOT"

// EmptyNotice returns "" if the project has documents, or a tool's settings. Otherwise it gives each possible cause,
// since a new project and a wrong folder look the same.
func (m *Model) EmptyNotice() string {
	if len(m.Graph.Documents())+len(m.Graph.Auxiliary()) > 0 {
		return ""
	}
	return fmt.Sprintf("no documents found in %s. To start a project there, run docugraph init or create a story. "+
		"If it is the wrong folder, %s. If it has documents, check include and exclude in %s", m.Root, RootAdvice, config.FileName)
}
