package goal

import (
	"slices"
	"strings"
)

// isLost reports whether the grammar made the item of a sentence that is no command of any kind it knows.
func (it Item) isLost() bool {
	isName := it.Target.Quoted || len(it.Facts) == 0 && isName(lex(it.Target.Name))
	return it.Kind == Unread || it.Kind == Fill && it.Verb == "" && it.isRough() || it.Kind == Task && verbs()[it.Verb].kind == Unread && !isName && it.Target.Name+it.Target.Noun != ""
}

// isRough reports whether the grammar left it to the page which of the item's words are a name, a label or a value.
func (it Item) isRough() bool {
	return it.hasRoughTarget() || it.Kind != Search && slices.ContainsFunc(it.Facts, func(f Fact) bool {
		return lex(f.Label).find("the") >= 0 || f.IsLoose() && f.Toggle && lex(f.Value).findSort() == 0 || f.IsLoose() && !f.Toggle && (f.Cue != "" || it.Kind != Fill || slices.ContainsFunc(it.Facts, func(o Fact) bool { return o.Label != "" }) || strings.Contains(f.Value, " ") && !it.mayPoint()) && !listed("given provided these supplied", firstWord(f.Value))
	})
}

func (it Item) hasRoughTarget() bool {
	name := lex(it.Target.Name)
	if it.Target.Quoted || it.Target.IsCounted() || it.Creates() {
		return false
	}
	if it.isOutcome() {
		return len(name) > 1 && !isName(name) || slices.Contains(it.Target.Within, "me") || it.Verb == "edit" && listed(attributes, it.Target.Name)
	}
	return len(name) > 4 || name.findKind(comma) >= 0 || name.find("/ and") > 0 || len(it.Target.Within) > 1
}
