package browser

import (
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"

	"github.com/jink/jink/internal/browser/protocol"
)

// Nobody watches the headless shell, yet filling its windows with pixels takes much of its time and memory. So a page
// is laid out in full, but drawn only within a peephole of a few pixels. The page cannot tell, and gets its frames as
// ever. The peephole is widened, for good, once something needs the rest. The mutex must be held for all of this.

const peepholeSize = 8

func (t *Tab) setViewport(window *frame, width, height int64, drawn bool) *protocol.Reply {
	return send(t.browser, window.session, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: width, Height: height, DontSetVisibleSize: new(!drawn),
	})
}

// narrow puts a blank page behind a peephole, if the browser is a headless shell that only jink uses.
func (t *Tab) narrow(window *frame) {
	if b := t.browser; b.remote != nil || b.relayed || !strings.HasPrefix(b.Version, "HeadlessChrome/") {
		return
	}
	t.setViewport(window, peepholeSize, peepholeSize, true)
	window.narrow, window.setUp = true, t.setViewport(window, viewportWidth, viewportHeight, false)
	t.require(window.setUp)
}

// widen has all of a page drawn from its next frame on. It reports whether that is a change.
func (t *Tab) widen(window *frame) bool {
	narrow := window.narrow
	if narrow {
		window.narrow = false
		t.require(t.setViewport(window, viewportWidth, viewportHeight, true))
	}
	return narrow
}

// endPeepholes leaves every page as another program would expect to find it.
func (b *Browser) endPeepholes() {
	b.relayed = true
	for _, t := range b.tabs {
		for _, window := range t.windows {
			t.widen(window)
			send(b, window.session, emulation.ClearDeviceMetricsOverride, cdp.Empty{})
		}
	}
}
