package builtin

import (
	"slices"
	"strings"
	"sync"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

var (
	peopleWords = &vocabulary{list: "user, account, member, person, customer, contact, employee"}
	// listWords may stand beside a sort in the name of its list: "Manage users".
	listWords = &vocabulary{list: "manage, manager, management, list, my, browse, accounts, directory, overview, search, find"}
)

// shelves say under which other names the things of a sort are kept.
var shelves = map[string]string{
	"bug": "issue ticket", "issue": "ticket bug", "ticket": "issue", "task": "issue ticket",
	"email": "mail inbox message", "message": "mail inbox", "account": "user", "person": "user contact", "user": "people",
	"member": "user people", "contact": "people", "article": "post page",
}

// shelvesOf is shelves by stem.
var shelvesOf = sync.OnceValue(func() map[string]terms {
	byStem := map[string]terms{}
	for sort, others := range shelves {
		byStem[words.Stem(sort)] = termsOf(others)
	}
	return byStem
})

// sortTerms returns the word of noun that says what sort of thing it is.
func sortTerms(noun terms) terms {
	sort := noun.without(vagueNouns).without(controlNouns)
	if len(sort) == 0 && (noun.has("page") || noun.has("article")) {
		return noun[len(noun)-1:]
	}
	if len(sort) > 1 && labelWords.has(sort[len(sort)-1]) {
		return sort[len(sort)-1:] // a product category is no product
	}
	return sort
}

// sorts returns the words of the item that name a sort of thing.
func (t *turn) sorts() (sorts terms) {
	for _, token := range words.Tokens(t.item.Text) {
		if t.isSort(token) {
			sorts = append(sorts, termsOf(token)...)
		}
	}
	return sorts
}

// sortOf returns the sort of thing that name is: the word beside it in the goal, or
// else what the rest of the item implies.
func (t *turn) sortOf(name terms, sought *aim) terms {
	said, sorts := termsOf(t.item.Text), t.sorts()
	for _, f := range t.item.Facts {
		said = slices.Concat(said, terms{"|"}, termsOf(f.Label+" "+f.Value))
	}
	sorts = append(sorts, except(said, func(term string) bool { return !t.isSort(term) && !t.isSort(term+"e") })...)
	isTarget := name.shareIn(termsOf(t.item.Target.Name+" "+strings.Join(t.item.Target.Within[:min(1, len(t.item.Target.Within))], ""))) == 1
	noun := sortTerms(sought.noun)
	if len(noun) > 0 && name.shareIn(termsOf(t.item.Target.Name)) == 1 {
		return noun
	}
	if at := words.Index(said, name); at >= 0 {
		for _, i := range []int{at - 1, at + len(name)} {
			if i >= 0 && i < len(said) && slices.Contains(sorts, said[i]) && !slices.Contains(termsOf(t.item.Verb), said[i]) && !t.isFieldLabel(said[i]) {
				return said[i : i+1]
			}
		}
	}
	if isTarget && len(noun) > 0 {
		return noun
	}
	return t.impliedSort(name)
}

func (t *turn) isFieldLabel(term string) bool {
	return slices.ContainsFunc(t.item.Facts, func(f goal.Fact) bool {
		return !isPlaceCue(f.Cue) && slices.Contains(termsOf(f.Label+" "+f.Value), term)
	})
}

var (
	trackingWords = &vocabulary{list: "close, reopen, assign, reassign, resolve, assignee, priority, label"}
	postalWords   = &vocabulary{list: "reply, forward"}
	accountWords  = &vocabulary{list: "role, password, email, lock, suspend, ban, deactivate, group"}
)

// impliedSort guesses at a thing's sort from what is done to it, or from a name such as "build42".
func (t *turn) impliedSort(name terms) terms {
	said := termsOf(t.item.Text)
	switch stem := strings.TrimRight(name[0], "0123456789"); {
	case t.isSort(stem):
		return termsOf(stem)
	case !t.isOutcome():
	case trackingWords.in(said):
		return termsOf("issue")
	case postalWords.in(said):
		return termsOf("message")
	case accountWords.in(said), said.has("phone") && len(name) == 2:
		return termsOf("user")
	}
	return nil
}

// listFit scores c as the way to the list of a sort: "Invoices" for an invoice, but not the "Invoice" of a menu of new things.
func listFit(c *control, sort terms) float64 {
	if len(sort) == 0 {
		return 0
	}
	name := except(c.name, func(term string) bool {
		return isNumeral(term) || lightWords.has(term) && !slices.Contains(sort, term)
	})
	if len(name) == 0 || len(name) > 3 || actionWords.starts(name) {
		return 0
	}
	fit := 0.0
	for _, term := range sort {
		// A synonym is only a guess: a repository's tags are not its labels.
		fit = max(fit, when(slices.Contains(name, term), 1), when(name.holds(term) > 0, otherVerbFactor))
		fit = max(fit, when(shelvesOf()[term].literalShareIn(name) > 0, asSynonym))
	}
	if fit == 0 {
		return 0
	}
	rest := name.without(listWords).without(settingsWords)
	isList := isPlural(c.Name) || len(rest) < len(name) || massNouns.in(name)
	return fit * (likely - when(!isList, remote+freshBonus) - when(len(rest) > 1, remote) - when(saysMine(c.Name), floor))
}

var massNouns = &vocabulary{list: "mail, inbox, people, wiki, media"}

func isPlural(name string) bool {
	return slices.ContainsFunc(words.Tokens(name), func(token string) bool {
		return len(token) > 3 && strings.HasSuffix(token, "s") && words.Stem(token) != token
	})
}

// isOnList reports whether the page lists the things of a sort. It is true of any list for a sort that is unknown.
func (t *turn) isOnList(sort terms) bool {
	if len(sortTerms(sort)) == 0 {
		return true
	}
	names := append(titleParts(t.Page.Title), t.topHeadings(1)...)
	return slices.ContainsFunc(names, func(name string) bool { return listFit(controlNamed(name), sort) >= sure }) ||
		slices.ContainsFunc(t.trail(), func(past decide.Past) bool { return listFit(newControl(&past.Control), sort) >= sure }) ||
		slices.ContainsFunc(t.all, func(c *control) bool { return c.leadsHere(t.Page.URL) && listFit(c, sort) >= sure })
}

// towardsList returns the ways to the list of a sort. Any of several will do, the nearest best.
func (t *turn) towardsList(sort terms) (next moves) {
	if len(sort) == 0 || t.detours() >= maxGuesses {
		return nil
	}
	for _, c := range t.controls {
		if fit := listFit(c, sort); fit > 0 && t.isWay(c) && !t.tried(page.Click, c) && !t.hasVisited(c) {
			// "User settings" are one's own, and no list of other users.
			fit -= when(t.item.Target.Name != "" && len(c.name) == 2 && peopleWords.starts(c.name) && settingsWords.in(c.name[1:]), floor)
			next = append(next, t.click(c, fit+when(c.isLocalTo(t.Page.URL), rivalMargin)-when(c.Row != "" && !c.isChrome(), rivalMargin/3))...)
		}
	}
	for _, c := range filter(t.controls, (*control).unfolds) {
		fit := bestHidden(c, func(hidden *control) float64 { return when(!t.hasFollowed(hidden.Name), listFit(hidden, sort)) })
		next = append(next, t.unfold(c, fit-freshBonus)...)
	}
	return next
}
