package check

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/jink/jink/internal/page"
)

func TestRun(t *testing.T) {
	obs := &page.Observation{URL: "https://shop.example/order/7?hat=caf%C3%A9", Text: "IT’S\nYOURS.\nOrder total:\u00a0$24"}
	eval := func(_ context.Context, expr string) (bool, error) { return expr == "true", nil }
	holding := Checks{
		Text: []string{"it's yours.", "TOTAL:  $24"},
		URL:  []string{"/order/7", "*/order/*", "https://*?hat=*", "hat=café"},
		JS:   []string{"true"},
	}
	if failures, err := holding.Run(t.Context(), obs, eval); len(failures) > 0 || err != nil {
		t.Errorf("Run = %q, %v", failures, err)
	}
	failures, err := Checks{Text: []string{"Total: $25", "zebra"}, URL: []string{"/order/*"}, JS: []string{"false"}}.Run(t.Context(), obs, eval)
	want := []string{
		`expected URL "/order/*", but it is "https://shop.example/order/7?hat=caf%C3%A9"`,
		`expected text "Total: $25", but the nearest line is "Order total: $24"`,
		`expected text "zebra", but the page begins "IT’S YOURS. Order total: $24"`,
		`expected "false" to be true, but it is false`,
	}
	if !slices.Equal(failures, want) || err != nil {
		t.Errorf("Run = %v:\n%s", err, strings.Join(failures, "\n"))
	}
}

func TestRunReportsAFailedEvaluation(t *testing.T) {
	broken := errors.New("no such variable")
	_, err := Checks{JS: []string{"x"}}.Run(t.Context(), &page.Observation{}, func(context.Context, string) (bool, error) { return true, broken })
	if !errors.Is(err, broken) {
		t.Errorf("Run = %v", err)
	}
}

func TestGlob(t *testing.T) {
	for pattern, want := range map[string]bool{"*": true, "a*c": true, "a**b*": true, "ab*bc": false, "*b": false, "b*": false, "a?*": false} {
		if got := matchURL(pattern, "abc"); got != want {
			t.Errorf("%q = %v, want %v", pattern, got, want)
		}
	}
}

func TestValidate(t *testing.T) {
	for _, c := range []Checks{{Text: []string{"a", " "}}, {URL: []string{""}}, {JS: []string{"\n"}}} {
		if c.Empty() || c.Validate() == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
	if !(Checks{}).Empty() || (Checks{Text: []string{"a"}}).Validate() != nil {
		t.Error("sound checks were refused")
	}
}

func TestOnlyEchoed(t *testing.T) {
	link := page.Control{Role: "link", Name: "Ada Lovelace"}
	search := page.Control{Role: "searchbox", Value: "ada lovelace", Operations: []page.Operation{page.TypeText}}
	for name, test := range map[string]struct {
		obs  page.Observation
		want bool
	}{
		"absent":              {page.Observation{Text: "Home"}, false},
		"in plain text":       {page.Observation{Text: "Ada Lovelace wrote it"}, false},
		"in a link":           {page.Observation{Text: "See Ada Lovelace", Controls: []page.Control{link}}, true},
		"in a link and text":  {page.Observation{Text: "Ada Lovelace\nAda Lovelace wrote it", Controls: []page.Control{link}}, false},
		"in an unseen name":   {page.Observation{Text: "Ada Lovelace wrote it", Controls: []page.Control{{Role: "button", Name: "Print Ada Lovelace"}}}, false},
		"in a search echo":    {page.Observation{Text: "Results for Ada Lovelace\nAda Lovelace", Controls: []page.Control{search, link}}, true},
		"as the page heading": {page.Observation{Text: "Ada Lovelace", Headings: []string{"Ada Lovelace"}, Controls: []page.Control{search}}, false},
	} {
		if got := (Checks{Text: []string{"Ada Lovelace"}}).OnlyEchoed(&test.obs); got != test.want {
			t.Errorf("%s: %v, want %v", name, got, test.want)
		}
	}
}
