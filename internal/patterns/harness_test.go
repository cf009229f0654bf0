package patterns

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/chromium"
	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/redact"
	"github.com/jink/jink/internal/testsite"
)

var shared *browser.Browser

func TestMain(m *testing.M) {
	testsite.Main(m, &shared, func() (*browser.Browser, error) {
		path, err := chromium.Find()
		if err != nil {
			return nil, err
		}
		return browser.Launch(context.Background(), browser.Options{Path: path})
	})
}

// move is a scripted move. A target is a control's name, or "name @ part of its row".
type move struct {
	op           page.Operation
	target, text string
	// effect, if set, is the effect's kind, and then after ": " a part of its detail.
	effect string
	// until makes a move repeat while the next one's target is not on offer.
	until   bool
	appends bool
}

func click(target string) move             { return move{op: page.Click, target: target} }
func typeText(target, text string) move    { return move{op: page.TypeText, target: target, text: text} }
func choose(target, text string) move      { return move{op: page.Select, target: target, text: text} }
func do(op page.Operation, on string) move { return move{op: op, target: on} }
func (m move) with(text string) move       { m.text = text; return m }
func (m move) gives(effect string) move    { m.effect = effect; return m }
func (m move) repeated() move              { m.until = true; return m }

// fixture is a site, the moves to make on it, and what its server must receive.
type fixture struct {
	name  string
	html  string
	pages map[string]string
	setUp func(*testsite.Site)
	moves []move
	want  []string
	// stop is a part of the message that the run must stop with.
	stop  string
	after func(*testing.T, *agent.Run)
}

func find(obs *page.Observation, target string, op page.Operation) *page.Control {
	name, row, _ := strings.Cut(target, " @ ")
	for i := range obs.Controls {
		if c := &obs.Controls[i]; c.Name == name && strings.Contains(c.Row, row) && (op == "" || op == page.Press || c.Offers(op)) {
			return c
		}
	}
	return nil
}

type script []move

func (script) Name() string { return "script" }

func (s script) Decide(_ context.Context, req *decide.Request) (decide.Decision, error) {
	next := 0
	if n := len(req.History); n > 0 {
		next = req.History[n-1].Progress.Item
		if s[next-1].until {
			next--
		}
	}
	if next < len(s)-1 && s[next].until && find(req.Page, s[next+1].target, s[next+1].op) != nil {
		next++
	}
	candidate := decide.Candidate{Move: page.Move{Operation: page.Done}, Probability: 1}
	if next < len(s) {
		candidate.Move, candidate.Progress.Item = s[next].on(req.Page), next+1
	}
	return decide.Decision{Candidates: []decide.Candidate{candidate}}, nil
}

func (m move) on(obs *page.Observation) page.Move {
	made := page.Move{Operation: m.op, Text: m.text, Append: m.appends}
	target := find(obs, m.target, m.op)
	if m.target != "" && target == nil {
		return page.Move{Operation: page.Blocked}
	}
	if m.target != "" {
		made.Target = target.ID
	}
	if m.op == page.Upload {
		made.Value, made.Text = "resume", ""
	}
	if m.op == page.Drag {
		onto := find(obs, m.text, page.Drop)
		if onto == nil {
			return page.Move{Operation: page.Blocked}
		}
		made.Onto, made.Text = onto.ID, ""
	}
	return made
}

func newTab(t *testing.T) *browser.Tab {
	t.Helper()
	tab, err := shared.NewTab(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return tab
}

func (f fixture) serve(t *testing.T) *testsite.Site {
	pages := map[string]string{"/": f.html}
	for path, html := range f.pages {
		pages[path] = html
	}
	site := testsite.Start(t, pages)
	if f.setUp != nil {
		f.setUp(site)
	}
	return site
}

func (f fixture) run(t *testing.T) {
	site := f.serve(t)
	resume := filepath.Join(t.TempDir(), "resume.txt")
	if err := os.WriteFile(resume, []byte("hire me"), 0o600); err != nil {
		t.Fatal(err)
	}
	g, err := guard.New(guard.Policy{StartURL: site.URL, AllowRisky: true, Inputs: []guard.Input{{Name: "resume", Kind: decide.File, Text: resume}}})
	if err != nil {
		t.Fatal(err)
	}
	tab, decider := newTab(t), &struct{ script }{f.moves}
	tab.Guard(g.AllowLoad)
	run := agent.New(agent.Config{Goal: f.name, Deciders: []decide.Decider{decider}, Ledger: decider, Tab: tab, Guard: g, Redactor: redact.New(), MaxSteps: 100, Timeout: time.Minute})
	err = run.Go(t.Context(), site.URL)

	var stop *page.Stop
	if (f.stop == "") != (err == nil) || (err != nil && (!errors.As(err, &stop) || !strings.Contains(stop.Message, f.stop))) {
		t.Errorf("the run ended with %v, want %q", err, f.stop)
	}
	for _, step := range run.Steps {
		scripted := f.moves[step.Progress.Item-1]
		kind, detail, _ := strings.Cut(scripted.effect, ": ")
		if kind == "" && !step.Effect.Worked() || kind != "" && (string(step.Effect.Kind) != kind || !strings.Contains(step.Effect.Detail, detail)) {
			t.Errorf("%s %q gave %s: %s, want %q", scripted.op, scripted.target, step.Effect.Kind, step.Effect.Detail, scripted.effect)
		}
	}
	if !t.Failed() {
		site.WantPosts(t, f.want...)
	}
	if f.after != nil && !t.Failed() {
		f.after(t, run)
	}
	for _, step := range run.Steps {
		t.Logf("%s %q in %v: %s %s", step.Move.Operation, step.Control.Name, step.Took.Round(time.Millisecond), step.Effect.Kind, step.Effect.Detail)
	}
	if t.Failed() && run.Shown != nil {
		logControls(t, run.Shown)
	}
}

func logControls(t *testing.T, obs *page.Observation) {
	t.Helper()
	for _, c := range obs.Controls[:min(len(obs.Controls), 30)] {
		t.Logf("control: %s %q = %q %v row %q covered %d", c.Role, c.Name, c.Value, c.Operations, c.Row, c.CoveredBy)
	}
}

func runAll(t *testing.T, fixtures []fixture) {
	for _, f := range fixtures {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			f.run(t)
		})
	}
}

// observe returns the first look at a page.
func observe(t *testing.T, html string) *page.Observation {
	t.Helper()
	tab := newTab(t)
	if err := tab.Goto(t.Context(), fixture{html: html}.serve(t).URL); err != nil {
		t.Fatal(err)
	}
	view, err := tab.Look(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return view.Observation
}
