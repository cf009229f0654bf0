package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// isHub reports whether c is named like a place of settings, and no more.
func isHub(c *control) bool {
	name := c.name
	if c.isIcon() {
		return c.says(settingsWords)
	}
	return settingsWords.in(name) && len(name.without(settingsWords).without(ownerWords).without(lightWords)) == 0
}

// isOnHub reports whether the page is one of settings.
func (t *turn) isOnHub() bool { return settingsWords.in(t.titleTerms()) }

// isHubPage reports whether c leads to another page of the settings that are open.
func (e *errand) isHubPage(c *control) bool {
	if len(c.name) == 0 || len(c.name) > 3 || len(e.hubs) == 0 && !e.isOnHub() {
		return false
	}
	if c.Role == "tab" || c.isLink() && (c.Href[0] == '#' || c.Href[0] == '?') && !c.isChrome() {
		return true
	}
	return slices.ContainsFunc(e.hubs, func(hub *control) bool {
		// The pages of one section share its address, or its stem: /options-general, /options-reading.
		stem := pathOf(hub.Href)
		if i := strings.LastIndexAny(stem, "/-"); i > 0 && (stem[i] == '-' || settingsWords.in(termsOf(stem[:i])) && !strings.Contains(stem[i:], ".")) {
			stem = stem[:i]
		}
		isUnder := c.isLink() && len(stem) > 1 && strings.HasPrefix(c.Href, stem)
		isOtherSection := pathOf(c.Href) == pathOf(hub.Href) && strings.Contains(hub.Href, "?") && !strings.HasPrefix(c.Href, hub.Href)
		return isUnder && !isOtherSection || slices.Contains(strings.Split(hub.Reveals, " | "), c.Name)
	})
}

func (t *turn) hasVisited(c *control) bool {
	return t.anyStep(func(past decide.Past) bool {
		return c.leadsHere(past.URL) || c.isLink() && c.Href == past.Control.Href && past.Effect.Kind == page.Navigated
	})
}

// depth counts the links followed for this item that BACK would undo.
func (t *turn) depth() (n int) {
	for _, past := range t.steps() {
		switch {
		case past.Move.Operation == page.Back:
			n--
		case past.Effect.Kind != page.Navigated:
		case past.Control.Role == "link", typedSearch(&past), past.Move.Operation == page.Press && !past.Control.Posts:
			n++
		default:
			n = 0
		}
	}
	return n
}

// retreat returns the way back from a guess, or nil. A page of the site's menu has the other
// ways too; from any other, the runner-up is a step back.
func (t *turn) retreat() moves {
	if !t.Page.CanGoBack || t.depth() == 0 {
		return nil
	}
	trail := t.trail()
	isDeadEnd := len(trail) == 0 || !newControl(&trail[0].Control).isChrome()
	isEmpty := t.foundNothing() || t.Page.Status >= 400
	return t.offer(page.Move{Operation: page.Back}, remote-rivalMargin+when(isDeadEnd, localBonus)+when(isEmpty, remote))
}
