package browser

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/target"

	"github.com/jink/jink/internal/browser/protocol"
	"github.com/jink/jink/internal/page"
)

// Tab is a page with cookies and storage of its own, and the pages that it
// opens. It works on the newest of them, and returns to the opener when that closes.
type Tab struct {
	browser *Browser
	context cdp.BrowserContextID // "" for the browser's own

	// The browser's mutex guards these.
	changed   chan struct{} // closed and replaced at every event
	windows   []*frame      // top frames, the one in use last
	frames    map[cdp.FrameID]*frame
	awaited   target.ID // the page last made for it in a remote browser
	failure   error
	dialog    *dialog
	popUpBy   time.Time // a pop-up was announced, and may attach until then
	popUpURL  string
	news      News
	visited   []string // the origins of the pages shown
	downloads downloads
	loads     loads
	drag      dragging
	chooser   *chooser
	activity  *activity // nil until Record
	// typingSecret lasts until the next look. A page may be echoing a part of the secret, which no search would find.
	typingSecret bool

	// The caller's goroutine owns these.
	lastID    int
	documents []*document // those of the last look
	acted     *document   // where the last input went
	last      *page.Observation
	flight    flight
}

// News is what the browser reported between two looks.
type News struct {
	Navigated bool
	Opened    bool // a pop-up or new tab is now in use
	Closed    bool
	Downloads []string
	// FailedDownload says why a download did not arrive.
	FailedDownload error
	// Chooser says that the page asked for a file.
	Chooser bool
	// Denied is the LoadGuard's reason for refusing a page or pop-up.
	Denied error
}

var (
	errDialog  = errors.New("a dialog is open")
	errCrashed = errors.New("the page crashed")
	errExpired = errors.New("waited too long")
)

// NewTab opens a blank tab. Its downloads go to the folder, which is made when needed.
func (b *Browser) NewTab(ctx context.Context, downloadFolder string) (*Tab, error) {
	return b.newTab(ctx, downloadFolder, b.opts.Profile == "" && (b.remote == nil || b.remote.Isolated))
}

// NewTabToRestore is NewTab for a tab that will be given a saved state, which must not mix with the logins of a remote browser's owner.
func (b *Browser) NewTabToRestore(ctx context.Context, downloadFolder string) (*Tab, error) {
	return b.newTab(ctx, downloadFolder, b.opts.Profile == "")
}

