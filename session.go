package jink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/host"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/redact"
)

// SessionOptions say what a session starts with.
type SessionOptions struct {
	StorageState string // a file from SaveState or Playwright, to start logged in
	Downloads    string // a folder; unset, jink-downloads
}

// Session is a tab with its own cookies, which does one thing at a time. A stop leaves its page as it is.
type Session struct {
	owner    *Browser
	tab      *browser.Tab
	redactor *redact.Redactor
	state    browser.StorageState
	// start is the last URL that the caller gave. Trust follows it, and not where pages have led since.
	start string
	// seen is the page as it was last reported, which a Move refers to.
	seen    *page.Observation
	tracer  *tracer
	tracing host.Tracing

	// These are of the latest run.
	task              Task
	run               *agent.Run
	guard             *guard.Guard
	stopped           *Result
	route             *Route
	starting, running time.Duration
}

// NewSession opens a session.
func (b *Browser) NewSession(ctx context.Context, opts SessionOptions) (*Session, error) {
	began := time.Now()
	s := &Session{owner: b, redactor: redact.New()}
	if b.proxy != nil {
		s.hideCredentials("proxy_credentials", b.proxy)
	}
	if b.lease != nil {
		b.lease.Hide(s.redactor)
	}
	var err error
	newTab := b.browser.NewTab
	if opts.StorageState != "" {
		newTab = b.browser.NewTabToRestore
		if s.state, err = readState(opts.StorageState); err != nil {
			return nil, err
		}
	}
	if s.tab, err = newTab(ctx, cmp.Or(opts.Downloads, "jink-downloads")); err != nil {
		return nil, fmt.Errorf("cannot open a tab: %w", err)
	}
	if opts.StorageState != "" {
		if err := s.tab.Restore(ctx, &s.state); err != nil {
			s.tab.Close()
			return nil, fmt.Errorf("cannot use %s: %w", opts.StorageState, err)
		}
	}
	s.starting = <-b.starting + time.Since(began)
	return s, nil
}

// Close closes its pages and forgets its cookies, unless they are a profile's.
func (s *Session) Close() { s.tab.Close() }

// Run pursues a goal.
func (s *Session) Run(ctx context.Context, task Task) (*Result, error) {
	return s.begin(ctx, task, nil)
}

// begin starts a run: for the task's goal, or to make only the one move.
func (s *Session) begin(ctx context.Context, task Task, only *decide.Candidate) (*Result, error) {
	s.hide(task.Secrets)
	start, g, err := task.prepare(s.policy())
	if err != nil {
		return Failed(ctx, s.redactor.Error(err))
	}
	if s.run != nil {
		s.starting = 0
	}
	s.startAt(start)
	config := agent.Config{
		Goal: task.Goal, Instructions: task.Instructions, Checks: task.Expect, Tab: s.tab, Guard: g, Redactor: s.redactor,
		MaxSteps: cmp.Or(task.MaxSteps, defaultMaxSteps), Timeout: cmp.Or(task.Timeout, defaultTimeout),
		MaxCost: task.MaxCost, DryRun: task.DryRun, MaskFields: task.MaskFields, Attended: s.owner.headed, OneMove: only != nil,
		Fetch: s.fetcher(task.Secrets), Route: task.Route, Frozen: task.Frozen, AllowRisky: task.AllowRisky,
	}
	if err := s.owner.ladder.Equip(&config, task.TextModel); err != nil {
		return Failed(ctx, s.redactor.Error(err))
	}
	if task.OnStep != nil {
		config.OnStep = func(step agent.Step) { task.OnStep(s.publicStep(step)) }
	}
	if err := s.traceRun(task, &config); err != nil {
		return Failed(ctx, s.redactor.Error(err))
	}
	s.tab.Guard(g.AllowLoad)
	s.task, s.run, s.guard, s.running = task, agent.New(config), g, 0
	if only != nil {
		s.run.Choose(*only, s.seen)
	}
	return s.pursue(ctx, start)
}

// policy is the part of a guard's that comes from the session.
func (s *Session) policy() guard.Policy {
	return guard.Policy{StartURL: s.start, ViaProxy: s.owner.proxy != nil, Redact: s.redactor.String}
}

// Answer is the reply to a stop. The zero value just tries again.
type Answer struct {
	Inputs        // added to the task's; for NeedsInput, name one after Result.Subject
	Approve bool  // allow one use of the control that NeedsApproval named
	Choose  int   // make this one of Result.Candidates, counted from 1
	Move    *Move // or make this move first
}

// Resume goes on with the run that stopped. Its limits start afresh.
func (s *Session) Resume(ctx context.Context, answer Answer) (*Result, error) {
	if err := s.take(answer); err != nil {
		return Failed(ctx, s.redactor.Error(err))
	}
	return s.pursue(ctx, "")
}

func (s *Session) take(answer Answer) error {
	switch {
	case s.stopped == nil:
		return errors.New("there is no stopped run to resume")
	case answer.Approve && s.stopped.Reason != NeedsApproval:
		return fmt.Errorf("there is nothing to approve: the run stopped with %s", s.stopped.Reason)
	case answer.Choose < 0 || answer.Choose > len(s.stopped.Candidates):
		return fmt.Errorf("there is no candidate %d: the run stopped with %d", answer.Choose, len(s.stopped.Candidates))
	}
	if answer.Move != nil {
		candidate, err := answer.Move.on(s.seen)
		if err != nil {
			return err
		}
		s.run.Choose(candidate, s.seen)
	}
	s.hide(answer.Secrets)
	inputs, err := answer.list()
	for i := 0; err == nil && i < len(inputs); i++ {
		err = s.guard.Give(inputs[i])
	}
	if err != nil {
		return err
	}
	if answer.Approve {
		s.run.Approve(s.stopped.Subject)
	}
	if answer.Choose > 0 {
		s.run.Choose(s.run.Candidates[answer.Choose-1], s.run.Shown)
	}
	return nil
}

func (s *Session) hide(secrets map[string]Secret) {
	for name, secret := range secrets {
		s.redactor.Add(name, secret.Value)
	}
}

// startAt notes a URL from the caller, if there is one.
func (s *Session) startAt(address string) {
	if parsed, err := url.Parse(address); err == nil && address != "" {
		s.start = address
		s.hideCredentials("url_credentials", parsed)
	}
}

// hideCredentials hides a URL's user and password as the pair that they travel in.
// A password such as "pass" would by itself take words out of every page.
func (s *Session) hideCredentials(name string, address *url.URL) {
	if password, _ := address.User.Password(); password != "" {
		s.redactor.Add(name, address.User.Username()+":"+password)
	}
}

func (s *Session) pursue(ctx context.Context, start string) (*Result, error) {
	began := time.Now()
	s.tracer.begin(ctx, start)
	outcome := s.run.Go(ctx, start)
	s.running += time.Since(began)
	s.seen = cmp.Or(s.run.Shown, s.seen)
	result, err := s.result(outcome)
	switch s.stopped, s.route = nil, nil; result.Status {
	case Stopped:
		s.stopped = result
	case Verified, Done:
		s.route, result.Healed = s.run.Route()
		s.fillOutput(ctx, s.task, result)
	}
	s.tracer.end(ctx, result)
	return result, err
}
