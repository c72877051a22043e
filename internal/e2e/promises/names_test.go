package promises

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/read/config"
	"github.com/docugraph/docugraph/internal/testproject"
)

func TestMain(m *testing.M) { testproject.Main(m) }

func sortedLines(lines []string) string {
	return strings.Join(slices.Sorted(slices.Values(lines)), "\n") + "\n"
}

func TestDiagnosticCodesAreAsReleased(t *testing.T) {
	var lines []string
	for _, rule := range check.Rules {
		lines = append(lines, rule.Code+" "+string(rule.Severity))
	}
	testproject.Snapshot(t, "internal/e2e/promises/testdata/codes.txt", sortedLines(lines))
}

// The server's own tests hold it to this contract.
func TestRoutesAreAsReleased(t *testing.T) {
	contract, err := openapi3.NewLoader().LoadFromData([]byte(readPage(t, "internal/serve/httpapi/openapi.yaml")))
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for route, item := range contract.Paths.Map() {
		for method, operation := range item.Operations() {
			lines = append(lines, route+" "+method+" "+operation.OperationID)
		}
	}
	testproject.Snapshot(t, "internal/e2e/promises/testdata/routes.txt", sortedLines(lines))
}

func TestConfigurationKeysAreAsReleased(t *testing.T) {
	testproject.Snapshot(t, "internal/e2e/promises/testdata/configuration.txt", sortedLines(keys("", reflect.TypeFor[config.Config]())))
}

func keys(prefix string, settings reflect.Type) []string {
	var lines []string
	for _, field := range reflect.VisibleFields(settings) {
		switch key := field.Tag.Get("yaml"); {
		case key == "":
		case field.Type.Kind() == reflect.Struct:
			lines = append(lines, keys(prefix+key+".", field.Type)...)
		default:
			lines = append(lines, prefix+key+" "+field.Type.String())
		}
	}
	return lines
}
