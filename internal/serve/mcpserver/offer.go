package mcpserver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/service"
	"github.com/docugraph/docugraph/internal/service/guide"
	"github.com/docugraph/docugraph/internal/work"
)

// An offer is the tools as one role sees them. The service would refuse what the role may not do;
// leaving it out of the list spares a model the attempt.
type offer struct {
	all, listed []*tool
	withheld    map[*tool]string // with the reason
}

func (s *Server) offerTo(role work.Role, operations []*service.Operation) *offer {
	o := &offer{withheld: map[*tool]string{}}
	for _, operation := range operations {
		if operation.Toolset == "" {
			continue
		}
		t := newTool(operation)
		o.all = append(o.all, t)
		if reason := s.whyUnavailable(t, role); reason != "" {
			o.withheld[t] = reason
		} else {
			o.listed = append(o.listed, t)
		}
	}
	return o
}

// whyUnavailable returns "" for a tool that is on offer.
func (s *Server) whyUnavailable(t *tool, role work.Role) string {
	switch {
	case !slices.Contains(s.toolsets, t.Toolset):
		return fmt.Sprintf("%s is in the %s toolset, which this server was started without. Ask the user to add it to --toolsets.",
			t.Name, t.Toolset)
	case s.readOnly && t.Effect != service.Reads:
		return t.Name + " writes, and this server was started with --read-only. Ask the user to make the change."
	}
	if err := t.Permit(role); err != nil {
		return err.Error()
	}
	return ""
}

func (o *offer) has(toolName string) bool { return findTool(o.listed, toolName) != nil }

// resolveToolName gives a call the listed name of its tool, and explains one that is not on offer.
func (o *offer) resolveToolName(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		call, isCall := request.(*sdk.CallToolRequest)
		if !isCall {
			return next(ctx, method, request)
		}
		t := findTool(o.all, call.Params.Name)
		if t == nil {
			return nil, o.unknownTool(call.Params.Name)
		}
		if reason := o.withheld[t]; reason != "" {
			return toolError(reason), nil
		}
		call.Params.Name = t.Name
		return next(ctx, method, request)
	}
}

func (o *offer) unknownTool(called string) error {
	known := lists.Map(o.listed, func(t *tool) string { return t.Name })
	nearest := strings.Join(name.Nearest(called, known), ", ")
	return invalidParams(fmt.Sprintf("unknown tool %.80q. The tools, nearest first: %s", called, nearest))
}

// instructions tells a model when to reach for the tools that it has.
func (o *offer) instructions() string {
	var withheld []string
	for t := range o.withheld {
		withheld = append(withheld, t.Name)
	}
	return guide.Instructions(withheld)
}
