package browser

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/jink/jink/internal/browser/protocol"
	"github.com/jink/jink/internal/browser/script"
)

// world is the name of the isolated world that the observer runs in.
const world = "jink"

// startLimit is how long a navigation or pop-up that a page asked for may take
// to begin. Some never do, and nothing says so.
const startLimit = time.Second

type navigationState int

const (
	idle navigationState = iota
	requested
	started
)

// frame is a frame of any depth, in whichever process it now lives.
type frame struct {
	id      cdp.FrameID
	parent  *frame
	opener  *frame // of a pop-up's top frame
	session target.SessionID
	// url is empty until the first commit; hop is that of the request in flight.
	url, hop    string
	unreachable string
	document    *document // nil between documents
	navigation  navigationState
	requestedAt time.Time
	closing     bool
	borrowed    bool            // it was open before jink came
	narrow      bool            // it is the top frame behind a peephole
	setUp       *protocol.Reply // of a top frame
	// owner is the id of the frame's element in its parent's document, or 0 until asked.
	owner atomic.Int64
}

func (f *frame) request() { f.navigation, f.requestedAt = requested, time.Now() }

// attachWindow takes on the tab's first page, or one that it opened.
func (t *Tab) attachWindow(attached *target.EventAttachedToTarget) {
	info := attached.TargetInfo
	window := &frame{id: cdp.FrameID(info.TargetID), session: attached.SessionID}
	if len(t.windows) > 0 {
		if window.opener = t.frames[info.OpenerFrameID]; window.opener == nil {
			window.opener = t.top()
		}
		t.news.Opened = true
		if t.popUpURL != "" && t.popUpURL != "about:blank" {
			window.navigation, window.requestedAt = requested, time.Now().Add(2*startLimit)
		}
		t.popUpBy, t.popUpURL = time.Time{}, ""
	}
	t.frames[window.id] = window
	t.windows = append(t.windows, window)
	window.setUp = t.setUp(attached.SessionID, send(t.browser, attached.SessionID, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
}

// attachFrame takes on a frame that has moved to a process of its own.
func (t *Tab) attachFrame(attached *target.EventAttachedToTarget) {
	if attached.TargetInfo.Type != "iframe" {
		// Chromium 156 pauses a page's workers even if the filter leaves them out, so each is attached to be let go.
		send(t.browser, attached.SessionID, runtime.RunIfWaitingForDebugger, cdp.Empty{})
		return
	}
	f := t.addFrame(cdp.FrameID(attached.TargetInfo.TargetID), attached.TargetInfo.ParentFrameID)
	f.session, f.document = attached.SessionID, nil
	t.setUp(attached.SessionID)
}

// setUp readies a paused target and lets it run. Nothing is awaited: commands
// run in order, and a paused target may answer none. It returns the last one's reply.
func (t *Tab) setUp(session target.SessionID, replies ...*protocol.Reply) *protocol.Reply {
	b := t.browser
	b.sessions[session] = t
	inject := cdppage.AddScriptToEvaluateOnNewDocument
	if t.activity != nil {
		t.watchNetwork(session)
	}
	replies = append(replies,
		send(b, session, fetch.Enable, t.interception()),
		send(b, session, target.SetAutoAttach, autoAttach("iframe", "worker", "worklet")),
		send(b, session, cdppage.Enable, cdppage.EnableParams{}),
		send(b, session, runtime.Enable, cdp.Empty{}),
		send(b, session, cdppage.SetInterceptFileChooserDialog, cdppage.SetInterceptFileChooserDialogParams{Enabled: true}),
		send(b, session, inject, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script.Observer, WorldName: world, RunImmediately: new(true)}),
		send(b, session, inject, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script.Hook, RunImmediately: new(true)}),
	)
	if b.remote != nil {
		replies = append(replies, t.setUpRemote(session)...)
	}
	replies = append(replies, send(b, session, runtime.RunIfWaitingForDebugger, cdp.Empty{}))
	t.require(replies...)
	return replies[len(replies)-1]
}

func (t *Tab) addFrame(id, parent cdp.FrameID) *frame {
	f := t.frames[id]
	if f == nil {
		f = &frame{id: id, parent: t.frames[parent]}
		t.frames[id] = f
	}
	return f
}

func (t *Tab) childrenOf(parent *frame) (children []*frame) {
	for _, f := range t.frames {
		if f.parent == parent {
			children = append(children, f)
		}
	}
	return children
}

