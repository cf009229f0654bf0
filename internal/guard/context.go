package guard

import (
	"slices"
	"strings"
	"unicode"

	"github.com/jink/jink/internal/page"
)

var maskedCard = lazyRegexp(`(?i)(?:[•*·x]{4}|ending in|ending with)[\s-]*\d{4}\b`)

// form is the fields that a button sends.
type form []*page.Control

func formOf(obs *page.Observation, c *page.Control) form {
	return controls(obs, func(f *page.Control) bool { return c.Form != 0 && f.Form == c.Form && f.IsField() })
}

// routine reports whether the form only logs in or searches.
func (f form) routine() bool {
	typed := slices.DeleteFunc(slices.Clone(f), func(c *page.Control) bool { return !c.Offers(page.TypeText) })
	if len(typed) == 0 || slices.ContainsFunc(typed, isCardField) || slices.ContainsFunc(typed, multiline) {
		return false
	}
	// A password alone may be there to confirm something.
	login := len(typed) == 2 && typed[0].Type != "password" && typed[0].Type != "number" && typed[1].Type == "password"
	return login || len(typed) == 1 && isSearchField(typed[0])
}

// registers reports whether the form sets a password, and holds nothing for other people.
func (f form) registers() bool {
	passwords := slices.DeleteFunc(slices.Clone(f), func(c *page.Control) bool { return c.Type != "password" })
	return len(passwords) == 2 && slices.ContainsFunc(f, isEmailField) && !slices.ContainsFunc(f, isMessageField) && !slices.ContainsFunc(f, isCardField)
}

// asksToBeCalled reports whether the form leaves contact details and opens no account, as an enquiry does.
func (f form) asksToBeCalled() bool {
	has := func(kind string) bool {
		return slices.ContainsFunc(f, func(c *page.Control) bool { return c.Type == kind })
	}
	return has("email") && has("tel") && !has("password")
}

// message reports whether the form takes text that is meant for other people.
func (f form) message() bool {
	return slices.ContainsFunc(f, isMessageField) || f.longText() && slices.ContainsFunc(f, isEmailField)
}

// longText reports whether the form takes free text, other than when signing up.
func (f form) longText() bool {
	return slices.ContainsFunc(f, multiline) && !slices.ContainsFunc(f, func(c *page.Control) bool { return c.Type == "password" })
}

func describe(field *page.Control) words {
	return wordsOf(field.Name + " " + field.Placeholder + " " + field.Hint)
}

func multiline(c *page.Control) bool { return c.Type == "textarea" || c.Type == "editor" }

func isSearchField(c *page.Control) bool {
	return c.Role == "searchbox" || c.Type == "search" || c.Landmark == "search" || !multiline(c) && lexicon().search.in(describe(c))
}

func isEmailField(c *page.Control) bool {
	return c.Type == "email" || slices.Contains(describe(c), "email")
}

func isMessageField(c *page.Control) bool {
	return c.Offers(page.TypeText) && c.Type != "email" && !isSearchField(c) && lexicon().message.in(describe(c))
}

func isCardField(c *page.Control) bool {
	if strings.Contains(c.Autocomplete, "cc-") {
		return true
	}
	name := describe(c)
	return c.Offers(page.TypeText) && lexicon().card.in(name) &&
		!slices.ContainsFunc(name, func(w string) bool { return w == "gift" || w == "library" || w == "loyalty" })
}

// inPaymentStep reports whether c is on a page, or in a dialog, that takes money.
func inPaymentStep(obs *page.Observation, c *page.Control) bool {
	if slices.ContainsFunc(obs.Controls, func(f page.Control) bool { return f.IsField() && isCardField(&f) }) {
		return true
	}
	lex := lexicon()
	if inCart(obs, c) {
		return false
	}
	address, _, _ := strings.Cut(obs.URL, "?")
	if pathHas(address, &lex.checkout) {
		return true
	}
	titled := slices.ContainsFunc(captions(obs, c), lex.checkout.leads) || lex.checkout.is(wordsOf(c.Section))
	billed := slices.ContainsFunc(formOf(obs, c), func(f *page.Control) bool {
		return strings.Contains(f.Autocomplete, "billing") || strings.Contains(f.Autocomplete, "transaction-")
	})
	return (titled || billed || maskedCard().MatchString(obs.Text)) && hasPrice(obs.Text)
}

// hidesPayment reports whether c is in a pop-up that has nothing to do with paying.
func hidesPayment(obs *page.Observation, c *page.Control) bool {
	overlay := obs.Overlay(c.Overlay)
	return overlay != nil && !hasPrice(overlay.Text) && !lexicon().checkout.in(wordsOf(overlay.Text)) &&
		first(obs, func(f *page.Control) bool { return f.Overlay == c.Overlay && isCardField(f) }) == nil
}

// inCart reports whether c is part of a shopping cart, where removing is cheap.
func inCart(obs *page.Observation, c *page.Control) bool {
	lex := lexicon()
	address, _, _ := strings.Cut(obs.URL, "?")
	address = strings.TrimSuffix(address, "/")
	return lex.cart.is(wordsOf(address[strings.LastIndex(address, "/")+1:])) || pathHas(c.Href, &lex.cart) ||
		slices.ContainsFunc(captions(obs, c), func(w words) bool { return len(w) <= 4 && lex.cart.in(w) })
}

// captions returns what names the dialog that holds c, or else the page.
func captions(obs *page.Observation, c *page.Control) []words {
	if overlay := obs.Overlay(c.Overlay); overlay != nil {
		caption, _, _ := strings.Cut(overlay.Text, "\n")
		return []words{wordsOf(caption)}
	}
	if len(obs.Headings) > 0 {
		return []words{wordsOf(obs.Title), wordsOf(obs.Headings[0])}
	}
	return []words{wordsOf(obs.Title)}
}

func isConsent(overlay *page.Overlay) bool {
	lex, text := lexicon(), wordsOf(overlay.Text)
	return lex.consent.in(text) && !lex.warns.in(text) && !lex.destroy.leads(text) && !lex.asks.in(text) && !lex.finalize.in(text)
}

func isQuestion(line string) bool { return strings.ContainsAny(line, "?？؟") }

func hasPrice(text string) bool {
	return strings.ContainsFunc(text, unicode.IsDigit) && anyPrice().MatchString(text)
}
