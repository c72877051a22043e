package cache

import "testing"

func TestABlobIsReadOnlyByTheBuildAndSettingsThatWroteIt(t *testing.T) {
	dir := t.TempDir()
	OpenBlob(dir, "build", "/project", "settings", "pieces").Write([]byte("index"))
	if got := OpenBlob(dir, "build", "/project", "settings", "pieces").Read(); string(got) != "index" {
		t.Errorf("got %q", got)
	}
	for name, other := range map[string]Blob{
		"another build":   OpenBlob(dir, "next", "/project", "settings", "pieces"),
		"another project": OpenBlob(dir, "build", "/other", "settings", "pieces"),
		"other settings":  OpenBlob(dir, "build", "/project", "changed", "pieces"),
		"no cache":        OpenBlob("", "build", "/project", "settings", "pieces"),
	} {
		if got := other.Read(); got != nil {
			t.Errorf("%s read %q", name, got)
		}
	}
}
