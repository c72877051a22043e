package main

import (
	"strings"
	"testing"
)

func TestBadVersionOrTargetBuildsNothing(t *testing.T) {
	for _, c := range []struct{ version, target, said string }{
		{"", "linux/amd64", "-version"}, {"v1 -X a=b", "linux/amd64", "-version"}, {"v1", "linux", "-targets"}, {"v1", "", "-targets"},
	} {
		if err := release(c.version, []string{c.target}, t.TempDir()); err == nil || !strings.HasPrefix(err.Error(), c.said) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
