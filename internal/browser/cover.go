package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/runtime"

	"github.com/jink/jink/internal/browser/script"
)

// Covered reports whether something opaque is painted over a text wherever the last look found it.
// The text is in lower case, with plain quotes and single spaces. One that has gone since is not covered.
func (t *Tab) Covered(ctx context.Context, text string) (bool, error) {
	covered := false
	for _, d := range t.documents {
		send(t.browser, d.session, runtime.Evaluate, runtime.EvaluateParams{Expression: "jink.sightOf || (() => {" + script.Cover + "})(); 0", UniqueContextID: d.unique})
	}
	for _, d := range t.documents {
		sight, err := call[string](ctx, t, d, "sightOf", text)
		shows := sight == "shown"
		for inner := d; shows && err == nil && inner.parent != nil; inner = inner.parent {
			covered, err = call[bool](ctx, t, inner.parent, "isFrameCovered", inner.frame.owner.Load())
			shows = !covered
		}
		switch {
		case isGone(err) || errors.Is(err, errDialog):
			return false, nil
		case err != nil || shows:
			return false, err
		}
		covered = covered || sight == "covered"
	}
	return covered, nil
}
