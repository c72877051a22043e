package service

import (
	"io/fs"

	"github.com/docugraph/docugraph/internal/check"
	"github.com/docugraph/docugraph/internal/config"
	"github.com/docugraph/docugraph/internal/facts"
	"github.com/docugraph/docugraph/internal/source"
)

// addAlways gives the rules what the configuration lists under always, and its text to point into.
func (s *Service) addAlways(v *view, project *check.Project) {
	if len(v.config.Always) == 0 {
		return
	}
	var raw []byte
	// Without the text, a finding only lacks its line.
	_ = s.withFiles(func(files fs.FS) (err error) {
		raw, err = fs.ReadFile(files, config.FileName)
		return err
	})
	project.Always, project.Settings = v.config.Always, facts.NewFile(config.FileName, source.Decode(raw), "yaml").Document
}
