package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/words"
)

// linkingWords stand between a verb and what a checkbox is about.
var linkingWords = &vocabulary{list: "include, accept, agree, enable, receive, add, want, get, make, box, checkbox, option, send, subscribe"}

func (t *turn) claimCheckbox(w *want, r reading, f *field) claim {
	on := !w.Off
	var score float64
	var oneOfList bool
	switch value := termsOf(r.text); {
	case w.All && slices.ContainsFunc(t.item.Facts, func(o goal.Fact) bool { return o.Except && termsOf(o.Value).shareIn(f.label) > probable }):
	case w.All || w.Ordinal != 0:
		isMeant := len(w.phrase) == 0 || w.phrase.shareIn(slices.Concat(f.label, f.contextTerms())) > probable
		score = when(!f.isChrome() && w.Toggle && isMeant, likely)
	case len(r.label.terms) > 0 && (yesWords.is(value) || noWords.is(value)):
		score, on = t.fit(r.label, f), yesWords.is(value) != w.Off
	case len(r.label.terms) > 0:
		// One of a set: "topics: Baking".
		inSet := r.label.terms.shareIn(slices.Concat(f.contextTerms(), f.markupTerms())) > 0
		isOthers := func(o *field) bool { return o.isChoice() && t.fit(r.label, o) >= sure }
		isListed := (inSet || !r.guessed && !w.spare) && t.listsOption(r.text, f.Name)
		if isListed && (inSet || !t.anyField(isOthers)) && !dropdownWords.in(termsOf(t.item.Text)) {
			score, oneOfList = max(when(inSet, certain), probable), inSet
		}
	default:
		score = t.fitCheckbox(w, f)
	}
	if negationWords.in(f.label) && !negationWords.in(w.phrase) && len(r.label.terms) == 0 {
		// "Do not email me" is ticked to say no.
		on, score = !on, min(score, probable)
	}
	return claim{score: score, holds: f.Checked == on, oneOfList: oneOfList, move: ticking(f.control, on)}
}

func (t *turn) fitCheckbox(w *want, f *field) float64 {
	if strings.EqualFold(w.Value, f.Name) {
		return when(w.Value == f.Name, sameText) + when(w.Value != f.Name, sameFolded)
	}
	if strings.EqualFold(w.Cue+" "+w.Value, f.Name) || strings.EqualFold(w.Cue+" "+w.Value+" only", f.Name) {
		return sameFolded // "in stock"
	}
	score := t.fit(label{terms: w.phrase}, f)
	if w.Cue == "a" && len(w.phrase) > 0 && isLower(w.Value) {
		// In "a private project" it is the adjective that the box must have.
		score = t.fit(label{terms: w.phrase[:len(w.phrase)-1]}, f)
		return max(score, when(score >= doubtful, probable))
	}
	if topic := w.phrase.without(linkingWords); len(topic) > 0 && len(topic) < len(w.phrase) {
		score = max(score, t.fit(label{terms: topic}, f)*namedFactor)
	}
	switch {
	case score >= doubtful && w.Toggle:
		return max(score, sure+rivalMargin*score)
	case w.Toggle && len(w.phrase) > 0 && f.Row != "" && w.phrase.shareIn(f.contextTerms()) == 1:
		return probable * rowFit(f.control, w.phrase)
	case w.Toggle && len(w.phrase) == 0:
		return probable
	case !w.Toggle && !isOneOf(w.Cue, "", "with", "without", "a", "as"):
		return score * roleFactor
	}
	return score
}

// listsOption reports whether name is text, or one of the entries that text lists.
func (t *turn) listsOption(text, name string) bool {
	// The boxes of a list's rows all have one name.
	key := [2]string{text, name}
	if listed, known := t.listedOptions[key]; known {
		return listed
	}
	_, score := words.Best(name, append(strings.Split(strings.ReplaceAll(text, " and ", ","), ","), text))
	_, counted := words.Best(text, []string{name}) // "Lenovo (5)"
	t.listedOptions[key] = score >= byOption || counted >= sameKind
	return t.listedOptions[key]
}

var dropdownWords = &vocabulary{list: "dropdown, drop down"}
