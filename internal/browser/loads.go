package browser

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
)

// LoadGuard says whether the page at from may lead to a document at to. from is
// empty for the caller's own URL. It is called before the request leaves, for
// every redirect hop, frame and pop-up, and from several goroutines.
type LoadGuard func(ctx context.Context, from, to string) error

// guardLimit bounds a LoadGuard's look-up of a name.
const guardLimit = 5 * time.Second

type loads struct {
	guard LoadGuard
	// callers says that the top frame's next request is for the caller's own URL.
	callers bool
	// blank answers every request with an empty page, to reach an origin's storage.
	blank bool
	// triedProxy is the request that was last given the proxy's credentials.
	triedProxy fetch.RequestID
}

// Guard sets the tab's LoadGuard.
func (t *Tab) Guard(guard LoadGuard) {
	t.locked(func() { t.loads.guard = guard })
}

// interception pauses documents, or everything when a proxy may ask any request for credentials.
func (t *Tab) interception() fetch.EnableParams {
	if proxy := t.browser.opts.Proxy; proxy != nil && proxy.User != nil {
		return fetch.EnableParams{HandleAuthRequests: new(true)}
	}
	return fetch.EnableParams{Patterns: []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}}}
}

// source is the URL of the page that answers for what the frame loads next.
func (f *frame) source() string {
	for ; f != nil; f = cmp.Or(f.parent, f.opener) {
		if address := cmp.Or(f.unreachable, f.url); strings.HasPrefix(address, "http") || strings.HasPrefix(address, "file:") {
			return address
		}
	}
	return ""
}

func (t *Tab) onRequest(session target.SessionID, paused *fetch.EventRequestPaused) {
	b, to := t.browser, paused.Request.URL
	if t.loads.blank && session == t.top().session {
		headers := []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}}
		t.require(send(b, session, fetch.FulfillRequest, fetch.FulfillRequestParams{RequestID: paused.RequestID, ResponseCode: 200, ResponseHeaders: headers, Body: []byte("<title></title>")}))
		return
	}
	proceed := func() {
		t.require(send(b, session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID}))
	}
	guard := t.loads.guard
	if guard == nil || paused.ResourceType != network.ResourceTypeDocument {
		proceed()
		return
	}
	// A frame's first request may overtake the event that announces the frame.
	f := t.frames[paused.FrameID]
	from := cmp.Or(f, t.top()).source()
	switch {
	case f == nil:
	case paused.RedirectedRequestID != "" && f.hop != "":
		from = f.hop
	case t.loads.callers && f == t.top():
		from, t.loads.callers = "", false
	}
	if f != nil {
		f.hop = to
	}
	t.vet(guard, from, to, proceed, func(reason error) {
		t.deny(f, reason)
		// An aborted load leaves the page as it is, with no error page.
		t.require(send(b, session, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonAborted}))
	})
}

// vet asks the guard off the connection's goroutine, and acts on its answer with the mutex held.
func (t *Tab) vet(guard LoadGuard, from, to string, allowed func(), denied func(error)) {
	t.browser.workers.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), guardLimit)
		defer cancel()
		err := guard(ctx, from, to)
		t.locked(func() {
			if err == nil {
				allowed()
				return
			}
			denied(err)
			t.signal()
		})
	})
}

// deny reports a refused page or pop-up. A refused frame just stays empty.
func (t *Tab) deny(f *frame, reason error) {
	if f == nil || f.parent != nil {
		return
	}
	t.news.Denied = reason
	if f.opener != nil && (f.url == "" || f.url == "about:blank") {
		t.closeWindow(f)
	}
}

// vetCommit catches a document that came with no request to pause, as from a service worker or a prefetch.
func (t *Tab) vetCommit(f *frame, from string) {
	hop := f.hop
	f.hop = ""
	if t.loads.guard == nil || t.loads.blank || from == "" || f.unreachable != "" || originOf(hop) == originOf(f.url) || !strings.HasPrefix(f.url, "http") {
		return
	}
	t.vet(t.loads.guard, from, f.url, func() {}, func(reason error) {
		t.deny(f, reason)
		f.request()
		send(t.browser, f.session, cdppage.Navigate, cdppage.NavigateParams{URL: "about:blank", FrameID: f.id})
	})
}

// onChallenge gives the proxy, and only the proxy, its credentials.
func (t *Tab) onChallenge(session target.SessionID, asked *fetch.EventAuthRequired) {
	answer := &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseCancelAuth}
	if asked.AuthChallenge.Source == fetch.AuthChallengeSourceProxy && t.loads.triedProxy != asked.RequestID {
		user := t.browser.opts.Proxy.User
		password, _ := user.Password()
		t.loads.triedProxy = asked.RequestID
		answer = &fetch.AuthChallengeResponse{Response: fetch.AuthChallengeResponseResponseProvideCredentials, Username: user.Username(), Password: password}
	}
	t.require(send(t.browser, session, fetch.ContinueWithAuth, fetch.ContinueWithAuthParams{RequestID: asked.RequestID, AuthChallengeResponse: answer}))
}
