package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// lookThrough searches, pages or scrolls for a thing that this page does not show.
func (t *turn) lookThrough(name terms, sought *aim) (next moves) {
	if more := t.nextPage(); more != nil && !t.hasTurnedInVain(more) {
		next = t.click(more, probable-rivalMargin)
	}
	for _, c := range t.controls {
		if c.MoreBelow && !c.IsField() && !c.isChrome() && !t.isNavigation(c) && !t.scrolledInVain(c.ID) {
			next = append(next, t.offer(page.Move{Operation: page.Scroll, Target: c.ID, Text: "down"}, doubtful+freshBonus)...)
		}
	}
	if query := t.asWritten(name); query != "" && t.isThing(query, sought) && t.towards(name).best().Probability < doubtful {
		switch box := t.searchBox(); {
		case box == nil && !t.hasSearched(nil):
			next = append(next, t.searchOpener().atMost(sure)...)
		case box != nil && !t.hasSearched(box):
			next = append(next, t.offer(page.Move{Operation: page.TypeText, Target: box.ID, Text: query}, probable)...)
		}
	}
	if t.isLongList() && !t.scrolledInVain(0) {
		next = append(next, t.offer(page.Move{Operation: page.Scroll, Text: "bottom"}, possible)...)
	}
	return next
}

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
		if past.Move.Operation == page.Scroll && past.Move.Target == id {
			return !past.Effect.Worked() || id == 0 && past.Before == t.Page.Fingerprint()
		}
	}
	return false
}

// isLongList reports whether the page runs on below the screen, and so may load more.
func (t *turn) isLongList() bool {
	return t.modal == nil && len(t.controls) > 0 && t.controls[len(t.controls)-1].Offscreen
}

// wording returns name as the goal writes it.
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
	if settingsWords.in(name) || cartWords.in(name) || actionWords.starts(name) || controlNouns.in(sought.noun) && slices.Equal(name, sought.name) {
		return false
	}
	if isLower(query) && t.item.Kind == goal.Task && !t.item.Target.Quoted && len(sought.noun) == 0 {
		return false // "the newsletter" is no one's name
	}
	return t.item.Kind != goal.Click || !slices.Equal(name, sought.name)
}

// explore returns the guesses: sections that share a word with the goal, menus
// whose contents are unknown, and the way back from a wrong turn.
func (t *turn) explore(sought *aim) (next moves) {
	topic := slices.Concat(sought.noun, sought.name).without(lightWords).without(actionWords)
	said := termsOf(t.item.Text).without(lightWords).without(actionWords)
	isPersonal := t.item.Target.Name == "" && (t.item.Kind == goal.Change || t.item.Verb == "rename") || settingsWords.in(said) || said.has("logout") ||
		saysMine(t.item.Text) || t.item.Verb == "delete" && len(t.item.Target.Name) == 0
	for _, c := range t.controls {
		name := c.name
		if len(name) > 6 && !c.Collapsed {
			continue
		}
		var p float64
		if name.shareIn(said) > 0 && !actionWords.starts(name) {
			name = slices.DeleteFunc(name.without(lightWords), isNumeral)
			p = name.shareIn(said) * (possible + when(name.shareIn(topic) > 0, doubtful-possible) + when(c.isLocalTo(t.Page.URL), localBonus))
		}
		switch {
		case isPersonal && c.Reveals != "" && settingsWords.in(termsOf(c.Reveals)):
			p = max(p, possible)
		case isPersonal && len(name) <= 3 && !slices.ContainsFunc(c.name, isNumeral) && c.says(settingsWords):
			p = max(p, possible+rivalMargin+when(t.isFresh(c), floor)+when(c.name.holds("setting") > 0, floor)+when(c.isLocalTo(t.Page.URL), localBonus))
		case c.Row != "" && c.Collapsed && t.hasTwin(c):
		case c.Role == "tab", c.Collapsed && c.Reveals == "", c.Reveals == "" && c.isButton() && c.says(menuWords):
			p = max(p, remote+when(!c.isChrome(), freshBonus))
		}
		// Only what is cheap to undo is guessed at.
		isCheap := c.Role == "link" || c.Role == "tab" || c.Collapsed || c.Reveals != "" || c.Role == "menuitem" || c.says(menuWords)
		// A task about "this page" must not be carried to another.
		strays := t.item.Target.Here && c.isLink() && !c.isLocalTo(t.Page.URL)
		if p >= remote && isCheap && !strays && (t.isWay(c) || !c.Offers(page.Click)) && !c.Sponsored {
			if c.Reveals != "" && !c.isLink() {
				next = append(next, t.unfold(c, p)...)
			} else if !t.tried(page.Click, c) && c.Offers(page.Click) && !t.hasVisited(c) {
				next = append(next, t.click(c, p)...)
			}
		}
	}
	if t.Page.CanGoBack && t.depth() > 0 {
		// A guess that led to nothing better than more guesses was a wrong turn.
		wasGuess := termsOf(t.History[len(t.History)-1].Control.Name).shareIn(said) == 0
		next = append(next, t.offer(page.Move{Operation: page.Back}, remote-rivalMargin+when(wasGuess, remote))...)
	}
	return next
}

func (t *turn) hasVisited(c *control) bool {
	return slices.ContainsFunc(t.steps(), func(past decide.Past) bool { return c.leadsHere(past.URL) })
}

// depth counts the links followed for this item that BACK would undo.
func (t *turn) depth() (n int) {
	for _, past := range t.steps() {
		switch {
		case past.Move.Operation == page.Back:
			n--
		case past.Effect.Kind != page.Navigated:
		case past.Control.Role == "link":
			n++
		default:
			n = 0
		}
	}
	return n
}