// removeChildren forgets every frame below f.
func (t *Tab) removeChildren(f *frame) {
	for _, child := range t.childrenOf(f) {
		t.removeFrame(child.id)
	}
}

func (t *Tab) removeFrame(id cdp.FrameID) {
	if f := t.frames[id]; f != nil {
		f.document, f.navigation = nil, idle
		delete(t.frames, id)
		t.removeChildren(f)
	}
}

// handle applies an event to the tab's state. The caller holds the mutex.
func (t *Tab) handle(event protocol.Event) {
	switch event.Method {
	case target.AttachedToTarget.Method:
		on(event, t.attachFrame)
	case target.DetachedFromTarget.Method:
		on(event, t.onDetached)
	case inspector.TargetCrashed.Method:
		t.onCrashed(event.Session)
	case cdppage.FrameAttached.Method:
		on(event, func(e *cdppage.EventFrameAttached) { t.addFrame(e.FrameID, e.ParentFrameID).session = event.Session })
	case cdppage.FrameDetached.Method:
		on(event, func(e *cdppage.EventFrameDetached) {
			if e.Reason != cdppage.FrameDetachedReasonSwap {
				t.removeFrame(e.FrameID)
			}
		})
	case cdppage.FrameRequestedNavigation.Method:
		on(event, t.onRequested)
	case cdppage.FrameStartedNavigating.Method:
		on(event, t.onStarted)
	case cdppage.FrameNavigated.Method:
		on(event, func(e *cdppage.EventFrameNavigated) {
			t.onCommitted(event.Session, e.Frame)
			if e.Type == cdppage.NavigationTypeBackForwardCacheRestore && e.Frame.ParentID == "" {
				t.onRestored(t.frames[e.Frame.ID])
			}
		})
	case cdppage.NavigatedWithinDocument.Method:
		on(event, func(e *cdppage.EventNavigatedWithinDocument) { t.endNavigation(e.FrameID, requested) })
	case cdppage.FrameStoppedLoading.Method:
		on(event, func(e *cdppage.EventFrameStoppedLoading) { t.endNavigation(e.FrameID, started) })
	case cdppage.WindowOpen.Method:
		on(event, func(e *cdppage.EventWindowOpen) { t.popUpBy, t.popUpURL = time.Now().Add(startLimit), e.URL })
	case runtime.ExecutionContextCreated.Method:
		on(event, func(e *runtime.EventExecutionContextCreated) { t.onContext(event.Session, e.Context) })
	case runtime.ExecutionContextDestroyed.Method:
		on(event, func(e *runtime.EventExecutionContextDestroyed) {
			t.dropDocuments(func(d *document) bool { return d.unique == e.ExecutionContextUniqueID })
		})
	case runtime.BindingCalled.Method:
		on(event, func(e *runtime.EventBindingCalled) { t.onReport(event.Session, e) })
	case runtime.ExecutionContextsCleared.Method:
		t.dropSession(event.Session)
	case cdppage.JavascriptDialogOpening.Method:
		on(event, func(e *cdppage.EventJavascriptDialogOpening) { t.dialog = &dialog{session: event.Session, opening: e} })
	case cdppage.JavascriptDialogClosed.Method:
		on(event, func(e *cdppage.EventJavascriptDialogClosed) { t.onDialogClosed(e.Result) })
	case cdppage.FileChooserOpened.Method:
		on(event, func(e *cdppage.EventFileChooserOpened) {
			t.chooser = &chooser{event.Session, e.BackendNodeID, e.FrameID}
		})
	case input.DragIntercepted.Method:
		on(event, func(e *input.EventDragIntercepted) { t.drag.data = e.Data })
	case fetch.RequestPaused.Method:
		on(event, func(e *fetch.EventRequestPaused) { t.onRequest(event.Session, e) })
	case fetch.AuthRequired.Method:
		on(event, func(e *fetch.EventAuthRequired) { t.onChallenge(event.Session, e) })
	case cdpbrowser.DownloadWillBegin.Method:
		on(event, t.onDownloadBegun)
	case "Page.downloadWillBegin":
		on(event, t.onUnheardDownload)
	case cdpbrowser.DownloadProgress.Method:
		on(event, t.onDownloadProgress)
	default:
		t.record(event)
		return
	}
	t.signal()
}

