//go:build !linux

package tree

func (t *Tree) readDirectly(string) (content []byte, stamp Stamp, ok bool) {
	return nil, Stamp{}, false
}
