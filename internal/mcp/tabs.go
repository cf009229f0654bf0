package mcp

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jink/jink"
)

const maxTabs = 16

// tab is a session that stays open between calls.
type tab struct {
	*jink.Session
	// turn is held by the call that is using it.
	turn chan struct{}
	idle *time.Timer
	// start is the last URL that a call gave.
	start string
	// report tells the present call's client of progress.
	report func(string)
	// last is the latest run's result, of which told steps have been in a reply.
	last *jink.Result
	told int
	// asked is the question that is with the person, if it has an id.
	asked question
}

// tabs owns the browser. It is started when first needed, and again after a crash.
type tabs struct {
	config  Config
	mu      sync.Mutex
	browser *jink.Browser
	open    map[string]*tab
}

func newTabs(config Config) *tabs { return &tabs{config: config, open: map[string]*tab{}} }

// take waits for a tab's turn. It opens one only for a call that brings an address.
func (ts *tabs) take(ctx context.Context, name, address string) (t *tab, release func(), err error) {
	for {
		if t, err = ts.find(ctx, name, address != ""); err != nil {
			return nil, nil, err
		}
		select {
		case t.turn <- struct{}{}:
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
		if t.Session != nil {
			break
		}
		<-t.turn // it was closed meanwhile
	}
	t.idle.Stop()
	if address != "" {
		t.start = address
	}
	return t, func() { <-t.turn; t.idle.Reset(ts.config.Idle) }, nil
}

func (ts *tabs) find(ctx context.Context, name string, mayOpen bool) (*tab, error) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.browser != nil {
		select {
		case <-ts.browser.Gone():
			ts.closeBrowser()
		default:
		}
	}
	switch t := ts.open[name]; {
	case t != nil:
		return t, nil
	case !mayOpen:
		return nil, fmt.Errorf("no tab %q is open; give a url. A tab closes after %s without a call. Open tabs: %q", name, ts.config.Idle, slices.Sorted(maps.Keys(ts.open)))
	case len(ts.open) >= maxTabs:
		return nil, fmt.Errorf("%d tabs are open; close one of %q", maxTabs, slices.Sorted(maps.Keys(ts.open)))
	}
	var err error
	if ts.browser == nil {
		if ts.browser, err = jink.Launch(ctx, ts.config.Browser); err != nil {
			return nil, err
		}
	}
	t := &tab{turn: make(chan struct{}, 1)}
	if t.Session, err = ts.browser.NewSession(ctx, ts.config.Session); err != nil {
		ts.closeIfUnused()
		return nil, err
	}
	for name, secret := range ts.config.Task.Secrets {
		t.Host().Hide(name, secret.Value)
	}
	t.idle = time.AfterFunc(time.Hour, func() { ts.expire(name, t) }) // its first call sets it
	ts.open[name] = t
	return t, nil
}

// expire closes a tab unless a call has just taken it, and the browser with the last one.
func (ts *tabs) expire(name string, t *tab) {
	select {
	case t.turn <- struct{}{}:
	default:
		return
	}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.forget(name, t)
	ts.closeIfUnused()
	<-t.turn
}

func (ts *tabs) close(ctx context.Context, name string) error {
	t, release, err := ts.take(ctx, name, "")
	if err != nil {
		return err
	}
	defer release() // its idle timer then closes a browser of our own
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.forget(name, t); ts.config.Browser.Remote != nil {
		ts.closeIfUnused() // a provider charges by the minute
	}
	return nil
}

// forget needs both the lock and the tab's turn.
func (ts *tabs) forget(name string, t *tab) {
	if ts.open[name] == t {
		delete(ts.open, name)
		t.Close()
	}
	t.Session = nil
}

func (ts *tabs) closeAll() {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.closeBrowser()
}

func (ts *tabs) closeIfUnused() {
	if len(ts.open) == 0 {
		ts.closeBrowser()
	}
}

func (ts *tabs) closeBrowser() {
	if ts.browser != nil {
		if err := ts.browser.Close(); err != nil {
			ts.config.Warn(err)
		}
	}
	ts.browser = nil
	clear(ts.open)
}
