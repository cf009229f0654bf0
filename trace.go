package jink

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/host"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/redact"
	"github.com/jink/jink/internal/trace"
)

// Trace says where to keep the record of a run, for `jink trace`. The zero value keeps none.
type Trace struct {
	Dir      string // a session's runs with one Dir make one trace, and never overwrite another
	Name     string // its title; unset, the first goal
	Pictures bool   // add a screenshot of each step, and a video
}

// tracer writes a session's runs to a trace. A nil one writes nothing.
type tracer struct {
	Trace
	host.Tracing
	session *Session
	out     *trace.Writer

	// goal describes the run in hand, and opened says that its first page has been seen since it began or resumed.
	goal   trace.Run
	opened bool
	// counted is the run's time that records account for so far, and picturing the time since that pictures took.
	counted   agent.Timing
	picturing time.Duration
	last      *page.Observation
	hiding    browser.Hiding
	stopFilm  func()
}

// traceRun makes ready to trace the run that config describes, if the task asks for that.
func (s *Session) traceRun(task Task, config *agent.Config) error {
	if task.Trace.Dir == "" {
		s.tracer = nil
		return nil
	}
	if s.tracer == nil || s.tracer.Dir != task.Trace.Dir {
		out, err := trace.Create(task.Trace.Dir, task.Trace.Name, s.owner.Version(), s.redactor.String)
		if err != nil {
			return err
		}
		s.tracer = &tracer{session: s, out: out}
	}
	t := s.tracer
	t.Trace, t.Tracing, t.counted, t.hiding = task.Trace, s.tracing, agent.Timing{}, browser.Hiding{Secrets: s.redactor, AllFields: task.MaskFields}
	t.goal = trace.Run{Goal: task.Goal, Instructions: task.Instructions, NoActivity: t.NoActivity}
	if !task.Expect.Empty() {
		t.goal.Expect = task.Expect
	}
	config.Recorder = t
	return nil
}

// begin notes that the run starts at address, or goes on from the page that is open.
func (t *tracer) begin(ctx context.Context, address string) {
	if t == nil {
		return
	}
	run := t.goal
	run.URL = redact.WithoutUser(address)
	for _, value := range t.session.guard.Values() {
		input := trace.Input{Name: value.Name, Text: t.typed(value)}
		if value.Kind == decide.Secret {
			input.Text = "<secret>" + value.Name + "</secret>"
		}
		run.Inputs = append(run.Inputs, input)
	}
	t.out.Add(trace.Record{Run: &run})
	t.goal.Resumed, t.opened, t.stopFilm = true, false, func() {}
	if !t.NoActivity {
		_ = t.session.tab.Record(ctx) // the run will say what is wrong with the browser
	}
}

// sensitiveName marks a value that should have been given as a secret.
var sensitiveName = regexp.MustCompile(`(?i)passw|pwd|secret|token|card|cv[cv]|otp|\bpin\b`)

// typed is a plain value as it is reported once typed, which is not at all where its field is masked.
func (t *tracer) typed(value decide.Value) string {
	return t.session.run.Reported(page.Move{Operation: page.TypeText, Text: value.Text}, &page.Control{Sensitive: sensitiveName.MatchString(value.Name)}).Text
}

// Decided implements agent.Recorder.
func (t *tracer) Decided(ctx context.Context, turn *agent.Turn) {
	t.saw(ctx, turn.Seen)
	if !t.opened {
		// The first decision is the first step's, and the rest of the time so far went on opening the page.
		timing := turn.Timing
		timing.Decide, t.opened = t.counted.Decide, true
		t.out.Add(trace.Record{Opened: new(t.spent(timing))})
		if t.Pictures {
			t.stopFilm = t.session.tab.Film(t.hiding, func(frame *page.Picture, at time.Time) { t.out.AddFrame(frame.JPEG, at) })
		}
	}
	record := trace.Turn{Failing: turn.Failures, Decider: turn.Decider, Irreversible: turn.Irreversible, Refusal: turn.Refusal}
	if turn.Chosen != nil {
		record.Chosen = &tracedMoves(turn.Seen, *turn.Chosen)[0]
	}
	for _, answer := range turn.Answers {
		decision := trace.Decision{
			Decider: answer.Decider, Ms: trace.Ms(answer.Took), NotDone: answer.Request.NotDone, Error: answer.Failure,
			Candidates: tracedMoves(answer.Request.Page, answer.Decision.Candidates...), Then: tracedMoves(answer.Request.Page, answer.Decision.Then...),
		}
		for _, exchange := range answer.Decision.Exchanges {
			decision.Exchanges = append(decision.Exchanges, trace.NewExchange(exchange.Request, exchange.Response))
		}
		record.Decisions = append(record.Decisions, decision)
	}
	t.out.Add(trace.Record{Turn: &record})
}

