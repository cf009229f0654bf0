package builtin

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/words"
)

var (
	// chargeWords are on an order's lines that are no product.
	chargeWords = &vocabulary{list: "total, subtotal, sum, shipping, delivery, postage, tax, vat, discount, saving, save, coupon, promo, fee, free, " +
		"gift, pay, order, checkout, balance, due, spend, price, each, amount, standard, express, cart, bag, basket"}
	wholeBasketWords = &vocabulary{list: "everything, already, else, along, rest"}
	// variantFamilies hold the values that a basket may show with no label.
	variantFamilies = []*vocabulary{
		{list: "black, white, grey, red, green, blue, navy, yellow, orange, purple, pink, brown, beige, olive, teal, silver, gold"},
		{list: "xs, s, m, l, xl, xxl, small, medium, large"},
		{list: "hardcover, hardback, paperback, ebook, audiobook"},
	}
)

// basketFault says how the order on show differs from what the goal added, or is "".
func (t *turn) basketFault() string {
	if t.anyControl(func(c *control) bool { return addsToCart(c) && !t.hasTwin(c) }) {
		return ""
	}
	lines, products := t.basketLines(), t.products()
	isOurs := func(line string) bool {
		return slices.ContainsFunc(products, func(name terms) bool { return name.shareIn(termsOf(line)) > doubtful })
	}
	if shown := t.otherVariant(filter(lines, isOurs)); shown != "" {
		return fmt.Sprintf("the order says %q, which is not what was chosen", shown)
	}
	isBasket := cartWords.in(t.identityTerms()) || checkoutWords.in(t.identityTerms())
	stray := slices.IndexFunc(lines, func(line string) bool { return !isOurs(line) })
	if stray >= 0 && isBasket && slices.ContainsFunc(lines, isOurs) && !wholeBasketWords.in(termsOf(t.Goal)) {
		return fmt.Sprintf("the basket also holds %q, which the goal does not ask for; "+
			"remove it, or add \"with everything else in the basket\" to the goal", lines[stray])
	}
	return ""
}

// products returns the names of what the goal has put in the basket: its own, or those of what was pressed for it.
func (t *turn) products() (names []terms) {
	for i, it := range t.ledger.Items[:t.at] {
		if name := termsOf(it.Target.Name).without(placeNouns); it.Kind == goal.AddToCart && len(name) > 0 && !it.Target.IsCounted() {
			names = append(names, name)
		}
		for _, past := range t.History {
			if c := newControl(&past.Control); it.Kind == goal.AddToCart && past.Progress.Item == i+1 && (c.isLink() && !c.isChrome() || addsToCart(c)) {
				names = append(names, termsOf(c.row.head()), termsOf(c.Section), termsOf(c.Name))
			}
		}
	}
	return slices.DeleteFunc(names, func(name terms) bool { return len(name) == 0 || cartWords.in(name) })
}

// basketLines returns the entries of a basket: the priced rows that can be removed or counted, or failing those the priced lines of text.
func (t *turn) basketLines() (lines []string) {
	for _, c := range t.controls {
		if isPriced(c.Row) && !c.Sponsored && editsBasketLine(c) && !chargeWords.starts(termsOf(c.Row)) {
			lines = append(lines, c.Row)
		}
	}
	if len(lines) > 0 {
		return slices.Compact(lines)
	}
	for line := range t.Page.SteadyLines() {
		said := slices.DeleteFunc(termsOf(line), isNumeral)
		isControls := slices.ContainsFunc(t.all, func(c *control) bool {
			if c.Name == "" {
				return false
			}
			labelsBox := c.IsField() && c.isToggle() && strings.Contains(line, c.Name)
			return labelsBox || addsToCart(c) && (strings.Contains(c.Name+" "+c.Row, line) || c.isToggle() && strings.Contains(line, c.Name))
		})
		if isPriced(line) && len(said) > 0 && len(said) < 12 && !chargeWords.in(said) && !isControls {
			lines = append(lines, line)
		}
	}
	return lines
}

func editsBasketLine(c *control) bool {
	return c.name.holds("remove") > 0 || c.IsField() && newField(c).kind == quantityKind
}

// otherVariant returns the "Size: S" of a cart that shows no line with the size that the goal
// chose, or the product's own line if that has another value of the same family.
func (t *turn) otherVariant(ours []string) (shown string) {
	name := termsOf(t.ledger.Items[max(t.at-1, 0)].Target.Name)
	for line := range t.Page.SteadyLines() {
		if len(name) > 0 && len(line) < 100 && words.Index(termsOf(line), name) == 0 {
			ours = append(ours, line)
		}
	}
	for _, w := range t.variantWants() {
		for _, r := range w.readings {
			if !variantWords.is(r.label.terms) {
				continue
			}
			stated := regexp.MustCompile(`(?i)\b`+regexp.QuoteMeta(r.wording)+`: *([^\n,;|·]+)`).FindAllStringSubmatch(t.Page.Text, -1)
			if len(stated) > 0 && !slices.ContainsFunc(stated, func(m []string) bool { i, _ := words.Best(r.text, m[1:]); return i == 0 }) {
				return stated[0][0]
			}
		}
		if line := contradiction(w.Value, name, ours); line != "" {
			return line
		}
	}
	return ""
}

// contradiction returns one of a product's lines if they have a value of chosen's family, and none has chosen.
func contradiction(chosen string, product terms, lines []string) (other string) {
	for _, family := range variantFamilies {
		members := func(text string) []string {
			return slices.DeleteFunc(words.Tokens(text), func(token string) bool { return !family.has(words.Stem(token)) || product.has(token) })
		}
		wanted := members(chosen)
		for _, line := range lines {
			shown := members(line)
			if len(wanted) == 0 || len(shown) == 0 {
				continue
			}
			if i, _ := words.Best(wanted[0], shown); i >= 0 {
				return ""
			}
			other = line
		}
	}
	return other
}
