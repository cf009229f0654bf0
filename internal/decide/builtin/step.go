package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

func pointerOperation(k goal.Kind) (op page.Operation, points bool) {
	switch k {
	case goal.Click, goal.Open:
		return page.Click, true
	case goal.DoubleClick:
		return page.DoubleClick, true
	case goal.RightClick:
		return page.RightClick, true
	case goal.Hover:
		return page.Hover, true
	default:
		return "", false
	}
}

// point does what "click", "double-click", "right-click" and "hover" spell out.
func (t *turn) point() moves {
	op, _ := pointerOperation(t.item.Kind)
	a := t.aimAt(t.item.Target)
	if t.wasPressedForUs(a) {
		return nil
	}
	matches := a.find(func(c *control) bool {
		return (c.Offers(op) || op == page.Click && (c.IsField() || c.Disabled)) && !(a.All && t.tried(op, c))
	})
	// A weak match that led nowhere is not worth a second try.
	matches = slices.DeleteFunc(matches, func(m match) bool { return m.probability < sure && t.tried(op, m.control) })
	if len(matches) == 0 || matches[0].score < sure {
		if t.item.Optional || a.All && t.ownLastStep() != nil {
			return nil
		}
		if op == page.Click && commitWords.starts(a.name) && len(a.places) == 0 && t.hasChangedAnyField() && t.hasOneSubmit() {
			return t.submit()
		}
		return append(t.offerEach(op, slices.DeleteFunc(matches, func(m match) bool { return !m.Offers(op) }), false), t.findWay(a, a.places)...)
	}
	best := matches[0]
	switch {
	case a.All:
		return t.offer(page.Move{Operation: op, Target: best.ID}, best.score)
	case t.item.Verb == "expand" && best.Expanded, t.item.Verb == "collapse" && best.Collapsed:
		return nil
	case op == page.Click && !best.Offers(op) && !best.Disabled:
		return t.clickField(best)
	}
	if next := t.completeBefore(best.control); next != nil {
		return next
	}
	if best.Disabled {
		return append(t.scrollRegions(), t.stop(doubtful, page.NoWay, "%q is disabled", best.Name)...)
	}
	return t.offerEach(op, slices.DeleteFunc(matches, func(m match) bool { return !m.Offers(op) }), true)
}

func (t *turn) hasChangedAnyField() bool {
	last := t.lastStep()
	return last != nil && last.Move.Operation.SetsValue()
}

// hasOneSubmit reports whether the form last filled has one plain way to be sent,
// which is then what "click Submit" means whatever its label.
func (t *turn) hasOneSubmit() bool {
	f := t.formOf(&t.lastStep().Control)
	if f == nil {
		return false
	}
	buttons := t.submitButtons(f)
	return len(buttons) == 1 || len(buttons) > 1 && buttons[1].score < sure
}

// scrollRegions reads to the end of what a page may want read first.
func (t *turn) scrollRegions() (next moves) {
	for _, c := range t.controls {
		if c.MoreBelow && !c.isChrome() {
			next = append(next, t.offer(page.Move{Operation: page.Scroll, Target: c.ID, Text: "bottom"}, doubtful+freshBonus)...)
		}
	}
	return next
}

// clickField does what a click on a field would. Fields need none to be filled.
func (t *turn) clickField(m match) moves {
	switch {
	case m.isToggle() && m.Checked && !m.isRadio():
		return t.offer(page.Move{Operation: page.Uncheck, Target: m.ID}, m.probability).completing()
	case m.isToggle() && !m.Checked:
		return t.offer(page.Move{Operation: page.Check, Target: m.ID}, m.probability).completing()
	case !m.isToggle() && t.at == len(t.ledger.Items)-1 && !m.Focused:
		// A key that changes nothing leaves it with the focus.
		return t.offer(page.Move{Operation: page.Press, Target: m.ID, Text: "End"}, m.probability).completing()
	}
	return nil
}

// wasPressedForUs reports whether the item before has already pressed what a
// names, as "add it to the cart" has for "click Add to cart".
func (t *turn) wasPressedForUs(a *aim) bool {
	last := t.lastStep()
	if last == nil || last.Progress.Item != t.at || !last.Effect.Worked() || last.Move.Operation != page.Click || len(a.name) == 0 {
		return false
	}
	switch t.ledger.Items[t.at-1].Kind {
	case goal.Task, goal.Change, goal.LogIn, goal.Search, goal.AddToCart, goal.Checkout:
		return t.modal == nil && a.score(newControl(&last.Control)) >= sure
	default:
		return false
	}
}

