package work

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/docugraph/docugraph/graph"
	"github.com/docugraph/docugraph/internal/base/lists"
	"github.com/docugraph/docugraph/internal/base/name"
	"github.com/docugraph/docugraph/internal/work/match"
)

// HistoryFolder holds the history of each item that has none in its own file.
const HistoryFolder = ".docugraph/history"

// The marks of a file in HistoryFolder.
const (
	headingStart = "# History of `"
	itemLabel    = "Item: "
	profileStart = "<!-- item:"
	profileEnd   = " -->"
)

// A history is the entries that a file in HistoryFolder has for one item. A file holds several where
// two branches gave its name to different tasks, and were merged.
type history struct {
	match.Record
	file, text string
	item       *graph.Node // nil if it was not found
}

// historyFolder is HistoryFolder, with each history matched to its item.
type historyFolder struct {
	source []*historyFile
	files  map[string]string // the text of each, by its path
	all    []*history
	byItem map[*graph.Node][]*history
	byPath map[string][]*history // of the item's file, as the profile has it
}

// readHistoryFolder matches the histories again only if the graph or one of their files has changed.
func (m *Model) readHistoryFolder() *historyFolder {
	files := m.Histories.read(m.Checkout)
	folder := m.lastRecorded.Load()
	if folder == nil || !slices.Equal(folder.source, files) {
		folder = m.matchHistories(files)
		m.lastRecorded.Store(folder)
	}
	return folder
}

func (m *Model) matchHistories(files []*historyFile) *historyFolder {
	folder := &historyFolder{
		source: files, files: map[string]string{}, byItem: map[*graph.Node][]*history{}, byPath: map[string][]*history{},
	}
	for _, file := range files {
		folder.files[file.path] = file.text
		for _, h := range file.histories {
			folder.all = append(folder.all, new(*h)) // the file's own are shared with other graphs
		}
	}
	for _, h := range folder.all {
		if h.Path == "" {
			key, _, _ := strings.Cut(strings.TrimPrefix(h.text, headingStart), "`\n")
			h.Record = m.inferRecord(keyOfHistory(h.file, key), describedItem(h.text))
		}
		folder.byPath[h.Path] = append(folder.byPath[h.Path], h)
	}
	for i, item := range m.matcher.Match(lists.Map(folder.all, func(h *history) match.Record { return h.Record })) {
		folder.assign(folder.all[i], item)
	}
	m.assignByFileName(folder)
	return folder
}

func (f *historyFolder) assign(h *history, item *graph.Node) {
	if h.item = item; item != nil {
		f.byItem[item] = append(f.byItem[item], h)
	}
}

// keyOfHistory returns the key in a file's heading, unless the file was renamed since.
func keyOfHistory(file, key string) string {
	if key == "" || historyPath(key) != file {
		return ""
	}
	return key
}

// assignByFileName gives each history that has no profile, and found no item by its title, to the item
// after which its file is named. An item that another such history found by its title is not that one.
func (m *Model) assignByFileName(folder *historyFolder) {
	left := map[string]*history{}
	for _, h := range folder.all {
		if h.IsGuess() && h.item == nil {
			left[h.file] = h
		}
	}
	if len(left) == 0 {
		return
	}
	for _, item := range m.Items() {
		file := historyPath(m.defaultKey(item))
		if h := left[file]; h != nil && len(folder.byItem[item]) == 0 {
			folder.assign(h, item)
			delete(left, file)
		}
	}
}

// splitHistories gives each entry of a file to the profile above it; those above the first go to that.
func splitHistories(file, text string) []*history {
	parts := strings.Split(text, "\n"+profileStart)
	current := &history{file: file, text: parts[0]}
	all := []*history{current}
	for _, part := range parts[1:] {
		line, entries, _ := strings.Cut(part, "\n")
		var profile match.Profile
		if json.Unmarshal([]byte(strings.TrimSuffix(strings.TrimSpace(line), profileEnd)), &profile) == nil && profile.Path != "" {
			i := slices.IndexFunc(all, func(h *history) bool { return h.Path == "" || profile.Continues(h.Profile) })
			if i < 0 {
				i, all = len(all), append(all, &history{file: file})
			}
			current = all[i]
			current.Profile = profile
		}
		current.text += "\n" + entries
	}
	return all
}

// describedItem returns the "TITLE in HEADING" that a history's file opens with, or "".
func describedItem(text string) string {
	_, rest, _ := strings.Cut(text, "\n"+itemLabel)
	described, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(described)
}

// HistoryPath returns the file that an item's history is added to, unless it HasOwnHistory.
func (m *Model) HistoryPath(item *graph.Node) string {
	if histories := m.recorded().byItem[item]; len(histories) > 0 {
		return histories[len(histories)-1].file
	}
	return historyPath(m.historyKey(item))
}

func (m *Model) historyKey(item *graph.Node) string {
	return m.freeKey(item, func(key string) bool {
		_, exists := m.recorded().files[historyPath(key)]
		return exists
	})
}

// HistoryPaths returns the files in HistoryFolder that hold an item's history.
func (m *Model) HistoryPaths(item *graph.Node) []string {
	return lists.Map(m.recorded().byItem[item], func(h *history) string { return h.file })
}

// HistoryProfile returns the profile that an item's history last gave it. It is zero if there is none.
func (m *Model) HistoryProfile(item *graph.Node) match.Profile {
	if histories := m.recorded().byItem[item]; len(histories) > 0 && !histories[len(histories)-1].Inferred {
		return histories[len(histories)-1].Profile
	}
	return match.Profile{}
}

// HistoryHeading opens a new file in HistoryFolder.
func (m *Model) HistoryHeading(item *graph.Node) string {
	heading := headingStart + m.historyKey(item) + "`\n\n"
	if isKeyedByID(item) {
		return heading
	}
	return heading + itemLabel + describe(item) + "\n\n"
}

// ProfileLine returns the line that makes the entries after it a profile's, or "" if the last such line
// of a file's text already does.
func ProfileLine(text string, profile match.Profile) string {
	encoded, _ := json.Marshal(profile) // strings alone; it escapes the > that would end the comment
	line := profileStart + string(encoded) + profileEnd
	if at := strings.LastIndex(text, "\n"+profileStart); at >= 0 && strings.HasPrefix(text[at+1:], line) {
		return ""
	}
	return line + "\n"
}

func historyPath(id string) string {
	safe := strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (name.IsLetter(byte(r)) || name.IsDigit(byte(r)) || r == '.') {
			return r
		}
		return '-'
	}, id)
	// The bare ID serves where it is safe on every system, as CON and COM1 are not on Windows.
	const longest = 60
	mayBeDevice := !name.HasDigit(id) || slices.Contains([]string{"COM", "LPT"}, name.Prefix(id))
	if safe != id || len(id) > longest || id[0] == '.' || mayBeDevice {
		words := strings.FieldsFunc(strings.ReplaceAll(safe, ".md", ""), func(r rune) bool { return r == '-' })
		for len(strings.Join(words, "-")) > longest {
			words = words[1:]
		}
		safe = strings.TrimLeft(strings.Join(append(words, digest(id)), "-"), ".")
	}
	return HistoryFolder + "/" + safe + ".md"
}

func digest(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }
