package builtin

import (
	"slices"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// pick selects a thing: by its row's box where the list has them, and else by pressing it.
func (t *turn) pick() moves {
	j := t.newJob()
	isForOpening := !isOneOf(t.item.Verb, "select", "tick", "check") && !t.isBatchLater() ||
		!t.isLastItem() && t.nextItem().Kind == goal.Open && !t.isBatchLater()
	boxes := t.rowBoxes(j.ungrounded())
	if len(boxes) > 0 && boxes[0].probability >= sure && !isForOpening {
		return t.offerEach(page.Check, boxes[:1], true)
	}
	if t.item.Verb == "tick" || t.item.Verb == "check" {
		if len(j.subjects) > 0 && t.hasRow(j.subjects[0]) {
			return t.lost() // its box would be here, and opening the row ticks nothing
		}
		return t.findWay(t.aimAt(t.item.Target), j.subjects)
	}
	item := t.item
	defer func() { t.item = item }()
	t.item = &goal.Item{Kind: goal.Click, Verb: "click", Text: item.Text, Target: item.Target}
	if item.Target.Name != "" && t.isSort(item.Target.Name) && len(item.Target.Within) > 0 {
		t.item.Kind = goal.Open // "the message from Bob"
	}
	next := t.pursueAsRead()
	if len(boxes) > 0 && !next.isSure() {
		return t.offerEach(page.Check, boxes, true)
	}
	return next
}

// isBatchLater reports whether a later item speaks of acting on what is selected.
func (t *turn) isBatchLater() bool {
	return slices.ContainsFunc(t.ledger.Items[t.at+1:], func(it goal.Item) bool { return batchWords.in(termsOf(it.Text)) })
}
