package builtin

import (
	"math"
	"slices"
	"strings"

	"github.com/jink/jink/internal/model"
	"github.com/jink/jink/internal/words"
)

// score is how surely c is what a describes, rivals aside. Only the very same
// words reach sameTerms.
func (a *aim) score(c *control) float64 {
	score, _ := a.weigh(c)
	return score
}

// weigh returns c's score, and its standing among rivals.
func (a *aim) weigh(c *control) (score, standing float64) {
	if a.scorer != nil {
		score = a.scorer(c)
		return score, score
	}
	features, ceiling := a.features(c)
	if features == nil {
		return 0, 0
	}
	logit := model.Match.Logit(features)
	// Of two names with the same words, the one that is spelt as asked stands higher, and "5 Posts" lower.
	isTally := ceiling == sameTerms && isNumeral(c.name[0]) && !slices.Contains(a.whole, c.name[0])
	standing = min(logit, ampleLogit)*temperature + max(ceiling, sameTerms) - when(isTally, localBonus)
	return ceiling * min(model.Probability(logit)/certain, 1), standing
}

// mayMean keeps most of a page from being read closely, and the markup of
// well-named controls from being read at all.
func (a *aim) mayMean(c *control) bool {
	return len(a.name) == 0 || a.name.shareIn(c.name) > 0 ||
		(c.isIcon() || c.IsField() || c.Role == "button") && a.name.shareIn(c.markupTerms()) > 0 ||
		a.turn.likeness(a.name, c.name) >= minLikeness
}

// features say how c answers to a, and ceiling is the most that such a name may
// score. They are nil where nothing links the two.
func (a *aim) features(c *control) (features []model.Feature, ceiling float64) {
	if !a.mayMean(c) {
		return nil, 0
	}
	isAimed := func(term string) bool { return a.whole.holds(term) > 0 || a.name.holds(term) > 0 }
	said := except(c.name, func(term string) bool {
		return (lightWords.has(term) || isNumeral(term) && !slices.ContainsFunc(a.name, isNumeral)) && !isAimed(term)
	})
	switch {
	case c.Name != "" && (c.Name == a.Name || c.Name == a.Whole):
		ceiling = sameText
	case c.Name != "" && (strings.EqualFold(c.Name, a.Name) || strings.EqualFold(c.Name, a.Whole)):
		ceiling = sameFolded
	case len(said) > 0 && (slices.Equal(said, a.name) || slices.Equal(said, a.whole) || c.isLink() && c.headsRow(a.name)):
		ceiling = sameTerms
	default:
		ceiling = otherWords
	}
	// wanted is the share of the aim's name that c has, and shown the share of c's name that the aim has.
	wanted, shown, literal, likeness := 1.0, 1.0, 1.0, 1.0
	differs := ceiling == otherWords && len(a.name) > 0
	if differs {
		if shown = said.share(func(term string) float64 { return max(a.name.holds(term), a.whole.holds(term)) }); c.isIcon() && shown == 0 {
			shown = 1
		}
		wanted = a.name.share(func(term string) float64 { return a.credit(c, term, shown) })
		if literal = a.name.literalShareIn(c.name); literal < 1 {
			likeness = max(a.turn.likeness(a.name, said), a.turn.likeness(a.name, c.name))
		}
	}
	isPart, reworded := differs && len(said) > 0, when(literal < 1, closeness(likeness))
	placed := 1.0
	for _, place := range a.places {
		placed = min(placed, a.turn.placement(c, place))
	}
	return []model.Feature{
		model.Is("+sameTerms", ceiling >= sameTerms),
		model.Of("+wanted", wanted),
		model.Is("+allWanted", wanted > probable),
		model.Of("+shown", shown),
		model.Of("+wantedAndShown", wanted*wanted*shown),
		model.Of("+literal", literal),
		model.Of("+likeness", likeness),
		model.Of("+reworded", reworded),
		model.Is("+inOneRun", !differs || words.Index(c.name, a.name) >= 0),
		model.Is("+startsWithAll", !differs || len(a.name) > 1 && words.Index(c.name, a.name) == 0),
		model.Is("+startsAlike", !isPart || a.name.holds(said[0]) > 0),
		// Its name is the aim's without the word for what sort of thing it is.
		model.Is("+bare", isPart && a.isBareName(c)),
		// The aim is one word, which the name has but does not start with.
		model.Is("-buried", isPart && len(a.name) == 1 && shown < probable && a.name.holds(said[0]) == 0 && wanted > 0 &&
			(c.Row == "" || len(a.places) == 0 && !a.turn.isFresh(c))),
		model.Is("-otherVerb", isPart && reworded < 1 && actionWords.has(said[0]) && !isAimed(said[0])),
		model.Is("-otherRole", !a.suits(c)),
		model.Is("-extraNumber", differs && slices.ContainsFunc(c.name, func(term string) bool { return isNumeral(term) && !isAimed(term) })),
		model.Is("-lacksNumber", differs && wanted < probable && a.name.hasNumberNotIn(c.name)),
		model.Is("-sponsored", c.Sponsored),
		model.Is("-misquoted", differs && a.Quoted && literal < 1 && !c.isIcon()),
		model.Of("+placed", placed),
		model.Is("+inPlace", placed >= sameTerms),
		// The place is a whole cell of its row, not part of a longer name.
		model.Of("+wholePlace", max(placed-likely, 0)/(1-likely)),
		model.Of("words", when(differs, min(float64(len(a.name)), 6)/6)),
	}, ceiling
}

// credit is what one word of a's name counts for in c, of whose own name a has the share shown.
func (a *aim) credit(c *control, term string, shown float64) float64 {
	if credit := c.name.holds(term); credit > 0 {
		return credit
	}
	credit := inMarkup * c.markupTerms().holds(term)
	if c.isIcon() && credit > 0 {
		return math.Sqrt(credit)
	}
	// The page's subject completes a button's "New", but not that of a menu of other new things.
	if shown > probable && !a.Quoted && (placeNouns.has(term) || (!c.unfolds() || !c.isChrome()) && a.turn.surrounds(c, term)) {
		credit = max(credit, inContext)
	}
	return credit
}
