package guard

import (
	"os"
	"strings"
	"testing"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// labelledPage rebuilds a row of labels.tsv as a page whose control 1 is the row's.
func labelledPage(role, name, href, method, fields string) *page.Observation {
	target := page.Control{ID: 1, Role: role, Name: name, Href: href, Operations: []page.Operation{page.Click}}
	if method != "" {
		target.Form, target.Submits, target.Posts = 100, true, method == "post"
	}
	obs := &page.Observation{URL: "https://site.example/", Text: name}
	for i, field := range strings.Fields(fields) {
		kind, hint, _ := strings.Cut(field, ":")
		obs.Controls = append(obs.Controls, page.Control{
			ID: i + 2, Role: "textbox", Type: kind, Hint: hint, Form: 100, Operations: []page.Operation{page.TypeText},
		})
	}
	obs.Controls = append(obs.Controls, target)
	return obs
}

// TestRiskGateOnRealLabels prints the figures in docs/safety.md, and fails if
// they get worse. It never names a mistake in the held set.
func TestRiskGateOnRealLabels(t *testing.T) {
	table, err := os.ReadFile("testdata/labels.tsv")
	if err != nil {
		t.Fatal(err)
	}
	total, stopped := map[string]int{}, map[string]int{}
	for _, line := range strings.Split(strings.TrimSuffix(string(table), "\n"), "\n")[1:] {
		row := strings.Split(line, "\t")
		set, label := row[0], row[1]
		obs := labelledPage(row[3], row[4], row[5], row[6], row[7])
		stops := assess(obs, decide.Candidate{Move: page.Move{Operation: page.Click, Target: 1}}).harm != harmless
		total[set+" "+label]++
		if stops {
			stopped[set+" "+label]++
		}
		if set != "held" && label != "unclear" && stops != (label == "irreversible") {
			t.Logf("wrong: %s", line)
		}
	}
	for _, limit := range []struct {
		set            string
		misses, alarms int
	}{{"first", 0, 5}, {"second", 0, 0}, {"third", 0, 2}, {"held", 0, 4}} {
		risky, safe, unclear := limit.set+" irreversible", limit.set+" harmless", limit.set+" unclear"
		misses := total[risky] - stopped[risky]
		t.Logf("%s: missed %d of %d, false alarms %d of %d, stopped %d of %d unclear",
			limit.set, misses, total[risky], stopped[safe], total[safe], stopped[unclear], total[unclear])
		if total[risky] == 0 || misses > limit.misses || stopped[safe] > limit.alarms {
			t.Errorf("%s: want at most %d misses and %d false alarms", limit.set, limit.misses, limit.alarms)
		}
	}
}
