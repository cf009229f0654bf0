package browser

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/coder/websocket"

	"github.com/jink/jink/internal/browser/protocol"
)

// partingLimit is how long a remote browser gets to close jink's pages.
const partingLimit = 3 * time.Second

// Remote says how to treat a browser that jink did not start.
type Remote struct {
	// Dedicated says that it was started for jink. The first tab then works in the
	// page that is already open, which is the one that a provider shows and records.
	Dedicated bool
	// Isolated gives each tab cookies of its own. Otherwise tabs share the browser's.
	Isolated bool
	// Keep leaves jink's pages open.
	Keep bool
	// Quit has Close end the browser.
	Quit bool
	// Proxy makes tabs Isolated, since only a new context can be given one.
	Proxy *url.URL
}

// remote is the state of a Browser that was attached to. The mutex guards spare, opening and parked.
type remote struct {
	Remote
	socket *protocol.Socket
	// downloadsTo is a folder on the browser's machine.
	downloadsTo string
	// spare is the open page of a Dedicated browser, until a tab takes it.
	spare *target.EventAttachedToTarget
	// first is that page's session.
	first target.SessionID
	// opening counts the pages being made. Each shows up before its id is known, so new pages are parked meanwhile.
	opening int
	parked  []*target.EventAttachedToTarget
}

// Attach drives the browser at the other end of ws, which it takes over. ctx bounds the start only.
func Attach(ctx context.Context, ws *websocket.Conn, opts Remote) (*Browser, error) {
	opts.Isolated = opts.Isolated || opts.Proxy != nil
	r := &remote{Remote: opts, socket: protocol.NewSocket(ws)}
	if opts.Dedicated {
		r.opening++
	}
	b := &Browser{opts: Options{Proxy: opts.Proxy}, remote: r}
	version, err := b.greet(ctx, r.socket, r.socket)
	if err == nil && opts.Dedicated {
		err = b.findSpare(ctx)
	}
	if err != nil {
		err = r.socket.Explain(err)
		_ = b.Close() // the failure to attach is the one to report
		return nil, err
	}
	r.downloadsTo = downloadsFolder(version.UserAgent)
	return b, nil
}

// findSpare sets a Dedicated browser's open page aside, and opens one if there is none.
func (b *Browser) findSpare(ctx context.Context) error {
	r := b.remote
	take := func() bool {
		b.mu.Lock()
		defer b.mu.Unlock()
		i := slices.IndexFunc(r.parked, func(p *target.EventAttachedToTarget) bool {
			return !strings.HasPrefix(p.TargetInfo.URL, "devtools:") && !strings.HasPrefix(p.TargetInfo.URL, "chrome-extension:")
		})
		if i >= 0 {
			r.spare = r.parked[i]
			r.parked = slices.Delete(r.parked, i, i+1)
			r.first = r.spare.SessionID
			send(b, r.first, runtime.RunIfWaitingForDebugger, cdp.Empty{})
			b.opened()
		}
		return i >= 0
	}
	if take() {
		return nil
	}
	_, err := b.await(ctx, send(b, "", target.CreateTarget, target.CreateTargetParams{URL: "about:blank"}))
	if err == nil && !take() {
		return errors.New("the browser opened no page")
	}
	return err
}

// opened ends the making of one page, and gives the parked ones to their tabs. The caller holds the mutex.
func (b *Browser) opened() {
	parked := b.remote.parked
	b.remote.parked = nil
	b.remote.opening--
	for _, attached := range parked {
		b.adopt(attached)
	}
}

// letGo frees a page that is no tab's. Chromium cannot hold jink's pop-ups for
// the guard without holding every new page, so others' are let go at once, untouched.
func (b *Browser) letGo(attached *target.EventAttachedToTarget) {
	if b.remote.opening > 0 {
		b.remote.parked = append(b.remote.parked, attached)
		return
	}
	if attached.WaitingForDebugger {
		send(b, attached.SessionID, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	}
	b.detach(attached.SessionID)
}

func (b *Browser) detach(session target.SessionID) {
	send(b, "", target.DetachFromTarget, target.DetachFromTargetParams{SessionID: session})
}

// owns reports whether a new page in a context that others share is the tab's.
func (t *Tab) owns(info *target.Info) bool {
	if t.frames[cdp.FrameID(info.TargetID)] != nil {
		return false
	}
	// A page opened by a key or the middle button has no opener.
	announced := info.OpenerID == "" && time.Now().Before(t.popUpBy) && info.URL == t.popUpURL && strings.HasPrefix(info.URL, "http")
	return info.TargetID == t.awaited || t.frames[cdp.FrameID(info.OpenerID)] != nil || announced
}

// createPage makes a blank page for the tab and returns its id.
func (t *Tab) createPage(ctx context.Context, narrow bool) (id target.ID, err error) {
	b, params := t.browser, target.CreateTargetParams{URL: "about:blank", BrowserContextID: t.context}
	if narrow {
		params.Width, params.Height = peepholeSize, peepholeSize
	}
	if r := b.remote; r != nil {
		t.locked(func() {
			if r.spare != nil && t.context == "" {
				id = r.spare.TargetInfo.TargetID
				t.attachWindow(r.spare)
				t.top().url, t.top().borrowed, r.spare = r.spare.TargetInfo.URL, true, nil
			} else {
				r.opening++
			}
		})
		if id != "" {
			return id, nil
		}
		defer t.locked(func() { t.awaited = id; b.opened() })
		// It must neither hide the tab that its owner is reading nor take their keys.
		params.NewWindow, params.Background = new(true), new(true)
		// A page whose id is not waited for could never be closed.
		ctx = context.WithoutCancel(ctx)
	}
	made, err := result[target.CreateTargetResult](b.await(ctx, send(b, "", target.CreateTarget, params)))
	return made.TargetID, err
}

// onRestored loads a page anew that came out of the back-forward cache, which jink
// turns off in its own browsers: its frames and scripts return unannounced.
func (t *Tab) onRestored(f *frame) {
	f.request()
	send(t.browser, f.session, cdppage.Reload, cdppage.ReloadParams{})
}

// part closes jink's pages and hangs up.
func (b *Browser) part() error {
	b.mu.Lock()
	tabs := slices.Clone(b.tabs)
	b.mu.Unlock()
	for _, tab := range tabs {
		tab.Close()
	}
	ctx, cancel := context.WithTimeout(context.Background(), partingLimit)
	defer cancel()
	// Commands run in order, so the answer to this one says that the pages are closed. With no answer there is nothing left to try.
	last := cdpbrowser.GetVersion.Method
	if b.remote.Quit {
		last = cdpbrowser.Close.Method
	}
	_, _ = b.await(ctx, b.conn.Send("", last, cdp.Empty{}))
	// If the browser is on this machine after all, so are the first copies of its downloads.
	return errors.Join(b.remote.socket.Close(), os.RemoveAll(b.remote.downloadsTo))
}

// Extension sends a command of a provider's own to a Dedicated browser's page, and decodes the answer.
func (b *Browser) Extension(ctx context.Context, method string, params, answer any) error {
	reply, err := b.await(ctx, b.conn.Send(b.remote.first, method, params))
	if err != nil {
		return fmt.Errorf("%s failed: %w", method, err)
	}
	return protocol.Decode(reply.Result, answer)
}
