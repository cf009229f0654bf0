package goal

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/jink/jink/internal/words"
)

// takeOrdinal removes a leading "third" or "last" from p.
func (t *Target) takeOrdinal(p phrase) phrase {
	rest := p.trimLeft(placing + " " + articles)
	if n := ordinalOf(rest.at(0)); n != 0 && len(rest) > 1 && counts(rest[0], rest[1:]) {
		t.Ordinal = n
		return rest[1:]
	}
	return p
}

// counts reports whether an ordinal picks among the things after it, as those of "first name", "top menu" and "only open issues" do not.
func counts(ordinal token, things phrase) bool {
	switch next := things[0]; {
	case ordinal.isCapital() || next.is("name"):
		return false
	case ordinal.is("only"):
		return len(things) == 1 && !next.isPlural()
	case ordinal.is("top"):
		return !next.in("menu bar navigation nav toolbar navbar of right left")
	}
	return true
}

// ordinalOf returns the place that t names, as Target.Ordinal counts, or 0.
func ordinalOf(t token) int {
	switch digits := countDigits(t.fold); {
	case t.is("last"):
		return -1
	case t.is("top", "topmost", "only"):
		return 1
	case t.in(ordinals):
		return slices.Index(strings.Fields(ordinals), t.fold) + 1
	case isDay(t) && digits < len(t.fold):
		n, _ := strconv.Atoi(t.fold[:digits])
		return n
	}
	return 0
}

// takeCounting removes "all", "cheapest", "with the most stars" and "under 50" from p.
func (t *Target) takeCounting(p phrase) phrase {
	if p.at(0).in("all every each") && len(p) > 1 && !p[0].isCapital() {
		t.All, p = true, p[1:].trimLeft("of "+articles)
	}
	const linking = "with the that which is are has have costs cost costing priced rated at for of and but " +
		"leaves leaving departs departing starts starting created placed dated sent"
	rest := make(phrase, 0, len(p))
	for i := 0; i < len(p); i++ {
		n := max(t.takeRank(p[i:]), t.takeBound(p[:i], p[i:]))
		if n == 0 {
			rest = append(rest, p[i])
			continue
		}
		if len(t.Bounds) > 0 {
			rest = rest.trimRight("is of " + t.Bounds[len(t.Bounds)-1].Measure + " whose where a")
		}
		rest = rest.trimRight(linking)
		i += n - 1
	}
	return rest
}

// measureNouns only repeat what a superlative measures: "the longest duration".
const measureNouns = "price cost duration date time"

// superlatives are the words that say by themselves what is measured, the lowest first.
var superlatives = [][3]string{
	{Price, "cheapest", "priciest dearest costliest"},
	{Moment, "oldest earliest soonest", "newest latest"},
	{Duration, "shortest fastest quickest", "longest slowest"},
}

// takeRank returns how many tokens at the start of p spell a superlative.
func (t *Target) takeRank(p phrase) int {
	if p[0].isCapital() {
		return 0
	}
	for _, row := range superlatives {
		if i := slices.IndexFunc(row[1:], p[0].in); i >= 0 {
			if t.Rank, t.Measure = Lowest+Rank(i), row[0]; p.at(1).in(measureNouns) {
				return 2
			}
			return 1
		}
	}
	degree, measure, joined := strings.Cut(p[0].fold, "-")
	length := 1
	if !joined {
		measure, length = p.at(1).fold, 2
	}
	rank := Highest
	switch {
	case measure == "":
		return 0
	case listed("lowest least fewest smallest", degree), degree == "worst" && measure == "rated":
		rank = Lowest
	case !listed("highest most largest biggest greatest", degree) && (!listed("best top", degree) || measure != "rated"):
		return 0
	}
	switch {
	case listed("expensive priced cost costly", measure):
		measure = Price
	case measure == "recent":
		measure = Moment
	case measure == "recently":
		measure, length = Moment, min(length+1, len(p))
	case measure == "in" && !joined && len(p) > 2:
		measure, length = p[2].fold, 3 // "the least in stock"
	case measure == "number" && p.at(2).is("of") && len(p) > 3:
		measure, length = p[3].fold, 4
	case IsSort(measure) && !joined && !listed("most fewest least", degree):
		measure, length = "size", 1 // "the largest order"
	}
	if t.Rank, t.Measure = rank, measure; p.at(length).in(measureNouns) {
		length++
	}
	return length
}

// takeBound returns how many tokens at the start of p spell a limit. What it limits may stand before it, or after.
func (t *Target) takeBound(before, p phrase) int {
	at := 1
	if p.at(1).in("than most least to") {
		at = 2
	}
	amount := p.at(at)
	if _, isWord := words.Number(amount.fold); !isWord && !slices.Contains([]Shape{Number, Time, Date}, amount.shape) && !amount.in("noon midday") {
		return 0
	}
	b, length := Bound{Limit: amount.text}, at+1
	relation := strings.ToLower(p[:at].String())
	b.Inclusive = relation == "at most" || relation == "at least" || relation == "up to" || relation == "since" || relation == "between"
	switch relation {
	case "costs", "costing", "priced":
		b.Measure, b.Inclusive = Price, true
		t.Bounds = append(t.Bounds, b, Bound{Measure: Price, Limit: b.Limit, Above: true, Inclusive: true})
		return length
	case "under", "below", "less than", "cheaper than", "fewer than", "lower than", "at most", "up to", "before", "earlier than":
	case "over", "above", "more than", "greater than", "higher than", "at least", "after", "later than", "since", "between":
		b.Above = true
	default:
		return 0
	}
	if relation == "between" {
		if length += 2; !p.at(at+1).is("and") || length > len(p) {
			return 0
		}
	}
	named := before.trimRight("is of")
	switch unit := p.at(length); {
	case amount.shape == Time || amount.in("noon midday") || p[length-1].shape == Time:
		b.Measure = Clock
	case amount.shape == Date:
		b.Measure = Moment
	case unit.in("dollars euros pounds usd eur gbp"):
		b.Measure, length = Price, length+1
	case strings.ContainsAny(amount.text, currencySigns):
		b.Measure = Price
	case unit.kind == word && !unit.in(placing+" "+cues+" and but or"):
		b.Measure, length = unit.fold, length+1
	case named.at(len(named) - 2).in("with whose where a"), named.last().is("rated"):
		b.Measure = named.last().fold
	}
	b.Measure = cmp.Or(b.Measure, Price)
	if t.Bounds = append(t.Bounds, b); relation == "between" {
		t.Bounds = append(t.Bounds, Bound{Measure: b.Measure, Limit: p[at+2].text, Inclusive: true})
	}
	return length
}

// boundFacts returns t's bounds as the values of a filter's fields.
func (t *Target) boundFacts() (facts []Fact) {
	for _, b := range t.Bounds {
		end := "max "
		if b.Above {
			end = "min "
		}
		facts = append(facts, Fact{Label: end + b.Measure, Value: strings.Trim(b.Limit, currencySigns), Exact: true})
	}
	return facts
}
