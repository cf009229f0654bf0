package goal

import (
	"slices"
	"strings"
)

// forbids reports whether l has only prohibitions, or one against what items would do.
func (l *Ledger) forbids(items []Item) bool {
	asks := slices.ContainsFunc(l.Items, func(it Item) bool { return it.Kind != Unread && it.Kind != LogIn })
	return slices.ContainsFunc(l.Avoid, func(phrase string) bool {
		return !asks || slices.ContainsFunc(items, func(it Item) bool { return it.isOutcome() && it.Verb == firstWord(phrase) })
	})
}

// isLost reports whether the grammar made the item of a sentence that is no command of any kind it knows.
func (it Item) isLost() bool {
	isName := it.Target.Quoted || len(it.Facts) == 0 && isName(lex(it.Target.Name))
	return it.Kind == Unread || it.Kind == Fill && it.Verb == "" && it.isRough() || it.Kind == Task && verbs()[it.Verb].kind == Unread && !isName && it.Target.Name+it.Target.Noun != ""
}

// isOutcome reports whether the item says what is to come about, and not which control to use.
func (it Item) isOutcome() bool { return it.Kind == Task || it.Kind == Change }

// orElse returns the item with other's readings as its own, but for those that would do less or worse: one that
// is done on the spot for one that is saved or the other way round, and a deletion for anything else.
func (it Item) orElse(other Item) Item {
	isSame := func(a, b Item) bool {
		return a.Kind == b.Kind && (a.Kind != Task || a.Verb == b.Verb) && a.Target.Name == b.Target.Name && slices.Equal(a.Target.Within, b.Target.Within) &&
			slices.EqualFunc(a.Facts, b.Facts, func(f, g Fact) bool { return f.Label == g.Label && f.Value == g.Value }) &&
			(!a.isOutcome() || a.Target.Exact == b.Target.Exact)
	}
	for _, reading := range append([]Item{other}, other.Otherwise...) {
		isKnown := isSame(it, reading) || slices.ContainsFunc(it.Otherwise, func(known Item) bool { return isSame(known, reading) })
		isWorse := reading.Kind == Unread || reading.Kind == LogIn || it.Kind == LogIn || reading.Verb == "delete" && !listed("delete remove trash", it.Verb) ||
			it.Creates() && reading.Creates() && reading.Target.Noun == "" || it.isOutcome() && !reading.isOutcome() || !it.isOutcome() && reading.isOutcome()
		if reading.Otherwise = nil; !isKnown && !isWorse {
			it.Otherwise = append(slices.Clip(it.Otherwise), reading)
		}
	}
	return it
}

// isParticular reports whether the item says what the reader has no mark for.
func (it Item) isParticular() bool {
	return it.Direct != nil && it.Direct.isParticular() || it.Repeats > 0 || it.Optional || it.Target.All || len(it.Target.Bounds) > 0 ||
		slices.Contains([]Kind{AddToCart, Checkout, DoubleClick, RightClick, Drag}, it.Kind) ||
		slices.ContainsFunc(it.Facts, func(f Fact) bool { return f.All || f.Ordinal != 0 || f.Appends })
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
