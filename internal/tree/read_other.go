//go:build !linux

package tree

func (t *Tree) readDirectly(string) (content []byte, ok bool) { return nil, false }
