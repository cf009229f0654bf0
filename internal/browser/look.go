package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/jink/jink/internal/browser/protocol"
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
	// Read is the whole value of the field that Look was asked to read. It may be a secret.
	Read string `json:"read"`
	// Live says that a socket, poll or clock could change the page at any time.
	Live        bool `json:"live"`
	Downloading bool `json:"downloading"`
}

func (o *Outcome) merge(other Outcome) {
	o.Swallowed, o.Invalid = cmp.Or(o.Swallowed, other.Swallowed), cmp.Or(o.Invalid, other.Invalid)
	o.Wrote, o.Read = cmp.Or(o.Wrote, other.Wrote), cmp.Or(o.Read, other.Read)
	o.Live, o.Downloading = o.Live || other.Live, o.Downloading || other.Downloading
}

// snapshot is the observer's report on one document, and those of its frames by their elements' numbers.
type snapshot struct {
	page.Observation
	Outcome
	Suspects int     `json:"suspects"`
	TooLarge string  `json:"tooLarge"`
	WalkMs   float64 `json:"walkMs"`

	document *document
	children map[int]*snapshot
	// working is the time spent on the page and in decoding, as against waiting.
	working time.Duration
}

// Look waits for what the last input started, then observes every frame.
// It reads the whole value of the field with that id, if one is given.
func (t *Tab) Look(ctx context.Context, field int) (*View, error) {
	began := time.Now()
	read, _ := t.find(field)
	var outcome Outcome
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
	})
	return view
}

