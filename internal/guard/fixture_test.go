package guard

import (
	"errors"
	"testing"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

const home = "https://www.shop.example/"

func newGuard(t *testing.T, policy Policy) *Guard {
	t.Helper()
	if policy.StartURL == "" {
		policy.StartURL = home
	}
	if policy.Resolver == nil {
		policy.Resolver = &fakeResolver{}
	}
	g, err := New(policy)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// pageOf numbers the controls from 1.
func pageOf(controls ...page.Control) *page.Observation {
	for i := range controls {
		controls[i].ID = i + 1
	}
	return &page.Observation{URL: home, Controls: controls}
}

func at(address, text string, obs *page.Observation) *page.Observation {
	obs.URL, obs.Text = address, text
	return obs
}

// dialog puts all of obs's controls in an overlay.
func dialog(native, text string, obs *page.Observation) *page.Observation {
	obs.Overlays = []page.Overlay{{ID: 90, Text: text, Modal: true, Native: native}}
	for i := range obs.Controls {
		obs.Controls[i].Overlay = 90
	}
	return obs
}

func confirm(text string) *page.Observation {
	return dialog("confirm", text, pageOf(button("OK"), button("Cancel")))
}

func button(name string) page.Control {
	return page.Control{Role: "button", Name: name, Operations: []page.Operation{page.Click}}
}

func link(name, href string) page.Control {
	return page.Control{Role: "link", Name: name, Href: href, Operations: []page.Operation{page.Click}}
}

func submit(name string) page.Control {
	return with(button(name), func(c *page.Control) { c.Form, c.Submits, c.Posts = 50, true, true })
}

func field(kind, name string) page.Control {
	return page.Control{Role: "textbox", Type: kind, Name: name, Form: 50, Operations: []page.Operation{page.TypeText}}
}

func loose(c page.Control) page.Control {
	return with(c, func(c *page.Control) { c.Form = 0 })
}

func menu(name, value string, options ...string) page.Control {
	return page.Control{Role: "combobox", Type: "select", Name: name, Value: value, Options: options, Form: 50, Operations: []page.Operation{page.Select}}
}

func inRow(row string, c page.Control) page.Control {
	return with(c, func(c *page.Control) { c.Row = row })
}

func with(c page.Control, change func(*page.Control)) page.Control {
	change(&c)
	return c
}

func do(op page.Operation, target int, text string) decide.Candidate {
	return decide.Candidate{Move: page.Move{Operation: op, Target: target, Text: text}}
}

func click(target int) decide.Candidate { return do(page.Click, target, "") }

// reasonOf returns why err stops a run: "" for no error, "error" for another kind.
func reasonOf(err error) page.Reason {
	if stop, ok := errors.AsType[*page.Stop](err); ok {
		return stop.Reason
	}
	if err != nil {
		return "error"
	}
	return ""
}

// try reviews a move, expects that outcome, and makes the move if it may.
func try(t *testing.T, g *Guard, obs *page.Observation, candidate decide.Candidate, want page.Reason) {
	t.Helper()
	pass, err := g.Review(obs, candidate)
	if got := reasonOf(err); got != want {
		t.Fatalf("outcome = %q (%v), want %q", got, err, want)
	}
	g.Spend(pass)
}
