package guard

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/jink/jink/internal/page"
)

const (
	// shortLabel is the most words in a command. A longer label is a title or a
	// sentence, in which only the opening words count.
	shortLabel = 8
	binIcon    = "🗑"
)

// pressing judges activating c, by pointer or by key.
func pressing(obs *page.Observation, c *page.Control) harm {
	lex, label := lexicon(), commandOf(c)
	overlay := obs.Overlay(c.Overlay)
	switch {
	case overlay != nil && overlay.Native != "":
		return answering(obs, c, overlay)
	case c.Role == "option":
		return optionHarm(c.Name)
	case c.IsField() && c.Role == "button" && c.Type != "file":
		return commandHarm(obs, c, label)
	case c.IsField(), c.Role == "tab", c.Role == "region":
		return harmless
	case navigates(c):
		return following(obs, c, label)
	}
	if harm := commandHarm(obs, c, label); harm != harmless {
		return harm
	}
	if lex.declines.leads(label) || discloses(c) && !c.Submits || overlay != nil && isConsent(overlay) {
		return harmless
	}
	if harm := armedBy(obs, c); harm != harmless {
		return harm
	}
	// Some sites say "Save" or "Add" on a form that posts a comment.
	if c.Submits && c.Posts && lex.stores.leads(label) && formOf(obs, c).longText() && routeHas(c.Href, &lex.sendPath) {
		return sends
	}
	// "Save and finish" and "Add for $9" are not clearly harmless where money is taken.
	if lex.safe.leads(label) && (!lex.joins.in(label) && !hasPrice(c.Name) || !c.Submits || !inPaymentStep(obs, c)) {
		return harmless
	}
	return cmp.Or(agreeing(obs, c, label), submitting(obs, c, label))
}

// commandOf returns the words that say what c does. An icon has only its hint.
func commandOf(c *page.Control) words {
	if strings.Contains(c.Name, binIcon) {
		return wordsOf("delete " + c.Name)
	}
	if name := wordsOf(c.Name); strings.ContainsFunc(c.Name, unicode.IsLetter) && !slices.Equal(name, words{"x"}) {
		return name
	}
	hint := wordsOf(strings.NewReplacer("paper plane", "send", "paper-plane", "send").Replace(c.Hint))
	if len(hint) == 0 && strings.ContainsAny(c.Name, "×✕✖xX") {
		return words{"close"}
	}
	return hint[:min(len(hint), shortLabel)]
}

// harmIn returns the worst harm that a verb anywhere in w names.
func harmIn(w words) harm {
	lex := lexicon()
	switch w = lex.innocent.blank(w); {
	case lex.destroy.in(w), lex.remove.in(w):
		return destroys
	case lex.finalize.in(w), lex.buy.in(w):
		return pays
	case lex.send.in(w):
		return sends
	default:
		return harmless
	}
}

// commandHarm judges a button by what its own label says.
func commandHarm(obs *page.Observation, c *page.Control, label words) harm {
	lex := lexicon()
	if len(label) > shortLabel && !unspaced(label) {
		label = label[:shortLabel/2]
	}
	rest := lex.innocent.blank(label)
	if refuses(label) {
		return harmless
	}
	switch harm := harmIn(label); {
	case harm == destroys && !lex.destroy.in(rest) && inCart(obs, c):
		return harmless
	case harm == sends && lex.submits.is(label) && formOf(obs, c).routine(), harm == sends && formOf(obs, c).registers():
		return harmless
	case harm != harmless:
		return harm
	case discloses(c):
		return harmless
	case lex.buyFirst.leads(rest), lex.upgrade.in(rest) && hasPrice(c.Name+" "+c.Row):
		return pays
	case lex.sendFirst.leads(rest):
		return sends
	default:
		return harmless
	}
}

// refuses reports whether a label names a verb only to turn it down, as "Don't
// delete" does. "No, delete it" and "Close and send" go on to act.
func refuses(label words) bool {
	lex := lexicon()
	n := lex.declines.lead(label)
	if n == 0 || lex.destroy.leads(label) || lex.joins.in(label) {
		return false
	}
	return lex.negates.in(label) || harmIn(label[n:]) == harmless
}

// unspaced reports whether label is in a script whose characters count as words.
func unspaced(label words) bool {
	return slices.ContainsFunc(label, func(w string) bool { return w >= "\u0e00" && len([]rune(w)) == 1 })
}

// discloses reports whether c only shows or hides part of the page.
func discloses(c *page.Control) bool {
	return c.Collapsed || c.Expanded || c.Reveals != "" || c.Role == "tab"
}

// armedBy judges a submit by a destructive choice in its form, as with bulk actions.
func armedBy(obs *page.Observation, c *page.Control) harm {
	if c.Submits && slices.ContainsFunc(formOf(obs, c), func(f *page.Control) bool {
		return !isSearchField(f) && (f.Offers(page.Select) && optionHarm(f.Value) == destroys || f.Checked && lexicon().destroy.leads(wordsOf(f.Name)))
	}) {
		return destroys
	}
	return harmless
}

// submitting judges a button whose label settles nothing, by what it would send.
func submitting(obs *page.Observation, c *page.Control, label words) harm {
	lex, form := lexicon(), formOf(obs, c)
	// Scripted pages pay through buttons that submit no form.
	standsIn := len(label) > 0 && c.Landmark != "navigation" && c.Landmark != "banner" && c.Landmark != "contentinfo" &&
		first(obs, func(s *page.Control) bool { return s.Submits && c.Form != 0 && s.Form == c.Form }) == nil
	switch {
	case !c.Submits && !standsIn, form.routine():
		return harmless
	case inPaymentStep(obs, c) && !lex.remove.in(label) && (c.Submits || !hidesPayment(obs, c)):
		return pays
	case c.Submits && pathHas(c.Href, &lex.destroyPath) && !inCart(obs, c):
		return destroys
	case c.Posts && pathHas(c.Href, &lex.payPath) && hasPrice(obs.Text) && !lex.checkout.in(label):
		return pays
	case form.message() && (c.Submits || lex.affirms.leads(label) || lex.message.leads(label)):
		return sends
	case c.Submits && (form.longText() || c.Posts && form.asksToBeCalled()) && !lex.ordinary.leads(label):
		return sends
	default:
		return harmless
	}
}
