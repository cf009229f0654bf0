package browser

import (
	"cmp"
	"context"
	"errors"
	"math"
	"sync"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/jink/jink/internal/page"
)

const (
	maxFrameDepth = 16
	maxFrames     = 500
	// frameLoadLimit and frameLookLimit keep one slow frame from holding up the page.
	frameLoadLimit = 500 * time.Millisecond
	frameLookLimit = 5 * time.Second
	// maxRestarts bounds how often a look starts over because the page moved on.
	maxRestarts = 30
	forever     = time.Duration(math.MaxInt64)
	frameRole   = "iframe"
)

// ErrUnstable reports a page that moves on each time it is looked at.
var ErrUnstable = errors.New("the page keeps reloading or redirecting")

// View is one look at the tab, with what became of the input before it.
type View struct {
	*page.Observation
	News
	Outcome
	// Settling is the part of the look's time that went in waiting for the page.
	Settling time.Duration
}

// Outcome is the observer's account of the last input.
type Outcome struct {
	// Swallowed says why the input was kept from the page as it arrived.
	Swallowed string `json:"swallowed"`
	// Invalid is the browser's complaint about a form that it would not send.
	Invalid string `json:"invalid"`
	// Wrote is the status of the last write request, -1 if it failed, 0 if there was none.
	Wrote int `json:"wrote"`
	// Accepted says that some write request succeeded.
	Accepted bool `json:"accepted"`
	// Read is the whole value of the field that Look was asked to read. It may be a secret.
	Read string `json:"read"`
	// Live says that a socket, poll or clock could change the page at any time.
	Live        bool `json:"live"`
	Downloading bool `json:"downloading"`
}

func (o *Outcome) merge(other Outcome) {
	o.Swallowed, o.Invalid = cmp.Or(o.Swallowed, other.Swallowed), cmp.Or(o.Invalid, other.Invalid)
	o.Wrote, o.Read = cmp.Or(o.Wrote, other.Wrote), cmp.Or(o.Read, other.Read)
	o.Accepted, o.Live, o.Downloading = o.Accepted || other.Accepted, o.Live || other.Live, o.Downloading || other.Downloading
}

// Look waits for what the last input started, then observes every frame.
// It reads the whole value of the field with that id, if one is given.
func (t *Tab) Look(ctx context.Context, field int) (*View, error) {
	began := time.Now()
	read, _ := t.find(field)
	var outcome Outcome
	if !t.canFollowInput() {
		if err := t.land(ctx); err != nil {
			return nil, err
		}
	}
	// What a frame does may change its parent, so it settles first.
	if d := t.acted; d != nil && d.parent != nil {
		if first, err := t.snap(ctx, d, read); err == nil {
			outcome = first.Outcome
			outcome.Read = ""
		}
	}
	t.acted = nil
	for range maxRestarts {
		top, err := t.ready(ctx)
		if errors.Is(err, errDialog) {
			return t.view(t.dialogObservation(), outcome, began, 0), nil
		}
		if err != nil {
			return nil, err
		}
		shot, err := t.snapTree(ctx, top, read, 0)
		if err := t.land(ctx); err != nil {
			return nil, err
		}
		if isGone(err) {
			t.awaitNextDocument(ctx, top)
			continue
		}
		if errors.Is(err, errDialog) {
			continue
		}
		if err != nil {
			return nil, err
		}
		t.documents = t.documents[:0]
		observation := t.flatten(shot, &outcome)
		if err := t.awaitDownloads(ctx, outcome.Downloading); err != nil {
			return nil, err
		}
		outcome.Downloading = false
		if t.stillShows(top, observation) {
			t.last = observation
			return t.view(observation, outcome, began, shot.working), nil
		}
	}
	return nil, ErrUnstable
}

func (t *Tab) view(observation *page.Observation, outcome Outcome, began time.Time, working time.Duration) *View {
	view := &View{Observation: observation, Outcome: outcome, Settling: time.Since(began) - working}
	t.locked(func() {
		view.News, t.news = t.news, News{}
		view.Chooser, t.chooser = t.chooser != nil, nil
		t.typingSecret = false
	})
	return view
}

// stillShows reports whether the tab rests on the document, and adds what only the browser knows.
func (t *Tab) stillShows(d *document, observation *page.Observation) (shows bool) {
	t.locked(func() {
		top := t.top()
		shows = t.dialog == nil && top.document == d && t.restIn() == 0 && !t.downloads.likely
		observation.CanGoBack = observation.CanGoBack || len(t.windows) > 1
		if top.unreachable != "" {
			*observation = page.Observation{URL: observation.URL, Status: observation.Status, CanGoBack: true, Text: "Cannot load " + originOf(top.unreachable)}
		}
	})
	return shows
}

// restIn is how long to wait for the page in use before asking again; 0 if it is at rest.
func (t *Tab) restIn() time.Duration {
	top := t.top()
	switch {
	case top.navigation == started || top.closing:
		return forever
	case top.navigation == requested && time.Since(top.requestedAt) < startLimit:
		return time.Until(top.requestedAt.Add(startLimit))
	}
	return max(0, time.Until(t.popUpBy))
}

// ready waits out any navigation and returns the top document.
func (t *Tab) ready(ctx context.Context) (*document, error) {
	for waited := time.Duration(0); waited < answerLimit; {
		var top *document
		var open, resting bool
		err := t.until(ctx, startLimit/4, func() bool {
			top, open, resting = t.top().document, t.dialog != nil, t.restIn() == 0
			return open || (resting && top != nil)
		})
		switch {
		case errors.Is(err, errExpired):
			if resting {
				waited += startLimit / 4
			}
		case err == nil && open:
			return nil, errDialog
		default:
			return top, err
		}
	}
	return nil, ErrHung
}

// awaitNextDocument waits for the events that explain why a document has gone.
func (t *Tab) awaitNextDocument(ctx context.Context, gone *document) {
	_ = t.until(ctx, startLimit/4, func() bool { return t.top().document != gone }) // the next look meets any failure
}

// AwaitChange waits until a frame changes from the last look, or limit passes.
// With whilePending it also ends when a frame's pending work does.
func (t *Tab) AwaitChange(ctx context.Context, limit time.Duration, whilePending bool) error {
	ctx, cancel := context.WithCancel(ctx)
	var group sync.WaitGroup
	defer group.Wait()
	defer cancel()
	// Frames that are still loading have no observer to ask, so the wait is kept short.
	limit = min(limit, frameLoadLimit)
	woken := make(chan struct{})
	wake := sync.OnceFunc(func() { close(woken) })
	for _, d := range t.documents {
		reply := t.invoke(d, runtime.EvaluateParams{}, "awaitChange", limit.Milliseconds(), whilePending && d.pending)
		group.Go(func() {
			select {
			case <-reply.Done:
				wake()
			case <-ctx.Done():
			}
		})
	}
	err := t.watch(ctx, limit, woken, func() bool { return t.dialog != nil || t.restIn() > 0 || t.news.Opened || t.downloads.begun })
	if errors.Is(err, errExpired) {
		return nil
	}
	return err
}