// stillShows reports whether the tab rests on the document, and adds what only the browser knows.
func (t *Tab) stillShows(d *document, observation *page.Observation) (shows bool) {
	t.locked(func() {
		top := t.top()
		shows = t.dialog == nil && top.document == d && t.restIn() == 0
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

// snap asks one document's observer for its report.
func (t *Tab) snap(ctx context.Context, d *document, read element) (*snapshot, error) {
	if read.document != d {
		read.number = 0
	}
	var earlier Outcome
	for {
		report, err := call[string](ctx, t, d, "look", read.number)
		if err != nil {
			return nil, err
		}
		decoding := time.Now()
		shot := &snapshot{document: d}
		if err := protocol.Decode([]byte(report), shot); err != nil {
			return nil, fmt.Errorf("cannot read the page's report: %w", err)
		}
		if shot.TooLarge != "" {
			return nil, fmt.Errorf("the page is too large: %s", shot.TooLarge)
		}
		shot.working = time.Since(decoding) + time.Duration(shot.WalkMs*float64(time.Millisecond))
		shot.merge(earlier)
		d.pending = shot.Pending
		if shot.Suspects == 0 {
			return shot, nil
		}
		if adopted, err := t.adoptClosedRoots(ctx, d); !adopted {
			return shot, err
		}
		earlier = shot.Outcome
	}
}

// snapTree reports on a document and, side by side, on the frames that show in it.
func (t *Tab) snapTree(ctx context.Context, d *document, read element, depth int) (*snapshot, error) {
	shot, err := t.snap(ctx, d, read)
	if err != nil || !slices.ContainsFunc(shot.Controls, isFrame) {
		return shot, err
	}
	var children []*frame
	var all int
	t.locked(func() {
		all = len(t.frames)
		for _, f := range t.frames {
			if f.parent == d.frame {
				children = append(children, f)
			}
		}
	})
	if depth == maxFrameDepth || all > maxFrames {
		return nil, fmt.Errorf("the page is too large: it has over %d frames, or nests them over %d deep", maxFrames, maxFrameDepth)
	}
	shots, errs := make([]*snapshot, len(children)), make([]error, len(children))
	var group sync.WaitGroup
	for i, child := range children {
		group.Go(func() { shots[i], errs[i] = t.snapFrame(ctx, shot, child, read, depth+1) })
	}
	group.Wait()
	shot.children = map[int]*snapshot{}
	for i, child := range children {
		switch err := errs[i]; {
		case err == nil && shots[i] != nil:
			shot.children[child.owner] = shots[i]
		case isGone(err) || errors.Is(err, errExpired) || (errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil):
			shot.Pending = true
		case err != nil:
			return nil, err
		}
	}
	return shot, nil
}

func isFrame(c page.Control) bool { return c.Role == frameRole }

// snapFrame reports on a child frame, or returns nil if it does not show in its parent.
func (t *Tab) snapFrame(ctx context.Context, parent *snapshot, f *frame, read element, depth int) (*snapshot, error) {
	ctx, cancel := context.WithTimeout(ctx, frameLookLimit)
	defer cancel()
	if f.owner == 0 {
		found, err := result[dom.GetFrameOwnerResult](t.await(ctx, send(t.browser, parent.document.session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: f.id})))
		if err != nil {
			return nil, err
		}
		number, err := t.callOn(ctx, parent.document, found.BackendNodeID, "idOf")
		if err != nil {
			return nil, err
		}
		if err := protocol.Decode(number, &f.owner); err != nil {
			return nil, err
		}
	}
	if parent.Control(f.owner) == nil {
		return nil, nil
	}
	for attempt := 0; ; attempt++ {
		var d *document
		var failed bool
		rests := func() bool {
			return f.navigation == idle || (f.navigation == requested && time.Since(f.requestedAt) > startLimit)
		}
		err := t.until(ctx, frameLoadLimit, func() bool {
			d, failed = f.document, f.unreachable != ""
			return rests() && (d != nil || f.url == "" || t.frames[f.id] == nil)
		})
		if err != nil || d == nil || failed {
			return nil, err
		}
		d.parent = parent.document
		shot, err := t.snapTree(ctx, d, read, depth)
		var current bool
		t.locked(func() { current = f.document == d && rests() })
		if current || attempt == 2 || (err != nil && !isGone(err)) {
			return shot, err
		}
	}
}

// flatten joins a tree of reports into one observation, with the tab's own ids.
func (t *Tab) flatten(shot *snapshot, outcome *Outcome) *page.Observation {
	d, whole := shot.document, &shot.Observation
	t.documents = append(t.documents, d)
	outcome.merge(shot.Outcome)
	if d.ids == nil {
		d.ids = make(map[int]int, len(shot.Controls))
	}
	hasFrames := false
	for i := range whole.Controls {
		if c := &whole.Controls[i]; c.Role == frameRole {
			hasFrames = true
		} else {
			c.ID = t.id(d, c.ID)
		}
	}
	for i := range whole.Controls {
		c := &whole.Controls[i]
		c.Form, c.Overlay, c.CoveredBy = t.id(d, c.Form), t.id(d, c.Overlay), t.id(d, c.CoveredBy)
	}
	for i := range whole.Overlays {
		whole.Overlays[i].ID = t.id(d, whole.Overlays[i].ID)
	}
	if !hasFrames {
		return whole
	}
	own := whole.Controls
	whole.Controls = nil
	for _, c := range own {
		if c.Role != frameRole {
			whole.Controls = append(whole.Controls, c)
		} else if child := shot.children[c.ID]; child != nil {
			embed(whole, &c, t.flatten(child, outcome))
		}
	}
	return whole
}

// embed adds a frame's contents to its parent's, in the place and circumstances of its element.
func embed(whole *page.Observation, place *page.Control, inner *page.Observation) {
	origin := originOf(inner.URL)
	for _, c := range inner.Controls {
		c.Origin = cmp.Or(c.Origin, origin)
		c.Overlay, c.CoveredBy = cmp.Or(c.Overlay, place.Overlay), cmp.Or(c.CoveredBy, place.CoveredBy)
		c.Form, c.Section, c.Landmark = cmp.Or(c.Form, place.Form), cmp.Or(c.Section, place.Section), cmp.Or(place.Landmark, c.Landmark)
		c.Offscreen, c.Sponsored = c.Offscreen || place.Offscreen, c.Sponsored || place.Sponsored
		if c.Type == "editor" && len(inner.Controls) == 1 {
			c.Name = cmp.Or(place.Name, c.Name)
		}
		c.Name = cmp.Or(c.Name, place.Name)
		whole.Controls = append(whole.Controls, c)
	}
	if overlay := whole.Overlay(place.Overlay); overlay != nil && len(overlay.Text) < 600 {
		overlay.Text = strings.TrimSpace(overlay.Text + " " + clip(strings.ReplaceAll(inner.Text, "\n", " "), 600-len(overlay.Text)))
	}
	for _, overlay := range inner.Overlays {
		overlay.Modal = false // it blocks its own frame only
		whole.Overlays = append(whole.Overlays, overlay)
	}
	if inner.Text != "" && !place.Sponsored {
		whole.Text = strings.TrimPrefix(whole.Text+"\n"+inner.Text, "\n")
	}
	whole.Headings = append(whole.Headings, inner.Headings...)
	whole.Alerts = append(whole.Alerts, inner.Alerts...)
	whole.Ticking = append(whole.Ticking, inner.Ticking...)
	whole.Challenge = whole.Challenge || inner.Challenge
	whole.Pending = whole.Pending || (inner.Pending && !place.Sponsored)
	whole.Busy = whole.Busy || inner.Busy
}

// originOf is empty for a frame that takes its parent's origin, and "null" for one with none.
func originOf(address string) string {
	parsed, err := url.Parse(strings.TrimPrefix(address, "blob:"))
	switch {
	case err == nil && parsed.Scheme == "about":
		return ""
	case err != nil || parsed.Opaque != "":
		return "null"
	}
	return parsed.Scheme + "://" + parsed.Host
}

func clip(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}
