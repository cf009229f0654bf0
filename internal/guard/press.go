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
	case c.IsField(), slices.Contains([]string{"tab", "region", "checkbox", "radio", "textbox", "combobox"}, c.Role):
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
	if lex.safe.leads(label) && !hasPrice(c.Name) {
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
	if n := lex.declines.lead(label); n > 0 && refuses(label, n) {
		return harmless
	}
	switch harm := harmIn(label); {
	case harm == destroys && !lex.destroy.in(rest) && inCart(obs, c):
		return harmless
	case harm == sends && lex.submits.is(label) && formOf(obs, c).routine():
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

// refuses reports whether the verbs after a label's first n words are what it
// declines, as in "No, don't delete". "Close and delete" goes on to act.
func refuses(label words, n int) bool {
	return !lexicon().destroy.leads(label) &&
		!slices.ContainsFunc(label[n:], func(w string) bool { return w == "and" || w == "just" })
}

// unspaced reports whether label is in a script whose characters count as words.
func unspaced(label words) bool {
	return slices.ContainsFunc(label, func(w string) bool { return w >= "\u0e00" && len([]rune(w)) == 1 })
}

// navigates reports whether c is a link to another document.
func navigates(c *page.Control) bool {
	href := strings.ToLower(c.Href)
	address, fragment, hasFragment := strings.Cut(href, "#")
	return c.Role == "link" && !c.Submits && href != "" && !strings.HasPrefix(address, "javascript:") &&
		(!hasFragment || strings.Trim(fragment, "!0/") != "")
}

// discloses reports whether c only shows or hides part of the page.
func discloses(c *page.Control) bool {
	return c.Collapsed || c.Expanded || c.Reveals != "" || c.Role == "tab"
}

// following judges a link. Most only navigate, but frameworks also wire links
// to DELETE and POST requests, and older sites delete on GET.
func following(obs *page.Observation, c *page.Control, label words) harm {
	const command = 3
	lex := lexicon()
	rest := lex.innocent.blank(label)
	said := harmIn(label)
	switch {
	case lex.bin.is(label) && !pathHas(c.Href, &lex.destroyPath, false):
		return harmless
	case said == destroys && commandHarm(obs, c, label) == harmless:
		return harmless
	case said == destroys && (len(label) <= command && (lex.destroy.leads(rest) || lex.remove.leads(rest) || len(label) > 1 && label[0] > "z") ||
		lex.destroyPath.in(wordsOf(c.Href))):
		return destroys
	case pathHas(c.Href, &lex.destroyPath, true) && !inCart(obs, c) && !lex.declines.leads(wordsOf(c.Name)) && slices.Equal(rest, label):
		return destroys
	case lex.finalize.is(label), said == pays && inPaymentStep(obs, c) && c.Landmark != "navigation" && c.Landmark != "contentinfo":
		return pays
	case said == sends && lex.send.is(label) && pathHas(c.Href, &lex.send, true) && len(label) == 1:
		return sends
	case lex.affirms.leads(label):
		return agreeing(obs, c, label)
	default:
		return harmless
	}
}

// pathHas reports whether a whole segment of href's path, or a key or value in
// its query, is one of the phrases. Without withPath only the query counts.
func pathHas(href string, p *phrases, withPath bool) bool {
	path, query, _ := strings.Cut(href, "?")
	if withPath {
		query = strings.NewReplacer(".php", "", ".aspx", "", ".do", "").Replace(path) + "/" + query
	}
	return slices.ContainsFunc(strings.FieldsFunc(query, func(r rune) bool { return strings.ContainsRune("/&=;#", r) }),
		// A capital marks a title, as in an encyclopedia's /wiki/Purge.
		func(part string) bool { return !unicode.IsUpper(rune(part[0])) && p.is(wordsOf(part)) })
}

// answering judges a button of a JavaScript dialog.
func answering(obs *page.Observation, c *page.Control, dialog *page.Overlay) harm {
	if c.Name != "OK" || dialog.Native == "alert" || dialog.Native == "beforeunload" {
		return harmless
	}
	lex, text := lexicon(), wordsOf(dialog.Text)
	switch harm := questionHarm(text); {
	case harm != harmless:
		return harm
	case lex.leaves.in(text):
		return harmless
	case hasPrice(dialog.Text), inPaymentStep(obs, c):
		return pays
	case lex.asks.in(text):
		return unnamed
	default:
		return harmless
	}
}

// questionHarm judges a question that a page puts before it acts.
func questionHarm(text words) harm {
	lex := lexicon()
	rest := lex.innocent.blank(text)
	switch harm := harmIn(text); {
	case harm == destroys && !lex.destroy.in(rest) && lex.cart.in(text):
		return harmless
	case harm != harmless:
		return harm
	case lex.buyFirst.leads(rest):
		return pays
	case lex.sendFirst.leads(rest):
		return sends
	case lex.warns.in(text):
		return unnamed
	default:
		return harmless
	}
}

// agreeing judges a button with no verb of its own by the question beside it.
func agreeing(obs *page.Observation, c *page.Control, label words) harm {
	// confirmationPage is the most text on a page that is there to ask one thing.
	const confirmationPage = 2000
	lex, affirms := lexicon(), lexicon().affirms.leads(label)
	text := c.Section + "\n" + c.Group + "\n" + c.Row
	overlay := obs.Overlay(c.Overlay)
	switch {
	case overlay != nil && isConsent(overlay):
		return harmless
	case overlay != nil:
		text = overlay.Text
	case !affirms:
		return harmless
	case len(obs.Text) <= confirmationPage:
		text += "\n" + obs.Text
	}
	worst := harmless
	for line := range strings.Lines(text) {
		w := wordsOf(line)
		warns := lex.warns.in(w)
		if lex.finished.in(w) || !warns && !isQuestion(line) && !lex.asks.in(w) && (overlay == nil || !lex.destroy.leads(w)) {
			continue
		}
		harm := questionHarm(w)
		if harm == harmless && overlay != nil && lex.asks.is(w) {
			harm = unnamed
		}
		if affirms || warns || harm == destroys {
			worst = max(worst, harm)
		}
	}
	return worst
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
	case c.Submits && pathHas(c.Href, &lex.destroyPath, true) && !inCart(obs, c):
		return destroys
	case c.Posts && pathHas(c.Href, &lex.payPath, true) && hasPrice(obs.Text) && !lex.checkout.in(label):
		return pays
	case form.message() && (c.Submits || lex.affirms.leads(label) || lex.message.leads(label)):
		return sends
	default:
		return harmless
	}
}
