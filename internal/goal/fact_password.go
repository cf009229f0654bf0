package goal

import "slices"

// onlyNamesPassword reports whether p is as the label of a password's field, or of the one that asks for it again.
func (p phrase) onlyNamesPassword() bool {
	const labels = "password passwords confirm confirmation again repeat retype both and its the in box boxes field fields"
	return !slices.ContainsFunc(p, func(t token) bool { return !t.in(labels) && t.kind != comma })
}

// withoutSecondPassword drops the "and Confirm password" after a secret, which is no value. The field that asks again is filled unasked.
func withoutSecondPassword(facts []Fact) []Fact {
	if !slices.ContainsFunc(facts, func(f Fact) bool { return f.Secret != "" }) {
		return facts
	}
	return slices.DeleteFunc(facts, func(f Fact) bool {
		said := lex(f.Label + " " + f.Value)
		return f.Secret == "" && !f.Toggle && !f.Exact && f.Value != "" && said.onlyNamesPassword()
	})
}
