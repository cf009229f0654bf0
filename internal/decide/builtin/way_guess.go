package builtin

import (
	"math"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/model"
	"github.com/jink/jink/internal/page"
)

const (
	// maxGuesses is how many presses may be spent on looking for one item's place.
	maxGuesses = 9
	// maxLeads bounds the work on a very long page.
	maxLeads = 200
	// minLead is the least share of the model's belief for which a first guess is made. Each further one needs more.
	minLead = 0.02
)

// leads returns the model's guesses at the link, tab or menu behind which the item can be
// done. They are ranked between remote and sure, so each is tried only if it is cheap to undo.
func (t *turn) leads() (next moves) {
	ways, features := t.leadFeatures()
	last := t.ownLastStep()
	odds, total := make([]float64, len(ways)), 1.0 // the 1 is for none of them
	for i := range ways {
		// A menu was opened for the sake of one of its entries.
		isEntry := last != nil && last.Control.Reveals != "" && ways[i].cameWith(last)
		odds[i] = math.Exp(model.Lead.Logit(features[i]) + when(isEntry, 2) - when(t.tried(page.Click, ways[i]), 1))
		total += odds[i]
	}
	least := minLead * (1 + float64(t.detours())/4)
	for i, c := range ways {
		belief := odds[i] / total
		p := remote + math.Sqrt(belief)*(sure-rivalMargin-remote)
		switch {
		case c.Role == "tab" && !c.isLink() && !c.isChrome() && t.mayGuessAt(c):
			next = append(next, t.click(c, max(p, possible))...) // it costs no page load
		case belief < least || !hasReason(features[i]) || !t.mayGuessAt(c):
		case c.unfolds() && (!c.isLink() || t.hasVisited(c) || t.tried(page.Click, c) || c.Offers(page.Hover)):
			next = append(next, t.unfold(c, p)...)
		default:
			next = append(next, t.click(c, p)...)
		}
	}
	return next
}

// hasReason reports whether anything speaks for a way, other than that the page has few.
func hasReason(features []model.Feature) bool {
	return slices.ContainsFunc(features, func(f model.Feature) bool {
		return f.Name[0] == '+' && f.Value >= minLikeness || f.Name == "folded" && f.Value > 0
	})
}

// mayGuessAt keeps a step that the goal spells out to this page, its menus, and a link that shares its words.
func (t *turn) mayGuessAt(c *control) bool {
	kind := t.ledger.Items[t.at].Kind
	isSpelledOut := isOneOf(kind, goal.Click, goal.Fill, goal.Hover, goal.Pick)
	isFold := !c.isLink() || c.Href[0] == '#' && !strings.HasPrefix(c.Href, "#/")
	return !isSpelledOut || isFold && t.detours() < 3 || termsOf(t.item.Text).shareIn(c.name) > 0 && t.detours() == 0
}

// leadFeatures returns the ways that are worth weighing, each once.
func (t *turn) leadFeatures() (ways []*control, features [][]model.Feature) {
	e, seen := t.newErrand(), map[string]bool{}
	for _, c := range t.controls {
		if len(ways) == maxLeads {
			break
		}
		if !c.onlyShows() || c.Sponsored || c.IsField() || e.isOtherEntry(c) || e.isAside(c) || t.item.Kind == goal.Change && t.item.Verb != "add" && len(c.name) > 1 && createTerms.shareIn(c.name[:1]) > 0 || seen[c.Name+c.Href+c.Reveals] {
			continue
		}
		var names []*control
		if t.isWay(c) && !t.hasVisited(c) && (!t.tried(page.Click, c) || c.Reveals == "" && t.openedBefore(c)) {
			names = append(names, c)
		}
		if c.unfolds() && t.unfold(c, 1) != nil {
			names = append(names, filter(hiddenBy(c), func(hidden *control) bool { return !t.hasFollowed(hidden.Name) })...)
		}
		if len(names) > 0 {
			seen[c.Name+c.Href+c.Reveals] = true
			ways, features = append(ways, c), append(features, append(e.bestOfNames(names), e.placeFeatures(c, len(ways))...))
		}
	}
	return ways, features
}

// onlyShows reports whether c is of a sort that shows something and changes nothing.
func (c *control) onlyShows() bool {
	switch c.Role {
	case "tab", "menuitem", "treeitem":
		return true
	case "link":
		if c.Href == "#" {
			return true
		}
	case "clickable":
		if c.Landmark == "navigation" && len(c.name) == 1 {
			return true
		}
	}
	return c.goesSomewhere() || c.Collapsed || c.unfolds() || c.isButton() && c.says(menuWords)
}

// openedBefore reports whether c is a menu that was opened on an earlier page, for one of its entries.
func (t *turn) openedBefore(c *control) bool {
	return !t.triedHere(page.Click, c) && t.anyStep(func(past decide.Past) bool {
		return c.sameAs(&past.Control) && past.Effect.Kind == page.Appeared && c.isChrome() && t.anyStep(func(later decide.Past) bool {
			return slices.Contains(past.Effect.NewControls, later.Control.ID)
		})
	})
}
