package journey

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/advice"
	"github.com/jink/jink/internal/trace"
)

// RouteUse says what became of a journey's route in a run that passed.
type RouteUse string

// The uses, from the least change to the most.
const (
	Replayed RouteUse = "replayed"
	Healed   RouteUse = "healed"
	Recorded RouteUse = "recorded"
)

// Outcome is one run of a journey. Its Result covers all the steps, and ends as the last one did.
type Outcome struct {
	Name string `json:"name"`
	File string `json:"file"`
	// Run counts from 1 when journeys are repeated.
	Run int `json:"run,omitempty"`
	jink.Result
	Route RouteUse `json:"route,omitempty"`
	// FailedStep counts from 1. Line is that of the first failed check, or else of the step.
	FailedStep int       `json:"failed_step,omitempty"`
	Line       int       `json:"line,omitempty"`
	Mistakes   []Mistake `json:"mistakes,omitempty"`

	journey *Journey
}

// Passed reports whether every check held.
func (o *Outcome) Passed() bool { return o.Status == jink.Verified }

// fail ends the run for a reason that is not a step's.
func (o *Outcome) fail(ctx context.Context, err error) {
	failed, _ := jink.Failed(ctx, err) // the result holds the error
	o.Status, o.Reason, o.Message, o.Route = failed.Status, failed.Reason, failed.Message, ""
}

// terms put the advice of jink run, which names flags, as it would be written in a journey.
var terms = advice.Terms{
	"--allow":         "add its label under allow",
	"--allow-origin":  "if it should be loaded, add it under allow_origins",
	"--value":         "give it under values",
	"--secret":        "give it under secrets",
	"--file":          "give it under files",
	"--secret-scope":  "if it should be, add that host to the secret's scope",
	"--profile":       giveLogin,
	"--storage-state": giveLogin,
	"--timeout":       "raise timeout to allow more",
	"--max-steps":     "raise max_steps to allow more",
}

const giveLogin = "add the credentials under values and secrets, or name a journey that logs in as setup"

// add takes in a step's result.
func (o *Outcome) add(step *jink.Result) {
	was := o.Result
	o.Result = *step
	o.Steps, o.Downloads, o.Healed = append(was.Steps, step.Steps...), append(was.Downloads, step.Downloads...), append(was.Healed, step.Healed...)
	o.Trace, o.Message = cmp.Or(step.Trace, was.Trace), terms.Reword(step.Message)
	o.Warnings = append(was.Warnings, step.Warnings...)
	o.Usage.DecisionRequests += was.Usage.DecisionRequests
	o.Usage.TextRequests += was.Usage.TextRequests
	o.Usage.InputTokens += was.Usage.InputTokens
	o.Usage.CostUSD += was.Usage.CostUSD
	o.Ms.BrowserStart += was.Ms.BrowserStart
	o.Ms.Observe += was.Ms.Observe
	o.Ms.Decide += was.Ms.Decide
	o.Ms.Act += was.Ms.Act
	o.Ms.Settle += was.Ms.Settle
	o.Ms.Total += was.Ms.Total
}

// lookGoal stands for the goal of a step that has only checks.
const lookGoal = "Look at the page."

// run does a journey once, in a session of its own. A set-up leaves its cookies and storage in keepState.
func (r *Runner) run(ctx context.Context, j *Journey, number int, keepState string) *Outcome {
	o := &Outcome{Name: j.Name, File: j.File, Run: number, Mistakes: j.Mistakes, journey: j}
	o.Steps, o.Candidates, o.Downloads = []jink.Step{}, []jink.Candidate{}, []string{}
	err := ctx.Err()
	if len(j.Mistakes) > 0 {
		o.Line, err = j.Mistakes[0].Line, j.Mistakes[0]
	}
	if err == nil {
		err = r.pursue(ctx, o, keepState)
	}
	if err != nil {
		o.fail(ctx, err)
	}
	if o.Passed() && !r.options.KeepTraces && o.Trace != "" && os.Remove(filepath.Join(o.Trace, trace.FileName)) == nil {
		_ = os.Remove(o.Trace) // it stays if it holds downloads
		o.Trace = ""
	}
	r.record(o)
	return o
}

