package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// lost is what is left when no move is any good.
func (t *turn) lost() moves {
	return t.stop(floor, page.NoWay, "found no way to %q from this page", t.item.Text)
}

// findWay returns moves that may bring what is sought into view, by way of the
// places that the goal names. It is never empty.
func (t *turn) findWay(sought *aim, places []terms) moves {
	if next := t.finishSearch(); next != nil {
		return next
	}
	next := t.lost()
	var missing terms
	for _, place := range places {
		if len(place) > 0 && t.grounding(place) < 1 {
			way := t.rowMenu(place)
			if way == nil {
				way = append(t.towards(place), t.revealing(place)...)
			}
			if !way.isSure() {
				way = append(way, t.offerEach(page.Click, t.intoRow(place), false)...)
			}
			if next = append(next, way...); missing == nil && !way.isSure() {
				missing = place
			}
		}
	}
	if next.isSure() {
		return next
	}
	if missing == nil {
		next = append(next, t.revealing(sought.name)...)
		if kind := t.item.Kind; kind != goal.Task && kind != goal.Change {
			missing = sought.name
		}
	}
	if missing != nil && !next.isSure() {
		next = append(next, t.lookThrough(missing, sought)...)
	}
	if t.detours() < maxDetours {
		next = append(next, t.explore(sought)...)
	}
	return next
}

// detours counts the item's presses so far, but for turning pages.
func (t *turn) detours() (n int) {
	for _, past := range t.steps() {
		if op := past.Move.Operation; op == page.Back || op == page.Hover || op == page.Click && !nextPageWords.starts(termsOf(past.Control.Name)) {
			n++
		}
	}
	return n
}

// isWay reports whether pressing c would show something new and change nothing.
func (t *turn) isWay(c *control) bool {
	return c.isPressable() && !c.Submits && !c.Selected && !c.Expanded && !c.leadsHere(t.Page.URL) && !strings.Contains(c.Href, "://") &&
		!instantVerbs.starts(c.name)
}

// towards returns the links and tabs that are named like place.
func (t *turn) towards(place terms) moves {
	a := &aim{turn: t, name: place, whole: place}
	return t.offerEach(page.Click, t.rank(func(c *control) bool { return place.shareIn(c.name) > 0 && t.isWay(c) && !t.tried(page.Click, c) }, a.score), false)
}

var openingWords = &vocabulary{list: "view, open, details, read, show, see, look, more, select"}

// intoRow returns the links, such as "View", that open the row or card headed name.
func (t *turn) intoRow(name terms) []match {
	if len(name) == 0 {
		return nil
	}
	return t.rank(func(c *control) bool {
		return c.Row != "" && mayHold(c.Row, name[0]) && t.isWay(c) && !actionWords.starts(c.name) && !c.Sponsored && !c.isChrome() && !t.tried(page.Click, c)
	}, func(c *control) float64 {
		cells := strings.SplitN(c.Row, " | ", 4)
		isHeaded := slices.ContainsFunc(cells[:min(3, len(cells))], func(cell string) bool { return words.Index(termsOf(cell), name) == 0 })
		isAlone := !slices.ContainsFunc(t.controls, func(o *control) bool { return o.Row == c.Row && o.isLink() && o.Href != c.Href })
		return when(isHeaded && (openingWords.in(c.name) || c.isLink() && isAlone), likely*rowFit(c, name))
	})
}

// mayHold is a quick test that text could have a word whose stem is term.
func mayHold(text, term string) bool {
	return strings.Contains(words.Fold(text), term[:min(len(term), 3)])
}

// revealing returns the menus and sections that are known to hide name.
func (t *turn) revealing(name terms) moves {
	var next moves
	a := &aim{turn: t, name: name, whole: termsOf(t.item.Text)}
	for _, m := range t.rank(func(c *control) bool { return c.Reveals != "" && !c.Expanded && len(name) > 0 }, func(c *control) (best float64) {
		for hidden := range strings.SplitSeq(c.Reveals, " | ") {
			best = max(best, a.score(newControl(&page.Control{Name: hidden})))
		}
		return best * likely * when(!t.tried(page.Click, c), 1) / sameTerms
	}) {
		next = append(next, t.unfold(m.control, max(m.probability, m.score*otherVerbFactor))...)
	}
	return next
}

// unfold opens a menu by hovering where that is on offer, and then by a click.
func (t *turn) unfold(c *control, probability float64) moves {
	switch {
	case c.Offers(page.Hover) && !t.tried(page.Hover, c):
		return t.offer(page.Move{Operation: page.Hover, Target: c.ID}, probability)
	case c.Offers(page.Click) && !t.tried(page.Click, c):
		return t.click(c, probability)
	}
	return nil
}

// rowMenu opens the hidden actions of the row that place names.
func (t *turn) rowMenu(place terms) moves {
	matches := t.rank(func(c *control) bool {
		return !c.Expanded && (c.Reveals != "" || c.Row != "" && (c.Collapsed || menuWords.is(c.name) || c.isIcon() && c.says(menuWords) || menuWords.starts(c.name) && c.isButton()))
	}, func(c *control) float64 {
		if place.shareIn(slices.Concat(c.name, termsOf(c.Row))) < 1 || t.unfold(c, likely) == nil {
			return 0
		}
		return likely * rowFit(c, place)
	})
	if len(matches) == 0 {
		return nil
	}
	return t.unfold(matches[0].control, matches[0].probability)
}

