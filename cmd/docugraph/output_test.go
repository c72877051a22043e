package main

import (
	"bytes"
	"testing"
)

func TestColumnsLineUpOnTheScreen(t *testing.T) {
	var out bytes.Buffer
	writeAligned(&out, [][]string{{"ID", "TITLE", "NOTE"}, {"登录.md", "Cafe\u0301", "a"}, {"BE-01", "Sign in", ""}})
	want := "ID       TITLE    NOTE\n" +
		"登录.md  Cafe\u0301     a\n" +
		"BE-01    Sign in\n"
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

func TestAPipeGetsOneLineForEachRowAndNoHeader(t *testing.T) {
	var out bytes.Buffer
	(&app{stdout: &out}).table(&out, []string{"ID", "TITLE"}, [][]string{{"BE-01", "Two\tcells,\ntwo lines\x1b[2J"}})
	if want := "BE-01\tTwo cells, two lines\uFFFD[2J\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
