package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// field is something that holds one value: a control, or a group of radios.
type field struct {
	*control
	title string
	label terms
	kind  kind
	// plain says that the label names the kind and no more.
	plain bool
	// radios are a group's members, in the order of options.
	radios  []*control
	options []string
}

func newField(c *control) *field {
	f := &field{control: c, title: c.Name, label: c.name, options: c.Options}
	if c.Name == "" && c.Offers(page.Select) {
		// A select with no label shows its purpose until something is chosen.
		f.title, f.label = c.Value, termsOf(c.Value)
	}
	if c.isRadio() {
		f.title, f.label, f.radios, f.options = c.Group, termsOf(c.Group), []*control{c}, []string{c.Name}
	}
	if !c.isToggle() || c.isRadio() {
		f.kind, f.plain = kindOfField(c.Control, f.label)
	}
	return f
}

// pageFields returns the fields among the controls in scope.
func (t *turn) pageFields() []*field {
	if t.fields != nil {
		return t.fields
	}
	t.fields = []*field{}
	for _, c := range t.controls {
		last := len(t.fields) - 1
		switch {
		case c.isRadio() && last >= 0 && t.fields[last].takesRadio(c):
			group := t.fields[last]
			group.radios, group.options = append(group.radios, c), append(group.options, c.Name)
		case c.IsField() || c.isRadio():
			t.fields = append(t.fields, newField(c))
		}
	}
	return t.fields
}

func (f *field) takesRadio(c *control) bool {
	return f.radios != nil && f.Group == c.Group && f.Form == c.Form && (c.Group != "" || f.Section == c.Section) && !slices.Contains(f.options, c.Name)
}

func (f *field) isCheckbox() bool { return f.radios == nil && f.isToggle() }

func (f *field) isUpload() bool { return f.Offers(page.Upload) }

func (f *field) isChoice() bool { return f.radios != nil || f.Offers(page.Select) }

func (f *field) isText() bool { return f.Offers(page.TypeText) }

// isClosed reports whether f takes nothing but the options that it lists.
func (f *field) isClosed() bool { return f.radios != nil || f.Type == "select" }

var promptWords = &vocabulary{list: "select, choose, pick, none selected, --, -, ---"}

func (f *field) isEmpty() bool {
	switch {
	case f.radios != nil:
		return !slices.ContainsFunc(f.radios, func(c *control) bool { return c.Checked })
	case f.isCheckbox():
		return !f.Checked
	}
	return f.Value == "" || f.isChoice() && promptWords.starts(termsOf(f.Value))
}

func (f *field) isRequired() bool {
	isStarred := strings.HasSuffix(strings.TrimRight(f.title, ": "), "*") || strings.HasPrefix(f.title, "*")
	return f.Required || isStarred || slices.ContainsFunc(f.radios, func(c *control) bool { return c.Required })
}

// asksAgain reports whether f may have a value that an earlier form has had. The
// password that logged in must never become someone's new one.
func (f *field) asksAgain() bool {
	if f.kind.isPassword() {
		return f.isEmpty() && (f.label.has("current") || f.label.has("old") || strings.HasSuffix(f.Autocomplete, "current-password"))
	}
	return f.isEmpty() && f.isRequired() && !f.repeats() && f.kind != usernameKind
}

// repeats reports whether f asks for a value a second time.
func (f *field) repeats() bool {
	return f.isText() && repeatWords.in(f.label) && !f.label.has("current")
}

// label is what a goal or a caller calls a field.
type label struct {
	terms terms
	kind  kind
	plain bool
	// all says that it means every field of that name.
	all bool
}

func newLabel(ts terms) label {
	k, plain := kindOfLabel(ts)
	return label{terms: ts, kind: k, plain: plain}
}

// labelFeatures say how a field answers to a label.
type labelFeatures struct {
	// wanted and shown are as in matchFeatures.
	wanted, shown float64
	// sameKind and kindredKind compare what the two are for. otherKind says that
	// they share a word and differ all the same: "address", "Email address".
	sameKind, kindredKind, otherKind bool
	// repeats: the field asks again, and the label does not.
	repeats bool
}

