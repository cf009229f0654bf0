package goal

import (
	"slices"

	"github.com/jink/jink/internal/words"
)

// isSure reports whether s's marks can be acted on. A step among many may be less sure, since the page will tell.
func (s *step) isSure(isAmongMany bool) bool {
	if !isAmongMany && (s.sureness < likely || s.markSureness < likelierThanNot) {
		return false
	}
	return !s.isOpenQuestion() && (s.deed != "delete" || s.asksToDelete() && s.deletesWhole()) && !s.splitsName() && !s.leavesUnused(isAmongMany)
}

// deletesWhole tells "remove Acme" from "remove the logo from Acme", which leaves Acme.
func (s *step) deletesWhole() bool {
	from, things := s.words.find("from of on"), s.each(roleThing)
	return len(things) > 0 && (from <= s.verbIndex() || from > things[0].from || !s.isCommand()) || s.words.has("rid")
}

// splitsName reports whether two marks meet within a run of capitals.
func (s *step) splitsName() bool {
	for i := 1; i < len(s.marks); i++ {
		a, b := s.marks[i-1], s.marks[i]
		if a.to != b.from || a.is(roleLabel, roleSort) || b.is(roleLabel, roleSort) {
			continue
		}
		if s.words[a.to-1].isCapital() && (s.words[b.from].isCapital() || a.role == rolePlace) {
			return true
		}
	}
	return false
}

// leavesUnused reports whether s has no mark on a quote, a secret or a value, or on a detail of a command that stands alone.
func (s *step) leavesUnused(isAmongMany bool) bool {
	start := s.verbIndex()
	v, inCommand := verbAt(s.words, start), s.isCommand() && !isAmongMany
	for i, t := range s.words {
		if s.isMarked(i) {
			continue
		}
		inCommand = inCommand && (i <= start || !endsCommand(t, s.words.at(i+1)))
		// A name that ends a sentence after "is" or "as" is a value.
		isValue := t.isCapital() && s.words.at(i-1).in("is as") && s.words.at(i+1).kind >= fullStop
		if t.kind == quote || t.kind == secret || isValue || inCommand && i > start+v.length && (t.isLiteral() || s.isDetail(i)) {
			return true
		}
	}
	return false
}

// endsCommand reports whether t ends a sentence, or starts a reason or an aside.
func endsCommand(t, next token) bool {
	return t.kind >= fullStop || t.in("so because since before but when while keeping") || t.is("as") && next.in("it we i they he she")
}

// isOpenQuestion reports whether s asks something, or hangs on a condition, and so must not be acted on as it stands.
func (s *step) isOpenQuestion() bool {
	p := dropOpeners(s.words)
	asks := p.at(0).in("what which who whose how why where when is are was were does did do has have should") && s.words.last().text == "?"
	wantsAnswer := p.at(0).in("tell count compare") || p.at(0).in("check verify confirm see") && p.at(1).is("that")
	isConditional := p.at(0).in("if unless") || slices.ContainsFunc(s.words, func(t token) bool { return t.inLower("if unless whether") })
	return asks || wantsAnswer || isConditional
}

// deleting are words of which a goal must have one to be read as a deletion, however sure the reader is.
const deleting = "delete remove rid bin trash erase purge wipe drop scrap discard destroy throw toss chuck ditch axe kill " +
	"nuke clear clean tidy go gone out off away exists exist"

// asksToDelete tells "it should be deleted" from "I deleted it" and "don't delete it".
func (s *step) asksToDelete() (asks bool) {
	for i, t := range s.words {
		if s.isMarked(i) {
			continue
		}
		if t.in(deleting) || t.in("deleted removed deleting removing") && s.words[max(i-4, 0):i].has("be get need needs want like mind") {
			if s.words[max(i-2, 0):i].has("not don't dont never without nobody") {
				return false
			}
			asks = true
		}
	}
	return asks
}

func (s *step) isMarked(i int) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool { return m.from <= i && i < m.to })
}

// verbIndex returns where the verb stands, after any openers. The added dot keeps dropOpeners from trimming the end too.
func (s *step) verbIndex() int {
	return len(s.words) + 1 - len(dropOpeners(slices.Concat(s.words, phrase{{text: "."}})))
}

// isCommand reports whether s opens with a verb, and not with a remark or a wish.
func (s *step) isCommand() bool { return verbAt(s.words, s.verbIndex()).kind != Unread }

// isDetail reports whether the word at i adds to a command, as the "chair" of "with a high chair" does.
func (s *step) isDetail(i int) bool {
	t := s.words[i]
	if s.words.at(i+1).isSort() && s.words.at(i-1).is("the") {
		return true // it says where: "in the customers table"
	}
	mayHaveDetails := listed("create change", s.deed) || s.words.at(i-1).in("as with")
	isContent := t.kind == word && !t.isSort() && verbAt(s.words, i).kind == Unread && !words.IsStop(t.fold) && !t.in(framing)
	return mayHaveDetails && isContent
}

// framing words hold a command together, and are no detail of it.
const framing = articles + " " + cues + " " + naming + " " + connectors + " " + controlNouns + " " + attributes + " " + asides +
	" new on off thanks given provided these details values site settings configuration preferences profile goes use reads so"

// leansOnOthers reports whether s cannot be read by itself: it points back, or only finds what the next step is done to.
func (s *step) leansOnOthers() bool {
	verb := s.words.at(s.verbIndex())
	pointsBack := listed("open click", s.deed) && (verb.in("find locate") || s.words.has("it his her its their"))
	hasGerund := slices.ContainsFunc(s.words, func(t token) bool { return verbOfGerund(t) != "" })
	return pointsBack || verb.in("to edit") || hasGerund && s.words.has("after before by") && s.deed != "login"
}
