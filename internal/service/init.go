package service

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/service/setup"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
)

// InitRequest asks for a repository to be set up.
type InitRequest struct {
	Clients []string `json:"clients"`
	// Starter says whether to write the example project. Nil writes it once, where there are no specs.
	Starter *bool
	DryRun  bool `json:"dry_run" flag:"dry-run" help:"Show the changes, and write nothing."`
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
func (s *Service) Init(ctx context.Context, request InitRequest) (*InitResult, error) {
	clients, err := setup.Choose(request.Clients)
	if err != nil {
		return nil, &Error{Kind: Invalid, Err: err}
	}
	if info, err := os.Stat(s.Root()); err != nil || !info.IsDir() {
		return nil, fail(NoProject, "%s is not a folder; create it first", s.Root())
	}
	result, err := s.carryOutInit(ctx, request, clients)
	if err != nil {
		return nil, err
	}
	if _, err := exec.LookPath(setup.Program); err != nil && len(clients) > 0 {
		result.Warnings = append(result.Warnings, setup.Program+" is not on the PATH, where a client looks for it; add its folder")
	}
	return result, nil
}

func (s *Service) carryOutInit(
	ctx context.Context, request InitRequest, clients []setup.Client,
) (result *InitResult, err error) {
	if request.DryRun {
		v, err := s.viewEvenIfEmpty(ctx)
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
	written, err := s.write(ctx, func(tx *transaction) error {
		if result, err = s.planInit(tx.view, tx.text, request, clients); err != nil {
			return err
		}
		for _, change := range result.Changes {
			if change.Action == setup.Keep {
				continue
			}
			if change.CreatesExample() {
				// An item keeps its history in its own file once it has any there, as those that are created later do.
				created := tx.change().signed(work.Event{Action: work.Created, To: graph.StatusTodo})
				change.Text += "\n## " + edit.HistorySection + "\n\n" + created.String()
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
	result.Found = survey(v.graph)
	result.Example = exampleItem(v.graph)
	hasSpecs := slices.ContainsFunc(v.graph.Documents(), func(d *graph.Document) bool { return !setup.IsCustomary(d.Path) })
	starter := !hasSpecs && len(v.config.Include) == 0 && !setup.Guided(read)
	if request.Starter != nil {
		starter = *request.Starter
	}
	if starter && result.Example != "" {
		return nil, fail(Refused, "this project has work items already, such as %s, whose IDs could clash with the starter's; "+
			"leave out --starter", result.Example)
	} else if starter {
		result.Example = setup.StarterTask
	}
	var err error
	if result.Changes, err = setup.Plan(read, clients, starter); err != nil {
		return nil, fail(Refused, "%v. Nothing was written", err)
	}
	for _, client := range setup.Clients() {
		switch asked := slices.ContainsFunc(clients, func(c setup.Client) bool { return c.Name == client.Name }); {
		case client.Connected(read): // its user has been told before
		case asked:
			result.Advice = append(result.Advice, fmt.Sprintf("In %s, %s.", client.Title, client.Advice))
		case client.UsedIn(os.DirFS(s.Root())):
			result.Unconnected = append(result.Unconnected, client.Name)
		}
	}
	return result, nil
}

// exampleItem picks the work item that best shows a bundle: a live task still to do, with an ID of
// its own that needs no quotes. It returns "" for a project without work.
func exampleItem(g *graph.Graph) string {
	var best *graph.Node
	var bestLacks []int
	for node := range g.Nodes() {
		if !node.Kind.IsWork() || g.Shadowed(node) {
			continue
		}
		if lacks := lacksAsExample(node); best == nil || slices.Compare(lacks, bestLacks) < 0 {
			best, bestLacks = node, lacks
		}
	}
	if best == nil {
		return ""
	}
	return g.Address(best)
}

// lacksAsExample has a 1 for each merit that an item lacks, the weightiest first.
func lacksAsExample(item *graph.Node) []int {
	merits := []bool{
		!work.Shelved(item), item.Local != "", item.Status == graph.StatusTodo, item.Kind == graph.KindTask,
		!strings.Contains(item.ID(), " "),
	}
	lacks := make([]int, len(merits))
	for i, has := range merits {
		if !has {
			lacks[i] = 1
		}
	}
	return lacks
}
