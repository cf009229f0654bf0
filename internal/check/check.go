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
	// Text must show on the page, in any case, spacing and style of quotes.
	Text []string
	// URL is a substring of the page's URL, or a glob for all of it if it has *.
	URL []string
	// JS are expressions that must be truthy in the page.
	JS []string
}

// Empty reports whether there is nothing to check.
func (c Checks) Empty() bool { return len(c.Text)+len(c.URL)+len(c.JS) == 0 }

// Validate refuses a blank check, which would hold on any page.
func (c Checks) Validate() error {
	for _, kind := range []struct {
		name     string
		patterns []string
	}{{"text", c.Text}, {"URL", c.URL}, {"JavaScript", c.JS}} {
		if slices.ContainsFunc(kind.patterns, func(p string) bool { return normalize(p) == "" }) {
			return fmt.Errorf("an expected %s is empty, so it would prove nothing; is a variable unset?", kind.name)
		}
	}
	return nil
}

// Unmet is the error of an expression that gave no value this time, and may yet.
type Unmet struct{ Why string }

func (u *Unmet) Error() string { return u.Why }

// Run returns a line for each check that fails, with what was found instead.
// eval says whether an expression is truthy; any error but an *Unmet ends the checks.
func (c Checks) Run(ctx context.Context, obs *page.Observation, eval func(ctx context.Context, expr string) (bool, error)) (failures []string, err error) {
	for _, pattern := range c.URL {
		if !matchURL(pattern, obs.URL) {
			failures = append(failures, fmt.Sprintf("expected URL %q, but it is %q", pattern, obs.URL))
		}
	}
	if len(c.Text) > 0 {
		text := normalize(obs.Text)
		for _, want := range c.Text {
			if !strings.Contains(text, normalize(want)) {
				failures = append(failures, fmt.Sprintf("expected text %q, but %s", want, nearest(obs.Text, want)))
			}
		}
	}
	for _, expr := range c.JS {
		holds, err := eval(ctx, expr)
		unmet := &Unmet{"it is false"}
		if err != nil && !errors.As(err, &unmet) {
			return failures, fmt.Errorf("evaluating %q: %w", expr, err)
		}
		if !holds {
			failures = append(failures, fmt.Sprintf("expected %q to be true, but %s", expr, unmet.Why))
		}
	}
	return failures, nil
}
