package parallel_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/docugraph/docugraph/internal/base/parallel"
)

func TestEachIndexIsDoneOnce(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, workers := range []int{1, 2, 7} {
		runtime.GOMAXPROCS(workers)
		for _, n := range []int{0, 1, 2, 255, 256, 257, 10_001} {
			calls := make([]int, n)
			parallel.For(n, func(i int) { calls[i]++ })
			if i := slices.IndexFunc(calls, func(count int) bool { return count != 1 }); i >= 0 {
				t.Errorf("%d workers did index %d of %d %d times", workers, i, n, calls[i])
			}
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if value := recover(); value != "fault" {
			t.Errorf("recovered %v", value)
		}
	}()
	parallel.For(100, func(i int) {
		if i == 60 {
			panic("fault")
		}
	})
}

func TestALazyValueIsComputedOnceAndAgainAfterAPanic(t *testing.T) {
	var lazy parallel.Lazy[int]
	func() {
		defer func() { _ = recover() }()
		lazy.Get(func() int { panic("failed") })
	}()
	calls := 0
	parallel.For(100, func(int) {
		if got := lazy.Get(func() int { calls++; return 7 }); got != 7 {
			t.Errorf("got %d, want 7", got)
		}
	})
	if calls != 1 {
		t.Errorf("it was computed %d times", calls)
	}
}
