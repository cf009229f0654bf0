package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/words"
)

// aim is a goal's description of a control, ready to be matched.
type aim struct {
	goal.Target
	turn              *turn
	name, noun, whole terms
	places            []terms
	// scorer, if set, replaces the matching of names.
	scorer func(*control) float64
}

func (t *turn) aimAt(target goal.Target) *aim {
	a := &aim{Target: target, turn: t, name: termsOf(target.Name), noun: termsOf(target.Noun), whole: termsOf(target.Whole)}
	if len(a.name) == 0 && !target.IsCounted() {
		a.name = a.noun
	}
	for _, place := range target.Within {
		if isDotsMenu(place) {
			continue // findWay opens it
		}
		ts := placeTerms(place)
		if isLower(place) && len(ts.without(layoutWords)) == 0 {
			// Few pages mark their sidebar as one, so it only counts where it is marked.
			ts = slices.DeleteFunc(ts, func(term string) bool {
				return !slices.ContainsFunc(t.all, func(c *control) bool { return a.name.shareIn(c.name) == 1 && c.contextTerms().holds(term) > 0 })
			})
		}
		if len(ts) > 0 {
			a.places = append(a.places, ts)
		}
	}
	return a
}

func (a *aim) withoutPlaces() *aim {
	bare := *a
	bare.Within, bare.places = nil, nil
	return &bare
}

// isBareName reports whether c is the "shop" of "the shop database", or the "bob" of "user bob".
func (a *aim) isBareName(c *control) bool {
	parts := strings.Fields(a.Name)
	if a.Quoted || len(parts) < 2 || c.isButton() && c.Row == "" {
		return false
	}
	last := len(parts) - 1
	rest := strings.Join(parts[1:], " ")
	return isCommonWord(parts[last]) && strings.EqualFold(c.Name, strings.Join(parts[:last], " ")) && !c.isChrome() && !actionWords.starts(c.name) ||
		isCommonWord(parts[0]) && words.Fold(strings.TrimPrefix(c.Name, "#")) == words.Fold(strings.TrimPrefix(rest, "#")) &&
			(!isCommonWord(rest) || termsOf(parts[0]).shareIn(a.turn.identityTerms()) > 0)
}

// suits reports whether c is the sort of control that the aim's noun says.
func (a *aim) suits(c *control) bool {
	switch a.Noun[strings.LastIndexByte(a.Noun, ' ')+1:] {
	case "button":
		return c.isButton() || c.isRadio()
	case "link":
		return c.Role == "link" || c.Role == "clickable" || c.Role == "button" && c.Looks.Width > 0 && c.Looks.Fill == "" // it is drawn as one
	case "section", "sections":
		return c.Collapsed || c.Expanded || c.Role == "tab" || a.Name != ""
	case "tab":
		return c.Role == "tab" || c.Role == "link" && c.Landmark != "contentinfo"
	case "checkbox", "switch", "radio":
		return c.isToggle()
	case "field", "textbox", "input", "textarea", "box":
		return c.IsField()
	}
	return !c.IsField() || c.Role == "button"
}

// find returns the controls that answer to a and are usable, the best first.
func (a *aim) find(usable func(*control) bool) []match {
	if a.IsCounted() {
		return a.count(usable)
	}
	if len(a.name) == 0 {
		return nil
	}
	matches := a.rank(usable)
	if a.Name == "" && (len(matches) == 0 || matches[0].score < sameTerms) && (controlNouns.in(a.noun) || a.noun.has("section")) {
		// "The button" is whichever control is one.
		unnamed := *a
		unnamed.name = nil
		return a.turn.rank(usable, func(c *control) float64 { return when(a.suits(c) && !c.isChrome(), unnamed.score(c)) })
	}
	return matches
}

// rank is turn.rank by the model's odds, which tell rivals apart where their scores no longer do. A control with the
// very name does not share its probability with a plural or a part of that name, however prominent.
func (a *aim) rank(usable func(*control) bool) []match {
	matches := a.turn.rankBy(usable, a.weigh)
	isSpelt := func(c *control) bool {
		return strings.EqualFold(strings.Trim(c.Name, " ()0123456789"), a.Name) && a.score(c) >= sameTerms // a tally aside
	}
	for _, isVery := range []func(*control) bool{isSpelt, func(c *control) bool { return a.score(c) >= sameTerms }} {
		if !slices.ContainsFunc(matches, func(m match) bool { return isVery(m.control) }) {
			continue
		}
		if isVery(matches[0].control) && matches[0].probability >= sure {
			break
		}
		return a.turn.rankBy(func(c *control) bool { return usable(c) && isVery(c) }, a.weigh)
	}
	return matches
}
