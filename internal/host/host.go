// Package host has what jink's own servers and test runner need of a session beyond the public API.
package host

import (
	"context"

	"github.com/jink/jink/internal/browser"
)

// Session is the side of a jink.Session that its host sees.
type Session interface {
	// DevTools attaches a client such as Playwright to the session's browser.
	DevTools(ctx context.Context) (*browser.Relay, error)
	// TrustPage makes the open page count as the start URL, for tasks that give none. It is for a page
	// reached through DevTools. It returns the page's URL, or "" if it is not on the web.
	TrustPage(ctx context.Context) (string, error)
	// Hide keeps a secret out of all that the session reports, without offering it to be typed.
	Hide(name, secret string)
	// Unspent returns the labels in the latest task's Allow that it did not use.
	Unspent() []string
	// LimitDownloads sets the most bytes that the session may download in all.
	LimitDownloads(bytes int64)
	// SetTracing applies to the traces of later runs.
	SetTracing(Tracing)
}

// Tracing adjusts what a trace records.
type Tracing struct {
	// NoActivity leaves out requests and console messages, whose recording is most of what a trace costs.
	NoActivity bool
	// OnPicture, if set, is given each screenshot, as a JPEG.
	OnPicture func(jpeg []byte)
}
