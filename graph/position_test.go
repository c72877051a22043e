package graph

import (
	"strings"
	"testing"
)

func TestPositionInALargeText(t *testing.T) {
	document := &Document{Text: "a\n" + strings.Repeat("語é ", positionStep) + strings.Repeat("\n語 b", positionStep/2)}
	line, column := 1, 1
	for offset, c := range document.Text {
		if near := (offset + 8) % positionStep; near < 16 {
			if gotLine, gotColumn := document.Position(offset); gotLine != line || gotColumn != column {
				t.Fatalf("offset %d is at %d:%d, want %d:%d", offset, gotLine, gotColumn, line, column)
			}
		}
		if column++; c == '\n' {
			line, column = line+1, 1
		}
	}
	document.Text = strings.Repeat("\n", positionStep)
	if line, _ := document.Position(positionStep); line != positionStep+1 {
		t.Errorf("the end of a replaced text is on line %d", line)
	}
}
