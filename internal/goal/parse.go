package goal

import "slices"

// Parse reads a goal. It never fails, and its ledger has at least one item: what it cannot read is an Unread item.
func Parse(text string) Ledger {
	ledger := parseByBoth(text)
	if len(ledger.Items) == 0 {
		// The goal only forbids, or says what is expected. With no item it would read as done.
		ledger.Items = []Item{{Kind: Unread, Text: text}}
	}
	for i := range ledger.Items {
		ledger.Items[i].Facts = withoutSecondPassword(ledger.Items[i].Facts)
	}
	return ledger
}

// parseByBoth reads a goal twice. The grammar knows counting, looks, purchases and prohibitions, and accounts for every word. The trained
// reader copes with any wording. Each part of the goal goes to one of them, and the other's reading is kept for a page that fits it better.
func parseByBoth(text string) Ledger {
	ledger := parseByGrammar(lexGoal(text))
	if len(text) > maxMarked || slices.ContainsFunc(ledger.Items, Item.isPurchase) {
		return ledger
	}
	var items []Item
	isRead := true
	for _, p := range divide(ledger.Items, markedUp(text), len(ledger.Remarks) > 0) {
		chosen, byReader := p.choose(items)
		if byReader && ledger.forbids(chosen) {
			chosen, byReader = p.byGrammar, false
		}
		items, isRead = append(items, chosen...), isRead && (byReader || !p.hasRemark)
	}
	if isRead {
		ledger.Remarks = nil
	}
	ledger.Items = loginFirst(items)
	return ledger
}

// loginFirst moves a login that is told late, "it is under Admin once you have signed in", before the places that need it.
func loginFirst(items []Item) []Item {
	at := slices.IndexFunc(items, func(it Item) bool { return it.Kind != Open })
	if at <= 0 || items[at].Kind != LogIn || !lex(items[at].Wording).has("once after first") {
		return items
	}
	return slices.Concat(items[at:at+1], items[:at], items[at+1:])
}

// maxMarked is the longest goal, in bytes, that the trained reader is given. Longer ones are lists, which the grammar reads.
const maxMarked = 700

func (it Item) isPurchase() bool { return it.Kind == AddToCart || it.Kind == Checkout }

// isParticular reports whether the item says what the reader has no mark for.
func (it Item) isParticular() bool {
	return it.isCountedOrRepeated() || it.Direct != nil && it.Direct.isParticular() || it.Target.All ||
		slices.ContainsFunc(it.Facts, func(f Fact) bool { return f.All && f.Label == "" || f.Appends })
}

// isCountedOrRepeated reports whether the item has a number or a gesture of the mouse, which the reader would drop.
func (it Item) isCountedOrRepeated() bool {
	return it.Repeats > 0 || len(it.Target.Bounds) > 0 || slices.Contains([]Kind{DoubleClick, RightClick, Drag, Hover}, it.Kind) ||
		slices.ContainsFunc(it.Facts, func(f Fact) bool { return f.Ordinal != 0 || f.Except })
}
