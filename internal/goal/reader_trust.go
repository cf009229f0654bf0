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

// ignoresVerb reports whether s's deed is at odds with its verb, as when it only points at the thing of "edit HB-103".
func (s *step) ignoresVerb() bool {
	at := s.verbIndex()
	if s.isMarked(at) {
		return s.deed == "login" && !s.words[at].in("log login sign") // it opens with a place to go
	}
	if s.deed == "login" {
		return s.words.at(at).in("tick untick check uncheck") || s.words.at(at).in("go open") && s.words.at(at+2).isCapital() && !s.isMarked(at+2)
	}
	if things := s.each(roleThing); s.deed == "change" && len(things) > 0 && things[0].from > at && s.words.at(things[0].to).is("and") {
		return s.words.at(things[0].to+1).in("set change") && !s.words.at(at).in("open find edit go select take update") // "Defer it and set"
	}
	if listed("create fill", s.deed) {
		return s.words.at(at).is("search") || s.deed == "create" && s.words.at(at).in("find look")
	}
	namesMeans := s.words.has("using with via") && !s.first(roleThing).at(0).is("my")
	if things := s.each(roleThing); len(things) > 0 && s.words.at(things[0].from-1).inLower("edit") && !s.isMarked(things[0].from-1) && s.words.at(things[0].from-2).kind == comma {
		at = things[0].from - 1 // "On the Staff page, edit Ann"
	}
	return listed("open click", s.deed) && s.words.at(at).in("edit delete remove rename comment reply forward send") && !namesMeans
}

// hidesStep reports whether s runs on into the next entry of a list, or from its values into a command of another kind.
func (s *step) hidesStep() bool {
	if s.deed != "fill" {
		return s.words.trim("").hasKind(bullet) && !listed("create change login", s.deed) // their values may be listed
	}
	for i := s.verbIndex() + 2; i < len(s.words); i++ {
		if s.isMarked(i) || !isJoint(s.words[i-1]) && s.words[i-1].kind < fullStop {
			continue
		}
		// The object of the second command would be taken for the place of the values.
		namesThing := s.words[i-1].kind >= fullStop && slices.ContainsFunc(s.each(roleThing), func(m mark) bool { return m.from > i })
		if kind := verbAt(s.words, i).kind; kind != Unread && namesThing || slices.Contains([]Kind{Search, Back, Scroll, Submit}, kind) {
			return true
		}
	}
	return false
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

// deletesWhole tells "remove Acme" from "remove the logo from Acme", which leaves Acme.
func (s *step) deletesWhole() bool {
	from, things := s.words.find("from of on"), s.each(roleThing)
	if slices.ContainsFunc(s.each(roleSort), func(m mark) bool {
		return slices.ContainsFunc(s.of(m), isPossessive) || s.words.at(m.to).is("of") && len(things) > 0 && things[0].from > m.to
	}) {
		return false // "Acme's address", "a backup of Acme"
	}
	return len(things) > 0 && (from <= s.verbIndex() || from > things[0].from || !s.isCommand()) || s.words.has("rid")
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
		if t.kind == quote && s.deed != "confirm" || t.kind == secret || isValue || inCommand && i > start+v.length && (t.isLiteral() || (s.markSureness < beyondDoubt || s.words.at(i-1).is("as")) && s.isDetail(i)) {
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

// deleting are words of which a goal must have one to be read as a deletion, however sure the reader is.
const deleting = "delete remove rid bin trash erase purge wipe drop scrap discard destroy throw toss chuck ditch axe kill " +
	"nuke clear clean tidy go gone out off away exists exist"

// asksToDelete tells "it should be deleted" from "I deleted it" and "don't delete it".
func (s *step) asksToDelete() (asks bool) {
	for i, t := range s.words {
		if s.isMarked(i) {
			continue
		}
		if t.in(deleting) || t.in("deleted removed dropped erased binned trashed purged deleting removing") && s.words[:i].has("be get need needs want like mind") || t.in("deletion removal") {
			if s.words[max(i-2, 0):i].has("not don't dont never without nobody") {
				return false
			}
			asks = true
		}
	}
	return asks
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