func (t *Tab) onDetached(e *target.EventDetachedFromTarget) {
	if t.browser.sessions[e.SessionID] != t {
		return
	}
	delete(t.browser.sessions, e.SessionID)
	t.browser.conn.Detach(e.SessionID)
	if t.dialog != nil && t.dialog.session == e.SessionID {
		t.dialog = nil
	}
	t.dropSession(e.SessionID)
	i := slices.IndexFunc(t.windows, func(window *frame) bool { return window.session == e.SessionID })
	switch {
	case i < 0:
	case len(t.windows) == 1:
		t.fail(protocol.ErrDetached)
	default:
		if i == len(t.windows)-1 {
			// One that came and went between two looks is no news.
			t.news.Opened, t.news.Closed = false, !t.news.Opened
		}
		t.removeFrame(t.windows[i].id)
		t.windows = slices.Delete(t.windows, i, i+1)
	}
}

func (t *Tab) onCrashed(session target.SessionID) {
	if t.top().session == session {
		t.fail(errCrashed)
	}
	t.browser.conn.Detach(session)
	t.dropSession(session)
}

func (t *Tab) dropSession(session target.SessionID) {
	t.dropDocuments(func(d *document) bool { return d.session == session })
}

func (t *Tab) dropDocuments(gone func(*document) bool) {
	for _, f := range t.frames {
		if f.document != nil && gone(f.document) {
			f.document = nil
		}
	}
}

func (t *Tab) onRequested(e *cdppage.EventFrameRequestedNavigation) {
	f := t.frames[e.FrameID]
	switch {
	case f == nil || !isFetched(e.URL):
	case e.Disposition != cdppage.ClientNavigationDispositionCurrentTab:
		t.popUpBy, t.popUpURL = time.Now().Add(startLimit), e.URL
	case f.navigation == idle:
		f.request()
	}
}

func (t *Tab) onStarted(e *cdppage.EventFrameStartedNavigating) {
	if f := t.frames[e.FrameID]; f != nil && !strings.Contains(strings.ToLower(string(e.NavigationType)), "samedocument") {
		f.navigation = started
	}
}

func (t *Tab) endNavigation(id cdp.FrameID, state navigationState) {
	if f := t.frames[id]; f != nil && f.navigation == state {
		f.navigation = idle
		t.downloads.likely = t.downloads.likely || state == started
	}
}

func (t *Tab) onCommitted(session target.SessionID, committed *cdp.Frame) {
	f := t.addFrame(committed.ID, committed.ParentID)
	t.removeChildren(f)
	from := f.source()
	// A first page of its opener's origin takes over the blank one's window, and the observer in it.
	if f.url != "" && f.url != "about:blank" {
		f.document = nil
	} else if f.document != nil {
		f.document.unasked = nil
	}
	f.session, f.url, f.unreachable, f.navigation = session, committed.URL, committed.UnreachableURL, idle
	if f == t.top() {
		t.news.Navigated = true
		if origin := originOf(f.url); strings.HasPrefix(origin, "http") && !slices.Contains(t.visited, origin) {
			t.visited = append(t.visited, origin)
		}
	}
	t.vetCommit(f, from)
}

func (t *Tab) onContext(session target.SessionID, context *runtime.ExecutionContextDescription) {
	if context.Name != world {
		return
	}
	var aux struct {
		FrameID cdp.FrameID `json:"frameId"`
	}
	if protocol.Decode(context.AuxData, &aux) != nil {
		return
	}
	if f := t.frames[aux.FrameID]; f != nil {
		f.document = &document{frame: f, session: session, context: context.ID, unique: context.UniqueID}
		if t.browser.remote != nil && f.parent == nil {
			f.document.unasked = &unasked{}
		}
	}
}

// isFetched reports whether loading the URL replaces the page, as mailto: and javascript: do not.
func isFetched(url string) bool {
	scheme, _, _ := strings.Cut(url, ":")
	return slices.Contains([]string{"http", "https", "file", "about", "blob", "data"}, scheme)
}

// isGone reports whether a command failed because its document went away.
// Chromium has no code for that, only these wordings.
func isGone(err error) bool {
	var refusal *protocol.Error
	if !errors.As(err, &refusal) {
		return errors.Is(err, protocol.ErrDetached)
	}
	return slices.ContainsFunc([]string{
		"Cannot find context", "uniqueContextId not found", "context was destroyed", "navigated or closed", "Target closed",
		"Promise was collected", "Not attached to an active page", "Frame with the given", "does not belong to the document", "No node with given id",
		"Invalid InterceptionId",
	}, func(wording string) bool { return strings.Contains(refusal.Message, wording) })
}
