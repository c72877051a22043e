package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

func TestALongTableIsFoldedAndKeepsEveryRow(t *testing.T) {
	s := sheet{summary: "Changed.", header: []string{"ID"}}
	for i := range 65 {
		s.rows = append(s.rows, []string{fmt.Sprintf("</details>%d", i)})
	}
	var out bytes.Buffer
	s.writeFolded(&out, rowsInView, "changed")
	inView, folded, _ := strings.Cut(out.String(), "<details><summary>61 more changed</summary>\n\n")
	if strings.Count(inView, `\</details\>`) != rowsInView || strings.Count(folded, `\</details\>`) != 61 || strings.Count(folded, "\n</details>") != 1 {
		t.Errorf("got:\n%s", &out)
	}
}
