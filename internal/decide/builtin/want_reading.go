package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/words"
)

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
	return append(readings, t.guessedReadings(f)...)
}

// guessedReadings divides a fact whose label is not marked at each of its first and last few words.
func (t *turn) guessedReadings(f goal.Fact) (readings []reading) {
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