// completeBefore puts the named values into the form that button sends.
func (t *turn) completeBefore(button *control) moves {
	if len(t.Values) == 0 || !button.isButton() || retreatWords.in(button.name) || !button.Submits && !commitWords.starts(button.name) && !advanceWords.starts(button.name) {
		return nil
	}
	f := t.formOf(button.Control)
	if f == nil {
		return nil
	}
	// What an earlier step of the goal has set stays as it is.
	f.plan = t.assign(t.withValues(nil), f.fields)
	f.plan.claims = slices.DeleteFunc(f.plan.claims, func(c claim) bool {
		return t.hasSet(c.field, page.Move{}) && !c.field.Invalid || slices.ContainsFunc(t.History, func(past decide.Past) bool {
			return past.Move.Value != "" && past.Move.Value == c.move.Value && past.Control.Form == c.field.Form && past.Effect.Worked() && !c.field.repeats() && !c.want.used && t.control(past.Control.ID) != nil
		})
	})
	if next := t.fillMoves(f.plan); next.isSure() {
		return next
	}
	return nil
}

// open reaches a page, tab or section.
func (t *turn) open() moves {
	a := t.aimAt(t.item.Target)
	if len(a.Within) > 0 && !a.IsCounted() && !a.Quoted && len(a.name.without(placeNouns)) == 0 {
		// "The article about tea" goes by what it is about.
		a = t.aimAt(goal.Target{Name: a.Within[0], Noun: cmp.Or(a.Name, a.Noun), Whole: a.Whole, Within: a.Within[1:]})
	}
	if len(a.name) == 0 && !a.IsCounted() {
		return t.lost()
	}
	if t.isAt(a) >= sameTerms || len(a.places) > 0 && t.ownLastStep() != nil && t.isAt(a) >= sure {
		return nil
	}
	matches := a.find(func(c *control) bool { return c.isPressable() && !t.tried(page.Click, c) })
	if len(matches) > 0 && matches[0].score >= sure {
		best := matches[0]
		if best.probability >= sure && (best.Selected || best.Expanded || best.leadsHere(t.Page.URL)) {
			return nil
		}
		if best.Offers(page.Hover) && best.Reveals != "" && t.at < len(t.ledger.Items)-1 && strings.Contains(words.Fold(best.Reveals), words.Fold(t.ledger.Items[t.at+1].Target.Name)) {
			return t.offer(page.Move{Operation: page.Hover, Target: best.ID}, best.probability).completing()
		}
		return t.offerEach(page.Click, matches, true)
	}
	if t.isAt(a) >= sure || t.item.Optional || t.isSiteItself(a) {
		return nil
	}
	if !a.Quoted && a.Name == strings.ToLower(a.Name) && (len(matches) == 0 || matches[0].score < possible) && t.nextItemIsAtHand() {
		return nil // "go to the form and ..." describes the page in words of its own
	}
	if next := t.offerEach(page.Click, t.intoRow(a.name), true); next.isSure() && len(a.places) == 0 {
		return next
	}
	if len(t.item.Facts) > 0 {
		if next := t.findByForm(); next != nil {
			return next
		}
	}
	return append(t.offerEach(page.Click, matches, false), t.findWay(a, a.places)...)
}

// nextItemIsAtHand reports whether the next item spells out a move that this page offers.
func (t *turn) nextItemIsAtHand() bool {
	if t.at == len(t.ledger.Items)-1 {
		return false
	}
	defer t.focus(t.at)
	t.focus(t.at + 1)
	return (t.item.Kind == goal.Fill || t.item.Kind == goal.Click) && t.pursue().best().Probability >= likely
}

// findByForm treats "find a train from Oslo to Rome" as the search that it is.
func (t *turn) findByForm() moves {
	wants := t.withValues(t.wantsOf(t.item.Facts))
	f := t.formInPlay(wants, func(*form) float64 { return 0 })
	if f == nil {
		return nil
	}
	return orElse(t.complete(f), func() moves { return t.send(f) })
}

// isSiteItself reports whether a only says to be where the run starts.
func (t *turn) isSiteItself(a *aim) bool {
	address := strings.TrimSuffix(a.Name, "/")
	return t.at == 0 && len(t.ledger.Items) > 1 && (len(placeTerms(a.Name)) == 0 && a.Noun != "tab" || strings.Contains(address, "/") && strings.HasSuffix(strings.TrimSuffix(t.Page.URL, "/"), address))
}

// isAt scores how surely the page on show is the one that a names.
func (t *turn) isAt(a *aim) (score float64) {
	if a.IsCounted() || t.showsResults() && !resultsWords.in(a.name) || t.Page.Status >= 400 {
		return 0
	}
	names := titleParts(t.Page.Title)
	prominent := len(names) + 1
	names = append(names, t.Page.Headings[:min(len(t.Page.Headings), 30)]...)
	if t.modal != nil {
		line, _, _ := strings.Cut(t.modal.Text, "\n")
		names, prominent = []string{line}, 1
	}
	for i, name := range names {
		c := newControl(&page.Control{Name: name, Role: "link", Href: "/"})
		fit := (&aim{turn: t, Target: goal.Target{Name: a.Name, Whole: a.Whole, Quoted: true}, name: a.name, whole: a.whole, places: a.places}).score(c)
		switch isSiteName := i > 0 && i < prominent-1; {
		case i >= prominent:
			// A heading further down may be a teaser, or the section itself.
			fit = when(fit >= sameTerms && (a.Noun == "section" || i == prominent && len(t.steps()) > 0), probable)
		case isSiteName:
			fit = min(fit, probable)
		}
		score = max(score, fit)
	}
	return score
}

