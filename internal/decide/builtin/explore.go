package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// isNavigation reports whether region scrolls the site's menu and not a list.
func (t *turn) isNavigation(region *control) bool {
	i := slices.Index(t.controls, region)
	return i+1 < len(t.controls) && t.controls[i+1].Landmark == "navigation"
}

func (t *turn) hasTurnedInVain(more *control) bool {
	return slices.ContainsFunc(t.steps(), func(past decide.Past) bool {
		return more.sameAs(&past.Control) && (!past.Effect.Worked() || past.Before == t.Page.Fingerprint())
	})
}

// scrolledInVain reports whether scrolling a region, or with 0 the page, has stopped bringing anything.
func (t *turn) scrolledInVain(id int) bool {
	for _, past := range slices.Backward(t.steps()) {
		// What is off screen is listed anyway, so only a list that draws its rows late has more to show.
		if past.Move.Operation == page.Scroll && (past.Move.Target == 0) == (id == 0) {
			return !past.Effect.Worked() || id != 0 && len(past.Effect.NewControls)+len(past.Effect.NewText) == 0 || past.Before == t.Page.Fingerprint()
		}
	}
	return false
}

// isLongList reports whether the page runs on below the screen, and so may load more.
func (t *turn) isLongList() bool {
	return t.modal == nil && len(t.controls) > 0 && t.controls[len(t.controls)-1].Offscreen
}

// asWritten returns name as the goal writes it.
func (t *turn) asWritten(name terms) string {
	phrases := append([]string{t.item.Target.Name}, t.item.Target.Within...)
	for _, f := range t.item.Facts {
		phrases = append(phrases, f.Value)
	}
	for _, phrase := range phrases {
		parts := strings.Fields(phrase)
		isOutside := func(part string) bool { return termsOf(part).shareIn(name) == 0 }
		if name.shareIn(termsOf(phrase)) < 1 {
			continue
		}
		for len(parts) > 1 && isOutside(parts[0]) {
			parts = parts[1:]
		}
		for len(parts) > 1 && isOutside(parts[len(parts)-1]) {
			parts = parts[:len(parts)-1]
		}
		return strings.Join(parts, " ")
	}
	return ""
}

// isThing reports whether query names content, which a site's search may know,
// rather than one of the site's own controls.
func (t *turn) isThing(query string, sought *aim) bool {
	name := termsOf(query)
	if settingsWords.in(name) || isLower(query) && listWords.in(name) || cartWords.in(name) || actionWords.starts(name) || controlNouns.in(sought.noun) && slices.Equal(name, sought.name) {
		return false
	}
	if isCommonWord(query) && len(name) > 2 && !t.item.Target.Quoted && len(sought.noun) == 0 {
		return false // it describes a page in the goal's own words
	}
	if isCommonWord(query) && t.item.Kind == goal.Task && !t.item.Target.Quoted && len(sought.noun) == 0 && strings.Contains(t.item.Text, "the "+query) {
		return false // "the newsletter" is no one's name
	}
	return t.item.Kind != goal.Click || !slices.Equal(name, sought.name)
}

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
		return c.isLink() && len(stem) > 1 && strings.HasPrefix(c.Href, stem) && (pathOf(c.Href) != pathOf(hub.Href) || strings.HasPrefix(c.Href, hub.Href) || !strings.Contains(hub.Href, "?")) ||
			slices.Contains(strings.Split(hub.Reveals, " | "), c.Name)
	})
}

func (t *turn) hasVisited(c *control) bool {
	return slices.ContainsFunc(t.steps(), func(past decide.Past) bool {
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
	return t.offer(page.Move{Operation: page.Back}, remote-rivalMargin+when(isDeadEnd, localBonus)+when(t.foundNothing() || t.Page.Status >= 400, remote))
}
