package e2e

import (
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestWhatASparseCheckoutLacksIsNotMissing(t *testing.T) {
	c := checked{t, testproject.Repository(t, `-- docs/BE-01.md --
---
status: todo
depends_on: [BE-02]
---
See [the design](../old/design.md).
-- old/BE-02_export.md --
-- old/design.md --
`)}
	testproject.Git(t, c.dir, "sparse-checkout", "set", "docs")
	c.expect(0, "validate", "old/BE-02_export.md is not checked out", "0 errors")
	c.expect(0, "task create Import", "BE-03")
}
