package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

var filterWords = &vocabulary{list: "filter, filters, refine"}

// filter narrows a list: by its filter form, by links that each stand for a value, or by its search box.
func (j *job) filter() moves {
	sort := sortTerms(termsOf(j.item.Target.Name))
	if list := j.towardsList(sort); list.isSure() && !j.isOnList(sort) {
		return list
	}
	if next := j.finishSearch(); next != nil {
		return next.completing()
	}
	fields := except(j.pageFields(), func(f *field) bool {
		editsRow := f.Posts && !filterWords.in(slices.Concat(f.contextTerms(), f.markupTerms())) && j.hasTwin(f.control)
		return j.selectsRow(f.control) || f.kind == searchKind || editsRow
	})
	p := j.assign(j.wants, fields)
	if next := j.fillMoves(p); next != nil {
		return next
	}
	var left []*want
	for _, w := range p.unplaced {
		links := j.rank(func(c *control) bool { return c.isPressable() && !c.Submits && !j.hasRowBox(c.Row) && !c.sortsTable() },
			func(c *control) float64 { return j.facetFit(w, c) })
		switch {
		case len(links) > 0 && links[0].score >= sure && (links[0].Selected || j.tried(page.Click, links[0].control)):
		case len(links) > 0 && links[0].score >= sure:
			next := j.offerEach(page.Click, links, false)
			next[0].Progress.Completes = next.isSure() && len(p.unplaced) == 1 && len(p.claims) == 0
			return next
		default:
			left = append(left, w)
		}
	}
	if len(left) > 0 || len(j.wants) == 0 {
		return j.findFilter(left)
	}
	if last := j.ownLastStep(); last != nil && last.Move.Operation.SetsValue() && last.Effect.Kind != page.Navigated {
		if f := j.formOf(&last.Control); f != nil && !j.isSentLater(f) {
			if apply := first(f.buttons, func(c *control) bool {
				return c.says(filterWords) && !c.unfolds() && !actionWords.starts(c.name) || applyWords.starts(c.name)
			}); apply != nil {
				return j.click(apply, likely).completing()
			}
		}
	}
	return nil
}

var applyWords = &vocabulary{list: "apply, go, search, update, show, submit"}

// facetFit scores c as the link for w's value. The same link, such as "Yes", may stand under several headings.
func (j *job) facetFit(w *want, c *control) float64 {
	if c.isButton() && isInstant(c.name) && !strings.HasSuffix(c.Name, "ed") {
		return 0 // "Close" is no view of the closed ones
	}
	name := slices.DeleteFunc(c.name.without(lightWords), isNumeral)
	fit := max(j.swatchFit(w, c), when(len(name) > 0 && slices.Equal(name, w.phrase), likely))
	answers := name.has("yes") != w.Off && (name.has("yes") || name.has("no"))
	if answers && w.phrase.shareIn(slices.Concat(c.contextTerms(), termsOf(c.Href))) == 1 {
		fit = max(fit, probable) // "the active users"
	}
	return fit
}

// findFilter returns the moves that may bring out a filter for wants, or else types the one value into the list's search box.
func (j *job) findFilter(wants []*want) moves {
	next := j.revealFields(wants)
	for _, f := range j.pageFields() {
		for _, w := range wants {
			// A list may offer its filters in a menu, to be added one by one.
			i := slices.IndexFunc(f.options, func(option string) bool {
				return slices.ContainsFunc(w.readings, func(r reading) bool { return slices.Equal(r.label.terms, termsOf(option)) })
			})
			if i >= 0 && filterWords.in(f.labelAndMarkup()) && !j.hasSet(f, choosing(f, f.options[i])) {
				return j.choose(f, f.options[i], likely)
			}
		}
	}
	if next.isSure() {
		return next
	}
	for _, c := range j.controls {
		if c.says(filterWords) && len(c.name) <= 2 && j.isWay(c) && !j.tried(page.Click, c) && !retreatWords.in(c.name) {
			next = append(next, j.click(c, doubtful+freshBonus)...)
		}
	}
	box := j.searchBox()
	isListsOwn := box != nil && !box.isChrome()
	if isListsOwn && len(wants) == 1 && len(j.wants) == 1 && !j.hasSearched(box) && j.ledger.Items[j.at].Kind != goal.Open &&
		(wants[0].Exact || len(wants[0].phrase) == 1 || !isLower(wants[0].Value[:1])) {
		return j.offer(page.Move{Operation: page.TypeText, Target: box.ID, Text: wants[0].Value}, probable)
	}
	return append(next, j.stop(possible, page.Unsure, "found no filter for %q", j.item.Text)...)
}

// onlyFilters reports whether op would set one of a list's filters, where the item is to change a thing.
func (t *turn) onlyFilters(op page.Operation, c *control) bool {
	changesThing := t.isOutcome() && t.item.Target.Name != "" && t.item.Verb != "filter" && t.item.Verb != "sort"
	return changesThing && op.SetsValue() && op != page.TypeText && !c.Posts && filterWords.is(termsOf(c.Group))
}
