package builtin

import (
	"slices"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
)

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
