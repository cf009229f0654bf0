package browser

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/jink/jink/internal/browser/protocol"
	"github.com/jink/jink/internal/page"
)

// Refusal says why no input was sent.
type Refusal struct {
	// Stale says how the target differs from the last look.
	Stale string `json:"stale"`
	// Refused says why the target, though unchanged, cannot take the input.
	Refused string `json:"refused"`
}

func (r *Refusal) Error() string { return cmp.Or(r.Stale, r.Refused) }

var errStale = &Refusal{Stale: "it is gone"}

// refusal is the error, if any, of a call that readies a target for input.
func refusal(r Refusal, err error) error {
	switch {
	case isGone(err) || errors.Is(err, errDialog):
		return &Refusal{Stale: "the page moved on"}
	case err != nil:
		return err
	case r != Refusal{}:
		return &r
	}
	return nil
}

// spot is a point in the top frame's viewport, and the size of the control around it.
type spot struct {
	Refusal
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Width    float64 `json:"width"`
	Height   float64 `json:"height"`
	Scrolled bool    `json:"scrolled"`
}

type aimOptions struct {
	Commits bool        `json:"commits"`
	Free    bool        `json:"free"`
	Framed  bool        `json:"framed"`
	At      *page.Point `json:"at,omitzero"`
}

// aim rechecks a control, scrolls to it, and finds where the pointer meets it through every frame.
func (t *Tab) aim(ctx context.Context, id int, opts aimOptions) (spot, error) {
	e, err := t.find(id)
	if err != nil {
		return spot{}, err
	}
	if err := t.takeOff(ctx, e.document); err != nil {
		return spot{}, err
	}
	// The browser routes the pointer to a frame by where it was last drawn, which may be out of date.
	var widened bool
	if top := t.documents[0]; e.document.session != top.session {
		if widened, err = t.browser.widen(ctx, top.frame); err != nil {
			return spot{}, err
		}
	}
	var shutting []*protocol.Reply
	if opts.Framed = len(t.documents) > 1; opts.Framed && !opts.Free {
		shutting = t.shutOtherFrames(e.document)
	}
	at, err := call[spot](ctx, t, e.document, "aim", e.number, opts)
	err = cmp.Or(err, t.awaitShut(ctx, shutting))
	at.Scrolled = at.Scrolled || widened
	for d := e.document; d.parent != nil && refusal(at.Refusal, err) == nil; d = d.parent {
		at, err = call[spot](ctx, t, d.parent, "aimThrough", d.frame.owner.Load(), at)
	}
	return at, refusal(at.Refusal, err)
}

// shutOtherFrames has every frame but one swallow the input that reaches it, until its next look.
func (t *Tab) shutOtherFrames(own *document) (replies []*protocol.Reply) {
	t.locked(func() {
		for _, f := range t.frames {
			if f.document != nil && f.document != own {
				replies = append(replies, t.invoke(f.document, runtime.EvaluateParams{}, "expectNothing"))
			}
		}
	})
	return replies
}

func (t *Tab) awaitShut(ctx context.Context, replies []*protocol.Reply) error {
	// A frame that is too busy to answer takes the order before it takes any input.
	brief, cancel := context.WithTimeout(ctx, frameLoadLimit)
	defer cancel()
	for _, reply := range replies {
		if _, err := t.await(brief, reply); err != nil && !isGone(err) && brief.Err() == nil {
			return err
		}
	}
	return ctx.Err()
}

// topSession is where input goes: the page of the last look.
func (t *Tab) topSession() target.SessionID { return t.documents[0].session }

func (t *Tab) mouse(kind input.DispatchMouseEventType, at spot, button input.MouseButton, count int) *protocol.Reply {
	params := input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: button, ClickCount: int64(count)}
	if kind != input.DispatchMouseEventTypeMouseReleased {
		params.Buttons = map[input.MouseButton]int64{input.MouseButtonLeft: 1, input.MouseButtonRight: 2}[button]
	}
	return send(t.browser, t.topSession(), input.DispatchMouseEvent, params)
}

func (t *Tab) moveTo(at spot, held input.MouseButton) *protocol.Reply {
	return t.mouse(input.DispatchMouseEventTypeMouseMoved, at, held, 0)
}

