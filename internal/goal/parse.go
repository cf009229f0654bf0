package goal

import (
	"slices"
	"sync"
)

// Parse reads a goal. It never fails: what it cannot read is an Unread item.
//
// A goal is read twice. The grammar knows counting, looks, purchases and prohibitions, and accounts for every word. The trained
// reader copes with any wording. Each part of the goal goes to one of them, and the other's reading is kept for a page that fits it better.
func Parse(text string) Ledger {
	ledger := parseByGrammar(text)
	if len(text) > maxMarked || slices.ContainsFunc(ledger.Items, Item.isParticular) {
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
	ledger.Items = items
	return ledger
}

// maxMarked is the longest goal, in bytes, that the trained reader is given. Longer ones are lists, which the grammar reads.
const maxMarked = 700

func parseByGrammar(text string) Ledger {
	var r reader
	var waiting span
	for _, c := range splitClauses(pathsFirst(inOrderDone(lexGoal(text)))) {
		before := len(r.ledger.Items)
		was := r.previous().source
		r.read(c)
		r.readDirect(c, before)
		// A clause that makes no item belongs to the one before it, or waits for the next.
		switch waiting = waiting.with(spanOf(c.words)); {
		case len(r.ledger.Items) > before:
			for i := before; i < len(r.ledger.Items); i++ {
				r.ledger.Items[i].source = waiting
			}
		case before > 0 && len(r.early) == 0 && (r.remark == nil || r.previous().Kind != LogIn):
			r.previous().source = was.with(waiting)
		default:
			continue
		}
		waiting = span{}
	}
	ledger := r.finish()
	if last := len(ledger.Items) - 1; last >= 0 {
		ledger.Items[last].source = ledger.Items[last].source.with(waiting)
	}
	return ledger
}

// markedUp is markUp, which is asked the same before every move of a run.
func markedUp(text string) []step {
	marked.Lock()
	steps, known := marked.steps[text]
	marked.Unlock()
	if !known {
		steps = markUp(text)
		marked.Lock()
		defer marked.Unlock()
		if len(marked.steps)%256 == 0 {
			marked.steps = map[string][]step{}
		}
		marked.steps[text] = steps
	}
	return steps
}

var marked struct {
	sync.Mutex
	steps map[string][]step
}
