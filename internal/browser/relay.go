package browser

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/target"

	"github.com/jink/jink/internal/browser/protocol"
)

// maxBacklog is how many bytes a client may leave unread before it is dropped.
const maxBacklog = 128 << 20

// The protocol's error codes.
const (
	parseError    = -32700
	serverError   = -32000
	noSuchSession = -32001
)

// lastRelayedID counts down, so that no relayed command has the id of one of ours or of another client's.
var lastRelayedID atomic.Int32

// Relay lets another program drive the browser over our connection, in a browser session of its
// own. No debugging port is opened, and every command passes vetCommand.
type Relay struct {
	browser *Browser
	root    target.SessionID
	stop    func()
	arrived chan struct{}

	mu       sync.Mutex
	sessions map[target.SessionID]bool
	pending  map[int64]message // the client's commands, by the ids that they went out with
	backlog  [][]byte
	size     int
}

// message is a command, a reply or an event.
type message struct {
	ID      *int64           `json:"id,omitzero"`
	Session target.SessionID `json:"sessionId,omitzero"`
	Method  string           `json:"method,omitzero"`
	Params  jsonv2.Value     `json:"params,omitzero"`
	Result  jsonv2.Value     `json:"result,omitzero"`
	Error   *failure         `json:"error,omitzero"`
}

type failure struct {
	Code    int          `json:"code"`
	Message string       `json:"message"`
	Data    jsonv2.Value `json:"data,omitzero"`
}

// Gone is closed once the browser has ended or crashed.
func (b *Browser) Gone() <-chan struct{} { return b.conn.Closed }

// NewRelay attaches a client.
func (b *Browser) NewRelay(ctx context.Context) (*Relay, error) {
	r := &Relay{browser: b, arrived: make(chan struct{}, 1), sessions: map[target.SessionID]bool{}, pending: map[int64]message{}}
	b.endPeepholes(ctx)
	r.stop = b.conn.Divert(r.take)
	attached, err := result[target.AttachToBrowserTargetResult](b.await(context.WithoutCancel(ctx), send(b, "", target.AttachToBrowserTarget, cdp.Empty{})))
	if err != nil {
		r.stop()
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.root, r.sessions[attached.SessionID] = attached.SessionID, true
	return r, nil
}

// Close detaches the client from everything, and leaves the pages as they are.
func (r *Relay) Close() {
	_, _ = r.browser.await(context.Background(), send(r.browser, "", target.DetachFromTarget, target.DetachFromTargetParams{SessionID: r.root})) // the browser may be gone
	r.stop()
}

// Send takes one command from the client. It is written anew from what was vetted, so that the browser cannot read it another way.
func (r *Relay) Send(data []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var command message
	if !utf8.Valid(data) || protocol.Decode(data, &command) != nil || command.ID == nil {
		r.queue(message{Error: &failure{Code: parseError, Message: "the message is not a command in JSON with an integer id"}})
		return
	}
	reply, out := message{ID: command.ID, Session: command.Session}, command
	if out.Session == "" {
		out.Session = r.root
	}
	switch err := vetCommand(command.Method, command.Params); {
	case !r.sessions[out.Session]:
		reply.Error = &failure{Code: noSuchSession, Message: "Session with given id not found."}
	case errors.Is(err, errIgnored):
		reply.Result = jsonv2.Value("{}")
	case err != nil:
		reply.Error = &failure{Code: serverError, Message: "jink refuses " + command.Method + ": " + err.Error()}
	default:
		if command.Method == input.DispatchKeyEvent.Method {
			out.Params = forPageOnly(out.Params)
		}
		out.ID, command.Params = new(int64(lastRelayedID.Add(-1))), nil
		if encoded, err := protocol.Encode(out); err == nil {
			r.pending[*out.ID] = command
			r.browser.conn.SendRaw(encoded)
			return
		}
		reply.Error = &failure{Code: parseError, Message: "the command cannot be encoded"}
	}
	r.queue(reply)
}

// Receive waits for the next reply or event.
func (r *Relay) Receive(ctx context.Context) ([]byte, error) {
	for gone := false; ; {
		if data, err := r.next(); data != nil || err != nil {
			return data, err
		}
		if gone {
			return nil, protocol.ErrClosed
		}
		select {
		case <-r.arrived:
		case <-r.browser.Gone():
			gone = true
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (r *Relay) next() ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.size > maxBacklog {
		return nil, errors.New("the client has fallen too far behind")
	}
	if len(r.backlog) == 0 {
		return nil, nil
	}
	data := r.backlog[0]
	r.backlog[0], r.backlog, r.size = nil, r.backlog[1:], r.size-len(data)
	return data, nil
}

// take claims the messages that are the client's.
func (r *Relay) take(id int64, session target.SessionID, data []byte) bool {
	if id == 0 && session == "" {
		return announcesRelay(data)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	command, asked := r.pending[id]
	var m message
	if (!asked && (id != 0 || !r.sessions[session])) || protocol.Decode(data, &m) != nil {
		return false
	}
	var about struct {
		Session target.SessionID     `json:"sessionId"`
		Context cdp.BrowserContextID `json:"browserContextId"`
	}
	switch {
	case m.Method == target.AttachedToTarget.Method && protocol.Decode(m.Params, &about) == nil:
		r.sessions[about.Session] = true
	case m.Method == target.DetachedFromTarget.Method && protocol.Decode(m.Params, &about) == nil:
		delete(r.sessions, about.Session)
	case command.Method == target.CreateBrowserContext.Method && protocol.Decode(m.Result, &about) == nil:
		// Full Chromium would save that context's downloads in the user's own folder.
		send(r.browser, "", cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: cdpbrowser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: about.Context})
	}
	if asked {
		delete(r.pending, id)
		m.ID, m.Session = command.ID, command.Session
	} else if session == r.root {
		m.Session = ""
	}
	r.queue(m)
	return true
}

// announcesRelay spots the event for a relay's own session, which a Tab would take for a new page.
func announcesRelay(data []byte) bool {
	var event struct {
		Method string                       `json:"method"`
		Params target.EventAttachedToTarget `json:"params"`
	}
	return bytes.Contains(data, []byte(`"browser"`)) && protocol.Decode(data, &event) == nil &&
		event.Method == target.AttachedToTarget.Method && event.Params.TargetInfo.Type == "browser"
}

func (r *Relay) queue(m message) {
	if data, err := protocol.Encode(m); err == nil && r.size <= maxBacklog {
		r.backlog, r.size = append(r.backlog, data), r.size+len(data)
	}
	select {
	case r.arrived <- struct{}{}:
	default:
	}
}
