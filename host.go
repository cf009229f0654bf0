package jink

import (
	"context"
	"strings"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/host"
)

// Host is for jink's own servers and test runner. It may change in any release.
func (s *Session) Host() host.Session { return hosted{s} }

type hosted struct{ *Session }

func (s hosted) DevTools(ctx context.Context) (*browser.Relay, error) {
	return s.owner.browser.NewRelay(ctx)
}

func (s hosted) TrustPage(ctx context.Context) (string, error) {
	shown, err := s.Observe(ctx, "")
	if err != nil || !strings.HasPrefix(shown.URL, "http") {
		return "", err
	}
	s.startAt(shown.URL)
	return shown.URL, nil
}

func (s hosted) Unspent() []string {
	if s.guard == nil {
		return nil
	}
	return s.guard.Unspent()
}

func (s hosted) Hide(name, secret string)        { s.redactor.Add(name, secret) }
func (s hosted) LimitDownloads(bytes int64)      { s.tab.LimitDownloads(bytes) }
func (s hosted) SetTracing(tracing host.Tracing) { s.tracing = tracing }
