//nolint:staticcheck // The newest protocol deprecates roots; the clients in use still send them.
package mcpserver

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/service"
)

const (
	// rootsTimeout bounds the wait for a client that declares roots and never lists them.
	rootsTimeout = 3 * time.Second
	// rootsQuestion names our question for the roots, and the client's answer to it.
	rootsQuestion = "roots"
)

// clientRoots finds the project among the client's folders, for clients that start their servers
// in some other place.
type clientRoots struct {
	settings service.Options

	mutex  sync.Mutex // guards all below
	known  bool
	chosen *service.Service // nil for the server's own
	opened map[string]*service.Service
}

// newClientRoots returns nil when the operator has named the root.
func newClientRoots(settings service.Options) *clientRoots {
	if settings.NamedRoot() != "" {
		return nil
	}
	return &clientRoots{settings: settings, opened: map[string]*service.Service{}}
}

func (r *clientRoots) forget(context.Context, *sdk.RootsListChangedRequest) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.known = false
}

// lastChosen is for the requests that cannot ask the client. It returns nil for the server's own project.
func (r *clientRoots) lastChosen() *service.Service {
	if r == nil {
		return nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.chosen
}

func (r *clientRoots) close() (err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, project := range r.opened {
		err = errors.Join(err, project.Close())
	}
	return err
}

// projectOfClient returns the project among the client's roots, or nil for the server's own; or else
// the question that asks for them.
func projectOfClient[P sdk.Params](
	ctx context.Context, r *clientRoots, request *sdk.ServerRequest[P], answers sdk.InputResponseMap,
) (*service.Service, sdk.InputRequestMap, error) {
	if capabilities := request.ClientCapabilities(); r == nil || capabilities == nil || capabilities.RootsV2 == nil {
		return nil, nil, nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.known {
		return r.chosen, nil, nil
	}
	var listed *sdk.ListRootsResult // without it, the working directory stands
	switch {
	case request.ProtocolVersion() < statelessProtocol:
		// One call's cancellation must not settle the matter for the session.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rootsTimeout)
		defer cancel()
		listed, _ = request.Session.ListRoots(ctx, nil)
	case answers == nil:
		return nil, sdk.InputRequestMap{rootsQuestion: &sdk.ListRootsParams{}}, nil
	default:
		listed, _ = answers[rootsQuestion].(*sdk.ListRootsResult)
	}
	err := r.choose(listed)
	return r.chosen, nil, err
}

func (r *clientRoots) choose(listed *sdk.ListRootsResult) error {
	var folders []string
	if listed != nil {
		for _, root := range listed.Roots {
			if root != nil {
				folders = append(folders, service.PathOf(root.URI))
			}
		}
	}
	folder := chooseFolder(folders)
	if folder != "" && r.opened[folder] == nil {
		settings := r.settings
		settings.Root = folder
		project, err := service.New(settings)
		if err != nil {
			return err
		}
		r.opened[folder] = project
	}
	r.known = true
	r.chosen = r.opened[folder]
	return nil
}

// chooseFolder returns the first of the folders that exists, or "" if the server was started within one of them.
func chooseFolder(folders []string) (first string) {
	here, _ := os.Getwd() // a deleted working directory is within none
	here, _ = filepath.EvalSymlinks(here)
	for _, folder := range folders {
		folder, _ = filepath.EvalSymlinks(folder)
		if info, err := os.Stat(folder); err != nil || !info.IsDir() || !filepath.IsAbs(folder) {
			continue
		}
		if below, err := filepath.Rel(folder, here); err == nil && filepath.IsLocal(below) {
			return ""
		}
		if first == "" {
			first = folder
		}
	}
	return first
}
