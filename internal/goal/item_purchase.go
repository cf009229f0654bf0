package goal

import (
	"slices"
	"strconv"

	"github.com/jink/jink/internal/words"
)

// purchaseItems reads "two of X in blue and one Y". Each product is an item of
// its own, and a Checkout follows if the verb buys them.
func purchaseItems(v verb, p phrase, buys bool) []Item {
	if cart := p.find(carts); !buys {
		p = slices.Concat(p[:cart].trimRight("to into in shopping "+articles), p[cart+1:])
	}
	lastDetail := len(p) - 1
	for lastDetail >= 0 && !mentions(Fact{Value: p[lastDetail].text}, productDetails+" "+orderDetails) {
		lastDetail--
	}
	var items []Item
	start, inDetails := 0, false
	for i := range len(p) + 1 {
		inDetails = inDetails || p.at(i).in("with using")
		if i == len(p) || i > start && !inDetails && p[i].is("and") && startsProduct(p[i+1:], lastDetail > i) {
			items = append(items, productItem(v, p[start:i]))
			start = min(i+1, len(p))
		}
	}
	if buys {
		items = append(items, Item{Kind: Checkout, Verb: v.text})
	}
	return items
}

// startsProduct reports whether p, after "and", is another product. If it speaks of details, as "the size M" does, it must have a name too.
func startsProduct(p phrase, hasDetails bool) bool {
	_, counted := words.Number(p.at(0).fold)
	isNamed := slices.ContainsFunc(p.head(maxChoices+1), func(t token) bool { return t.isCapital() || t.kind == quote })
	return (counted || p.at(0).in("a an the")) && (!hasDetails || isNamed)
}

// productItem reads one product, with its quantity and its choices.
func productItem(v verb, p phrase) Item {
	it := Item{Kind: AddToCart, Verb: v.text}
	p = p.trimLeft("me")
	if n, ok := words.Number(p.at(0).fold); ok && len(p) > 1 && n < maxCount {
		if p = p[1:].trimLeft("x × of units unit pieces copies pairs pair"); n != 1 {
			it.Facts = append(it.Facts, Fact{Label: "quantity", Value: strconv.Itoa(int(n)), Exact: true})
		}
	}
	p = it.Target.takeCounting(p.trimLeft(articles).trimLeft("pair of"))
	// The "large" and "red" of "a large red Trail Jacket" are choices.
	name := slices.IndexFunc(p, func(t token) bool { return t.isCapital() || t.kind != word })
	if name > 1 && p[name-1].is("of") && !p[name-2].in("copy pack box bottle bag set one") {
		p, name = slices.Concat(p[:name-1], p[name:]), name-1
	}
	if name > 0 && name <= maxChoices && p[name].kind < comma && ordinalOf(p[0]) == 0 && !p[:name].has("product item book "+cues+" "+naming) {
		if p[0].in("extra dark light") && name > 1 {
			it.Facts, p, name = append(it.Facts, Fact{Value: p[:2].String()}), p[2:], name-2
		}
		for _, t := range p[:name] {
			it.Facts = append(it.Facts, Fact{Value: t.text})
		}
		p = p[name:]
	}
	end := slices.IndexFunc(p, func(t token) bool {
		return t.kind == comma || t.kind == colon || t.inLower("in as with for using from to and without size colour color quantity")
	})
	if end <= 0 {
		end = len(p)
	}
	it.Target.Whole = p[:end].String()
	it.Target.takeName(it.Target.takeOrdinal(p[:end]))
	it.Facts = append(it.Facts, readFacts(p[end:], detailed)...)
	return it
}

// maxChoices is how many words before a product's name may choose among its variants: "extra large red".
const maxChoices = 3

// dividePurchases hands the details of a purchase to the step that can use
// them: those of the product to AddToCart, the rest to Checkout.
func dividePurchases(items []Item) []Item {
	for i := 1; i < len(items); i++ {
		product, checkout := &items[i-1], &items[i]
		if product.Kind != AddToCart || checkout.Kind != Checkout {
			continue
		}
		var kept, handed []Fact
		for _, f := range product.Facts {
			if isAboutProduct(f) || len(handed) == 0 && !isAboutOrder(f) {
				kept = append(kept, f)
			} else {
				handed = append(handed, f)
			}
		}
		for _, f := range checkout.Facts {
			if isAboutProduct(f) {
				kept = append(kept, f)
			} else {
				handed = append(handed, f)
			}
		}
		product.Facts, checkout.Facts = kept, handed
	}
	// "Buy X" already checks out, so a later "and check out" adds only its details.
	for i := len(items) - 1; i >= 0; i-- {
		if items[i].Kind != Checkout {
			continue
		}
		if later := slices.IndexFunc(items[i+1:], func(it Item) bool { return it.Kind == Checkout }); later >= 0 {
			items[i+1+later].Facts = append(items[i].Facts, items[i+1+later].Facts...)
			items = slices.Delete(items, i, i+1)
		}
	}
	return items
}

const (
	productDetails = "size colour color quantity qty"
	orderDetails   = "name email address postcode zip phone city country shipping delivery payment card cash details values coupon code guest"
)

func isAboutProduct(f Fact) bool { return mentions(f, productDetails) }

func isAboutOrder(f Fact) bool {
	isFormat := f.Cue == "as" && !lex(f.Value).at(0).isCapital() // "as a paperback"
	return f.Secret != "" || listed("for to as using by via", f.Cue) && !isFormat || ShapeOf(f.Value) == Email ||
		mentions(f, orderDetails)
}

// mentions reports whether f's label, or the words that may hold one, has a word of list.
func mentions(f Fact, list string) bool {
	text := f.Label
	if f.IsLoose() {
		text = f.Value
	}
	return slices.ContainsFunc(words.Tokens(text), func(t string) bool { return listed(list, t) })
}

const carts = "cart bag basket trolley"
