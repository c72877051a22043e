package httpapi

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/docugraph/docugraph/bundle"
	"github.com/docugraph/docugraph/internal/service"
)

// A call is the service as one request's caller uses it.
type call struct {
	*service.Service
	id string // from the path
}

// An operation answers a route.
type operation func(c call, r *http.Request) (any, error)

// takes makes an operation of a function whose request is the query or the body.
func takes[Request, Result any](work func(call, Request) (Result, error)) operation {
	return func(c call, r *http.Request) (any, error) {
		var request Request
		if err := decode(r, &request); err != nil {
			return nil, err
		}
		return work(c, request)
	}
}

// The requests that the service has no JSON form of. A field named ID hides the service's own,
// which the path gives.
type (
	nothing     struct{}
	commentBody struct {
		Comment string `json:"comment"`
	}
	answerBody struct {
		Answer string `json:"answer"`
	}
	contextBody struct {
		TaskID    string   `json:"taskId"`
		MaxDepth  int      `json:"maxDepth"`
		MaxTokens int      `json:"maxTokens"`
		Exclude   []string `json:"exclude"`
	}
	createTaskBody struct {
		service.CreateTaskRequest
		WorkspaceMode *string `json:"workspace_mode"` // a blank one is an error, not an omission
	}
	updateBody struct {
		service.UpdateRequest
		ID nothing `json:"-"`
	}
	doneBody struct {
		service.DoneRequest
		ID nothing `json:"-"`
	}
	reportBody struct {
		service.ReportRequest
		ID nothing `json:"-"`
	}
	blockerBody struct {
		service.BlockerRequest
		ID nothing `json:"-"`
	}
	nodeQuery struct {
		MaxTokens int `json:"max_tokens"`
	}
	impactQuery struct {
		Limit int `json:"limit"`
	}
	searchQuery struct {
		Query string `json:"query"`
		Kind  string `json:"kind"`
		Limit int    `json:"limit"`
	}
	settingQuery struct {
		StoryID string `json:"story_id"`
	}
	findingsQuery struct {
		Path  string `json:"path"`
		Limit int    `json:"limit"`
	}
	blockersQuery struct {
		All bool `json:"all"`
	}
)

// routes is every REST route, as openapi.yaml declares them.
func routes() map[string]operation {
	table := map[string]operation{
		"POST /api/v1/mcp/task-context": takes(func(c call, b contextBody) (*bundle.Bundle, error) {
			if strings.TrimSpace(b.TaskID) == "" {
				return nil, invalid(`taskId is required, as in {"taskId": "BE-01"}`)
			}
			return c.Bundle(service.BundleRequest{Target: b.TaskID, Depth: b.MaxDepth, MaxTokens: b.MaxTokens, Exclude: b.Exclude})
		}),
		"GET /api/v1/nodes/{id}": takes(func(c call, q nodeQuery) (*bundle.Bundle, error) { return c.Show(c.id, q.MaxTokens) }),
		"GET /api/v1/nodes/{id}/impact": takes(func(c call, q impactQuery) (*service.Impact, error) {
			return c.Impact(service.ImpactRequest{Target: c.id, Limit: q.Limit})
		}),
		"GET /api/v1/search": takes(func(c call, q searchQuery) (*service.SearchResult, error) {
			return c.Search(service.SearchRequest{Query: q.Query, Kind: q.Kind, Limit: q.Limit})
		}),
		"GET /api/v1/findings": takes(func(c call, q findingsQuery) (*service.Report, error) {
			return c.Validate(service.ValidateRequest{Path: q.Path, Limit: q.Limit})
		}),
		"GET /api/v1/context": takes(func(c call, q settingQuery) (*service.WorkContext, error) { return c.WorkContext(q.StoryID) }),
		"GET /api/v1/status":  takes(func(c call, _ nothing) (*service.ProjectStatus, error) { return c.Status() }),

		"GET /api/v1/stories":      takes(call.ListStories),
		"POST /api/v1/stories":     creates(takes(call.CreateStory)),
		"GET /api/v1/stories/{id}": takes(func(c call, _ nothing) (*service.Item, error) { return c.GetStory(c.id) }),

		"GET /api/v1/tasks":           takes(call.SelectTasks),
		"POST /api/v1/tasks":          creates(takes(createTask)),
		"GET /api/v1/tasks/{id}":      takes(func(c call, _ nothing) (*service.Item, error) { return c.GetItem(c.id) }),
		"POST /api/v1/tasks/complete": takes(call.Complete),

		"GET /api/v1/blockers": takes(func(c call, q blockersQuery) (*service.BlockerList, error) { return c.Blockers(q.All) }),
		"POST /api/v1/blockers/{id}/answer": takes(func(c call, b answerBody) (*service.BlockerResult, error) {
			// This route passes on a person's words, as a chat bot does; the role review is its warrant.
			relay := c.Caller()
			relay.Person = true
			return c.As(relay).AnswerBlocker(c.id, b.Answer)
		}),
		"GET /api/v1/decisions":  takes(func(c call, _ nothing) (*service.DecisionList, error) { return c.Decisions() }),
		"POST /api/v1/decisions": creates(takes(call.LogDecision)),
	}
	for _, collection := range []string{"stories", "tasks"} {
		for route, answer := range itemRoutes() {
			table[fmt.Sprintf(route, "/api/v1/"+collection+"/{id}")] = answer
		}
	}
	return table
}

