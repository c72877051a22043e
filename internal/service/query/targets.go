package query

import (
	"context"
	"regexp"
	"strings"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/fault"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/index/codelink"
	"github.com/docugraph/docugraph/internal/work"
)

// maxTargets bounds the nodes that one request names, with its folders opened. No budget holds as many.
const maxTargets = 1000

// bareLines matches a range as the map lists it under its file.
var bareLines = regexp.MustCompile(`^:?\d+(-\d+)?$`)

// A resolver returns the nodes that a target names.
type resolver func(target string) ([]*graph.Node, error)

// withRuleFiles also resolves the rule files that bundles hold and the graph does not. Each comes whole.
func withRuleFiles(ctx context.Context, m *work.Model) resolver {
	return func(target string) ([]*graph.Node, error) {
		nodes, unknown := m.ResolveAll(target)
		file := m.FromRoot(sourceLine.ReplaceAllString(target, ""))
		if unknown == nil || !codelink.IsRuleFile(file) {
			return nodes, unknown
		}
		index, err := m.SourceFiles(ctx)
		if err != nil {
			return nil, err
		}
		if document := (codelink.Project{Graph: m.Graph, Files: index}).RuleFile(file); document != nil {
			return document.Nodes[:1], nil
		}
		return nil, unknown
	}
}

// resolveEach returns the nodes of each target that is not blank. A bare range, such as ":40-72", is in the
// file of the target before it.
func resolveEach(resolve resolver, targets []string) (groups [][]*graph.Node, err error) {
	file, total := "", 0
	for _, target := range joinRoutes(lists.NonBlank(targets)) {
		nodes, err := resolve(target)
		if err != nil && file != "" && bareLines.MatchString(target) {
			nodes, err = resolve(file + ":" + strings.TrimPrefix(target, ":"))
		}
		if err != nil {
			return nil, err
		}
		if total += len(nodes); total > maxTargets {
			return nil, fault.Errorf(fault.Invalid, "with %s there are over %d targets; name a smaller folder, or use a query",
				target, maxTargets)
		}
		groups, file = append(groups, nodes), nodes[0].Document.Path
	}
	return groups, nil
}

// joinRoutes makes one target of a method and the route after it, which a shell parts unless they are quoted.
func joinRoutes(targets []string) (joined []string) {
	for i, target := range targets {
		if i > 0 && strings.HasPrefix(target, "/") && name.IsMethod(targets[i-1]) {
			joined[len(joined)-1] += " " + target
		} else {
			joined = append(joined, target)
		}
	}
	return joined
}

// resolveList resolves a target or, since a path may hold a comma, failing that a list of them.
func resolveList(resolve resolver, written string) ([][]*graph.Node, error) {
	if groups, err := resolveEach(resolve, []string{written}); err == nil {
		return groups, nil
	}
	return resolveEach(resolve, strings.Split(written, ","))
}
