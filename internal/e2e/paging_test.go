package e2e

import (
	"encoding/json"
	"fmt"
	"strconv"
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestPagesOfALongListCoverItOnceInOrder(t *testing.T) {
	const count = 500
	dir := t.TempDir()
	for i := 1; i <= count; i++ {
		testproject.Put(t, dir, fmt.Sprintf("US-%d.md", i), "---\nstatus: todo\n---\n")
	}
	for seen := 0; seen < count; {
		var page struct {
			Stories  []struct{ ID string }
			Metadata struct {
				Total   int `json:"total_matches"`
				Limited bool
			}
		}
		result := testproject.Run(t, dir, "story", "list", "--format", "json", "--offset", strconv.Itoa(seen))
		if err := json.Unmarshal([]byte(result.Stdout), &page); err != nil || len(page.Stories) == 0 || len(page.Stories) == count {
			t.Fatalf("from %d, a page of %d: %v %s", seen, len(page.Stories), err, result.Stderr)
		}
		for _, story := range page.Stories {
			if seen++; story.ID != fmt.Sprintf("US-%d", seen) {
				t.Fatalf("story %d is %s", seen, story.ID)
			}
		}
		if page.Metadata.Total != count || seen < count && !page.Metadata.Limited {
			t.Errorf("after %d stories the metadata is %+v", seen, page.Metadata)
		}
	}
}
