package goal

import (
	"slices"

	"github.com/jink/jink/internal/words"
)

// isSure reports whether s's marks can be acted on. A step among many may be less sure, since the page will tell.
func (s *step) isSure(isAmongMany bool) bool {
	if !isAmongMany && (s.sureness < likely || s.markSureness < plausible) {
		return false
	}
	if s.sureness < likely && !s.isCommand() && listed("open click", s.deed) && len(s.words.trim("")) == 1 {
		return false // a bare name may as well go on with the step before
	}
	if s.isOpenQuestion() || s.deed == "delete" && (!s.asksToDelete() || !s.deletesWhole()) {
		return false
	}
	return !s.splitsName() && !s.listsLoosely() && !s.ignoresVerb() && !s.hidesStep() && !s.mistakesAnchor() && !s.leavesUnused(isAmongMany)
}

// mistakesAnchor reports whether s's one thing is only what its control stands beside: "the button after Cut".
func (s *step) mistakesAnchor() bool {
	things := s.each(roleThing)
	if len(things) != 1 || !listed("click pick", s.deed) {
		return false
	}
	before := s.words[:things[0].from].trimRight(articles + " of to")
	return before.last().in("after before above below left right beside next beneath") && before.has(controlNouns)
}

// listsLoosely reports whether an outcome has two things with more between them than a list has, as in "Rooibos, with the reason X".
func (s *step) listsLoosely() bool {
	things := s.each(roleThing)
	for i := 1; i < len(things) && s.isOutcome(); i++ {
		if s.words[things[i-1].to:things[i].from].has("with because reason") {
			return true
		}
	}
	return false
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
		mayBeDetail := (s.markSureness < beyondDoubt || s.words.at(i-1).is("as")) && s.isDetail(i)
		addsToCommand := inCommand && i > start+v.length && (t.isLiteral() || mayBeDetail)
		if t.kind == quote && s.deed != "confirm" || t.kind == secret || isValue || addsToCommand {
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
	wantsAnswer := p.at(0).in("tell count compare") || p.at(0).in("check verify confirm") && p.at(1).is("that")
	return asks || wantsAnswer || s.isConditional() && !s.isOptional()
}

// isConditional tells "if it is unpaid" from "if you could" and "if possible".
func (s *step) isConditional() bool {
	for i, t := range s.words {
		rest := s.words[i+1:].head(3)
		isCourtesy := rest.at(0).in("you you'd") && rest.has("could would can will mind please you'd") || rest.at(0).is("possible")
		if t.in("if unless whether") && !isCourtesy && !s.isMarked(i) {
			return true
		}
	}
	return false
}

// isOptional reports whether s is only to be done if the site asks for it.
func (s *step) isOptional() bool {
	if listed("login confirm", s.deed) {
		return s.words.has("if any")
	}
	at := s.words.find("if when")
	return at >= 0 && s.deed == "click" && s.words[at:].has(prompting)
}

func (s *step) unmarked() (p phrase) {
	for i, t := range s.words {
		if !s.isMarked(i) {
			p = append(p, t)
		}
	}
	return p
}

func (s *step) isMarked(i int) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool { return m.from <= i && i < m.to })
}

// isDetail reports whether the word at i adds to a command, as the "chair" of "with a high chair" does.
func (s *step) isDetail(i int) bool {
	t := s.words[i]
	if s.words.at(i+1).isSort() && s.words.at(i-1).is("the") {
		return true // it says where: "in the customers table"
	}
	isDeedsState := s.words.at(i-1).is("as") && !listed("create change act", s.deed) && s.words.has("mark marked flag set") // "mark it as closed"
	mayHaveDetails := listed("create change", s.deed) || s.words.at(i-1).in("as with") && !isDeedsState
	if i > 0 && slices.ContainsFunc(s.each(rolePlace), func(m mark) bool { return m.to == i }) {
		return false // it is the place's sort: "the Payroll queue"
	}
	isContent := t.kind == word && t.text != "-" && !t.isSort() && verbAt(s.words, i).kind == Unread && !words.IsStop(t.fold) && !t.in(framing)
	return mayHaveDetails && isContent
}

// framing words hold a command together, and are no detail of it.
const framing = articles + " " + cues + " " + naming + " " + connectors + " " + controlNouns + " " + attributes + " " + asides +
	" " + callersValues + " i've you'll you're new on off thanks these details values site settings configuration preferences profile goes use reads so " +
	"has have been whose up site's current one over"
