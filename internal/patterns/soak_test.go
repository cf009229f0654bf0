//go:build soak

package patterns

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"
)

// TestSoakPatterns runs every fixture 20 times, and 20 more with every core busy.
func TestSoakPatterns(t *testing.T) {
	all := slices.Concat(seeing, pointing, scrolling, windows, typing, restless, late(300*time.Millisecond))
	t.Run("quiet", func(t *testing.T) { runAll(t, slices.Repeat(all, 20)) })
	t.Run("busy", func(t *testing.T) {
		ctx, stop := context.WithCancel(context.Background())
		var spinners sync.WaitGroup
		t.Cleanup(func() { stop(); spinners.Wait() })
		for range runtime.NumCPU() {
			spinners.Go(func() {
				for ctx.Err() == nil { //nolint:revive // spinning is the point
				}
			})
		}
		runAll(t, slices.Repeat(all, 20))
	})
}

// TestSoakLateContent makes at least 200 runs on pages whose content is 0 to 3 seconds late.
func TestSoakLateContent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var fixtures []fixture
	for len(fixtures) < 200 {
		fixtures = append(fixtures, late(time.Duration(random.IntN(3001))*time.Millisecond)...)
	}
	runAll(t, fixtures)
}
