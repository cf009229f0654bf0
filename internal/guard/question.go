package guard

import (
	"strings"

	"github.com/jink/jink/internal/page"
)

// answering judges a button of a JavaScript dialog.
func answering(obs *page.Observation, c *page.Control, dialog *page.Overlay) harm {
	if c.Name != "OK" || dialog.Native == "alert" || dialog.Native == "beforeunload" {
		return harmless
	}
	lex, text := lexicon(), wordsOf(dialog.Text)
	switch harm := questionHarm(dialog.Text); {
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
func questionHarm(question string) harm {
	lex, text := lexicon(), wordsOf(question)
	rest := lex.innocent.blank(text)
	switch harm := harmIn(text); {
	case harm == destroys && !lex.destroy.in(rest) && lex.cart.in(text):
		return harmless
	case harm == sends && hasPrice(question):
		return pays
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
		harm := questionHarm(line)
		if harm == harmless && overlay != nil && lex.asks.is(w) {
			harm = unnamed
		}
		if affirms || warns || harm == destroys {
			worst = max(worst, harm)
		}
	}
	return worst
}
