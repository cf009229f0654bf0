package builtin

import (
	"net/url"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// identitySources are the texts that say which page this is.
func (t *turn) identitySources() []terms {
	if t.identity != nil {
		return t.identity
	}
	t.identity = []terms{nil}
	if t.showsResults() {
		return t.identity
	}
	texts := append([]string{t.Page.Title}, t.topHeadings(2)...)
	if u, err := url.Parse(t.Page.URL); err == nil {
		texts = append(texts, u.Path)
	}
	if t.modal != nil {
		texts = append(texts, t.modal.Text)
	}
	for _, c := range t.all {
		if c.Selected {
			texts = append(texts, c.Name)
		}
	}
	for _, text := range texts {
		t.identity = append(t.identity, termsOf(text))
	}
	t.identityWords = slices.Concat(t.identity...)
	return t.identity
}

// identityTerms are the words of all identitySources.
func (t *turn) identityTerms() terms {
	t.identitySources()
	return t.identityWords
}

func (t *turn) titleTerms() terms {
	return termsOf(t.Page.Title + " " + strings.Join(t.topHeadings(1), ""))
}

func titleParts(title string) []string {
	for _, separator := range []string{" - ", " – ", " — ", " · ", " :: ", " • ", " [", " » ", " ‹ ", " › "} {
		title = strings.ReplaceAll(title, separator, " | ")
	}
	return strings.Split(title, " | ")
}

var resultsWords = &vocabulary{list: "search, results"}

// showsResults reports whether the page answers a search, and so only echoes
// the name that it has in its title.
func (t *turn) showsResults() bool {
	return resultsWords.in(termsOf(t.Page.Title)) && t.anyPast(func(past decide.Past) bool { return past.Move.Operation == page.TypeText })
}

// isAt scores how surely the page on show is the one that a names.
func (t *turn) isAt(a *aim) (score float64) {
	if a.IsCounted() || t.showsResults() && !resultsWords.in(a.name) || t.Page.Status >= 400 {
		return 0
	}
	names := titleParts(t.Page.Title)
	prominent := len(names) + 1
	names = append(names, t.topHeadings(30)...)
	if t.modal != nil {
		line, _, _ := strings.Cut(t.modal.Text, "\n")
		names, prominent = []string{line}, 1
	}
	for i, name := range names {
		c := newControl(&page.Control{Name: name, Role: "link", Href: "/"})
		fit := (&aim{turn: t, Target: goal.Target{Name: a.Name, Whole: a.Whole, Quoted: true}, name: a.name, whole: a.whole, places: a.places}).score(c)
		switch isSiteName := i > 0 && i < prominent-1; {
		case i >= prominent:
			// A heading further down may be a teaser, or the section itself.
			fit = when(fit >= sameTerms && (a.Noun == "section" || i == prominent && len(t.steps()) > 0), probable)
		case isSiteName:
			fit = min(fit, probable)
		}
		score = max(score, fit)
	}
	return score
}
