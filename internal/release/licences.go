package main

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// licences joins the licence texts of the linked modules, which must travel with a binary. Each
// line of the listing is a module's path, a tab and its folder.
func licences(listing string) ([]byte, error) {
	folders := map[string]string{}
	for line := range strings.Lines(listing) {
		if module, folder, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok {
			folders[module] = folder
		}
	}
	var joined bytes.Buffer
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		entries, err := os.ReadDir(folders[module])
		if err != nil {
			return nil, err
		}
		before := joined.Len()
		for _, entry := range entries {
			stem, _, _ := strings.Cut(strings.ToUpper(entry.Name()), ".")
			if !slices.Contains([]string{"LICENSE", "LICENCE", "COPYING", "NOTICE"}, stem) {
				continue
			}
			text, err := os.ReadFile(filepath.Join(folders[module], entry.Name()))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(&joined, "== %s: %s\n\n%s\n", module, entry.Name(), text)
		}
		if joined.Len() == before {
			return nil, fmt.Errorf("%s has no licence file, so it cannot be shipped", module)
		}
	}
	return joined.Bytes(), nil
}
