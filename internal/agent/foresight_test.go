package agent_test

import (
	"context"
	"testing"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/testsite"
)

// filler wants an x in every empty field, and then the form sent.
type filler struct{ asked int }

func (*filler) Name() string { return "filler" }

func (f *filler) Decide(_ context.Context, req *decide.Request) (decide.Decision, error) {
	f.asked++
	var fills []decide.Candidate
	last := page.Move{Operation: page.Done}
	for _, c := range req.Page.Controls {
		if c.Offers(page.TypeText) && c.Value == "" {
			fills = append(fills, decide.Candidate{Move: page.Move{Operation: page.TypeText, Target: c.ID, Text: "x"}, Probability: 1})
		} else if c.Submits {
			last = page.Move{Operation: page.Click, Target: c.ID}
		}
	}
	if len(fills) == 0 {
		return decide.Decision{Candidates: []decide.Candidate{{Move: last, Probability: 1}}}, nil
	}
	return decide.Decision{Candidates: fills[:1], Then: fills[1:]}, nil
}

func TestTheLedgerIsAskedAgainOnlyWhenAFormDoesMoreThanTakeAValue(t *testing.T) {
	for name, c := range map[string]struct {
		onInput, want string
		asked         int
	}{
		"nothing":         {"", "a=x b=x c=x", 3},
		"fills another":   {"form.c.value = 'own'", "a=x b=x c=own", 3},
		"empties another": {"form.a.value = ''", "a=x b=x c=x", 4},
		"adds a field":    {"form.c.insertAdjacentHTML('afterend', '<input name=d aria-label=D>')", "a=x b=x c=x d=x", 4},
		"says something":  {"form.append('Noted')", "a=x b=x c=x", 4},
	} {
		t.Run(name, func(t *testing.T) {
			site := testsite.Start(t, map[string]string{"/": `<form method=post action=/sent><input name=a aria-label=A>
				<input name=b aria-label=B oninput="` + c.onInput + `"><input name=c aria-label=C><button>Next</button></form>`})
			ledger := &filler{}
			run := newRun(t, agent.Config{Goal: "Fill it in.", Tab: newTab(t), Ledger: ledger}, guard.Policy{StartURL: site.URL}, nil)
			if err := run.Go(t.Context(), site.URL); err != nil {
				t.Fatal(err)
			}
			site.WantPosts(t, c.want)
			if ledger.asked != c.asked {
				t.Errorf("the ledger was asked %d times, want %d", ledger.asked, c.asked)
			}
		})
	}
}
