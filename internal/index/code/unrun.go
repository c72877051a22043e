package code

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docugraph/docugraph/graph"
)

// unrunPatterns match bare code, where a string is one quote. Each mark of a skip is unconditional: skipif,
// @DisabledOnOs and test.skip(isSlow) are not among them, since such a test does run somewhere.
type unrunPatterns struct {
	call, option, annotation, wholeSuite, bodyStart *regexp.Regexp // the marks
	preamble, titled, suite, testAnnotation, setUp  *regexp.Regexp
}

var patterns = sync.OnceValue(func() *unrunPatterns {
	return &unrunPatterns{
		call: regexp.MustCompile(`\.(?:skip|todo|fixme)(?:\(\s*"|\.\w+ *[("])|` +
			`\b(?:describe|suite|context)(?:\.\w+)*\.(?:skip|fixme)\(|` +
			`^(?:RSpec\.)?x(?:it|test|describe|context|specify|scenario)\b *[("A-Z.]|^X(?:It|Describe|Context|When)\(`),
		option: regexp.MustCompile(`[{,] *(?:(?:skip|todo): *(?:true\b|")|:skip\b)`),
		annotation: regexp.MustCompile(`(?m)(?:^| )(?:@(?:[\w.]*\.)?(?:skip|Disabled|Ignore|ignore|tag :skip)\b|#\[ignore\b|` +
			`\[(?:\w+, *)*(?:Ignore\b|\w+\(.*\bSkip *= *"))`),
		wholeSuite: regexp.MustCompile(`^(?:pytestmark *= *\[?pytest\.mark\.skip\b|@(?:module|describe)tag :skip\b|pytest\.skip\()`),
		bodyStart: regexp.MustCompile(`^(?:[\w.()]+\.Skip(?:f|Now)?\( *(?:["\w)]|$)|(?:pytest|t)\.skip\( *(?:"|\)|reason|$)|` +
			`self\.skipTest\(|raise (?:unittest\.)?SkipTest\b|(?:this|test)\.(?:skip|fixme)\((?:\)|true\b)|skip[ ("]*\)?$|` +
			`\$this->markTestSkipped\(|GTEST_SKIP\(|Assert\.Ignore\(|throw XCTSkip\()`),
		preamble: regexp.MustCompile(`^\w+\.(?:Parallel|Helper)\(\)$`),
		titled:   regexp.MustCompile(`^(?:await )?(?:[\w.]+\.Run\(|(?:it|test|specify|scenario|It)(?:\.\w+)* *[("])`),
		suite: regexp.MustCompile(`^(?:(?:\w+\.)?(?:describe|context|suite)\b|Feature:)|` +
			`\b(?:class|mod|module|defmodule|namespace) `),
		testAnnotation: regexp.MustCompile(`\btest\b|Test|Fact|Theory`),
		setUp: regexp.MustCompile(`^(?:(?:import|from|package|using|use|require\w*|const|let|var|val|private|(?:before|after)\w*)\b|` +
			`(?:vi|jest)\.|\w+ = |"|<\?php)`),
	}
})

// skipWords are the words of the marks, by a part that is quick to search for since it starts with a rare letter.
var skipWords = map[string][]string{
	"kip": {"skip", "Skip", "Skipf", "SkipNow", "skipTest", "SkipTest", "markTestSkipped", "XCTSkip"},
	"x":   {"fixme", "xit", "xtest", "xdescribe", "xcontext", "xspecify", "xscenario"},
	"X":   {"XIt", "XDescribe", "XContext", "XWhen"}, "_SKIP": {"GTEST_SKIP"},
	"gnore": {"Ignore", "ignore"}, "Disabled": {"Disabled"}, "odo": {"todo"},
}

// skipWordsIn returns their offsets in order. Most files and most blocks have none, and are spared the patterns.
func skipWordsIn(code string) (offsets []int) {
	for part, words := range skipWords {
		for end := 0; ; {
			at := strings.Index(code[end:], part)
			if at < 0 {
				break
			}
			start := end + at
			for end = start; end < len(code) && isWordByte(code[end]); {
				end++
			}
			for start > 0 && isWordByte(code[start-1]) {
				start--
			}
			if slices.Contains(words, code[start:end]) {
				offsets = append(offsets, start)
			}
		}
	}
	slices.Sort(offsets)
	return offsets
}

