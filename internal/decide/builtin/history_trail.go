package builtin

import (
	"net/url"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// trail returns the item's presses that led to the page on show, the latest first.
func (t *turn) trail() (presses []decide.Past) {
	undone := 0
	for _, past := range slices.Backward(t.steps()) {
		switch op := past.Move.Operation; {
		case op == page.Back:
			undone++
		case undone > 0:
			undone -= int(when(past.Effect.Kind == page.Navigated, 1))
		case op == page.Check && past.Control.Row != "" && past.Control.Role == "checkbox" && t.item.Kind != goal.Fill: // selecting a row does not open it
		case !isOneOf(op, page.TypeText, page.Scroll, page.Press, page.Hover) && past.Effect.Worked():
			presses = append(presses, past)
			if leavesSection(&past) {
				return presses
			}
		}
	}
	return presses
}

// leavesSection reports whether past followed a link out of what the page was about.
func leavesSection(past *decide.Past) bool {
	c := newControl(&past.Control)
	if past.Effect.Kind != page.Navigated || !c.isLink() || c.isLocalTo(past.URL) {
		return false
	}
	return c.isChrome() || isHub(c) && !c.isIcon() && c.Href[0] == '/' && strings.Count(c.Href, "/") == 1
}

// keepsSubject reports whether past went deeper into what its page was about: by a button, a verb, or a longer address.
func keepsSubject(past *decide.Past) bool {
	c := newControl(&past.Control)
	here, err := url.Parse(past.URL)
	return !c.isLink() || actionWords.starts(c.name) || err == nil && len(here.Path) > 1 && strings.HasPrefix(c.Href, here.Path+"/")
}

// hasEnteredRow reports whether the way here led through an entry of a list.
func (t *turn) hasEnteredRow() bool {
	return slices.ContainsFunc(t.trail(), func(past decide.Past) bool {
		c := newControl(&past.Control)
		return c.Row != "" && !c.isChrome() && !c.sortsTable() && !c.IsField() && !c.opensMenu() && !nextPageWords.is(c.name) && listFit(c, t.sorts()) == 0
	})
}
