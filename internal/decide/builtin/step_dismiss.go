package builtin

import (
	"slices"

	"github.com/jink/jink/internal/page"
)

// dismiss does what the goal says of an overlay: closes, accepts or refuses it.
func (t *turn) dismiss() moves {
	asked := termsOf(t.item.Text)
	overlays := t.Page.Overlays
	i := len(overlays) - 1
	if consentWords.in(asked) {
		i = slices.IndexFunc(overlays, func(o page.Overlay) bool { return isConsent(&o) })
	}
	inside := t.controls
	if i >= 0 {
		inside = t.within(&overlays[i])
	}
	agrees := (t.item.Verb == "accept" || t.item.Verb == "allow") && !refuseWords.in(asked)
	var next moves
	for _, c := range filter(inside, (*control).isPressable) {
		p := closing(c, consentWords.in(asked) || refuseWords.in(asked))
		switch {
		case agrees:
			p = when((acceptWords.in(c.name) || affirmWords.starts(c.name)) && !refuseWords.in(c.name), likely+freshBonus*c.name.shareIn(asked))
		case acceptWords.in(c.name) && !refuseWords.in(c.name) && refuseWords.in(asked):
			p = 0
		case p > 0:
			p += rivalMargin * c.name.shareIn(asked)
		}
		if p > 0 && (i >= 0 || p >= likely && !c.isLink() && c.name.holds("cancel") == 0) {
			move := t.click(c, p)
			move[0].Progress.Completes = !customiseWords.in(c.name) || keepWords.in(c.name)
			next = append(next, move...)
		}
	}
	switch {
	case i >= 0 && !agrees:
		return append(next, t.offer(page.Move{Operation: page.Press, Text: "Escape"}, doubtful).completing()...)
	case next == nil && (i >= 0 || len(t.ledger.Items) == 1 && !t.item.Optional):
		return t.lost()
	}
	return next
}
