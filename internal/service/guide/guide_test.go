package guide_test

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/docugraph/docugraph/internal/service/guide"
)

func TestInstructionsNameOnlyWhatIsOffered(t *testing.T) {
	const clientLimit = 2048 // Claude Code cuts a server's instructions here
	all := guide.Instructions(nil)
	if len(all) > clientLimit || strings.Contains(all, "docugraph bundle") || !strings.Contains(all, "`docugraph check ID`") {
		t.Errorf("%d bytes:\n%s", len(all), all)
	}
	reading := guide.Instructions([]string{"mark_in_progress", "update_task", "raise_blocker", "mark_done", "accept_task"})
	if strings.Count(reading, "\n- ") != 3 || !strings.Contains(reading, "in one `get_node` call, as `ids`.") {
		t.Errorf("for a reader:\n%s", reading)
	}
}

func TestTheSkillsFrontMatterIsValid(t *testing.T) {
	const longestDescription = 1024
	var header struct{ Name, Description string }
	err := yaml.Unmarshal([]byte(strings.Trim(guide.SkillHeader, "-\n")), &header)
	if err != nil || header.Name != guide.SkillName || header.Description == "" || len(header.Description) > longestDescription {
		t.Errorf("%+v, %v", header, err)
	}
}
