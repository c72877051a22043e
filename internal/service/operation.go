package service

import (
	"context"
	"reflect"

	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/service/arg"
	"github.com/docugraph/docugraph/internal/work"
)

// An Effect is what an operation does to the repository.
type Effect int

// The effects.
const (
	Reads    Effect = iota
	Creates         // adds a story, task, blocker or decision
	Changes         // writes, and loses nothing that was there
	Replaces        // may overwrite text or end work
)

// A Toolset is a group of MCP tools that the operator can switch off.
type Toolset string

// The toolsets.
const (
	ContextTools Toolset = "context"
	WorkTools    Toolset = "work"
	ReviewTools  Toolset = "review"
)

// Toolsets lists them all.
var Toolsets = []Toolset{ContextTools, WorkTools, ReviewTools}

// An Operation is one row of the table. The MCP tools, the REST routes, openapi.yaml and the reference
// pages are all derived from these rows.
type Operation struct {
	Name        string    // the name of its MCP tool
	Role        work.Role // the least that may call it
	Effect      Effect
	Toolset     Toolset // empty for no MCP tool
	Description string
	Func        Func

	// Route is a method and a path under /api/v1, or empty for none. In it, {id} is the request's target,
	// and {items} gives one route for stories and one for tasks.
	Route string
	// RouteID is the operationId, where that is not Name in camel case. {Item} stands for Story or Task.
	RouteID string

	Aliases    []string // unlisted names of the tool
	TargetName string   // replaces the name of the request's target argument
	// ToolDefaults is the request that MCP arguments are laid over, since a model needs shorter lists than a program.
	ToolDefaults any
	// WhenCut tells a model how to get the rest of a result that was too large.
	WhenCut string
}

// A Func is the function of an operation, with its types.
type Func struct {
	Request, Result reflect.Type
	call            func(ctx context.Context, s *Service, request any) (any, error)
}

// Method returns the Func of a method of the service.
func Method[Request, Result any](method func(*Service, context.Context, Request) (Result, error)) Func {
	return Func{
		Request: reflect.TypeFor[Request](), Result: reflect.TypeFor[Result](),
		call: func(ctx context.Context, s *Service, request any) (any, error) {
			return method(s, ctx, *request.(*Request))
		},
	}
}

// Params returns the arguments that a remote caller can send.
func (o *Operation) Params(surface work.Surface) arg.Params { return o.params(o.newRequest(surface)) }

func (o *Operation) params(request reflect.Value) arg.Params {
	params := arg.Of(request.Elem().Interface()).Without(func(p arg.Param) bool { return p.Name == "" })
	if o.TargetName != "" {
		params.Target().Name = o.TargetName
	}
	return params
}

// newRequest returns a pointer to a request that holds the surface's defaults.
func (o *Operation) newRequest(surface work.Surface) reflect.Value {
	request := reflect.New(o.Func.Request)
	if surface == work.SurfaceMCP && o.ToolDefaults != nil {
		request.Elem().Set(reflect.ValueOf(o.ToolDefaults))
	}
	return request
}

// Permit returns an error if a role is too low for the operation.
func (o *Operation) Permit(role work.Role) error {
	if role.Includes(o.Role) {
		return nil
	}
	has := "has " + string(role)
	if role == work.RoleRead {
		has = "is read-only"
	}
	return fault.Errorf(fault.Forbidden, "%s needs the %s role, and this caller %s; nothing was changed, so ask a person to do it",
		o.Name, o.Role, has)
}

// Call runs the operation for the service's caller, with values that its Params have decoded.
func (o *Operation) Call(ctx context.Context, s *Service, values arg.Values) (any, error) {
	if err := o.Permit(s.Caller().Role); err != nil {
		return nil, err
	}
	request := o.newRequest(s.Caller().Surface)
	o.params(request).Fill(request.Interface(), values)
	return o.Func.call(ctx, s, request.Interface())
}
