package service

import (
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/setup"
	"github.com/docugraph/docugraph/internal/store"
)

// InitRequest asks for a repository to be set up.
type InitRequest struct {
	Clients []string
	// Starter says whether to write the example project. Nil writes it once, where there are no specs.
	Starter *bool
	DryRun  bool
}

// Survey is what a project held before init changed it.
type Survey struct {
	Documents int                `json:"documents"`
	Layouts   map[string]int     `json:"layouts"` // documents by the layout that they follow
	Kinds     map[graph.Kind]int `json:"kinds"`   // nodes
}

// InitResult says what init found and did, or in a dry run would do.
type InitResult struct {
	Found   Survey         `json:"found"`
	Changes []setup.Change `json:"changes"`
	DryRun  bool           `json:"dry_run"`
	// Example is a task to try a bundle on; empty if the project has none.
	Example string `json:"example,omitempty"`
	// Unconnected names the clients that the repository shows signs of, and that lack the server.
	Unconnected []string `json:"unconnected_clients"`
	// Advice says what each client that was connected still needs from its user.
	Advice []string `json:"advice"`
	Written
}

// Init connects MCP clients to the project, tells agents when to use it, and gives an empty
// repository something to start from. It writes all of that or nothing.
func (s *Service) Init(request InitRequest) (*InitResult, error) {
	clients, err := setup.Choose(request.Clients)
	if err != nil {
		return nil, &Error{Kind: Invalid, Err: err}
	}
	if info, err := os.Stat(s.Root()); err != nil || !info.IsDir() {
		return nil, fail(NoProject, "%s is not a folder; create it first", s.Root())
	}
	result, err := s.carryOutInit(request, clients)
	if err != nil {
		return nil, err
	}
	if _, err := exec.LookPath(setup.Program); err != nil && len(clients) > 0 {
		result.Warnings = append(result.Warnings, setup.Program+" is not on the PATH, where a client looks for it; add its folder")
	}
	return result, nil
}

func (s *Service) carryOutInit(request InitRequest, clients []setup.Client) (result *InitResult, err error) {
	if request.DryRun {
		v, err := s.viewEvenIfEmpty()
		if err != nil {
			return nil, err
		}
		files, err := store.NewBatch(s.Root())
		if err != nil {
			return nil, err
		}
		defer func() { _ = files.Close() }()
		return s.planInit(v, files.Text, request, clients)
	}
	written, err := s.write(func(tx *transaction) error {
		if result, err = s.planInit(tx.view, tx.text, request, clients); err != nil {
			return err
		}
		for _, change := range result.Changes {
			if change.Action == setup.Keep {
				continue
			}
			if err := tx.put(change.Path, change.Text); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	result.Written = written
	return result, nil
}

func (s *Service) planInit(v *view, read setup.Reader, request InitRequest, clients []setup.Client) (*InitResult, error) {
	result := &InitResult{
		DryRun: request.DryRun, Unconnected: []string{}, Advice: []string{},
		Written: Written{Root: s.Root(), ModifiedFiles: []string{}},
	}
	result.Found, result.Example = survey(v.graph)
	starter := len(v.config.Include) == 0 && !setup.Guided(read) &&
		!slices.ContainsFunc(v.graph.Documents(), func(d *graph.Document) bool { return !setup.IsCustomary(d.Path) })
	if request.Starter != nil {
		starter = *request.Starter
	}
	if starter && result.Example != "" {
		return nil, fail(Refused, "this project has work items already, such as %s, and the starter's IDs could clash with theirs; leave out --starter", result.Example)
	} else if starter {
		result.Example = setup.StarterTask
	}
	var err error
	if result.Changes, err = setup.Plan(read, clients, starter); err != nil {
		return nil, fail(Refused, "%v. Nothing was written", err)
	}
	for _, client := range setup.Clients() {
		switch asked := slices.ContainsFunc(clients, func(c setup.Client) bool { return c.Name == client.Name }); {
		case client.Connected(read):
		case asked:
			result.Advice = append(result.Advice, client.Title+": "+client.Advice)
		case client.UsedIn(os.DirFS(s.Root())):
			result.Unconnected = append(result.Unconnected, client.Name)
		}
	}
	return result, nil
}

// survey counts what a graph holds, and picks the work item that best shows a bundle: a task still
// to do, with an address that needs no quotes.
func survey(g *graph.Graph) (found Survey, example string) {
	found = Survey{Documents: len(g.Documents()), Layouts: map[string]int{}, Kinds: map[graph.Kind]int{}}
	for _, document := range g.Documents() {
		found.Layouts[document.Layout]++
	}
	var best *graph.Node
	bestMerit := -1
	for node := range g.Nodes() {
		if g.Shadowed(node) {
			continue
		}
		if found.Kinds[node.Kind]++; !node.Kind.IsWork() {
			continue
		}
		merit := 0
		for _, good := range []bool{!node.Document.Archived, node.Status == graph.StatusTodo, node.Kind == graph.KindTask, !strings.Contains(node.ID(), " ")} {
			if merit *= 2; good {
				merit++
			}
		}
		if merit > bestMerit {
			best, bestMerit = node, merit
		}
	}
	if best != nil {
		example = g.Address(best)
	}
	return found, example
}