func (r *Runner) pursue(ctx context.Context, o *Outcome, keepState string) error {
	j := o.journey
	saved, err := readRoutes(j.RouteFile())
	if err != nil {
		return err
	}
	state := r.options.StorageState
	if j.Setup != nil {
		setup := r.setUp(ctx, j.Setup)
		if !setup.outcome.Passed() {
			o.Status, o.Reason, o.Trace, o.Line = jink.Stopped, jink.Blocked, setup.outcome.Trace, j.setupLine
			o.Message = fmt.Sprintf("not run, because its set-up %q failed", j.Setup.Name)
			return ctx.Err()
		}
		state = setup.state
	}
	browser, err := r.browser(ctx)
	if err != nil {
		return err
	}
	began := time.Now()
	folder, err := r.newFolder(o)
	if err != nil {
		return err
	}
	session, err := browser.NewSession(ctx, jink.SessionOptions{StorageState: state, Downloads: filepath.Join(folder, downloadsFolder)})
	if err != nil {
		return errors.Join(err, os.Remove(folder))
	}
	defer session.Close()
	for earlier := j; earlier != nil; earlier = earlier.Setup {
		for _, step := range earlier.Steps {
			for name, secret := range step.Task.Secrets {
				session.Host().Hide(name, secret.Value)
			}
		}
	}
	taken := r.takeSteps(ctx, o, session, assign(j.Steps, saved), jink.Trace{Dir: folder, Name: j.Name, Pictures: r.options.Pictures})
	if o.Passed() && keepState != "" {
		err = session.SaveState(ctx, keepState)
	}
	if o.Passed() && err == nil && !r.options.Frozen && !slices.Equal(taken, saved) {
		err = writeRoutes(j.RouteFile(), taken)
	}
	o.Ms.Total = max(o.Ms.Total, time.Since(began).Milliseconds())
	return err
}

// takeSteps pursues each goal until one fails, and returns the routes taken.
func (r *Runner) takeSteps(ctx context.Context, o *Outcome, session *jink.Session, routes []*jink.Route, record jink.Trace) (taken []goalRoute) {
	steps, allow, use := o.journey.Steps, o.journey.allow, Replayed
	for i := range steps {
		step, task := &steps[i], steps[i].Task
		task.Route, task.Frozen, task.Trace, task.Allow = routes[i], r.options.Frozen, record, slices.Concat(task.Allow, allow)
		if step.Goal == "" {
			task.Goal, task.Route, task.Frozen, task.Values, task.Files = lookGoal, &jink.Route{}, true, nil, nil
		}
		result, _ := session.Run(ctx, task) // the result holds the error
		if task.Frozen && task.Route == nil && len(result.Steps) == 0 {
			result.Failures = nil // nothing was tried
		}
		o.add(result)
		if result.Status != jink.Verified && (result.Status != jink.Done || i == len(steps)-1) {
			o.FailedStep, o.Line = i+1, step.Line
			if result.Reason == jink.CheckFailed && len(result.Failures) > 0 {
				o.Line = step.lineOf(result.Failures[0])
			}
			if result.Status == jink.Done {
				o.Message = "the goal looks done, but nothing proves it; add an expect"
			}
			return nil
		}
		allow = common(allow, session.Host().Unspent())
		if step.Goal == "" {
			continue
		}
		taken = append(taken, goalRoute{step.Goal, session.Route()})
		if len(result.Healed) > 0 && use == Replayed {
			use = Healed
		} else if len(result.Healed) == 0 && session.Route() != routes[i] {
			use = Recorded
		}
	}
	o.Route = use
	return taken
}

// common returns the labels that are in both lists, each no more often than in either.
func common(labels, others []string) (both []string) {
	for _, label := range labels {
		if at := slices.Index(others, label); at >= 0 {
			both, others = append(both, label), slices.Delete(others, at, at+1)
		}
	}
	return both
}
