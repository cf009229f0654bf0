package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// want is a value in search of a field: a fact of the goal, or a named value.
type want struct {
	goal.Fact
	// readings are the ways in which it may divide into a label and a value.
	readings []reading
	// phrase is all of its words.
	phrase terms
	// spare wants need not be used. A used one has been, and is only for a
	// field that cannot stay empty.
	spare, used bool
	// followsStreet says that it stands where an address has its town.
	followsStreet bool
}

func (w *want) String() string { return strings.TrimSpace(w.Label + " " + w.Value + w.Secret) }

// isName reports whether w says what something is called.
func (w *want) isName() bool { return w.Label == "name" || w.Label == "title" }

// wantsOf prepares facts, dropping those that only say "the given details".
func (t *turn) wantsOf(facts []goal.Fact) []*want {
	var wants []*want
	for _, f := range t.rejoined(facts) {
		w := &want{Fact: f, phrase: termsOf(f.Label + " " + f.Value)}
		isFiller := len(w.phrase.without(fillerWords)) == 0 && (!w.phrase.has("text") || t.item.Kind != goal.Fill) || f.Value == "with"
		if isFiller && f.IsLoose() && !f.Toggle && t.namedValue(f.Value) == nil {
			continue
		}
		w.readings = t.readingsOf(f)
		if n := len(wants); n > 0 && f.Joint == "," {
			w.followsStreet = slices.ContainsFunc(wants[n-1].readings, func(r reading) bool { return isStreet(r.text) })
		}
		wants = append(wants, w)
	}
	return wants
}

// rejoined puts a label and its value together again where the wording parted them and the page
// knows the label: `find the Title box, "Hello"`.
func (t *turn) rejoined(facts []goal.Fact) []goal.Fact {
	var joined []goal.Fact
	for i := 0; i < len(facts); i++ {
		f := facts[i]
		if i+1 < len(facts) && f.IsLoose() && !f.Toggle && t.namedValue(f.Value) == nil {
			next, name := facts[i+1], termsOf(f.Value).without(controlNouns)
			isValue := next.Label == "" && !next.Toggle && (next.Exact || next.Joint != " and" && !isLower(next.Value) && !t.isLabel(termsOf(next.Value)))
			if isValue && t.isLabel(name) {
				f = next
				f.Label, f.Cue = facts[i].Value, ""
				i++
			}
		}
		joined = append(joined, f)
	}
	return joined
}

// isLabel reports whether a text field or a select of the page has that very name.
func (t *turn) isLabel(name terms) bool {
	return len(name) > 0 && t.anyField(func(f *field) bool { return !f.isCheckbox() && slices.Equal(f.label, name) })
}

// nameParts derives first and last names from a full one, and the other way round.
func nameParts(wants []*want) []*want {
	known := map[kind]string{}
	for _, w := range wants {
		for _, r := range w.readings {
			k := r.label.kind
			if len(r.label.terms) == 0 && isPersonName(w, r) {
				k = nameKind
			} else if !r.label.plain {
				continue
			}
			if known[k] == "" && !w.used && !r.lacking && !strings.HasPrefix(strings.ToLower(r.text), "name ") {
				known[k] = r.text
			}
		}
	}
	part := func(name, text string) *want {
		return &want{Fact: goal.Fact{Label: name, Value: text, Exact: true}, readings: []reading{{label: newLabel(termsOf(name)), text: text}}, spare: true}
	}
	given, family := known[firstNameKind], known[lastNameKind]
	if space := strings.LastIndexByte(known[nameKind], ' '); space > 0 && given == "" && family == "" {
		return []*want{part("first name", known[nameKind][:space]), part("last name", known[nameKind][space+1:])}
	}
	if known[nameKind] == "" && given != "" && family != "" {
		return []*want{part("full name", given+" "+family)}
	}
	return nil
}

// isPersonName reports whether r reads as the name in "book it for Ada Byron".
func isPersonName(w *want, r reading) bool {
	parts := strings.Fields(r.text)
	if len(parts) == 0 || len(parts) > 4 || w.Toggle || r.shape != goal.Text || hasDigit(r.text) {
		return false
	}
	isWeaklyCued := isOneOf(w.Cue, "to", "a", "under") || w.Cue+w.Joint == "" && w.IsLoose()
	isCued := w.Cue == "for" || w.Cue == "as" || len(parts) > 1 && isWeaklyCued
	return isCued && !isLower(parts[0]) && !isLower(parts[len(parts)-1])
}

// isSpent reports whether a move for the item in focus has already set w, in a
// field that may since have left the page.
func (t *turn) isSpent(w *want) bool {
	return t.anyStep(func(past decide.Past) bool {
		if !past.Effect.Worked() {
			return false
		}
		c := newControl(&past.Control)
		switch op := past.Move.Operation; {
		case op == page.Click:
			// A link to a place is only the way: "Issues 3" is not issue 3.
			return t.swatchFit(w, c) >= sure && (t.item.Kind != goal.Task || !c.isLink() || !isPlaceCue(w.Cue) || !t.item.Creates() || !isPlural(c.Name))
		case !op.SetsValue():
			return false
		case op == page.Check || op == page.Uncheck:
			return t.claim(w, newField(c)).score >= doubtful
		}
		if newField(c).kind == searchKind && (w.Toggle || t.item.Kind != goal.Fill && t.item.Kind != goal.Search) {
			return false
		}
		bid := t.claim(w, newField(c))
		isSameMove := bid.score >= sure && bid.move.Text == past.Move.Text && bid.move.Value == past.Move.Value
		return isSameMove || t.isSplitName(w, &past) || slices.ContainsFunc(w.readings, func(r reading) bool {
			if r.named != nil && r.named.Name == past.Move.Value {
				return true
			}
			// A list or a phrase is set in one move, though it was read as several facts.
			mayBePart := (w.Joint != "" && w.Label == "" || bid.score >= sure) && !w.Exact && (!r.guessed || bid.score >= sure)
			isPart := mayBePart && words.Index(words.Tokens(past.Move.Text), words.Tokens(r.text)) >= 0 &&
				(w.Label == "" || strings.Contains(past.Move.Text, r.text))
			isWhole := r.text != "" && !r.guessed && past.Move.Text == r.text && (w.Label == "" || bid.score >= minClaim)
			return isPart || isWhole
		})
	})
}

// isSplitName reports whether past typed the last name out of w's full one.
func (*turn) isSplitName(w *want, past *decide.Past) bool {
	return newField(newControl(&past.Control)).kind == lastNameKind && strings.HasSuffix(w.Value, " "+past.Move.Text)
}

// bare returns w's words without those for a sort of place: the "Archive" of "Archive folder".
func (w *want) bare() terms {
	if name := w.phrase.without(placeNouns); len(name) > 0 {
		return name
	}
	return w.phrase
}

// describesText reports whether w may say what a text is to be about, and not give its words.
func (w *want) describesText() bool {
	return w.IsLoose() && isLower(w.Value) && (w.Cue == "a" || w.Cue == "about")
}

// pageMentions reports whether a line of the page has w's value, as a summary has a default that was kept.
func (t *turn) pageMentions(w *want) bool {
	for line := range t.Page.SteadyLines() {
		if termsOf(w.Value).shareIn(termsOf(line)) > probable {
			return true
		}
	}
	return false
}
