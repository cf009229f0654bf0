// Package hosted is the decider that asks a decision model, such as Jev.
//
// One request carries every question that a step is likely to need: the
// operation, a target for each operation, a value for each field, and the
// control that continues each form. The model answers them independently, and
// this package puts the answers together.
package hosted

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/systemone"
)

// Decider is safe for concurrent use.
type Decider struct {
	name    string
	client  *systemone.Client
	answers answerCache
	pace    pace
}

// New returns a decider that goes by name.
func New(name string, client *systemone.Client) *Decider {
	return &Decider{name: name, client: client}
}

// Name implements decide.Decider.
func (d *Decider) Name() string { return d.name }

// Warm opens the connection to the model, and returns when that is done.
func (d *Decider) Warm(ctx context.Context) { d.client.Warm(ctx) }

// Decide implements decide.Decider.
func (d *Decider) Decide(ctx context.Context, req *decide.Request) (decide.Decision, error) {
	var usage decide.Usage
	decision, err := d.decide(ctx, req, &usage)
	decision.Usage = usage
	return decision, err
}

// decide halves the request until both the estimate and the service accept it.
func (d *Decider) decide(ctx context.Context, req *decide.Request, usage *decide.Usage) (decide.Decision, error) {
	v := newView(req)
	for budget := range budgets {
		decision, err := d.poll(ctx, newPoll(v, budget), usage)
		if !errors.Is(err, systemone.ErrTooLarge) {
			return decision, err
		}
	}
	return decide.Decision{}, fmt.Errorf("%w, even with most of the page left out; shorten the goal or pass fewer values", systemone.ErrTooLarge)
}

func (d *Decider) poll(ctx context.Context, p *poll, usage *decide.Usage) (decide.Decision, error) {
	for questions := p.opening(); len(questions) > 0; questions = p.followUp() {
		answers, err := d.ask(ctx, systemone.Request{State: p.state, Questions: questions}, usage)
		if err != nil {
			return decide.Decision{}, err
		}
		maps.Copy(p.answers, answers)
	}
	return p.decision(), nil
}

func (d *Decider) ask(ctx context.Context, req systemone.Request, usage *decide.Usage) (answers, error) {
	if size, err := req.Size(); err == nil && !size.Fits() {
		return nil, systemone.ErrTooLarge
	}
	body, err := req.MarshalJSON()
	if err != nil {
		return nil, err
	}
	key := sha256.Sum256(body)
	if known := d.answers.get(key); known != nil {
		return known, nil
	}
	req.HedgeAfter = d.pace.overdue()
	start := time.Now()
	resp, err := d.client.Ask(ctx, req)
	usage.Add(decide.Usage{Requests: resp.Attempts, InputTokens: resp.Usage.InputTokens, CostUSD: resp.Usage.CostUSD})
	if err != nil {
		return nil, err
	}
	d.pace.record(time.Since(start))
	d.answers.put(key, resp.Answers)
	return resp.Answers, nil
}

// Measurement is how a page stands against the model's limits, before a goal
// and its values are added.
type Measurement struct {
	// Controls counts those on the page. Offered leaves out those that did not
	// make the shortlist.
	Controls int `json:"controls"`
	Offered  int `json:"offered"`
	// Options is the size of the largest choice, before it is split to stay
	// within systemone.MaxOptions.
	Options   int `json:"options"`
	Questions int `json:"questions"`
	// Tokens is an estimate, to hold against systemone.MaxTokens.
	Tokens int `json:"tokens"`
	// Requests is 1, or 2 when a split choice may need a run-off.
	Requests int `json:"requests"`
}

// Measure sizes the request that obs would need. It sends nothing.
func Measure(obs *page.Observation) Measurement {
	v := newView(&decide.Request{Page: obs})
	var m Measurement
	for budget := range budgets {
		p := newPoll(v, budget)
		questions := p.opening()
		size, _ := systemone.Request{State: p.state, Questions: questions}.Size() // a poll is always valid
		m = Measurement{Controls: len(obs.Controls), Offered: len(p.offered), Questions: len(questions), Tokens: size.Tokens, Requests: 1}
		for _, b := range slices.Concat(slices.Collect(maps.Values(p.targets)), slices.Collect(maps.Values(p.values))) {
			m.Options = max(m.Options, len(b.options))
			if b.isSplit() {
				m.Requests = 2
			}
		}
		if size.Fits() {
			break
		}
	}
	return m
}
