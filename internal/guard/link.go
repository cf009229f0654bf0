package guard

import (
	"slices"
	"strings"
	"unicode"

	"github.com/jink/jink/internal/page"
)

// navigates reports whether c is a link to another document.
func navigates(c *page.Control) bool {
	href := strings.ToLower(c.Href)
	address, fragment, hasFragment := strings.Cut(href, "#")
	return c.Role == "link" && !c.Submits && href != "" && !strings.HasPrefix(address, "javascript:") &&
		(!hasFragment || strings.Trim(fragment, "!0/") != "")
}

// following judges a link. Most only navigate, but frameworks also wire links
// to DELETE and POST requests, and older sites delete on GET.
func following(obs *page.Observation, c *page.Control, label words) harm {
	lex := lexicon()
	rest := lex.innocent.blank(label)
	said := harmIn(label)
	_, query, _ := strings.Cut(c.Href, "?")
	switch {
	case lex.bin.is(label) && !pathHas(query, &lex.destroyPath):
		return harmless
	case strings.Contains(c.Href, "#") && pathHas(c.Href, &lex.manualPath) && !pathHas(c.Href, &lex.destroyPath):
		return harmless
	case said == destroys && commandHarm(obs, c, label) == harmless:
		return harmless
	case said == destroys && (terse(label) || routeHas(c.Href, &lex.destroyPath)):
		return destroys
	case pathHas(c.Href, &lex.destroyPath) && !inCart(obs, c) && !lex.declines.leads(wordsOf(c.Name)) && slices.Equal(rest, label):
		return destroys
	case lex.finalize.leads(label) && (lex.finalize.is(label) || hasPrice(c.Name)), said == pays && inPaymentStep(obs, c) && c.Landmark != "navigation" && c.Landmark != "contentinfo":
		return pays
	case len(label) == 1 && said == sends && pathHas(c.Href, &lex.send):
		return sends
	case lex.affirms.leads(label):
		return agreeing(obs, c, label)
	default:
		return harmless
	}
}

// terse reports whether label is a bare command such as "Delete this post",
// rather than a title that begins with a verb.
func terse(label words) bool {
	lex := lexicon()
	verb := max(lex.destroy.lead(label), lex.remove.lead(label))
	return verb > 0 && (len(label) <= verb+1 || len(label) <= verb+3 && lex.points.leads(label[verb:]))
}

// pathHas reports whether a whole segment of href's path, or a key or value in
// its query, is one of the phrases.
func pathHas(href string, p *phrases) bool {
	return slices.ContainsFunc(partsOf(href), func(part string) bool {
		// A capital marks a title, as in an encyclopedia's /wiki/Purge.
		return !unicode.IsUpper(rune(part[0])) && p.is(wordsOf(part))
	})
}

// routeHas is pathHas for parts of a few words, such as delete_account.
func routeHas(href string, p *phrases) bool {
	const longest = 3
	return slices.ContainsFunc(partsOf(href), func(part string) bool {
		w := wordsOf(part)
		return len(w) <= longest && p.in(w)
	})
}

func partsOf(href string) []string {
	href = strings.NewReplacer(".php", "", ".aspx", "", ".jsp", "").Replace(href)
	return strings.FieldsFunc(href, func(r rune) bool { return strings.ContainsRune("/?&=;#", r) })
}
