package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// revealing returns the menus and sections that are known to hide name.
func (t *turn) revealing(name terms) moves {
	if len(name) == 0 {
		return nil
	}
	return t.revealingBy((&aim{turn: t, name: name, whole: termsOf(t.item.Text)}).score)
}

// revealingBy returns the menus and sections that hide a control which scores well.
func (t *turn) revealingBy(score func(*control) float64) (next moves) {
	for _, m := range t.rank((*control).unfolds, func(c *control) float64 {
		return bestHidden(c, score) * likely * when(!t.tried(page.Click, c), 1) / sameTerms
	}) {
		next = append(next, t.unfold(m.control, max(m.probability, m.score*otherVerbFactor))...)
	}
	return next
}

func bestHidden(c *control, score func(*control) float64) (best float64) {
	for _, hidden := range hiddenBy(c) {
		best = max(best, score(hidden))
	}
	return best
}

func hiddenBy(c *control) (hidden []*control) {
	for name := range strings.SplitSeq(c.Reveals, " | ") {
		hidden = append(hidden, newControl(&page.Control{Name: name, Row: c.Row, Group: page.Clip(c.Name, 30)}))
	}
	return hidden
}

// unfold opens a menu by hovering where that is on offer, and then by a click.
func (t *turn) unfold(c *control, probability float64) moves {
	needsHover := c.isLink() && c.Href[0] != '#' || !c.Offers(page.Click) || c.Role == "clickable" && !c.Collapsed
	switch {
	case c.Offers(page.Hover) && needsHover && !t.triedHere(page.Hover, c):
		return t.offer(page.Move{Operation: page.Hover, Target: c.ID}, probability)
	case c.Offers(page.Click) && !t.triedHere(page.Click, c) && (!c.isLink() || c.Collapsed || !t.tried(page.Click, c)):
		return t.click(c, probability)
	}
	return nil
}

// closedMenu returns the one menu with place's very name in which a spelled-out step has not looked yet, or nil.
func (t *turn) closedMenu(place terms) *control {
	menus := filter(t.controls, func(c *control) bool {
		return c.Collapsed && c.Reveals == "" && c.isButton() && slices.Equal(c.name, place) && !t.tried(page.Click, c)
	})
	if t.isOutcome() || len(menus) != 1 {
		return nil
	}
	return menus[0]
}

var accountMenuWords = &vocabulary{list: "name, username, user, account, profile, avatar, picture, photo, initials, person"}

var ownWords = &vocabulary{list: "my, your, own, menu, icon, dropdown"}

// accountMenu returns the menu that holds the way to log out, if name describes it as people do: "my name", "the avatar", "the user menu".
func (t *turn) accountMenu(name terms) *control {
	if name = name.without(ownWords); len(name) == 0 || len(name.without(accountMenuWords)) > 0 {
		return nil
	}
	menus := filter(t.controls, func(c *control) bool { return c.unfolds() && logoutWords.in(termsOf(c.Reveals)) })
	return first(menus, func(c *control) bool { return c.Offers(page.Click) })
}

// menuEntry returns the one entry with a's very name in a menu that has just been opened, whatever else has that name.
// If a has places, the menu must have been opened on the way to them.
func (t *turn) menuEntry(a *aim, op page.Operation) []match {
	last := t.lastStep()
	if last == nil || a.IsCounted() || a.All || !newControl(&last.Control).opensMenu() {
		return nil
	}
	menu := newControl(&last.Control)
	isPlaced := menu.Row == "" || menu.isChrome() || slices.ContainsFunc(a.places, func(place terms) bool { return rowHas(menu, place) })
	if len(a.places) > 0 && (t.ownLastStep() == nil || !isPlaced) {
		return nil
	}
	bare := a.withoutPlaces()
	entries := filter(t.controls, func(c *control) bool {
		return c.Offers(op) && c.cameWith(last) && bare.score(c) >= sameTerms
	})
	if len(entries) != 1 {
		return nil
	}
	score := bare.score(entries[0])
	return []match{{entries[0], score, score}}
}

// freshEntry returns the one entry of a menu that has just been opened whose name starts with a's, where none has that very name.
func (t *turn) freshEntry(a *aim) *control {
	last := t.lastStep()
	if last == nil || last.Effect.Kind == page.Navigated || len(a.places) > 0 || a.IsCounted() {
		return nil
	}
	entries := filter(t.controls, func(c *control) bool {
		return c.isLink() && c.cameWith(last) && words.Index(c.name, a.name) == 0
	})
	if len(entries) != 1 || t.anyControl(func(c *control) bool { return c.isPressable() && slices.Equal(c.name, a.name) }) {
		return nil
	}
	return entries[0]
}

// namedMenuHiding opens the menu that a spelled-out step names as its place, if that is known to hide what is sought.
func (t *turn) namedMenuHiding(sought *aim, places []terms) moves {
	if t.isOutcome() || len(places) != 1 {
		return nil
	}
	bare := sought.withoutPlaces()
	return t.revealingBy(func(hidden *control) float64 {
		return when(slices.Equal(termsOf(hidden.Group), places[0]), bare.score(hidden))
	})
}

// undoneTab returns the tab that the step before opened, if the page has since drawn its tabs afresh and shows another.
func (t *turn) undoneTab() *control {
	last := t.lastStep()
	if last == nil || t.ownLastStep() != nil || last.Move.Operation != page.Click || last.Control.Role != "tab" || t.control(last.Control.ID) != nil {
		return nil
	}
	tab := first(t.controls, func(c *control) bool { return c.Role == "tab" && c.Name == last.Control.Name })
	if tab == nil || tab.Selected {
		return nil
	}
	return tab
}
