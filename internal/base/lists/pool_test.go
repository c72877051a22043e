package lists

import (
	"slices"
	"testing"
)

func TestFinishedSlicesShareNothing(t *testing.T) {
	var pool Pool[int]
	first := pool.Finish(append(pool.Start(), 1, 2, 3))
	second := pool.Finish(append(pool.Start(), 4))
	if empty := pool.Finish(pool.Start()); !slices.Equal(first, []int{1, 2, 3}) || !slices.Equal(second, []int{4}) || empty != nil {
		t.Errorf("got %v, %v and %#v", first, second, empty)
	}
}
