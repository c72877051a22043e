package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/docugraph/docugraph/internal/service"
)

// progressOn returns a function that shows a long compile's progress on a stream, or nil if that is no terminal.
func progressOn(stream io.Writer) func(service.CompileProgress) {
	if !isTerminal(stream) {
		return nil
	}
	return progressLine(stream)
}

// progressLine keeps one line up to date and then clears it, without escape codes, which not every terminal has.
func progressLine(stream io.Writer) func(service.CompileProgress) {
	return func(p service.CompileProgress) {
		const width = len("Reading files: 1000000 of 1000000")
		line := fmt.Sprintf("Reading files: %d of %d", p.Read, p.Total)
		if p.Done {
			line = ""
		} else if p.Total == 0 {
			line = "Looking for files"
		}
		_, _ = fmt.Fprint(stream, line, strings.Repeat(" ", max(0, width-len(line))), "\r")
	}
}