// unrunTests returns the places of the tests and suites that never run, in order.
func unrunTests(l *language, text string) []graph.Span {
	if len(skipWordsIn(text)) == 0 {
		return nil
	}
	f := &unrunFinder{unrunPatterns: patterns(), bare: l.bareCode(text)}
	if f.marks = skipWordsIn(f.bare); len(f.marks) > 0 {
		f.visit(blocksOf(f.bare))
	}
	return f.found
}

type unrunFinder struct {
	*unrunPatterns
	bare  string
	marks []int // of skipWords
	found []graph.Span
}

// visit notes what never runs in a block, and reports whether that is all of it.
func (f *unrunFinder) visit(s *block) (isUnrun bool) {
	if next, _ := slices.BinarySearch(f.marks, s.Start); next == len(f.marks) || f.marks[next] >= s.End {
		return false
	}
	earlier := len(f.found)
	if isUnrun = f.isMarked(s); !isUnrun {
		if at := f.skippedCall(s); at >= 0 {
			f.found = append(f.found, graph.Span{Start: at, End: s.End})
			return false
		}
		var others []*block
		for _, part := range s.parts {
			if !f.visit(part) {
				others = append(others, part)
			}
		}
		// What is said of a suite or a file is said of its tests.
		isUnrun = len(others) < len(s.parts) && f.isSuite(s) && !slices.ContainsFunc(others, f.mayRun)
	}
	if isUnrun {
		f.found = append(f.found[:earlier], s.Span)
	}
	return isUnrun
}

func (f *unrunFinder) isSuite(s *block) bool { return s.indent < 0 || f.suite.MatchString(s.line) }

func (f *unrunFinder) isMarked(s *block) bool {
	if f.annotation.MatchString(s.annotations + s.line) {
		return true
	}
	if at := f.skippedCall(s); at >= 0 && !strings.ContainsAny(f.bare[s.lineStart:at], "(?") {
		return true
	}
	skipsSuite := func(part *block) bool { return f.wholeSuite.MatchString(part.line) }
	if f.isSuite(s) && slices.ContainsFunc(s.parts, skipsSuite) {
		return true
	}
	if f.option.MatchString(s.line + "\n" + s.lastLine) {
		return f.titled.MatchString(s.line) || f.isSuite(s)
	}
	return f.bodyStart.MatchString(f.firstInBody(s)) &&
		(f.titled.MatchString(s.line) || f.isSuite(s) || definedBy(s.line, "") != "" || f.testAnnotation.MatchString(s.annotations))
}

// skippedCall returns the offset of a mark such as .skip( in a block's first line, or -1. The title may be on the next.
func (f *unrunFinder) skippedCall(s *block) int {
	const reach = 80
	if s.line == "" {
		return -1
	}
	at := f.call.FindStringIndex(f.bare[s.lineStart:min(s.End, s.lineStart+len(s.line)+reach)])
	if at == nil || at[0] >= len(s.line) {
		return -1
	}
	return s.lineStart + at[0]
}

// firstInBody returns the first line of a block's body that does anything.
func (f *unrunFinder) firstInBody(s *block) string {
	if len(s.parts) == 0 {
		_, body, _ := strings.Cut(s.line, "{")
		return withoutIndent(body)
	}
	for _, part := range s.parts[s.bodyStart:] {
		if !f.preamble.MatchString(part.line) {
			return part.line
		}
	}
	return ""
}

// mayRun reports whether a part of a suite may be a test. What is not known to be a helper may.
func (f *unrunFinder) mayRun(s *block) bool {
	if f.testAnnotation.MatchString(s.annotations) || strings.HasPrefix(s.line, "@") || f.isSuite(s) {
		return true
	}
	if defined := definedBy(s.line, ""); defined != "" {
		return strings.HasPrefix(strings.ToLower(defined), "test") || defined == "_" // Ginkgo's var _ = Describe(
	}
	return !f.setUp.MatchString(s.line)
}
