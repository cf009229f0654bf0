package goal

import (
	"slices"
	"strings"
)

// sorts are the sorts of thing that apps keep lists of.
const sorts = "user account member person customer client contact employee author collaborator watcher " +
	"group team role organisation organization company " +
	"project repository repo workspace board issue ticket bug task todo card milestone version release sprint branch " +
	"post page article comment note document file folder attachment image category tag label topic " +
	"message email mail draft conversation thread order invoice product item coupon " +
	"payment subscription booking reservation event meeting appointment " +
	"database table row record entry report dashboard plugin extension rule template book course job"

// IsSort reports whether a word, in the singular or the plural, names a sort of thing that apps keep lists of.
func IsSort(word string) bool { return listed(sorts, singular(strings.ToLower(word))) }

func singular(w string) string {
	switch {
	case w == "people":
		return "person"
	case strings.HasSuffix(w, "ies"):
		return w[:len(w)-3] + "y"
	case strings.HasSuffix(w, "ches"), strings.HasSuffix(w, "xes"):
		return w[:len(w)-2]
	}
	return strings.TrimSuffix(w, "s")
}

func (t token) isSort() bool { return t.kind == word && IsSort(t.fold) }

func (t token) isPlural() bool { return singular(t.fold) != t.fold }

func (t token) isPluralSort() bool { return t.isSort() && t.isPlural() }

// isName reports whether p names one thing and says no more: "Ann Lee", "bob", "the user bob", "issue 3".
func isName(p phrase) bool {
	hasArticle := p.at(0).is("the")
	p = p.trimLeft("the")
	hasSort := len(p) > 1 && (p[0].isSort() || p.last().isSort())
	switch {
	case hasSort && p[0].isSort():
		p = p[1:].trimLeft(naming)
	case hasSort:
		p = p[:len(p)-1]
	}
	if len(p) == 1 && !p[0].isProper() {
		return p[0].kind == word && (hasSort || !hasArticle) && !p[0].isSort() && !p[0].in(articles+" "+pronouns+" "+prepositions+" us him all new")
	}
	return len(p) > 0 && !slices.ContainsFunc(p, func(t token) bool { return !t.isProper() })
}

// distribute gives each thing of a list a phrase of its own: "issues 1 and 3 as done"
// becomes "issue 1 as done" and "issue 3 as done". Single words with no plural before
// them stay together, as in "Terms and Conditions".
func distribute(p phrase) []phrase {
	start := len(p) - len(p.trimLeft("both the"))
	var lead phrase
	if t := p.at(start); (t.isPluralSort() || t.in("checkboxes boxes")) && !t.isCapital() {
		t.text, t.fold = singular(t.fold), singular(t.fold)
		end := len(p) - len(p[start+1:].trimLeft("from by for of next to "+naming))
		lead, start = slices.Concat(lex("the"), phrase{t}, p[start+1:end]), end
	}
	var names []phrase
	end := start
	for {
		n := nameLength(p[end:], lead != nil)
		if n == 0 {
			return []phrase{p}
		}
		names, end = append(names, p[end:end+n]), end+n
		if !isJoint(p.at(end)) {
			break
		}
		end = len(p) - len(p[end:].trimLeft("and"))
	}
	if len(names) < 2 {
		return []phrase{p}
	}
	each := make([]phrase, len(names))
	for i, name := range names {
		each[i] = slices.Concat(lead, name, p[end:])
	}
	return each
}

// nameLength returns how many tokens at the start of p are one name of a list.
func nameLength(p phrase, anyWord bool) (n int) {
	if p.at(0).isLiteral() {
		return 1
	}
	for p.at(n).kind == word && p.at(n).isProper() {
		n++
	}
	switch {
	case n == 0 && anyWord && p.at(0).kind == word && !p[0].in(articles+" "+cues+" that which whose"):
		return 1
	case n == 1 && !anyWord && !strings.ContainsAny(p[0].text, "#.0123456789"):
		return 0
	}
	return n
}

func (p phrase) findSort() int { return slices.IndexFunc(p, token.isSort) }

func (p phrase) hasSort() bool { return p.findSort() >= 0 }

// nameText gives a name without its quote marks or the "'s" that follows it.
func nameText(p phrase) string {
	if len(p) > 0 && isPossessive(p.last()) {
		return withoutPossessive(p.String())
	}
	return p.String()
}

func withoutPossessive(name string) string {
	return strings.TrimRight(strings.TrimSuffix(name, "s"), "'’")
}

// isPlainWord reports whether t is a lower-case word of letters alone, as any sort of thing is.
func (t token) isPlainWord() bool { return t.kind == word && !t.isCapital() && !t.looksLikeID() }

// looksLikeID reports whether t is spelt as a machine's names are: "web-02", "tiny_net".
func (t token) looksLikeID() bool {
	return t.kind == word && strings.ContainsAny(t.text, "-_0123456789")
}

// hasName reports whether p has a capital, a quote or an id.
func (p phrase) hasName() bool {
	return slices.ContainsFunc(p, func(t token) bool { return t.isCapital() || t.isLiteral() || t.looksLikeID() })
}
