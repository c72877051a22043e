package e2e

import (
	"testing"

	"github.com/docugraph/docugraph/internal/testproject"
)

func TestMain(m *testing.M) { testproject.Main(m) }
