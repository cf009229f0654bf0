package agent_test

import (
	"cmp"
	"context"
	"errors"
	"testing"
	"time"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/canary"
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

// scripted is a decider that is certain of whatever move its func returns, and sees no risk in it.
type scripted struct {
	t    *testing.T
	pick func(*decide.Request) page.Move
}

func (*scripted) Name() string { return "scripted" }

func (s *scripted) Decide(_ context.Context, req *decide.Request) (decide.Decision, error) {
	canary.Search(s.t, req)
	return decide.Decision{Candidates: []decide.Candidate{{Move: s.pick(req), Probability: 1}}}, nil
}

func newTab(t *testing.T) *browser.Tab {
	tab, err := shared.NewTab(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tab.Close)
	return tab
}

// newRun readies a run in config's tab. Unless config has a decider, pick decides.
func newRun(t *testing.T, config agent.Config, policy guard.Policy, pick func(*decide.Request) page.Move) *agent.Run {
	var err error
	if config.Guard, err = guard.New(policy); err != nil {
		t.Fatal(err)
	}
	config.Tab.Guard(config.Guard.AllowLoad)
	config.Redactor = redact.New()
	config.Redactor.Add("password", canary.Secret)
	if config.Ledger == nil {
		config.Ledger = &scripted{t, pick}
	}
	config.Deciders = []decide.Decider{config.Ledger}
	config.MaxSteps, config.Timeout = cmp.Or(config.MaxSteps, 40), time.Minute
	return agent.New(config)
}

func reasonOf(t *testing.T, err error) page.Reason {
	t.Helper()
	stop := &page.Stop{}
	if err != nil && !errors.As(err, &stop) {
		t.Fatal(err)
	}
	return stop.Reason
}
