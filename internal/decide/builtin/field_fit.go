package builtin

import (
	"math"
	"slices"
	"strings"

	"github.com/jink/jink/internal/model"
)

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

// fit scores f as the field that l means.
func (t *turn) fit(l label, f *field) float64 {
	features := t.fitFeatures(l, f)
	if features == nil {
		return 0
	}
	logit := model.Fit.Logit(features)
	if over := logit - sureLogit; over > 0 {
		// The assignment adds and compares scores, so sure ones must stay apart.
		return sure + (1-sure)*math.Tanh(over/5)
	}
	return model.Probability(logit)
}

// fitFeatures say how f answers to l. They are nil where nothing links the two.
func (t *turn) fitFeatures(l label, f *field) []model.Feature {
	if len(l.terms) == 0 {
		return nil
	}
	// otherKind says that they may share a word and differ all the same: "address", "Email address".
	var isSameKind, isKindred, otherKind bool
	if l.plain && f.kind != unknownKind {
		isSameKind = l.kind == f.kind && (f.plain || !isOneOf(l.kind, nameKind, bodyKind, titleKind, usernameKind))
		isKindred = l.kind.standsIn(f.kind) && f.plain && (f.kind != titleKind || !t.asksForPerson())
		otherKind = l.kind != f.kind && (l.kind.isContact() || l.kind == usernameKind)
	}
	header, _, _ := strings.Cut(f.Row, " | ")
	if header != "" && len(header) < 40 && !f.isCheckbox() && !isSameKind && slices.Equal(termsOf(header), l.terms) {
		isKindred = !t.hasOwnLabel(f) // a form laid out as a table
	}
	if l.kind == bodyKind && f.isProse() && (l.plain || areBodyWords(l.terms.without(placeNouns))) {
		isKindred = true
	}
	looks := 0.0
	if l.plain && f.kind == unknownKind && !f.isCheckbox() && f.Row == "" {
		looks = model.Kind.Classify(fieldTokens(f)).Of(l.kind.name())
	}
	sharesWord := l.terms.shareIn(f.label) > 0 || l.terms.shareIn(f.markupTerms()) > 0
	if !sharesWord && !isSameKind && !isKindred && looks < minLikeness && t.likeness(l.terms, f.label) < minLikeness {
		return nil
	}
	// The "name" of a new project is its "Project name".
	noun := termsOf(t.item.Target.Noun)
	said := except(f.label, func(term string) bool {
		return l.terms.holds(term) == 0 && (lightWords.has(term) || noun.holds(term) == 1)
	})
	shown, literal := said.shareIn(l.terms), l.terms.literalShareIn(f.label)
	if shown == 0 && sharesWord {
		shown = when(len(said) == 0, 1) + when(len(said) > 0, max(termsOf(f.Hint).shareIn(l.terms), termsOf(f.Placeholder).shareIn(l.terms)))
	}
	if otherKind = otherKind && !isKindred && shown < probable; otherKind && f.plain && literal == 1 {
		return nil // the field is plainly for something else
	}
	wanted := l.terms.share(func(term string) float64 {
		credit := max(f.label.holds(term), inMarkup*f.markupTerms().holds(term))
		if k, _ := kindOfLabel(terms{term}); credit == 0 && k == f.kind && k != unknownKind {
			return asSynonym // the "date" of "departure date"
		}
		if credit == 0 && (shown > probable || f.isCheckbox()) && (t.surroundsField(f, term) || placeNouns.has(term) || term == "new") {
			return inContext
		}
		return credit
	})
	wanted = when(sharesWord, wanted)
	likeness := max(when(literal == 1, 1), t.likeness(l.terms, said), t.likeness(l.terms, termsOf(headOf(f.title))))
	return []model.Feature{
		model.Is("+sameTerms", slices.Equal(said, l.terms)),
		model.Of("+wanted", wanted),
		model.Is("+allWanted", wanted > probable),
		model.Of("+shown", shown),
		model.Of("+wantedAndShown", wanted*wanted*shown),
		model.Of("+literal", literal),
		model.Is("+heads", literal == 1 && slices.Equal(termsOf(headOf(f.title)), l.terms)),
		model.Of("+likeness", likeness),
		model.Of("+reworded", when(literal < 1, closeness(likeness))),
		model.Is("+sameKind", isSameKind),
		model.Is("+kindred", isKindred && !isSameKind),
		model.Of("+looks", looks),
		model.Is("-otherKind", otherKind),
		model.Is("-repeats", f.repeats() && !repeatWords.in(l.terms) && !l.all),
		model.Is("-otherNumber", l.terms.hasNumberNotIn(slices.Concat(f.label, f.contextTerms(), f.markupTerms()))),
		model.Is("checkbox", f.isCheckbox()),
	}
}

func areBodyWords(ts terms) bool {
	return len(ts) > 0 && !slices.ContainsFunc(ts, func(term string) bool { return !isBodyWord(term) })
}

// headOf returns a label without the help that follows it: "Name" of "Name: shown to others".
func headOf(label string) string {
	if i := strings.IndexAny(label, ":(.?"); i > 0 {
		return label[:i]
	}
	return label
}

// fieldTokens describe f to the classifier of kinds.
func fieldTokens(f *field) []string {
	tokens := []string{"type:" + f.Type, "role:" + f.Role}
	for _, term := range f.labelAndMarkup() {
		tokens = append(append(tokens, term), fragments(term)...)
	}
	return bag(tokens)
}

// asksForPerson reports whether the page has a person's name to fill, beside which a "Title" is no name.
func (t *turn) asksForPerson() bool {
	return t.anyField(func(f *field) bool { return f.kind == lastNameKind })
}

// surroundsField is surrounds, but a word that heads another field of the same
// name, as "Billing" does a second "Street", is not f's.
func (t *turn) surroundsField(f *field, term string) bool {
	return f.contextTerms().holds(term) > 0 || t.surrounds(f.control, term) &&
		!t.anyField(func(o *field) bool { return o.Name == f.Name && o.contextTerms().holds(term) > 0 })
}

// hasOwnLabel reports whether f's name is a text of its own, as opposed to none, its markup's or its column's.
func (t *turn) hasOwnLabel(f *field) bool {
	return len(f.label) > 0 && f.Hint != "" && !t.hasTwin(f.control) && t.shows(f.title)
}

func isBodyWord(term string) bool {
	k, _ := kindOfLabel(terms{term})
	return k == bodyKind
}
