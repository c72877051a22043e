package setup

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/store"
	"github.com/docugraph/docugraph/internal/work"
	"github.com/docugraph/docugraph/internal/work/edit"
	"github.com/docugraph/docugraph/internal/work/workflow"
)

// Setup has the operations that set a project up and diagnose it, for one session.
type Setup struct{ session work.Session }

// New returns the operations of a session.
func New(session work.Session) Setup { return Setup{session} }

// InitRequest asks for a repository to be set up.
type InitRequest struct {
	Clients []string `json:"clients"`
	// Starter says whether to write the example project. Nil writes it once, where there are no specs.
	Starter *bool
	DryRun  bool `json:"dry_run" flag:"dry-run" help:"Show the changes, and write nothing."`
}

// InitResult says what init found and did, or in a dry run would do.
type InitResult struct {
	Found   Survey   `json:"found"`
	Changes []Change `json:"changes"`
	DryRun  bool     `json:"dry_run"`
	// Example is a task to try a bundle on; empty if the project has none.
	Example string `json:"example,omitempty"`
	// Unconnected names the clients that the repository shows signs of, and that lack the server.
	Unconnected []string `json:"unconnected_clients"`
	// Advice says what each client that was connected still needs from its user.
	Advice      []string          `json:"advice"`
	MergeDriver *MergeDriverOffer `json:"merge_driver,omitempty"`
	workflow.Written
}

// Init connects MCP clients to the project, tells agents when to use it, and gives an empty
// repository something to start from. It writes all of that or nothing.
func (s Setup) Init(ctx context.Context, request InitRequest) (*InitResult, error) {
	clients, err := Choose(request.Clients)
	if err != nil {
		return nil, fault.Wrap(fault.Invalid, err)
	}
	if info, err := os.Stat(s.session.Root); err != nil || !info.IsDir() {
		return nil, fault.Errorf(fault.NoProject, "%s is not a folder; create it first", s.session.Root)
	}
	result, err := s.runInit(ctx, request, clients)
	if err != nil {
		return nil, err
	}
	if _, err := exec.LookPath(Program); err != nil && len(clients) > 0 {
		result.Warnings = append(result.Warnings, Program+" is not on the PATH, where a client looks for it; add its folder")
	}
	return result, nil
}

func (s Setup) runInit(
	ctx context.Context, request InitRequest, clients []Client,
) (result *InitResult, err error) {
	if request.DryRun {
		m, err := s.session.Read(ctx)
		if err != nil {
			return nil, err
		}
		files, err := store.NewBatch(s.session.Root)
		if err != nil {
			return nil, err
		}
		defer func() { _ = files.Close() }()
		return planInit(ctx, m, files.Text, request, clients)
	}
	written, err := workflow.Write(ctx, s.session, func(tx *workflow.Transaction) error {
		if result, err = planInit(ctx, tx.Model, tx.Text, request, clients); err != nil {
			return err
		}
		for _, change := range result.Changes {
			if change.Action == Keep {
				continue
			}
			if change.CreatesExample() {
				// An item keeps its history in its own file once it has any there, as those that are created later do.
				created := tx.Sign(work.Event{Action: work.Created, To: graph.StatusTodo})
				change.Text += "\n## " + edit.HistorySection + "\n\n" + created.String()
			}
			if err := tx.Put(change.Path, change.Text); err != nil {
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

func planInit(ctx context.Context, m *work.Model, read Reader, request InitRequest, clients []Client) (*InitResult, error) {
	result := &InitResult{
		DryRun: request.DryRun, Unconnected: []string{}, Advice: []string{},
		Written: workflow.Written{Root: m.Root, ModifiedFiles: []string{}},
	}
	result.Found = survey(m.Graph)
	result.Example = exampleItem(m.Graph)
	result.MergeDriver = offerMergeDriver(ctx, m)
	hasSpecs := slices.ContainsFunc(m.Graph.Documents(), func(d *graph.Document) bool { return !IsCustomary(d.Path) })
	starter := !hasSpecs && len(m.Config.Include) == 0 && !Guided(read)
	if request.Starter != nil {
		starter = *request.Starter
	}
	if starter && result.Example != "" {
		return nil, fault.Errorf(fault.Refused,
			"this project has work items already, such as %s, whose IDs could clash with the starter's; "+
				"leave out --starter", result.Example)
	} else if starter {
		result.Example = StarterTask
	}
	var err error
	if result.Changes, err = Plan(m.Root, read, clients, starter); err != nil {
		return nil, fault.Errorf(fault.Refused, "%v. Nothing was written", err)
	}
	for _, client := range Clients() {
		switch asked := slices.ContainsFunc(clients, func(c Client) bool { return c.Name == client.Name }); {
		case client.Connected(read): // its user has been told before
		case asked:
			result.Advice = append(result.Advice, fmt.Sprintf("In %s, %s.", client.Title, client.Advice))
		case client.UsedIn(os.DirFS(m.Root)):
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
		if lacks := exampleRank(node); best == nil || slices.Compare(lacks, bestLacks) < 0 {
			best, bestLacks = node, lacks
		}
	}
	if best == nil {
		return ""
	}
	return g.Address(best)
}

// exampleRank has a 1 for each merit that an item lacks, the weightiest first.
func exampleRank(item *graph.Node) []int {
	merits := []bool{
		!work.Shelved(item), item.Status != "", item.Local != "", item.Status == graph.StatusTodo, item.Kind == graph.KindTask,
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
