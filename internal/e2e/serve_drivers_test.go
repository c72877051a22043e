package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func init() { drivers["rest"], drivers["http-mcp"] = restDriver, httpMCPDriver }

func httpMCPDriver(t *testing.T, dir string) driver {
	client := serve(t, dir).mcp(t, "")
	return func(tool string, arguments map[string]any) (reply, bool) { return client.try(tool, arguments), true }
}

// toolRoutes gives each tool's route under /api/v1. Braces name the argument that goes in the path.
var toolRoutes = map[string]string{
	"get_task_context": "POST /mcp/task-context",
	"get_node":         "GET /nodes/{id}",
	"get_impact":       "GET /nodes/{id}/impact",
	"search":           "GET /search",
	"validate":         "GET /findings",
	"get_status":       "GET /status",
	"get_context":      "GET /context",
	"create_story":     "POST /stories",
	"get_story":        "GET /stories/{story_id}",
	"list_stories":     "GET /stories",
	"accept_story":     "POST /stories/{story_id}/accept",
	"create_task":      "POST /tasks",
	"select_tasks":     "GET /tasks",
	"update_task":      "PATCH /tasks/{task_id}",
	"complete_task":    "POST /tasks/complete",
	"accept_task":      "POST /tasks/{task_id}/accept",
	"reject_task":      "POST /tasks/{task_id}/reject",
	"cancel_task":      "POST /tasks/{task_id}/cancel",
	"mark_in_progress": "POST /stories/{story_id}/start",
	"mark_done":        "POST /stories/{story_id}/done",
	"report_criteria":  "POST /stories/{story_id}/results",
	"raise_blocker":    "POST /stories/{story_id}/blockers",
	"log_decision":     "POST /decisions",
}

func restDriver(t *testing.T, dir string) driver {
	server := serve(t, dir)
	return func(tool string, arguments map[string]any) (reply, bool) {
		method, path, exists := strings.Cut(toolRoutes[tool], " ")
		if !exists {
			t.Fatalf("REST has no route for %s", tool)
		}
		query := url.Values{}
		for key, value := range arguments {
			if strings.Contains(path, "{"+key+"}") {
				path = strings.Replace(path, "{"+key+"}", url.PathEscape(fmt.Sprint(value)), 1)
				delete(arguments, key)
			} else {
				query.Set(key, fmt.Sprint(value))
			}
		}
		body, _ := json.Marshal(arguments)
		if method == http.MethodGet {
			path, body = path+"?"+query.Encode(), nil
		}
		status, text := server.request(method, "/api/v1"+path, body)
		if status < http.StatusBadRequest {
			return reply{text: text}, true
		}
		var failure struct{ Error struct{ Message string } }
		if err := json.Unmarshal([]byte(text), &failure); err != nil || status >= http.StatusInternalServerError {
			t.Fatalf("%s %s: %d %s", method, path, status, text)
		}
		return reply{text: failure.Error.Message, failed: true}, true
	}
}
