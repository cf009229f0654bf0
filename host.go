package jink

import (
	"context"
	"strings"

	"github.com/jink/jink/internal/browser"
)

// This file has what a server or a test runner needs, to pass browsers and sessions between callers.

// DevTools is another program's connection to a Browser, in the DevTools protocol: Send takes its
// commands, and Receive gives the replies and events. Commands that touch local files are refused.
type DevTools = browser.Relay

// DevTools attaches a client such as Playwright. With a Profile, the session's pages are in the client's default context.
func (b *Browser) DevTools(ctx context.Context) (*DevTools, error) { return b.browser.NewRelay(ctx) }

// Gone is closed once the browser has ended or crashed.
func (b *Browser) Gone() <-chan struct{} { return b.browser.Gone() }

// TrustPage makes the open page count as the start URL, for tasks that give none. It is for a page that
// the caller reached by other means, such as DevTools. It returns the page's URL, or "" if it is not on the web.
func (s *Session) TrustPage(ctx context.Context) (string, error) {
	shown, err := s.Observe(ctx, "")
	if err != nil || !strings.HasPrefix(shown.URL, "http") {
		return "", err
	}
	s.startAt(shown.URL)
	return shown.URL, nil
}

// Hide keeps secrets out of all that the session reports, without offering them to be typed.
// It is for those of an earlier session, whose state this one was given.
func (s *Session) Hide(secrets map[string]Secret) { s.hide(secrets) }

// Unspent returns the labels in the latest Task's Allow that it did not use, to be passed on to the next.
func (s *Session) Unspent() []string {
	if s.guard == nil {
		return nil
	}
	return s.guard.Unspent()
}