// itemRoutes are those that stories and tasks share; %s stands for the item's path.
func itemRoutes() map[string]operation {
	commented := func(work func(*service.Service, string, string) (*service.ItemResult, error)) operation {
		return takes(func(c call, b commentBody) (*service.ItemResult, error) { return work(c.Service, c.id, b.Comment) })
	}
	return map[string]operation{
		"PATCH %s": takes(func(c call, b updateBody) (*service.ItemResult, error) {
			b.UpdateRequest.ID = c.id
			return c.Update(b.UpdateRequest)
		}),
		"POST %s/start": takes(func(c call, _ nothing) (*service.ItemResult, error) {
			return c.Start(service.StartRequest{ID: c.id})
		}),
		"POST %s/results": takes(func(c call, b reportBody) (*service.ItemResult, error) {
			b.ReportRequest.ID = c.id
			return c.Report(b.ReportRequest)
		}),
		"POST %s/done": takes(func(c call, b doneBody) (*service.ItemResult, error) {
			b.DoneRequest.ID = c.id
			return c.Done(b.DoneRequest)
		}),
		"POST %s/blockers": creates(takes(func(c call, b blockerBody) (*service.BlockerResult, error) {
			b.BlockerRequest.ID = c.id
			return c.RaiseBlocker(b.BlockerRequest)
		})),
		"POST %s/accept": commented((*service.Service).Accept),
		"POST %s/reject": commented((*service.Service).Reject),
		"POST %s/cancel": commented((*service.Service).Cancel),
		"POST %s/resume": commented((*service.Service).Resume),
	}
}

func createTask(c call, b createTaskBody) (*service.ItemResult, error) {
	if b.WorkspaceMode != nil {
		if b.CreateTaskRequest.WorkspaceMode = *b.WorkspaceMode; *b.WorkspaceMode == "" {
			return nil, invalid("workspace_mode must be inherit_parent or new_workspace; leave it out for the default")
		}
	}
	return c.CreateTask(b.CreateTaskRequest)
}

// created marks a result as something new.
type created struct{ result any }

func creates(answer operation) operation {
	return func(c call, r *http.Request) (any, error) {
		result, err := answer(c, r)
		if item, ok := result.(*service.ItemResult); err != nil || ok && item.Existing {
			return result, err
		}
		return created{result}, nil
	}
}

func restHandler(s *service.Service, caller func(*http.Request) service.Caller) http.Handler {
	mux := http.NewServeMux()
	for route, answer := range routes() {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			if result, err := answer(call{s.As(caller(r)), r.PathValue("id")}, r); err != nil {
				writeError(w, err)
			} else {
				writeResult(w, r, result)
			}
		})
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, route := mux.Handler(r); route != "" {
			mux.ServeHTTP(w, r)
		} else {
			writeNoRoute(w, r, mux)
		}
	})
}

func writeResult(w http.ResponseWriter, r *http.Request, result any) {
	switch result := result.(type) {
	case created:
		writeJSON(w, http.StatusCreated, result.result)
	case *bundle.Bundle:
		if prefersJSON(r.Header.Get("Accept")) {
			writeJSON(w, http.StatusOK, result)
			return
		}
		w.Header().Set("Content-Type", "text/markdown; charset=utf-8")
		_, _ = io.WriteString(w, result.Text)
	default:
		writeJSON(w, http.StatusOK, result)
	}
}

// prefersJSON reports whether an Accept header names JSON, and ranks it above Markdown.
func prefersJSON(accept string) bool {
	quality := map[string]string{}
	for entry := range strings.SplitSeq(strings.ToLower(strings.ReplaceAll(accept, " ", "")), ",") {
		mediaType, _, _ := strings.Cut(entry, ";")
		_, q, _ := strings.Cut(entry, ";q=")
		quality[mediaType] = strings.TrimRight(cmp.Or(q, "1"), "0.") // these order as text does
	}
	return quality["application/json"] > quality["text/markdown"]
}

// writeNoRoute answers as the mux would, but in JSON.
func writeNoRoute(w http.ResponseWriter, r *http.Request, mux *http.ServeMux) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPatch} {
		if _, route := mux.Handler(&http.Request{Method: method, URL: r.URL}); route != "" {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		writeProblem(w, http.StatusNotFound, problem{Code: "not_found", Message: "no such route; /openapi.yaml lists them. In a path, write an ID's / as %2F and its # as %23"})
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	writeProblem(w, http.StatusMethodNotAllowed, problem{Code: "method_not_allowed", Message: "this route takes " + strings.Join(allowed, " or ")})
}