func (b *Browser) newTab(ctx context.Context, downloadFolder string, isolated bool) (*Tab, error) {
	t := &Tab{browser: b, changed: make(chan struct{}), frames: map[cdp.FrameID]*frame{}}
	if isolated {
		var params target.CreateBrowserContextParams
		if r := b.remote; r != nil {
			params.DisposeOnDetach = new(!r.Keep)
			if r.Proxy != nil {
				params.ProxyServer, params.ProxyBypassList = r.Proxy.Scheme+"://"+r.Proxy.Host, "<-loopback>"
			}
		}
		made, err := result[target.CreateBrowserContextResult](b.await(ctx, send(b, "", target.CreateBrowserContext, params)))
		if err != nil {
			return nil, err
		}
		t.context = made.BrowserContextID
	}
	b.mu.Lock()
	taken := b.opts.Profile != "" && len(b.tabs) > 0
	if !taken {
		b.tabs = append(b.tabs, t)
	}
	b.mu.Unlock()
	if taken {
		return nil, errors.New("a browser with a profile holds one session at a time: close the other first")
	}
	err := t.allowDownloads(downloadFolder)
	if err == nil {
		err = t.openWindow(ctx)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// openWindow opens a blank page, which becomes the one in use.
func (t *Tab) openWindow(ctx context.Context) error {
	narrow := t.browser.makesPeepholes()
	id, err := t.createPage(ctx, narrow)
	if err != nil {
		return err
	}
	var window *frame
	if err := t.until(ctx, answerLimit, func() bool { window = t.frames[cdp.FrameID(id)]; return window != nil }); err != nil {
		return err
	}
	if narrow {
		t.locked(func() { t.layOutInFull(window) })
	}
	// A navigation would overtake commands that are still on their way to a new renderer.
	_, err = t.browser.await(ctx, window.setUp)
	return err
}

// Close closes the tab's pages and forgets its cookies, unless they are a profile's.
func (t *Tab) Close() {
	b := t.browser
	b.mu.Lock()
	defer b.mu.Unlock()
	i := slices.Index(b.tabs, t)
	if i < 0 {
		return
	}
	b.tabs = slices.Delete(b.tabs, i, i+1)
	maps.DeleteFunc(b.sessions, func(_ target.SessionID, owner *Tab) bool { return owner == t })
	t.fail(errors.New("the session is closed"))
	keep := b.remote != nil && b.remote.Keep
	if t.context != "" && !keep {
		send(b, "", target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: t.context})
		return
	}
	for _, window := range t.windows {
		switch {
		case window.borrowed: // a provider's browser may end with its last page
			send(b, window.session, fetch.Disable, cdp.Empty{})
			send(b, window.session, target.SetAutoAttach, target.SetAutoAttachParams{})
		case keep:
			b.detach(window.session)
		default:
			t.closeWindow(window)
		}
	}
}

func (t *Tab) closeWindow(window *frame) {
	window.closing = true
	send(t.browser, "", target.CloseTarget, target.CloseTargetParams{TargetID: target.ID(window.id)})
}

// top is the top frame of the page in use. The caller holds the mutex.
func (t *Tab) top() *frame { return t.windows[len(t.windows)-1] }

func (t *Tab) signal() {
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *Tab) fail(err error) {
	if t.failure == nil {
		t.failure = err
		t.signal()
	}
}

// locked runs f with the mutex held.
func (t *Tab) locked(f func()) {
	t.browser.mu.Lock()
	defer t.browser.mu.Unlock()
	f()
}

// until waits for a condition, which is tested with the mutex held. It gives errExpired after limit.
func (t *Tab) until(ctx context.Context, limit time.Duration, condition func() bool) error {
	return t.watch(ctx, limit, nil, condition)
}

// watch waits for a condition, or for done to close.
func (t *Tab) watch(ctx context.Context, limit time.Duration, done <-chan struct{}, condition func() bool) error {
	expired := time.After(limit)
	for {
		t.browser.mu.Lock()
		failure, changed := t.failure, t.changed
		holds := failure == nil && condition()
		t.browser.mu.Unlock()
		if holds || failure != nil {
			return failure
		}
		select {
		case <-done:
			return nil
		case <-changed:
		case <-expired:
			return errExpired
		case <-ctx.Done():
			return ctx.Err()
		case <-t.browser.conn.Closed:
			return protocol.ErrClosed
		}
	}
}

// await waits for a page's answer. A page with a dialog open gives none, so that is errDialog.
func (t *Tab) await(ctx context.Context, reply *protocol.Reply) (*protocol.Reply, error) {
	for {
		err := t.watch(ctx, answerLimit, reply.Done, func() bool { return t.dialog != nil })
		if errors.Is(err, errExpired) {
			// The browser holds commands back while it waits for a slow server.
			var loading bool
			t.locked(func() { loading = t.top().navigation == started })
			if loading {
				continue
			}
			t.locked(func() { t.fail(ErrHung) })
			return nil, ErrHung
		}
		if err != nil {
			return nil, err
		}
		select {
		case <-reply.Done:
			return reply, reply.Err
		default:
			return nil, errDialog
		}
	}
}

// require fails the tab if a command that nobody waits for is refused: it would run with a guard off.
func (t *Tab) require(replies ...*protocol.Reply) {
	t.browser.workers.Go(func() {
		for _, reply := range replies {
			<-reply.Done
			if refusal := (*protocol.Error)(nil); errors.As(reply.Err, &refusal) && !isGone(refusal) {
				t.locked(func() { t.fail(fmt.Errorf("cannot set up the page: %w", refusal)) })
			}
		}
	})
}
