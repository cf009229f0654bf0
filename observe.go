package jink

import (
	"context"
	"time"

	"github.com/jink/jink/internal/operate"
	"github.com/jink/jink/internal/page"
)

// Control has an ID, Role, Name, Value, Operations, and all else that `jink observe --json` prints.
type Control = page.Control

// Page is what deciders are shown.
type Page struct {
	*page.Observation // URL, Title, Text and Controls
	Ms                struct {
		Observe float64 `json:"observe"`
		Settle  float64 `json:"settle"`
	} `json:"ms"`
}

// Observe reports the page at address once it has loaded. allowOrigins are as in a Task.
func (s *Session) Observe(ctx context.Context, address string, allowOrigins ...string) (*Page, error) {
	operator := operate.New(s.tab)
	err := s.visit(ctx, address, allowOrigins)
	if err == nil {
		err = operator.Look(ctx)
	}
	if err == nil {
		err = operator.AwaitPending(ctx, func() bool { return !operator.View.Busy && operator.View.Text != "" })
	}
	if err != nil {
		return nil, s.redactor.Error(err)
	}
	p := &Page{Observation: s.redactor.Observation(operator.View.Observation, false)}
	s.seen = p.Observation
	tenths := func(d time.Duration) float64 { return float64(d.Microseconds()/100) / 10 }
	p.Ms.Observe, p.Ms.Settle = tenths(operator.Timing.Observe), tenths(operator.Timing.Settle)
	return p, nil
}

func (s *Session) visit(ctx context.Context, address string, allowOrigins []string) error {
	if address == "" {
		return nil
	}
	_, start, err := s.site(address, allowOrigins)
	if err != nil {
		return err
	}
	return s.tab.Goto(ctx, start)
}
