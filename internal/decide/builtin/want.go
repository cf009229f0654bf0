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

type reading struct {
	label label
	text  string
	shape goal.Shape
	// named is the caller's value that text stands for, if any.
	named *decide.Value
	// guessed says that the goal does not mark where the label ends.
	guessed bool
	// trailing says that the label comes after the value: "express delivery".
	trailing bool
	// standsIn says that the label is only the sort of thing, which must then be all of a field's.
	standsIn bool
	// wording is the label as the goal writes it.
	wording string
	// lacking says that text only names a value, which nobody gave: "my email".
	lacking bool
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

func (t *turn) readingsOf(f goal.Fact) []reading {
	whole := t.newReading(f.Label, f.Value, f.Exact)
	if f.State {
		whole.label = newLabel(termsOf("status"))
	}
	if f.Secret != "" {
		whole.named = &decide.Value{Name: f.Secret, Kind: decide.Secret}
	}
	if secret := t.describedSecret(f, whole); secret != nil {
		whole.named, whole.text, whole.lacking = secret, "", false
	}
	if whole.named != nil && f.Label == "" {
		whole.label = newLabel(termsOfIdentifier(whole.named.Name))
		if said := newLabel(termsOf(f.Value).without(fillerWords)); said.plain && !whole.label.plain {
			whole.label = said // "the verification code" for a value named code
		}
	}
	whole.label.all = f.All
	readings := []reading{whole}
	if t.item.Creates() && f.Exact && f.Label == t.item.Target.Noun && whole.label.kind == unknownKind {
		// In `add a task "Call Ada"` the text is the task's name.
		readings = append(readings, t.newReading("name", f.Value, true), t.newReading("", f.Value, true))
	}
	if t.item.Verb == "comment" && f.Label == "message" {
		readings = append(readings, t.newReading("comment", f.Value, true))
	}
	if noun := t.item.Target.Noun; t.item.Creates() && f.Label == "message" && writingWords.is(termsOf(noun)) {
		readings = append(readings, t.newReading(noun, f.Value, true)) // a note "saying" something goes in the field for notes
	}
	if noun := t.item.Target.Noun; t.item.Creates() && f.Label == "name" && noun != "" && !peopleWords.in(termsOf(noun)) {
		// The field for a new keyword's name may be labelled "Keyword".
		r := t.newReading(noun, f.Value, true)
		r.standsIn = true
		readings = append(readings, r)
	}
	namesIt := f.Cue == "for" && !strings.Contains(f.Value, " ") || f.Label == "name" || f.Label == t.item.Target.Noun
	if t.item.Creates() && namesIt && isLower(f.Value) && peopleWords.in(termsOf(t.item.Target.Noun)) {
		readings = append(readings, t.newReading("username", f.Value, true))
	}
	if me := t.namedValue("username"); me != nil && me.Kind == decide.Plain && (f.Value == "me" || f.Value == "myself") {
		readings = append(readings, t.newReading(f.Label, me.Text, true))
		if !slices.ContainsFunc(t.all, func(c *control) bool { return slices.Contains(words.Tokens(strings.Join(c.Options, " ")), "me") }) {
			f.Value, readings = me.Text, readings[len(readings)-1:]
		}
	}
	if f.Label == "assignee" || f.Label == "user" {
		// Sites say "Assign to" or "Owner", and find a user by a search box.
		readings = append(readings, t.newReading(map[string]string{"assignee": "owner", "user": "search user"}[f.Label], f.Value, true))
	}
	if t.item.Verb == "move" && f.Cue == "to" && f.Exact && f.Label == "" {
		readings = append(readings, t.newReading("new name", f.Value, true))
	}
	if !f.IsLoose() || whole.named != nil {
		return readings
	}
	parts := strings.Fields(f.Value)
	for n := 1; n < len(parts) && n <= 5; n++ {
		value := parts[n:]
		if len(value) > 1 && slices.Contains([]string{"of", "is", "to", "as"}, value[0]) {
			value = value[1:]
		}
		for i, r := range []reading{
			t.newReading(strings.Join(parts[:n], " "), strings.Join(value, " "), false),
			t.newReading(strings.Join(parts[len(parts)-n:], " "), strings.Join(parts[:len(parts)-n], " "), false),
		} {
			r.guessed, r.trailing = true, i == 1
			readings = append(readings, r)
		}
	}
	return readings
}

// describedSecret returns the secret that is meant by "the password I gave you" or "the initial secret": the one that is not the login's.
func (t *turn) describedSecret(f goal.Fact, r reading) *decide.Value {
	isDescription := strings.Contains(f.Value, " ") && !strings.Contains(t.Goal, f.Value+`"`) && !strings.Contains(t.Goal, f.Value+"'")
	if r.named != nil || !isDescription || !r.label.kind.isPassword() || t.item.Kind == goal.LogIn {
		return nil
	}
	var found *decide.Value
	for i, v := range t.Values {
		if v.Kind != decide.Secret || t.isUsedUp(&v) {
			continue
		} else if found != nil {
			return nil
		}
		found = &t.Values[i]
	}
	return found
}

func (t *turn) newReading(name, text string, exact bool) reading {
	r := reading{label: newLabel(termsOf(name)), wording: name, text: text, shape: goal.ShapeOf(text)}
	if exact {
		return r
	}
	if r.named = t.namedValue(text); r.named != nil {
		r.text, r.shape = r.named.Text, goal.ShapeOf(r.named.Text)
		return r
	}
	said := termsOf(text)
	k, plain := kindOfLabel(said.without(fillerWords))
	r.lacking = plain && isLower(text) && (k == r.label.kind || name == "" || strings.HasPrefix(text, "my ")) && k != originKind && k != destinationKind
	if stated := t.statedValue(text); stated != "" {
		r.text, r.shape, r.lacking = stated, goal.ShapeOf(stated), false
		return r
	}
	// "The number below" describes a value that would have to be read off the page.
	r.lacking = r.lacking || strings.HasPrefix(text, "the ")
	if r.lacking && name == "" {
		r.label = newLabel(said)
	}
	return r
}

var pointingWords = &vocabulary{list: "value, shown, displayed, listed, above, below, page, table"}

// statedValue returns what the page gives for "the value of Colour" or "the order number shown": the rest of the one line that starts so.
func (t *turn) statedValue(text string) (value string) {
	said := termsOf(text)
	name := said.without(pointingWords)
	if len(name) == 0 || len(name) == len(said) || !strings.HasPrefix(text, "the ") {
		return ""
	}
	for line := range t.Page.SteadyLines() {
		rest, found := afterLabel(line, name)
		if !found {
			continue
		}
		if value != "" {
			return ""
		}
		value = strings.TrimPrefix(rest, "is ")
	}
	return value
}

// namedValue returns the caller's value that text refers to, as in "the given email".
func (t *turn) namedValue(text string) *decide.Value {
	said := termsOf(text)
	bare := said.without(fillerWords)
	k, plain := kindOfLabel(bare)
	var same, ofKind *decide.Value
	for i := range t.Values {
		v := &t.Values[i]
		name := termsOfIdentifier(v.Name)
		if len(said) > 0 && (slices.Equal(name, said) || slices.Equal(name, bare)) || v.Kind == decide.File && v.Text == text {
			same = v
			continue
		}
		if !plain || !isLower(text) {
			continue
		}
		if l := newLabel(name); l.plain && l.kind == k || ofKind == nil && l.kind == unknownKind && slices.Equal(name, bare[len(bare)-1:]) {
			ofKind = v
		}
	}
	// Once logged in, "the username" is the new user's, if there is one.
	meansOld := bare.has("current") || bare.has("old")
	if same == nil || ofKind != nil && !meansOld && t.loggedInAt() > 0 && t.item.Kind != goal.LogIn && termsOfIdentifier(ofKind.Name).has("new") {
		return ofKind
	}
	return same
}

// withValues adds the caller's values to wants, but for those that wants use.
func (t *turn) withValues(wants []*want) []*want {
	all := slices.Clone(wants)
	for i := range t.Values {
		v := &t.Values[i]
		if slices.ContainsFunc(wants, func(w *want) bool { return w.readings[0].named != nil && w.readings[0].named.Name == v.Name }) {
			continue
		}
		r := reading{label: newLabel(termsOfIdentifier(v.Name)), text: v.Text, shape: goal.ShapeOf(v.Text), named: v}
		all = append(all, &want{
			Fact: goal.Fact{Label: v.Name, Value: v.Text, Exact: true}, readings: []reading{r}, phrase: termsOf(v.Text),
			spare: true, used: t.isUsedUp(v),
		})
	}
	return append(all, nameParts(all)...)
}

// isUsedUp reports whether v went into a form that an earlier item sent, or
// into a login form.
func (t *turn) isUsedUp(v *decide.Value) bool {
	earlier := t.History[:max(len(t.History)-len(t.steps()), t.loggedInAt())]
	i := slices.IndexFunc(earlier, func(past decide.Past) bool { return past.Move.Value == v.Name && past.Effect.Worked() })
	return i >= 0 && slices.ContainsFunc(earlier[i:], func(past decide.Past) bool { return sent(&past) })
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