// delivered waits for input to be handled. Input that opens a dialog or ends its page has been.
func (t *Tab) delivered(ctx context.Context, replies ...*protocol.Reply) error {
	for _, reply := range replies {
		if _, err := t.await(ctx, reply); errors.Is(err, errDialog) || isGone(err) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// ClickOptions say how to click.
type ClickOptions struct {
	Right, Double bool
	// Commits says that the click may send a form, so that all of the form is rechecked.
	Commits bool
	// At is the one point of the control that will do, as in a canvas or map. Unset, any does.
	At *page.Point
}

// Click clicks a control of the last look. It returns a *Refusal if it sent nothing.
func (t *Tab) Click(ctx context.Context, id int, opts ClickOptions) error {
	at, err := t.aim(ctx, id, aimOptions{Commits: opts.Commits, At: opts.At})
	if err != nil {
		return err
	}
	button, clicks := input.MouseButtonLeft, 1
	if opts.Right {
		button = input.MouseButtonRight
	}
	if opts.Double {
		clicks = 2
	}
	return t.feed(ctx, clicks, func() []*protocol.Reply {
		// A move that is awaited waits for a frame; sent together with the press, it does not.
		replies := []*protocol.Reply{t.moveTo(at, input.MouseButtonNone)}
		for count := 1; count <= clicks; count++ {
			replies = append(replies,
				t.mouse(input.DispatchMouseEventTypeMousePressed, at, button, count),
				t.mouse(input.DispatchMouseEventTypeMouseReleased, at, button, count))
		}
		return replies
	})
}

// Hover moves the pointer onto a control and leaves it there.
func (t *Tab) Hover(ctx context.Context, id int) error {
	at, err := t.aim(ctx, id, aimOptions{Free: true})
	if err != nil {
		return err
	}
	return t.delivered(ctx, t.moveTo(at, input.MouseButtonNone))
}

// dragging holds what a page put in an HTML5 drag, once one has begun.
type dragging struct{ data *input.DragData }

// dragStartLimit is how long the browser may take to tell of an HTML5 drag.
const dragStartLimit = 60 * time.Millisecond

// Drag drags one control onto another, by the pointer or by HTML5 drag and drop, as the page has it.
func (t *Tab) Drag(ctx context.Context, id, onto int) error {
	// The end is found first, since a sortable list shifts once the drag begins.
	to, err := t.aim(ctx, onto, aimOptions{Free: true})
	if err != nil {
		return err
	}
	from, err := t.aim(ctx, id, aimOptions{})
	if err != nil {
		return err
	}
	b, session, held := t.browser, t.topSession(), input.MouseButtonLeft
	t.locked(func() { t.drag = dragging{} })
	defer send(b, session, input.SetInterceptDrags, input.SetInterceptDragsParams{})
	err = t.feed(ctx, 0, func() []*protocol.Reply {
		return []*protocol.Reply{
			send(b, session, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true}),
			t.moveTo(from, input.MouseButtonNone),
			t.mouse(input.DispatchMouseEventTypeMousePressed, from, held, 1),
		}
	})
	// Each move waits for a frame, as drag libraries need.
	for _, nudge := range []float64{6, 12} {
		if err == nil {
			err = t.feedOne(ctx, 0, func() *protocol.Reply { return t.moveTo(spot{X: from.X + nudge, Y: from.Y + nudge/2}, held) })
		}
	}
	err = cmp.Or(err, t.land(ctx))
	if err == nil && from.Scrolled {
		to, err = t.aim(ctx, onto, aimOptions{Free: true})
	}
	if err == nil {
		err = t.carry(ctx, from, pastMiddle(from, to))
		to = pastMiddle(from, to)
	}
	return errors.Join(err, t.feedOne(ctx, 1, func() *protocol.Reply { return t.mouse(input.DispatchMouseEventTypeMouseReleased, to, held, 1) }), t.land(ctx))
}

// pastMiddle is a point a little beyond the middle of to: a list makes room only then.
func pastMiddle(from, to spot) spot {
	to.X += float64(cmp.Compare(to.X, from.X)) * min(to.Width/8, 10)
	to.Y += float64(cmp.Compare(to.Y, from.Y)) * min(to.Height/8, 10)
	return to
}

// carry takes a drag that has begun to its end.
func (t *Tab) carry(ctx context.Context, from, to spot) error {
	var data *input.DragData
	if err := t.until(ctx, dragStartLimit, func() bool { data = t.drag.data; return data != nil }); err != nil && !errors.Is(err, errExpired) {
		return err
	}
	var steps []func() *protocol.Reply
	if data != nil {
		for _, kind := range []input.DispatchDragEventType{input.DispatchDragEventTypeDragEnter, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDragOver, input.DispatchDragEventTypeDrop} {
			steps = append(steps, func() *protocol.Reply {
				return send(t.browser, t.topSession(), input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: to.X, Y: to.Y, Data: data})
			})
		}
	} else {
		for _, part := range []float64{0.25, 0.5, 0.75, 0.9, 0.99, 1} {
			steps = append(steps, func() *protocol.Reply {
				return t.moveTo(spot{X: from.X + part*(to.X-from.X), Y: from.Y + part*(to.Y-from.Y)}, input.MouseButtonLeft)
			})
		}
	}
	for _, step := range steps {
		if err := t.feedOne(ctx, 0, step); err != nil {
			return err
		}
		if t.browser.remote != nil {
			time.Sleep(inputGap) // asking for the next frame would cost a round trip
			continue
		}
		// Libraries follow a drag on frames and short timers.
		if _, err := call[any](ctx, t, t.documents[0], "nextFrame"); err != nil {
			return refusal(Refusal{}, err)
		}
	}
	return nil
}

// Scroll scrolls a region, or with id 0 the page or its modal. It reports whether anything moved.
func (t *Tab) Scroll(ctx context.Context, id int, direction string) (bool, error) {
	e := element{document: t.documents[0]}
	if id != 0 {
		var err error
		if e, err = t.find(id); err != nil {
			return false, err
		}
	}
	t.acted = e.document
	scrolled, err := call[struct {
		Refusal
		Moved bool `json:"moved"`
	}](ctx, t, e.document, "scroll", e.number, direction)
	return scrolled.Moved, refusal(scrolled.Refusal, err)
}
