// Package check runs the caller's checks, which say what counts as success.
package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
)

// Checks must all hold for a run to be verified.
type Checks struct {
	// Text must show on the page, and Absent must not, in any case, spacing and style of quotes.
	Text, Absent []string
	// URL and Title are substrings of the page's, or globs for all of it if they have *.
	URL, Title []string
	// JS are expressions that must be truthy in the page.
	JS []string

	Fields    []Field
	Counts    []Count
	Requests  []Request
	JSON      []JSON
	Downloads []Download

	// NoConsoleErrors forbids console errors and uncaught exceptions during the
	// run, but for those that hold one of the texts in IgnoreConsole.
	NoConsoleErrors bool
	IgnoreConsole   []string
}

// Failure is a check that does not hold.
type Failure struct {
	// Check is its kind, as a journey file names it, and Index its place among those of that kind.
	Check    string `json:"check"`
	Index    int    `json:"index"`
	Expected string `json:"expected"`
	Actual   string `json:"actual"`
}

func (f Failure) String() string { return "expected " + f.Expected + ", but " + f.Actual }

// Evidence is what checks are judged by.
type Evidence struct {
	Page *page.Observation
	// Activity and Downloads are those of this run only.
	Activity  page.Activity
	Downloads []string
	// Masked keeps the values of fields out of failures.
	Masked bool
	// Thorough has the page asked even when a check that costs nothing has failed.
	Thorough bool
	// OnlyDenials leaves out all but the checks that say what must not be there.
	OnlyDenials bool

	// Any error of these but an *Unmet ends the checks.
	Covered func(ctx context.Context, text string) (bool, error)
	Holds   func(ctx context.Context, expression string) (bool, error)
	Count   func(ctx context.Context, selector string) (int, error)
	Fetch   func(ctx context.Context, endpoint JSON) ([]byte, error)

	normalText string
}

// text is the page's, normalized once for all the checks.
func (e *Evidence) text() string {
	if e.normalText == "" {
		e.normalText = normalize(e.Page.Text)
	}
	return e.normalText
}

// Unmet is the error of a question that got no answer this time, and may yet.
type Unmet struct{ Why string }

func (u *Unmet) Error() string { return u.Why }

// Verdict is the outcome of the checks on one observation.
type Verdict struct {
	Failures []Failure
	// Lacking says that something which must come about has not. It is not so
	// when all that fails is something that must not be there.
	Lacking bool
	// Awaited says that all that fails is a request which has no answer yet.
	Awaited bool
}

// cost is what it takes to run a check.
type cost int

const (
	free cost = iota
	asksPage
	asksServer
)

// A rule is one check.
type rule interface {
	validate() error
	// judge returns what was expected and found, for each part that does not hold.
	judge(ctx context.Context, e *Evidence) ([]Failure, error)
}

type listed struct {
	rule
	kind  string
	index int
	cost  cost
	// denies says that it holds on a page with nothing on it.
	denies bool
}

// rules lists the checks, the cheapest first.
func (c Checks) rules() []listed {
	all := slices.Concat(
		list("url", free, c.URL, func(p string) rule { return address(p) }),
		list("title", free, c.Title, func(p string) rule { return title(p) }),
		list("text", free, c.Text, func(t string) rule { return present(t) }),
		list("absent", free, c.Absent, func(t string) rule { return absent(t) }),
		list("field", free, c.Fields, func(f Field) rule { return f }),
		list("request", free, c.Requests, func(r Request) rule { return r }),
		list("download", free, c.Downloads, func(d Download) rule { return d }),
		list("count", free, c.Counts, func(n Count) rule { return n }),
		list("text", asksPage, c.Text, func(t string) rule { return uncovered(t) }),
		list("js", asksPage, c.JS, func(e string) rule { return expression(e) }),
		list("json", asksServer, c.JSON, func(j JSON) rule { return j }),
	)
	for i := range all {
		switch r := all[i].rule.(type) {
		case absent:
			all[i].denies = true
		case Count:
			if all[i].denies = r.Min == 0; r.Selector != "" {
				all[i].cost = asksPage
			}
		}
	}
	if c.NoConsoleErrors {
		all = append(all, listed{rule: cleanConsole(c.IgnoreConsole), kind: "no_console_errors", denies: true})
	}
	slices.SortStableFunc(all, func(a, b listed) int { return int(a.cost - b.cost) })
	return all
}

func list[T any](kind string, cost cost, checks []T, as func(T) rule) (rules []listed) {
	for i, c := range checks {
		rules = append(rules, listed{rule: as(c), kind: kind, index: i, cost: cost})
	}
	return rules
}

// Empty reports whether there is nothing to check.
func (c Checks) Empty() bool { return len(c.rules()) == 0 }

// Denies reports whether a check says what must not be there, which proves nothing until the page is at rest.
func (c Checks) Denies() bool {
	return slices.ContainsFunc(c.rules(), func(r listed) bool { return r.denies })
}

// NeedActivity reports whether the tab must record its requests and console.
func (c Checks) NeedActivity() bool { return c.NoConsoleErrors || len(c.Requests) > 0 }

// Validate refuses a check that would hold on any page, or on none.
func (c Checks) Validate() error {
	for _, r := range c.rules() {
		if err := r.validate(); err != nil {
			return err
		}
	}
	return nil
}

func notBlank(what, text string) error {
	if normalize(text) == "" {
		return fmt.Errorf("an expected %s is empty, so it would prove nothing; is a variable unset?", what)
	}
	return nil
}

// Run judges the checks. Those that cost a round trip are run only while all cheaper ones hold.
func (c Checks) Run(ctx context.Context, e *Evidence) (Verdict, error) {
	var verdict Verdict
	affordable := asksServer
	for _, r := range c.rules() {
		if r.cost > affordable {
			break
		}
		if e.OnlyDenials && !r.denies {
			continue
		}
		failures, err := r.judge(ctx, e)
		if err != nil {
			return verdict, err
		}
		for _, failure := range failures {
			verdict.Awaited = failure.Actual == unanswered && (verdict.Awaited || len(verdict.Failures) == 0)
			failure.Check, failure.Index = r.kind, r.index
			verdict.Failures, verdict.Lacking = append(verdict.Failures, failure), verdict.Lacking || !r.denies
			if affordable = r.cost; e.Thorough {
				affordable = max(affordable, asksPage)
			}
		}
	}
	return verdict, nil
}

// fail is the judgement on a check that does not hold.
func fail(expected, actual string) ([]Failure, error) {
	return []Failure{{Expected: expected, Actual: actual}}, nil
}

// failUnmet is the judgement on a check whose question ended in err.
func failUnmet(expected string, err error) ([]Failure, error) {
	if unmet := (*Unmet)(nil); errors.As(err, &unmet) {
		return fail(expected, unmet.Why)
	}
	return nil, fmt.Errorf("checking for %s: %w", expected, err)
}

// some names the first few of a list.
func some(items []string) string {
	const most = 5
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
	}
	return strings.Join(items, ", ")
}
