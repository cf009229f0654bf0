package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/advice"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// A reply holds this many controls, and this many characters of text.
const controlsInPart, textInPart = 80, 3000

const logIn = "run or resume with values and the server's secrets, which the person adds with --secret"

var terms = advice.Terms{
	"--allow":         "only the person can approve it, and this client cannot ask them: they can start the server with its label in --allow",
	"--allow-origin":  "only the person can allow it, by starting the server with --allow-origin",
	"--value":         "resume with it in values",
	"--secret":        "resume with the name of one of the server's secrets, which the person adds with --secret",
	"--file":          "resume with the name of one of the server's files in secrets; the person adds them with --file",
	"--secret-scope":  "only the person can allow it, by starting the server with --secret-scope",
	"--profile":       logIn,
	"--storage-state": logIn,
	"--headed":        "the person can pass the check if they start the server with --headed",
	"--max-steps":     "resume to go on",
	"--max-pages":     "raise max_pages to read more",
	"--timeout":       "resume a run to go on, or ask for less",
	"--max-cost":      "the person has set that limit",
}

// view is one part of a page.
type view struct {
	URL      string   `json:"url"`
	Title    string   `json:"title"`
	Controls []string `json:"controls,omitempty"`
	Text     string   `json:"text"`
	More     string   `json:"more,omitempty"`
}

type reply struct {
	Status     jink.Status     `json:"status"`
	Reason     jink.Reason     `json:"reason,omitempty"`
	Message    string          `json:"message,omitempty"`
	Subject    string          `json:"subject,omitempty"`
	Steps      []string        `json:"steps,omitempty"`
	Candidates []string        `json:"candidates,omitempty"`
	Output     json.RawMessage `json:"output,omitempty"`
	Downloads  []string        `json:"downloads,omitempty"`
	Warnings   []string        `json:"warnings,omitempty"`
	view
}

// outcome replies with a run's result, unless the person can be asked to approve what it stopped at.
func (s *server) outcome(ctx context.Context, c call, result *jink.Result) (any, error) {
	if result.Status == jink.Error && len(result.Steps) <= c.told {
		return nil, errors.New(terms.Reword(result.Message))
	}
	if c.last = result; result.Reason == jink.NeedsApproval && c.canAsk() {
		return c.askPerson(fmt.Sprintf("At %s, %s. Go ahead this once?", result.URL, advice.Without(result.Message)), nil), nil
	}
	return s.reply(ctx, c, result)
}

// reply has the steps that no earlier one had, and the page's controls unless the goal is proven met.
func (s *server) reply(ctx context.Context, c call, result *jink.Result) (any, error) {
	r := reply{
		Status: result.Status, Reason: result.Reason, Message: terms.Reword(result.Message), Subject: result.Subject,
		Output: result.Output, Downloads: result.Downloads, Warnings: result.Warnings,
	}
	for _, step := range result.Steps[min(c.told, len(result.Steps)):] {
		r.Steps = append(r.Steps, step.String())
	}
	c.told = len(result.Steps)
	for i, candidate := range result.Candidates {
		r.Candidates = append(r.Candidates, fmt.Sprintf("%d. %s (%.2f)", i+1, candidate, candidate.Probability))
	}
	seen := &jink.Page{Observation: &page.Observation{URL: result.URL, Title: result.Title, Text: result.Text}}
	if result.Status == jink.Stopped || result.Status == jink.Done {
		ctx, cancel := context.WithTimeout(ctx, s.Task.Timeout)
		defer cancel()
		if now, err := c.Observe(ctx, ""); err == nil { // the result stands without it
			seen = now
		}
	}
	r.view = viewOf(seen, "", 1)
	return r, nil
}

// viewOf returns a part of the controls and lines that hold find. What a pop-up covers comes last.
func viewOf(seen *jink.Page, find string, part int) view {
	find = words.Fold(find)
	lacks := func(line string) bool { return find != "" && !strings.Contains(words.Fold(line), find) }
	var open, covered []string
	notes := seen.Notes()
	for i, c := range seen.Controls {
		line := strings.TrimSpace(fmt.Sprintf("%d %s %.80q %v %s", c.ID, c.Role, c.Name, c.Operations, notes[i]))
		switch {
		case lacks(line + " " + c.Row):
		case c.CoveredBy != 0:
			covered = append(covered, line)
		default:
			open = append(open, line)
		}
	}
	controls := slices.Collect(slices.Chunk(append(open, covered...), controlsInPart))
	text := []rune(strings.Join(slices.DeleteFunc(strings.Split(seen.Text, "\n"), lacks), "\n"))
	texts := slices.Collect(slices.Chunk(text, textInPart))

	v := view{URL: seen.URL, Title: seen.Title}
	if part <= len(controls) {
		v.Controls = controls[part-1]
	}
	if part <= len(texts) {
		v.Text = string(texts[part-1])
	}
	if parts := max(len(controls), len(texts)); parts > 1 {
		v.More = fmt.Sprintf("part %d of %d; call observe with page or find", part, parts)
	}
	return v
}
