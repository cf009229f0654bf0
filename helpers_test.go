package jink_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/testsite"
)

// shared is one browser for the tests that use the built-in decider.
var shared *jink.Browser

func TestMain(m *testing.M) {
	testsite.Main(m, &shared, func() (*jink.Browser, error) {
		return jink.Launch(context.Background(), jink.Options{Models: jink.Models{Deciders: []string{"builtin"}}})
	})
}

// launch starts a browser of the test's own.
func launch(t *testing.T, opts jink.Options) *jink.Browser {
	t.Helper()
	browser, err := jink.Launch(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := browser.Close(); err != nil {
			t.Error(err)
		}
	})
	return browser
}

func sessionIn(t *testing.T, browser *jink.Browser) *jink.Session {
	t.Helper()
	session, err := browser.NewSession(t.Context(), jink.SessionOptions{Downloads: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return session
}

// newSession opens a session in the shared browser.
func newSession(t *testing.T) *jink.Session {
	t.Helper()
	return sessionIn(t, shared)
}

// run does a task with the built-in decider.
func run(t *testing.T, task jink.Task) *jink.Result {
	t.Helper()
	result, err := newSession(t).Run(t.Context(), task)
	canary.Search(t, result, err)
	return result
}

// timedOut returns the result of a run that was to use up its time at one point. If the
// machine was too slow for it to have arrived there, it is run again with twice the time.
func timedOut(t *testing.T, attempt func(limit time.Duration) (result *jink.Result, arrived bool)) *jink.Result {
	t.Helper()
	for limit := time.Second; ; limit *= 2 {
		result, arrived := attempt(limit)
		if wantEnd(t, result, jink.Timeout); arrived {
			return result
		}
		if limit > 10*time.Second {
			t.Fatalf("in %s the run came only to %+v", limit, result)
		}
	}
}

// wantEnd fails the test unless the run's status, or for a stop its reason, is the one wanted.
func wantEnd[End jink.Status | jink.Reason](t *testing.T, result *jink.Result, want End) {
	t.Helper()
	canary.Search(t, result)
	if string(result.Status) == string(want) || string(result.Reason) == string(want) {
		return
	}
	var steps strings.Builder
	for _, step := range result.Steps {
		fmt.Fprintf(&steps, "\n  %+v", step)
	}
	t.Fatalf("the run ended %s %s (%s) at %s, want %s%s\ncandidates: %+v", result.Status, result.Reason, result.Message, result.URL, want, steps.String(), result.Candidates)
}
