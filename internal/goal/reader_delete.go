package goal

import "slices"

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
