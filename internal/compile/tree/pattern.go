package tree

import "strings"

// A pattern is a glob as git reads one in an ignore file. It differs from the configuration's globs:
// it matches bytes, has no braces, and knows classes such as [[:digit:]].
type pattern struct {
	names   []namePattern // one for each name between slashes
	literal string        // the longest text that every match has
	suffix  string        // what every match ends with
	// The bytes that the last name of every match starts and ends with, or 0. They rule out most paths at once.
	first, last byte
}

// A namePattern matches one name, or if it is "**" any number of them.
type namePattern struct {
	parts    []patternPart
	anyNames bool
}

// A patternPart is a star, or matches one byte: any of a set, or else the literal.
type patternPart struct {
	star    bool
	set     *byteSet
	literal byte
}

type byteSet [256]bool

func (s *byteSet) add(first, last byte) {
	for c := int(first); c <= int(last); c++ {
		s[c] = true
	}
}

// posixClasses gives each class as pairs of bytes, the ends of a range.
var posixClasses = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "  \t\t", "cntrl": "\x00\x1f\x7f\x7f", "digit": "09", "graph": "!~",
	"lower": "az", "print": " ~", "punct": "!/:@[`{~", "space": "  \t\n\r\r", "upper": "AZ", "xdigit": "09AFaf",
}

// parsePattern returns false for a malformed glob, which to git matches nothing. With foldCase, the
// pattern is for paths in lower case.
func parsePattern(glob string, foldCase bool) (p pattern, ok bool) {
	var name namePattern
	for rest := glob + "/"; rest != ""; {
		part := patternPart{literal: rest[0]}
		switch rest = rest[1:]; part.literal {
		case '*':
			after := strings.TrimLeft(rest, "*")
			name.anyNames = len(name.parts) == 0 && after != rest && after[0] == '/'
			part, rest = patternPart{star: true}, after
		case '?':
			part.set = &byteSet{}
			part.set.add(0, 255)
		case '[':
			if part.set, rest = parseSet(rest, foldCase); part.set == nil {
				return p, false
			}
		case '\\':
			if part.literal, rest = rest[0], rest[1:]; rest == "" {
				return p, false
			}
		}
		if foldCase {
			part.literal = lowerByte(part.literal)
		}
		if part.literal == '/' {
			p.names, name = append(p.names, name), namePattern{}
		} else {
			name.parts = append(name.parts, part)
		}
	}
	for _, name := range p.names {
		if literal := name.longestLiteral(); len(literal) > len(p.literal) {
			p.literal = literal
		}
	}
	last := &p.names[len(p.names)-1]
	if p.suffix = last.literalSuffix(); len(last.parts) > 0 {
		p.first, p.last = last.parts[0].onlyByte(), last.parts[len(last.parts)-1].onlyByte()
	}
	if last.anyNames {
		// At the end it stands for what is in a folder, and not the folder itself.
		p.names = append(p.names, namePattern{parts: last.parts})
	}
	return p, true
}

// onlyByte returns the one byte that a part matches, or 0.
func (p patternPart) onlyByte() byte {
	if p.star || p.set != nil {
		return 0
	}
	return p.literal
}

// allows reports whether a path may match, given the first and last byte of its last name.
func (p *pattern) allows(first, last byte) bool {
	return (p.first == 0 || p.first == first) && (p.last == 0 || p.last == last)
}

func (n namePattern) longestLiteral() string {
	var run, longest []byte
	for _, part := range n.parts {
		if run = append(run, part.literal); part.onlyByte() == 0 {
			run = nil
		} else if len(run) > len(longest) {
			longest = run
		}
	}
	return string(longest)
}

func (n namePattern) literalSuffix() string {
	var suffix []byte
	for _, part := range n.parts {
		if suffix = append(suffix, part.literal); part.star || part.set != nil {
			suffix = suffix[:0]
		}
	}
	return string(suffix)
}

// parseSet reads what follows an opening bracket. The set is nil if it is malformed.
func parseSet(text string, foldCase bool) (set *byteSet, rest string) {
	set, rest = &byteSet{}, text
	negated := rest[0] == '!' || rest[0] == '^'
	if negated {
		rest = rest[1:]
	}
	// A closing bracket that comes first is a member.
	for first := true; first || !strings.HasPrefix(rest, "]"); first = false {
		if rest = set.addMember(rest); rest == "" {
			return nil, ""
		}
	}
	for c := range set {
		if foldCase && set[c] {
			set[lowerByte(byte(c))] = true
		}
		set[c] = set[c] != negated
	}
	return set, rest[1:]
}

// addMember adds the class, range or byte that starts a text, and returns the rest; "" if it is malformed.
func (s *byteSet) addMember(text string) (rest string) {
	if strings.HasPrefix(text, "[:") {
		inside, after, _ := strings.Cut(text[len("[:"):], "]")
		if class, isClass := strings.CutSuffix(inside, ":"); isClass {
			ranges, known := posixClasses[class]
			if !known {
				return ""
			}
			for ; ranges != ""; ranges = ranges[2:] {
				s.add(ranges[0], ranges[1])
			}
			return after
		}
	}
	first, rest := cutByte(text)
	s[first] = true
	if len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
		var last byte
		last, rest = cutByte(rest[1:])
		s.add(first, last)
	}
	return rest
}

// cutByte returns the first byte of a text, which a backslash may escape.
func cutByte(text string) (c byte, rest string) {
	if text = strings.TrimPrefix(text, `\`); text == "" {
		return 0, ""
	}
	return text[0], text[1:]
}

func lowerByte(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

// lowerASCII folds letter case as git does.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		lower[i] = lowerByte(c)
	}
	return string(lower)
}

func (p pattern) matches(file string) bool {
	if !strings.HasSuffix(file, p.suffix) || !strings.Contains(file, p.literal) {
		return false
	}
	if len(p.names) == 1 {
		return !strings.Contains(file, "/") && p.names[0].matches(file)
	}
	const usualDepth = 12
	names := make([]string, 0, usualDepth)
	for name := range strings.SplitSeq(file, "/") {
		names = append(names, name)
	}
	return matchWithStars(len(p.names), len(names),
		func(i int) bool { return p.names[i].anyNames },
		func(i, at int) bool { return p.names[i].matches(names[at]) })
}

func (n namePattern) matches(name string) bool {
	return matchWithStars(len(n.parts), len(name),
		func(i int) bool { return n.parts[i].star },
		func(i, at int) bool {
			if set := n.parts[i].set; set != nil {
				return set[name[at]]
			}
			return n.parts[i].literal == name[at]
		})
}

// matchWithStars matches a pattern's elements against a subject's, where a star takes any number. It
// goes back to the latest star alone, so no pattern takes exponential time.
func matchWithStars(patternLength, subjectLength int, isStar func(i int) bool, fits func(i, at int) bool) bool {
	star, resume := -1, 0
	for i, at := 0, 0; i < patternLength || at < subjectLength; {
		switch {
		case i < patternLength && isStar(i):
			star, resume = i, at
			i++
		case i < patternLength && at < subjectLength && fits(i, at):
			i, at = i+1, at+1
		case star >= 0 && resume < subjectLength:
			resume++
			i, at = star+1, resume
		default:
			return false
		}
	}
	return true
}
