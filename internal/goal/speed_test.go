package goal

import (
	"runtime"
	"strings"
	"testing"
)

// longGoals are an opening and a piece to repeat. Each makes some rule look far ahead or far back.
var longGoals = map[string][2]string{
	"steps":         {"", `Click Save, type "x" into Name and open the Users tab. `},
	"lines":         {"", "Name: Ann\n"},
	"path":          {"", "Admin > Users > "},
	"unquoted text": {"Type ", "lorem, ipsum and "},
	"open quotes":   {"Type ", "'a "},
	"brackets":      {"Fill in ", "Name (Ann) "},
	"products":      {"Buy ", "a hat and "},
	"gerunds":       {"", "click A after typing b and "},
	"followed by":   {"Click A ", "followed by B "},
}

func longGoal(parts [2]string, size int) string {
	return parts[0] + strings.Repeat(parts[1], size/len(parts[1]))
}

// Work is counted in bytes allocated, which a busy machine does not change.
func TestWorkGrowsInStepWithTheGoal(t *testing.T) {
	allocated := func(goal string) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		Parse(goal)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	for name, parts := range longGoals {
		if growth := allocated(longGoal(parts, 20000)) / allocated(longGoal(parts, 2000)); growth > 25 {
			t.Errorf("%s: a goal 10 times as long takes %.0f times the memory", name, growth)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	b.Run("typical", func(b *testing.B) {
		goals, _ := goldenGoals(b)
		for i := 0; b.Loop(); i++ {
			Parse(goals[i%len(goals)])
		}
	})
	for name, parts := range longGoals {
		b.Run(name, func(b *testing.B) {
			goal := longGoal(parts, 5000)
			for b.Loop() {
				Parse(goal)
			}
		})
	}
}
