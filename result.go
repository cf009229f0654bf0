package jink

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/redact"
)

// Status is how a run ended.
type Status string

// The statuses.
const (
	Verified Status = "verified" // every check held
	Done     Status = "done"     // the decider says so, and there was no check to prove it
	Stopped  Status = "stopped"  // handed back, with a Reason
	Error    Status = "error"    // bad input, or the browser or a model failed
)

// Reason says why a run stopped.
type Reason = page.Reason

// The reasons. docs/cli.md says what to do about each.
const (
	NeedsApproval = page.NeedsApproval
	NeedsInput    = page.NeedsInput
	Unsure        = page.Unsure
	Blocked       = page.NoWay
	LoginRequired = page.LoginRequired
	Challenge     = page.Challenge
	OriginDenied  = page.OriginDenied
	CheckFailed   = page.CheckFailed
	NoProgress    = page.NoProgress
	PageUnstable  = page.PageUnstable
	MaxSteps      = page.MaxSteps
	MaxCost       = page.MaxCost
	Timeout       = page.Timeout
	Cancelled     = page.Cancelled
	Interrupted   = page.Interrupted
)

// Result is the outcome of a run, as docs/cli.md describes it. It holds no secret.
type Result struct {
	Status     Status          `json:"status"`
	Reason     Reason          `json:"reason,omitempty"`
	Message    string          `json:"message,omitempty"`
	Subject    string          `json:"subject,omitempty"`   // the control to approve, or the field to fill
	Sensitive  bool            `json:"sensitive,omitempty"` // that field wants a secret
	URL        string          `json:"url"`                 // of the last page, as are Title and Text
	Title      string          `json:"title"`
	Text       string          `json:"text"`
	Output     json.RawMessage `json:"output,omitempty"`   // Task.OutputSchema, filled from that page
	Steps      []Step          `json:"steps"`              // since the run began, across resumes
	Candidates []Candidate     `json:"candidates"`         // the best moves at a stop
	Failures   []CheckFailure  `json:"failures,omitempty"` // the checks that did not hold at a stop
	Healed     []string        `json:"healed,omitempty"`   // the diff from Task.Route to the route taken
	Warnings   []string        `json:"warnings,omitempty"` // faults that the run went on after
	Downloads  []string        `json:"downloads"`          // paths
	Trace      string          `json:"trace,omitempty"`    // its folder
	Usage      Usage           `json:"usage"`
	Ms         Timing          `json:"ms"`
	Remote     *RemoteSession  `json:"remote,omitempty"`
}

// Candidate is a move, and the probability that it is the right one.
type Candidate struct {
	Operation   string  `json:"operation"`
	Target      string  `json:"target"`          // the control's label
	Value       string  `json:"value,omitempty"` // an input's name, or the text, key or direction
	Probability float64 `json:"probability"`
}

// String words the move for a person.
func (c Candidate) String() string {
	text := c.Operation
	if c.Target != "" {
		text += fmt.Sprintf(" %.60q", c.Target)
	}
	if c.Value != "" {
		text += fmt.Sprintf(" ← %.40s", strings.ReplaceAll(c.Value, "\n", " "))
	}
	return text
}

// Step is a move that was made, and what it was seen to do.
type Step struct {
	Candidate
	Decider string `json:"decider"`
	Effect  string `json:"effect"`
	Detail  string `json:"detail,omitempty"`
	Ms      int64  `json:"ms"`
}

// String words the move and its effect.
func (s Step) String() string {
	return strings.TrimSuffix(fmt.Sprintf("%s: %s %.100s", s.Candidate, s.Effect, strings.ReplaceAll(s.Detail, "\n", " ")), " ")
}

// Usage counts what was asked of hosted or served models.
type Usage struct {
	DecisionRequests int     `json:"decision_requests"`
	TextRequests     int     `json:"text_requests"`
	InputTokens      int     `json:"input_tokens"`
	CostUSD          float64 `json:"cost_usd"`
}

