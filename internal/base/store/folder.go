package store

import "os"

// SameFolder reports whether two paths exist and name one folder, whatever links lie on the way.
func SameFolder(a, b string) bool {
	first, err := os.Stat(a)
	second, err2 := os.Stat(b)
	return err == nil && err2 == nil && os.SameFile(first, second)
}
