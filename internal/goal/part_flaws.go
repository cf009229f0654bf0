package goal

import (
	"slices"
	"strings"
)

// isLost reports whether the grammar made the item of a sentence that is no command of any kind it knows.
func (it Item) isLost() bool {
	switch it.Kind {
	case Fill:
		return it.Verb == "" && it.isRough()
	case Task:
		if isVerb(it.Verb) || it.Target.Name+it.Target.Noun == "" {
			return false
		}
		// An unknown verb is believed only before a name.
		return !it.Target.Quoted && (len(it.Facts) > 0 || !isName(lex(it.Target.Name)))
	default:
		return it.Kind == Unread
	}
}

// isRough reports whether the grammar left it to the page which of the item's words are a name, a label or a value.
func (it Item) isRough() bool {
	return it.hasRoughTarget() || it.Kind != Search && slices.ContainsFunc(it.Facts, it.isRoughFact)
}

func (it Item) isRoughFact(f Fact) bool {
	switch {
	case !f.IsLoose():
		return lex(f.Label).has("the") // the label has run on into a place
	case f.Toggle:
		return lex(f.Value).findSort() == 0 // "tick user Ann" means a row
	case listed("given provided these supplied", firstWord(f.Value)):
		return false // it stands for the caller's values
	}
	othersHaveLabels := slices.ContainsFunc(it.Facts, func(other Fact) bool { return other.Label != "" })
	return f.Cue != "" || it.Kind != Fill || othersHaveLabels || strings.Contains(f.Value, " ") && !it.mayPoint()
}

// hasRoughTarget reports whether the target's name seems to have taken in more than a name.
func (it Item) hasRoughTarget() bool {
	name := lex(it.Target.Name)
	if it.Target.Quoted || it.Target.IsCounted() || it.Creates() {
		return false
	}
	if it.isOutcome() {
		return len(name) > 1 && !isName(name) || slices.Contains(it.Target.Within, "me") || it.Verb == "edit" && listed(attributes, it.Target.Name)
	}
	return len(name) > maxTitleWords || name.hasKind(comma) || name.find("/ and") > 0 || len(it.Target.Within) > 1
}