// Made implements agent.Recorder.
func (t *tracer) Made(step agent.Step, timing agent.Timing) {
	t.out.AddActivity(t.session.tab.Activity(), t.hiding.AllFields)
	t.out.Add(trace.Record{Step: &trace.Step{
		Move: tracedMove(decide.Candidate{Move: step.Move, Probability: step.Probability}, &step.Control), Decider: step.Decider,
		Effect: string(step.Effect.Kind), Detail: step.Effect.Detail, NewText: step.Effect.NewText, Spent: t.spent(timing),
	}})
}

// end completes the trace, and names it in the result. A trace that could not be written does not change the run's status.
func (t *tracer) end(ctx context.Context, result *Result) {
	if t == nil {
		return
	}
	t.stopFilm()
	run := t.session.run
	t.saw(ctx, run.Shown)
	t.out.Add(trace.Record{End: &trace.End{
		Status: string(result.Status), Reason: string(result.Reason), Message: result.Message,
		Downloads: result.Downloads, Healed: result.Healed, Usage: result.Usage, Spent: t.spent(run.Timing()),
	}})
	result.Trace = t.out.Dir
	if err := t.out.Rest(); err != nil {
		result.Message = strings.TrimPrefix(result.Message+"; "+err.Error(), "; ")
	}
}

// saw writes the page as it now is. obs is nil if none has opened.
func (t *tracer) saw(ctx context.Context, obs *page.Observation) {
	t.out.AddActivity(t.session.tab.Activity(), t.hiding.AllFields)
	if obs == nil || obs == t.last {
		return
	}
	t.out.AddPage(obs)
	if t.last = obs; !t.Pictures {
		return
	}
	began := time.Now()
	// A page that cannot be pictured, as behind a JavaScript dialog, is shown as text.
	if shot, err := t.session.tab.Screenshot(ctx, t.hiding); err == nil {
		t.out.AddPicture(shot)
		t.out.AddFrame(shot.JPEG, time.Now())
		if t.OnPicture != nil {
			t.OnPicture(shot.JPEG)
		}
	}
	t.picturing += time.Since(began)
}

// spent returns where the time has gone since it was last called.
func (t *tracer) spent(now agent.Timing) trace.Spent {
	was, picturing := t.counted, t.picturing
	t.counted, t.picturing = now, 0
	return trace.Spent{
		Observe: trace.Ms(now.Observe - was.Observe), Decide: trace.Ms(now.Decide - was.Decide),
		Act: trace.Ms(now.Act - was.Act), Settle: trace.Ms(now.Settle - was.Settle), Pictures: trace.Ms(picturing),
	}
}

func tracedMoves(obs *page.Observation, candidates ...decide.Candidate) (moves []trace.Move) {
	for _, c := range candidates {
		moves = append(moves, tracedMove(c, obs.Control(c.Move.Target)))
	}
	return moves
}

func tracedMove(c decide.Candidate, target *page.Control) trace.Move {
	move := trace.Move{
		Operation: string(c.Move.Operation), Target: c.Move.Target, Onto: c.Move.Onto,
		Value: cmp.Or(c.Move.Value, c.Move.Text), Probability: c.Probability, Risk: c.Risk,
	}
	if target != nil {
		move.Label = target.Name
	}
	if c.Stop != nil {
		move.Why = c.Stop.Message
	}
	return move
}