// Timing says where the time went, in milliseconds.
type Timing struct {
	Total        int64 `json:"total"`
	BrowserStart int64 `json:"browser_start"`
	Observe      int64 `json:"observe"`
	Decide       int64 `json:"decide"`
	Act          int64 `json:"act"`
	Settle       int64 `json:"settle"`
}

// Failed is the Result of a run that could not begin: a stop if ctx ended, else err.
func Failed(ctx context.Context, err error) (*Result, error) {
	r := &Result{Status: Error, Message: redact.Printable(err.Error()), Steps: []Step{}, Candidates: []Candidate{}, Downloads: []string{}}
	if ctx.Err() == nil || !errors.Is(err, ctx.Err()) {
		return r, err
	}
	stop := agent.CutShort(ctx)
	r.Status, r.Reason, r.Message = Stopped, stop.Reason, stop.Message
	return r, nil
}

const maxCandidates = 8

// result reports on the session's run, which ended with outcome.
func (s *Session) result(outcome error) (*Result, error) {
	run, timing := s.run, s.run.Timing()
	r := &Result{
		Status: Done, Steps: []Step{}, Candidates: []Candidate{}, Downloads: []string{}, Warnings: run.Warnings,
		Usage: Usage{DecisionRequests: run.Usage.Requests, TextRequests: run.Usage.TextRequests, InputTokens: run.Usage.InputTokens, CostUSD: run.Usage.CostUSD},
		Ms:    Timing{ms(s.starting + s.running), ms(s.starting), ms(timing.Observe), ms(timing.Decide), ms(timing.Act), ms(timing.Settle)},
	}
	r.URL, r.Remote = s.redactor.String(redact.WithoutUser(s.start)), s.owner.remoteSession()
	if run.Shown != nil {
		r.URL, r.Title, r.Text = redact.WithoutUser(run.Shown.URL), run.Shown.Title, run.Shown.Text
	}
	for _, step := range run.Steps {
		r.Steps = append(r.Steps, s.publicStep(step))
	}
	for i, path := range run.Downloads {
		run.Downloads[i] = s.withoutSecretName(path)
	}
	r.Downloads = append(r.Downloads, run.Downloads...)
	var stop *page.Stop
	switch {
	case errors.As(outcome, &stop):
		r.Status, r.Reason, r.Message, r.Subject, r.Sensitive = Stopped, stop.Reason, redact.Printable(stop.Message), stop.Subject, stop.Sensitive
		r.Failures = run.Failures
		for _, c := range run.Candidates[:min(len(run.Candidates), maxCandidates)] {
			r.Candidates = append(r.Candidates, s.publicMove(c.Move, cmp.Or(run.Shown.Control(c.Move.Target), &page.Control{}), c.Probability))
		}
	case outcome != nil:
		r.Status, r.Message = Error, redact.Printable(outcome.Error())
		return r, outcome
	case run.Verified:
		r.Status = Verified
	}
	return r, nil
}

// withoutSecretName renames a download that the site named after a secret, so that its path can be told.
func (s *Session) withoutSecretName(path string) string {
	folder, name := filepath.Split(path)
	hidden := s.redactor.String(name)
	if hidden == name {
		return path
	}
	if file, err := os.CreateTemp(folder, "download-*"+filepath.Ext(hidden)); err == nil && file.Close() == nil && os.Rename(path, file.Name()) == nil {
		return file.Name()
	}
	return folder + hidden
}

func (s *Session) publicMove(move page.Move, target *page.Control, probability float64) Candidate {
	move = s.run.Reported(move, target)
	return Candidate{Operation: string(move.Operation), Target: target.Name, Value: cmp.Or(move.Value, move.Text), Probability: math.Round(100*probability) / 100}
}

func (s *Session) publicStep(step agent.Step) Step {
	return Step{s.publicMove(step.Move, &step.Control, step.Probability), step.Decider, string(step.Effect.Kind), step.Effect.Detail, ms(step.Took)}
}

func ms(d time.Duration) int64 { return d.Round(time.Millisecond).Milliseconds() }
