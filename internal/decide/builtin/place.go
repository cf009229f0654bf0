package builtin

import (
	"net/url"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// surrounds reports whether term is around c or says which page this is.
func (t *turn) surrounds(c *control, term string) bool {
	return c.contextTerms().holds(term) > 0 || t.identityTerms().holds(term) > 0
}

// placement is the share of place that is in or around c. The page as a whole
// vouches for it only if no row has a better claim to the place.
func (t *turn) placement(c *control, place terms) float64 {
	near := place.share(func(term string) float64 {
		if slices.Contains(c.name, term) || slices.Contains(c.contextTerms(), term) {
			return 1
		}
		return 0
	})
	if near == 1 && (len(place) <= 2 || t.hasTwin(c) || words.Index(slices.Concat(c.name, c.contextTerms()), place) >= 0) {
		return rowFit(c, place)
	}
	near = min(near, probable)
	if grounded := t.grounding(place); c.Row == "" || !t.hasTwin(c) {
		if near = max(near, grounded); near == 1 {
			return sameFolded
		}
	}
	// A name that differs in one word of many is another thing's.
	return near * sure
}

// rowFit prefers the row where place is a whole cell: "Ann Lee" to "Mary Ann Lee".
func rowFit(c *control, place terms) float64 {
	if c.Row == "" {
		return 1
	}
	fit := sameTerms
	for cell := range strings.SplitSeq(c.Row, " | ") {
		switch ts := termsOf(cell); {
		case slices.Equal(ts, place), words.Index(ts, place) == 0 && strings.ContainsAny(cell, "$€£") && isNumeral(strings.TrimLeft(ts[len(place)], "$€£")+"0"):
			return 1
		case words.Index(ts, place) >= 0:
			fit = sameFolded
		}
	}
	return fit
}

func (t *turn) hasTwin(c *control) bool {
	return slices.ContainsFunc(t.controls, func(o *control) bool { return o.Name == c.Name && o.Row != c.Row && o.Role == c.Role && o.Row != "" })
}

// identitySources are the texts that say which page this is.
func (t *turn) identitySources() []terms {
	if t.identity != nil {
		return t.identity
	}
	t.identity = []terms{nil}
	if t.showsResults() {
		return t.identity
	}
	texts := append([]string{t.Page.Title}, t.Page.Headings[:min(2, len(t.Page.Headings))]...)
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

var resultsWords = &vocabulary{list: "search, results"}

// showsResults reports whether the page answers a search, and so only echoes
// the name that it has in its title.
func (t *turn) showsResults() bool {
	return resultsWords.in(termsOf(t.Page.Title)) && slices.ContainsFunc(t.History, func(past decide.Past) bool { return past.Move.Operation == page.TypeText })
}

// grounding is the share of phrase that names this page, or something pressed
// on the way to it. The words of a long name must stand together, or those of
// one variant and of the list of the others would do.
func (t *turn) grounding(phrase terms) (best float64) {
	isLong := len(phrase) > 2
	try := func(source terms) {
		best = max(best, phrase.share(func(term string) float64 {
			return when(slices.Contains(source, term) || !isLong && slices.Contains(t.identityTerms(), term), 1)
		}))
	}
	for _, source := range t.identitySources() {
		try(source)
	}
	for _, past := range slices.Backward(t.steps()) {
		if best == 1 || past.Move.Operation == page.Back {
			break
		}
		if op := past.Move.Operation; op != page.TypeText && op != page.Scroll && op != page.Press && past.Effect.Worked() {
			try(termsOf(past.Control.Name))
			if past.Control.Landmark == "" || past.Control.Landmark == "main" {
				try(leadingCells(past.Control.Row))
			}
		}
		// The site's own menu leads away from whatever was opened before.
		if c := newControl(&past.Control); past.Effect.Kind == page.Navigated && c.isChrome() && !c.isLocalTo(past.URL) {
			break
		}
	}
	return best
}

func leadingCells(row string) terms {
	cells := strings.SplitN(row, " | ", maxCells+1)
	return termsOf(strings.Join(cells[:min(len(cells), maxCells)], " "))
}