// lookThrough searches, pages or scrolls for a thing that this page does not show.
func (t *turn) lookThrough(name terms, sought *aim) (next moves) {
	if more := t.nextPage(); more != nil && !t.hasTurnedInVain(more) {
		next = t.click(more, probable-rivalMargin)
	}
	for _, c := range t.controls {
		if c.MoreBelow && !c.IsField() && !t.scrolledInVain(c.ID) {
			next = append(next, t.offer(page.Move{Operation: page.Scroll, Target: c.ID, Text: "down"}, doubtful+freshBonus-when(c.isChrome(), floor))...)
		}
	}
	if query := t.wording(name); query != "" && t.searchBox() != nil && !t.hasSearched() && t.isThing(query, sought) && t.towards(name).best().Probability < doubtful {
		next = append(next, t.offer(page.Move{Operation: page.TypeText, Target: t.searchBox().ID, Text: query}, probable)...)
	}
	if t.isLongList() && !t.scrolledInVain(0) {
		next = append(next, t.offer(page.Move{Operation: page.Scroll, Text: "bottom"}, possible)...)
	}
	return next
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
func (t *turn) wording(name terms) string {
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
	return t.item.Kind != goal.Click || !slices.Equal(name, sought.name)
}

// explore returns the guesses: sections that share a word with the goal, menus
// whose contents are unknown, and the way back from a wrong turn.
func (t *turn) explore(sought *aim) (next moves) {
	topic := slices.Concat(sought.noun, sought.name).without(lightWords).without(actionWords)
	said := termsOf(t.item.Text).without(lightWords).without(actionWords)
	isPersonal := t.item.Kind == goal.Change || settingsWords.in(said) || slices.Contains(said, "logout") || t.item.Kind == goal.Task && !t.item.Creates()
	for _, c := range t.controls {
		name := c.name
		if len(name) > 6 && !c.Collapsed {
			continue
		}
		var p float64
		if name.shareIn(said) > 0 && !actionWords.starts(name) {
			name = slices.DeleteFunc(name.without(lightWords), isNumeral)
			p = name.shareIn(said) * (possible + when(name.shareIn(topic) > 0, doubtful-possible+freshBonus))
		}
		switch {
		case isPersonal && c.Reveals != "" && settingsWords.in(termsOf(c.Reveals)):
			p = max(p, possible)
		case isPersonal && len(name) <= 3 && c.says(settingsWords):
			p = max(p, possible+rivalMargin+when(t.isFresh(c), freshBonus)+when(t.item.Kind == goal.Change && c.name.holds("setting") > 0, rivalMargin))
		case c.Role == "tab", c.Collapsed && c.Reveals == "", c.Reveals == "" && c.isButton() && c.says(menuWords):
			p = max(p, remote+when(!c.isChrome(), freshBonus))
		}
		if p >= remote && (t.isWay(c) || c.Offers(page.Hover)) && !c.Sponsored {
			if c.Reveals != "" {
				next = append(next, t.unfold(c, p)...)
			} else if !t.tried(page.Click, c) && c.Offers(page.Click) && !t.hasVisited(c) {
				next = append(next, t.click(c, p)...)
			}
		}
	}
	if t.Page.CanGoBack && t.depth() > 0 {
		next = append(next, t.offer(page.Move{Operation: page.Back}, remote-rivalMargin)...)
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

// revealFields returns the presses that may show a field for wants on this page.
func (t *turn) revealFields(wants []*want) (next moves) {
	for _, w := range wants {
		for _, r := range w.readings {
			if len(r.label.terms) == 0 && w.Toggle {
				r.label.terms = w.phrase
			}
			if len(r.label.terms) == 0 {
				continue
			}
			next = append(next, t.revealing(r.label.terms)...)
			if !r.guessed || r.label.terms[0] == w.phrase[0] {
				next = append(next, slices.DeleteFunc(t.towards(r.label.terms), func(c decide.Candidate) bool {
					return t.control(c.Move.Target).isLink() && t.hasChanged()
				})...)
			}
			next = append(next, t.revealing(termsOf(r.text))...)
		}
	}
	for _, c := range t.controls {
		if (c.Collapsed || c.Role == "tab") && !c.isChrome() && !c.IsField() && t.isWay(c) && !t.tried(page.Click, c) && t.detours() < maxDetours {
			next = append(next, t.click(c, when(c.Reveals == "", doubtful+rivalMargin))...)
		}
	}
	return next
}

// reachFields also goes by the places that wants name.
func (t *turn) reachFields(wants []*want) moves {
	next := t.revealFields(wants)
	for _, w := range wants {
		if isPlaceCue(w.Cue) && w.Label == "" {
			next = append(next, t.towards(t.placeOf(w))...)
		}
	}
	for i := range next {
		if c := t.control(next[i].Move.Target); c.Reveals == "" && (c.isLink() || c.Role == "tab") {
			next[i].Probability *= buriedFactor
		}
	}
	if t.item.Kind != goal.Fill {
		// A choice may be a menu's entry or a link, such as a sort order.
		p := &plan{unplaced: slices.DeleteFunc(slices.Clone(wants), func(w *want) bool { return isPlaceCue(w.Cue) })}
		next = append(next, t.swatchMoves(p, func(c *control) bool { return t.isFresh(c) || c.Role == "menuitem" || c.Role == "option" })...)
	}
	return next
}
