package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/dom"

	"github.com/jink/jink/internal/browser/protocol"
	"github.com/jink/jink/internal/page"
)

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
		shot, err := readReport(d, report)
		if err != nil {
			return nil, err
		}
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