func titleParts(title string) []string {
	for _, separator := range []string{" - ", " – ", " — ", " · ", " :: ", " • ", " ["} {
		title = strings.ReplaceAll(title, separator, " | ")
	}
	return strings.Split(title, " | ")
}

func (t *turn) press() moves {
	move := page.Move{Operation: page.Press, Text: t.item.Argument}
	last := t.lastStep()
	if matches := t.aimAt(t.item.Target).find(func(c *control) bool { return !c.Disabled }); len(matches) > 0 && matches[0].probability >= sure {
		move.Target = matches[0].ID
	} else if last != nil && last.Move.Operation == page.TypeText && t.control(last.Move.Target) != nil {
		move.Target = last.Move.Target
	}
	if move.Text == "Enter" && last != nil && last.Move.Operation == page.TypeText && last.Effect.Kind == page.Navigated {
		return nil // a suggestion was taken, which is what Enter was for
	}
	return t.offer(move, certain).completing()
}

func (t *turn) scroll() moves {
	move := page.Move{Operation: page.Scroll, Text: t.item.Argument}
	a := t.aimAt(t.item.Target)
	if len(a.name) > 0 {
		regions := a.find(offering(page.Scroll))
		if len(regions) == 0 && len(a.name.without(placeNouns).without(controlNouns)) == 0 || len(regions) == 0 && t.item.Argument != "down" {
			regions = t.rank(offering(page.Scroll), func(*control) float64 { return likely })
		}
		switch {
		case len(regions) > 0 && regions[0].probability >= doubtful:
			move.Target = regions[0].ID
		case a.name.shareIn(termsOf(t.Page.Text)) < 1:
			return append(t.lookThrough(a.name, a), t.lost()...)
		case t.at < len(t.ledger.Items)-1:
			return nil // every move scrolls to its own target
		}
	}
	return t.offer(move, sameTerms).completing()
}

func (t *turn) dragOnto(thing, place *aim) moves {
	from := thing.find(offering(page.Drag))
	if len(from) == 0 {
		return t.lost()
	}
	onto := place.find(func(c *control) bool { return c.Offers(page.Drop) && c != from[0].control })
	if list := filter(t.controls, offering(page.Drag)); len(onto) == 0 && place.Ordinal != 0 {
		if i, ok := indexOfOrdinal(place.Ordinal, len(list)); ok {
			onto = []match{{list[i], likely, likely}}
		}
	}
	if len(onto) == 0 {
		return t.lost()
	}
	return t.offer(page.Move{Operation: page.Drag, Target: from[0].ID, Onto: onto[0].ID}, min(from[0].probability, onto[0].probability)).completing()
}

func (t *turn) upload() moves {
	file := t.namedValue(t.item.Argument)
	if files := slices.DeleteFunc(slices.Clone(t.Values), func(v decide.Value) bool { return v.Kind != decide.File }); (file == nil || file.Kind != decide.File) && len(files) == 1 {
		file = &files[0]
	}
	if file == nil || file.Kind != decide.File {
		next := t.stop(likely, page.NeedsInput, "no file is named %q; pass it with --file NAME=PATH", t.item.Argument)
		next[0].Stop.Subject = t.item.Argument
		return next
	}
	if slices.ContainsFunc(t.History, func(past decide.Past) bool {
		return past.Move.Value == file.Name && past.Effect.Worked() && past.Progress.Item <= t.at
	}) && t.item.Target.Name == "" {
		return nil
	}
	a := t.aimAt(t.item.Target)
	byName := t.aimAt(goal.Target{Name: file.Name})
	matches := t.rank(offering(page.Upload), func(c *control) float64 {
		return probable + (1-probable)*max(a.score(c)*when(len(a.name) > 0, 1), byName.score(c))
	})
	if len(matches) == 0 {
		sought := t.aimAt(goal.Target{Name: t.item.Verb, Whole: t.item.Text})
		return append(t.towards(sought.name), t.findWay(sought, []terms{a.name})...)
	}
	return t.offer(page.Move{Operation: page.Upload, Target: matches[0].ID, Value: file.Name}, matches[0].probability).completing()
}

// wait holds on for what the goal quotes. Every move waits for the page anyway.
func (t *turn) wait() moves {
	if !t.item.Target.Quoted || t.shows(t.item.Target.Name) {
		return nil
	}
	if t.waits() >= maxDetours {
		return t.stop(probable, page.NoWay, "%q did not appear", t.item.Target.Name)
	}
	return t.offer(page.Move{Operation: page.Wait}, likely)
}

func (t *turn) shows(text string) bool {
	return strings.Contains(words.Fold(t.Page.Text), words.Fold(text))
}
