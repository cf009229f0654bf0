package browser

import (
	"context"
	"fmt"
	"strings"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
)

// Nobody watches the headless shell, yet filling its windows with pixels takes much of its time and memory. So a page
// is laid out in full, but drawn only within a peephole: a window of a few pixels. It gets its frames as ever.
// The window is widened, for good, once something needs the rest.

const peepholeSize = 8

// makesPeepholes reports whether the browser is a headless shell that only jink uses. Full Chromium's windows cannot be that small.
func (b *Browser) makesPeepholes() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.remote == nil && !b.relayed && strings.HasPrefix(b.Version, "HeadlessChrome/")
}

// layOutInFull gives the blank page behind a peephole its size. The caller holds the mutex.
func (t *Tab) layOutInFull(window *frame) {
	b := t.browser
	// Chromium 156 has no override for a desktop window's outer size, but lets a script replace it.
	outer := send(b, window.session, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{
		Source: fmt.Sprintf("outerWidth = %d; outerHeight = %d", viewportWidth, viewportHeight),
	})
	window.narrow, window.setUp = true, send(b, window.session, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: viewportWidth, Height: viewportHeight, DontSetVisibleSize: new(true),
	})
	t.require(outer, window.setUp)
}

// widen has all of a page drawn from its next frame on. It reports whether that is a change.
func (b *Browser) widen(ctx context.Context, window *frame) (bool, error) {
	b.mu.Lock()
	narrow := window.narrow
	b.mu.Unlock()
	if !narrow {
		return false, nil
	}
	found, err := result[cdpbrowser.GetWindowForTargetResult](b.await(ctx, send(b, "", cdpbrowser.GetWindowForTarget, cdpbrowser.GetWindowForTargetParams{TargetID: target.ID(window.id)})))
	if err != nil {
		return false, err
	}
	bounds := &cdpbrowser.Bounds{Width: viewportWidth, Height: viewportHeight}
	if _, err := b.await(ctx, send(b, "", cdpbrowser.SetWindowBounds, cdpbrowser.SetWindowBoundsParams{WindowID: found.WindowID, Bounds: bounds})); err != nil {
		return false, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	window.narrow = false
	return true, nil
}

// endPeepholes leaves every page as another program would expect to find it.
func (b *Browser) endPeepholes(ctx context.Context) {
	var windows []*frame
	b.mu.Lock()
	b.relayed = true
	for _, t := range b.tabs {
		windows = append(windows, t.windows...)
	}
	b.mu.Unlock()
	for _, window := range windows {
		// It fails for a page that has closed meanwhile.
		if _, err := b.widen(ctx, window); err == nil {
			send(b, window.session, emulation.ClearDeviceMetricsOverride, cdp.Empty{})
		}
	}
}
