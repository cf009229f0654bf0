// Package browser drives Chromium: it launches it, looks at pages, and sends
// real input. It is the only package that knows the DevTools protocol.
//
// One mutex guards the state of a Browser and all its Tabs. Events change that
// state on the connection's goroutine; callers wait for it through Tab.until.
package browser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"

	"github.com/jink/jink/internal/browser/protocol"
)

const (
	// answerLimit is how long the browser or a page may go without answering.
	answerLimit = 20 * time.Second
	// profileGrace is how long Chromium gets to write a kept profile out.
	profileGrace = 5 * time.Second
)

// ErrHung reports a browser or a page that has stopped answering.
var ErrHung = fmt.Errorf("the page did not answer for %s: a script on it may be stuck", answerLimit)

// Browser is a running Chromium. It is safe for concurrent use; a Tab is not.
type Browser struct {
	// Version is the product and its number, such as "Chrome/156.0.8078.159".
	Version string

	opts    Options
	process *process // nil if remote is not
	remote  *remote
	conn    *protocol.Conn
	workers sync.WaitGroup
	closing func() error

	mu       sync.Mutex
	tabs     []*Tab
	sessions map[target.SessionID]*Tab
	relayed  bool // another program has been let in
}

// Launch starts a browser. ctx bounds the start only.
func Launch(ctx context.Context, opts Options) (*Browser, error) {
	process, err := start(opts)
	if err != nil {
		return nil, err
	}
	b := &Browser{opts: opts, process: process}
	if _, err := b.greet(ctx, process.in, process.out); err != nil {
		_ = b.Close() // the failure to start is the one to report
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, process.explain(opts.Path, err)
	}
	return b, nil
}

// greet opens the connection, and has the browser hold each new page for jink.
func (b *Browser) greet(ctx context.Context, in io.ReadCloser, out io.WriteCloser) (cdpbrowser.GetVersionResult, error) {
	b.sessions, b.closing = map[target.SessionID]*Tab{}, sync.OnceValue(b.close)
	b.mu.Lock()
	b.conn = protocol.Open(in, out, b.route)
	b.mu.Unlock()
	attaching := send(b, "", target.SetAutoAttach, autoAttach("page"))
	version, err := result[cdpbrowser.GetVersionResult](b.await(ctx, send(b, "", cdpbrowser.GetVersion, cdp.Empty{})))
	if err == nil {
		_, err = b.await(ctx, attaching)
	}
	b.Version = version.Product
	return version, err
}

// Close ends the browser and removes its temporary files. A remote one only loses jink's pages.
func (b *Browser) Close() error { return b.closing() }

func (b *Browser) close() error {
	end := b.stop
	if b.remote != nil {
		end = b.part
	}
	err := end()
	<-b.conn.Closed
	b.workers.Wait()
	return err
}

func (b *Browser) stop() error {
	var grace time.Duration
	if b.opts.Profile != "" {
		ctx, cancel := context.WithTimeout(context.Background(), profileGrace)
		defer cancel()
		if !errors.Is(b.keepSessionCookies(ctx), context.DeadlineExceeded) {
			grace = profileGrace
			_, _ = b.await(ctx, send(b, "", cdpbrowser.Close, cdp.Empty{})) // it may quit before it answers
		}
	}
	return b.process.stop(grace)
}

// autoAttach holds each new target of those kinds paused until it is set up.
func autoAttach(kinds ...string) target.SetAutoAttachParams {
	params := target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true), Filter: make(target.Filter, len(kinds))}
	for i, kind := range kinds {
		params.Filter[i].Type = kind
	}
	return params
}

func send[P, R any](b *Browser, session target.SessionID, command cdp.Command[P, R], params P) *protocol.Reply {
	return b.conn.Send(session, command.Method, params)
}

// await waits for the answer to a command that no page can hold up.
func (b *Browser) await(ctx context.Context, reply *protocol.Reply) (*protocol.Reply, error) {
	select {
	case <-reply.Done:
		return reply, reply.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(answerLimit):
		return nil, errors.New("the browser has stopped answering")
	}
}

func result[R any](reply *protocol.Reply, err error) (R, error) {
	var decoded R
	if err != nil {
		return decoded, err
	}
	return decoded, protocol.Decode(reply.Result, &decoded)
}

// route hands an event to the tab that it is about.
func (b *Browser) route(event protocol.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if event.Session != "" {
		if tab := b.sessions[event.Session]; tab != nil {
			tab.handle(event)
		}
		return
	}
	if event.Method == target.AttachedToTarget.Method {
		on(event, b.adopt)
		return
	}
	for _, tab := range b.tabs {
		tab.handle(event)
	}
}

// adopt gives a new page to the tab whose context it is in, or else to the one that it belongs to in the browser's own.
func (b *Browser) adopt(attached *target.EventAttachedToTarget) {
	info := attached.TargetInfo
	i := slices.IndexFunc(b.tabs, func(t *Tab) bool { return t.context != "" && t.context == info.BrowserContextID })
	if i < 0 {
		i = slices.IndexFunc(b.tabs, func(t *Tab) bool { return t.context == "" && (b.remote == nil || t.owns(info)) })
	}
	if i >= 0 {
		b.tabs[i].attachWindow(attached)
		b.tabs[i].signal()
	} else if b.remote != nil {
		b.letGo(attached)
	}
}

// on decodes an event for its handler. One that does not decode is dropped.
func on[E any](event protocol.Event, handler func(*E)) {
	var decoded E
	if protocol.Decode(event.Params, &decoded) == nil {
		handler(&decoded)
	}
}
