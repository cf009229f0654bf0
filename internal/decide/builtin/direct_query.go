package builtin

import (
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// queryLabels say which fields take the value after a word of a search.
var queryLabels = map[string]*vocabulary{
	"":      {list: "category, genre, type, kind, subject, topic, cuisine, keyword, what"},
	"about": {list: "subject, topic, keyword"},
	"by":    {list: "author, artist, creator, maker, brand, director, owner, sender, by"},
	"year":  {list: "year, date"},
	"in":    {list: "location, city, place, where, region, country"},
	"near":  {list: "location, city, place, where, near"},
}

// query fills a search form from a phrase, such as "poetry by Larkin from 1964", whose every part has a field.
func (t *turn) query(parts []goal.Part) (moves, bool) {
	for _, f := range t.forms() {
		var plan []page.Move
		for _, part := range parts {
			lead := strings.Split(part.Control.Name, " ")
			labels := queryLabels[lead[len(lead)-1]]
			fields := except(f.fields, func(field *field) bool {
				// "Published by" is the publisher.
				isAgent := len(lead) == 2 && lead[1] == "by" && field.kind != dateKind &&
					strings.Contains(strings.ToLower(field.Name), strings.TrimSuffix(lead[0], "ed"))
				return !takesText(field.control) || !isAgent && (labels == nil || !labels.in(field.label))
			})
			if len(fields) == 1 && part.Value != "" {
				plan = append(plan, setting(fields[0].control, part.Value))
			}
		}
		if len(plan) == len(parts) {
			f.plan = t.assign(nil, f.fields)
			return orElse(t.inTurn(plan, probable).along(), func() moves { return t.send(f) }), true
		}
	}
	return nil, false
}

var bookingWords = &vocabulary{list: "book, reserve, buy, select, choose"}

// journey searches for offers by the page's form, and takes the one that the goal ranks first.
func (t *turn) journey(d *goal.Direct) (moves, bool) {
	item := t.item
	defer func() { t.item = item }()
	t.item = &goal.Item{Kind: goal.Search, Verb: "search", Text: item.Text}
	for _, part := range d.Parts {
		fact := goal.Fact{Value: part.Value, Cue: part.Control.Name, Exact: true}
		t.item.Facts = append(t.item.Facts, fact)
	}
	if last := t.ownLastStep(); last == nil || !sent(last) {
		f := t.formInPlay(t.wantsOf(t.item.Facts), byValues)
		if f == nil || !f.has(originKind) {
			return nil, false
		}
		return t.completeAndSend(f).along(), true
	}
	a := t.aimAt(d.Target)
	buttons := filter(t.controls, func(c *control) bool { return c.isPressable() && !c.Sponsored && bookingWords.starts(c.name) })
	offers := a.byRank(a.withinBounds(buttons))
	if len(offers) == 0 {
		return t.lost(), true
	}
	// A button that only selects an offer has not booked it.
	next := t.click(offers[0], probable-when(t.nextPage() != nil, floor))
	next[0].Progress.Completes = offers[0].name.holds("select")+offers[0].name.holds("choos") == 0
	if !t.isLastItem() && t.nextItem().Kind == goal.Checkout && len(t.Values) == 0 {
		next[0].Progress.Item++ // a booking has no cart
	}
	return next, true
}