func (f labelFeatures) score() float64 {
	score := f.wanted * f.wanted * (partBase + (1-partBase)*f.shown)
	switch {
	case f.sameKind:
		score = max(score, sameKind)
	case f.kindredKind:
		score = max(score, kindredKind)
	case f.otherKind && f.shown < probable:
		score *= otherVerbFactor
	}
	if f.repeats {
		score *= otherVerbFactor
	}
	return score
}

// fit scores f as the field that l means.
func (t *turn) fit(l label, f *field) float64 {
	if len(l.terms) == 0 {
		return 0
	}
	features := labelFeatures{repeats: f.repeats() && !repeatWords.in(l.terms) && !l.all}
	if l.plain && f.kind != unknownKind {
		features.sameKind = l.kind == f.kind && (f.plain || l.kind != nameKind && l.kind != bodyKind && l.kind != titleKind && l.kind != usernameKind)
		features.kindredKind = l.kind.standsIn(f.kind) && f.plain && (f.kind != titleKind || !t.asksForPerson())
		features.otherKind = l.kind != f.kind && (l.kind.isContact() || l.kind == usernameKind)
	}
	if header, _, _ := strings.Cut(f.Row, " | "); len(header) < 40 && !f.isCheckbox() && !features.sameKind && slices.Equal(termsOf(header), l.terms) {
		features.kindredKind = !t.hasOwnLabel(f) // a form laid out as a table
	}
	if l.kind == bodyKind && f.isProse() && (l.plain || l.terms.without(placeNouns).share(func(term string) float64 { return when(isBodyWord(term), 1) }) == 1) {
		features.kindredKind = true
	}
	if l.terms.shareIn(f.label) > 0 || l.terms.shareIn(f.markupTerms()) > 0 {
		said := slices.DeleteFunc(slices.Clone(f.label), func(term string) bool {
			// The "name" of a new project is its "Project name".
			return l.terms.holds(term) == 0 && (lightWords.has(term) || t.item.Target.Noun != "" && termsOf(t.item.Target.Noun).holds(term) == 1)
		})
		features.shown = said.shareIn(l.terms)
		if features.shown == 0 {
			features.shown = when(len(said) == 0, 1) + when(len(said) > 0, max(termsOf(f.Hint).shareIn(l.terms), termsOf(f.Placeholder).shareIn(l.terms)))
		}
		features.wanted = l.terms.share(func(term string) float64 {
			credit := max(f.label.holds(term), inMarkup*f.markupTerms().holds(term))
			if k, _ := kindOfLabel(terms{term}); credit == 0 && k == f.kind && k != unknownKind {
				return asSynonym // the "date" of "departure date"
			}
			if credit == 0 && (features.shown > probable || f.isCheckbox()) && (t.surroundsField(f, term) || placeNouns.has(term) || term == "new") {
				return inContext
			}
			return credit
		})
	}
	return features.score()
}

// asksForPerson reports whether the page has a person's name to fill, beside which a "Title" is no name.
func (t *turn) asksForPerson() bool {
	return slices.ContainsFunc(t.pageFields(), func(f *field) bool { return f.kind == lastNameKind })
}

// surroundsField is surrounds, but a word that heads another field of the same
// name, as "Billing" does a second "Street", is not f's.
func (t *turn) surroundsField(f *field, term string) bool {
	return f.contextTerms().holds(term) > 0 || t.surrounds(f.control, term) &&
		!slices.ContainsFunc(t.pageFields(), func(o *field) bool { return o.Name == f.Name && o.contextTerms().holds(term) > 0 })
}

// hasOwnLabel reports whether f's name is a text of its own, as opposed to none, its markup's or its column's.
func (t *turn) hasOwnLabel(f *field) bool {
	return len(f.label) > 0 && f.Hint != "" && !t.hasTwin(f.control) && t.shows(f.title)
}

func isBodyWord(term string) bool {
	k, _ := kindOfLabel(terms{term})
	return k == bodyKind
}

// shows reports whether f's value is text, as near as a page keeps it.
func (f *field) shows(text string) bool {
	if !f.isChoice() {
		return f.Value == text || strings.Join(strings.Fields(f.Value), " ") == strings.Join(strings.Fields(text), " ")
	}
	return words.Fold(f.Value) == words.Fold(text)
}
