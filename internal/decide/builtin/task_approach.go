package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// approach returns moves towards the page or menu where the job can be done.
func (j *job) approach() moves {
	target := j.item.Target
	if target.IsCounted() && !j.hasEnteredRow() || target.All {
		if list := j.towardsList(j.noun); list.isSure() && !j.isOnList(j.noun) {
			return list
		}
		if !target.All {
			isRuledOut := func(m match) bool { return j.tried(page.Click, m.control) || m.score < sure }
			picked := slices.DeleteFunc(j.aimAt(target).find((*control).isPressable), isRuledOut)
			return append(j.offerEach(page.Click, picked, false), j.lost()...)
		}
	}
	places := slices.Clone(j.subjects)
	pending := j.pending()
	for _, w := range pending {
		if j.isPlace(w) || isPlaceCue(w.Cue) && w.Exact && w.Label != "" && w.readings[0].label.kind == unknownKind {
			places = append(places, j.placeOf(w))
		}
	}
	if name := j.newPageName(); name != nil {
		places = append(places, name)
	}
	values := j.values()
	// Once at the subject, what is sought is the control that does the job.
	sought := &aim{turn: j.turn, name: j.verb[:1], noun: j.noun, whole: j.said, scorer: func(c *control) float64 { return j.deedFit(c, values) }}
	next := j.findWay(sought, places)
	if slices.ContainsFunc(places, func(p terms) bool { return j.grounding(p) < 1 }) {
		return next
	}
	if j.verb[0] == "register" && j.loginForm() == nil {
		next = append(next, j.towardsLogin().atMost(doubtful)...)
	}
	if len(pending) > 0 && (!j.item.Creates() || !next.isSure() && len(pending) == 1) {
		next = append(j.reachFields(pending), next...)
	}
	return next
}

// isPlace reports whether w reads as where the job is done, and not as a value.
func (j *job) isPlace(w *want) bool {
	place := j.placeOf(w)
	isDestination := (w.Cue == "to" || w.Cue == "into") && (j.item.Target.Here || !j.item.Creates() && stateSetters.starts(j.verb))
	if !isPlaceCue(w.Cue) || len(place) == 0 || isDestination {
		return false
	}
	// A new thing's own form asks which depot or department it is for, where a project has a page to start from.
	hasSort := len(place) < len(w.phrase) && (!j.item.Creates() || slices.ContainsFunc(strings.Fields(w.Label+" "+w.Value), goal.IsSort))
	soundsLikeOne := placeNouns.in(w.phrase) || hasSort || settingsWords.in(place) || listWords.in(place) && len(place) > 1
	return soundsLikeOne && w.IsLoose() || j.towards(place).best().Probability >= doubtful
}

// newPageName returns the name of the page that the job creates. Where no control
// makes one, a page is made by going to its name.
func (j *job) newPageName() terms {
	i := slices.IndexFunc(j.wants, (*want).isName)
	if i < 0 || !j.item.Creates() || !j.noun.has("page") && !j.noun.has("article") {
		return nil
	}
	return termsOf(j.wants[i].Value)
}

// countedRows returns the rows that "the third" or "all under 50" picks, or nil once one has been entered.
func (j *job) countedRows() (rows []string) {
	if !j.item.Target.IsCounted() || j.hasEnteredRow() && !j.item.Target.All || j.towardsList(j.noun).isSure() && !j.isOnList(j.noun) {
		return nil
	}
	for _, m := range j.aimAt(j.item.Target).find(func(c *control) bool { return c.isPressable() || c.Role == "checkbox" }) {
		if m.Row != "" && m.score >= sure {
			rows = append(rows, m.Row)
		}
	}
	return rows
}
