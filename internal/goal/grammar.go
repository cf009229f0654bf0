package goal

import "slices"

// grammar builds a ledger by rule, a clause at a time.
type grammar struct {
	ledger Ledger
	// early are details that came before the item that they belong to.
	early []Fact
	// optional says that the next item hangs on an "if".
	optional bool
	// remark is the last sentence that set the scene, which the first command may point back to.
	remark phrase
}

// previous returns the last item, or a blank one.
func (g *grammar) previous() *Item {
	if len(g.ledger.Items) == 0 {
		return &Item{}
	}
	return &g.ledger.Items[len(g.ledger.Items)-1]
}

// isAtStart reports whether no step has been read yet, or the last was to log in.
func (g *grammar) isAtStart() bool { return len(g.ledger.Items) == 0 || g.previous().Kind == LogIn }

// parseByGrammar reads a goal by rule alone, and notes on each item where it was read.
func parseByGrammar(p phrase) Ledger {
	var g grammar
	var waiting span // the clauses that no item has taken yet
	for _, c := range splitClauses(pathsFirst(inOrderDone(p))) {
		before := len(g.ledger.Items)
		was := g.previous().source
		g.read(c)
		g.readDirect(c, before)
		// A clause that makes no item belongs to the one before it, or waits for the next.
		switch waiting = waiting.with(spanOf(c.words)); {
		case len(g.ledger.Items) > before:
			for i := before; i < len(g.ledger.Items); i++ {
				g.ledger.Items[i].source = waiting
			}
		case before > 0 && len(g.early) == 0 && (g.remark == nil || g.previous().Kind != LogIn):
			g.previous().source = was.with(waiting)
		default:
			continue
		}
		waiting = span{}
	}
	ledger := g.finish()
	if last := len(ledger.Items) - 1; last >= 0 {
		ledger.Items[last].source = ledger.Items[last].source.with(waiting)
	}
	return ledger
}

// read adds what c asks for to the ledger.
func (g *grammar) read(c clause) {
	if g.readContext(&c) {
		return
	}
	p := c.words
	if g.readRestraint(p) || g.readCondition(c) {
		return
	}
	optional := g.optional
	if i := p.find("if when"); i > 0 && p[i:].has(prompting+" any one") {
		p, optional = p[:i], true
	}
	g.optional = false
	v := verbAt(p, 0)
	if g.readSequel(c, v) || g.readLabel(c, v) {
		return
	}
	previous := g.previous()
	if v.kind == Dismiss && p.at(1).is("it") && (previous.Kind == Search || previous.Kind == Open && lex(previous.Text).hasSort()) {
		v.kind = Task // "open the order and cancel it"
	}
	if listed("make mark", v.text) && p.at(1).is("it") && (v.text == "make" || !listed("find locate", previous.Verb)) &&
		g.readState(c, p[2:].trimLeft("as a an")) {
		return
	}
	if v.text == "assign" && p.at(1).is("it") && p.at(2).is("to") && previous.Creates() {
		g.attach(labelled(lex("assignee"), p[3:], ""))
		return
	}
	if key := keyOf(p); key != "" && c.afterThen {
		g.add(c, Item{Kind: Press, Verb: "press", Argument: key})
		return
	}
	if v.kind == Unread || v.nounLike && isFieldAndValue(p, v) {
		g.readVerbless(c)
		return
	}
	objects := []phrase{p[v.length:]}
	if mayListObjects(v, p) {
		objects = distribute(objects[0])
	}
	for _, object := range objects {
		if len(objects) > 1 {
			c.words = slices.Concat(p[:v.length], object)
		}
		items := itemsOf(v, object)
		for i := range items {
			items[i].Optional = optional
		}
		g.add(c, items...)
	}
}

// readCondition reads a clause that says when or whether the next is done. It reports whether c is one.
func (g *grammar) readCondition(c clause) bool {
	switch p := c.words; {
	case p[0].in("after once when") && verbAt(p, 1).kind == Unread:
		// "Once logged in" is a step; "when it has loaded" adds nothing.
		if i := p.find("logged signed"); i > 0 && p.at(i+1).is("in") && len(g.ledger.Items) == 0 {
			g.add(c, Item{Kind: LogIn, Verb: "log in", Facts: readFacts(p[i+2:], detailed)})
		} else if q := p.findKind(quote); q >= 0 && p.find("see appears shows says") > 0 {
			g.add(c, Item{Kind: Wait, Verb: "wait", Target: Target{Name: p[q].text, Quoted: true}})
		}
	case p[0].is("if"):
		if g.optional = p.has(prompting + " there opens see"); !g.optional {
			g.add(c, Item{Kind: Unread})
		}
	default:
		return false
	}
	return true
}

// mayListObjects reports whether a verb is done to each of several things in turn, as in "delete A and B".
func mayListObjects(v verb, p phrase) bool {
	first := p[v.length:].trimLeft("both the").at(0)
	return v.kind == Task && !(&Item{Kind: Task, Verb: v.text}).Creates() && !listed("sort filter", v.text) ||
		v.kind == Dismiss ||
		(v.style == choosing || v.style.toggles()) && first.in("checkboxes boxes") ||
		v.style == choosing && first.isPluralSort() && !p.has("dropdown list")
}

// readState reads "make it private", as a detail of the form before it or as a change.
func (g *grammar) readState(c clause, state phrase) bool {
	switch {
	case g.previous().TakesDetails():
		g.attach(readFacts(state, detailed))
	case c.words[0].is("make"):
		g.add(c, Item{Kind: Change, Verb: "make", Facts: readFacts(state, detailed)})
	default:
		return false
	}
	return true
}

// isFieldAndValue tells "Comment: hello" from "Comment on the post".
func isFieldAndValue(p phrase, v verb) bool {
	return p.head(3).findKind(colon) > 0 && v.kind != Search || p.at(v.length).is("is", "name")
}

// finish settles what only the whole goal can, and returns the ledger.
func (g *grammar) finish() Ledger {
	if g.remark != nil && !slices.ContainsFunc(g.ledger.Items, func(it Item) bool { return it.Kind != LogIn }) {
		g.ledger.Items, g.ledger.Remarks = append(g.ledger.Items, newsItem(g.remark)), g.ledger.Remarks[:len(g.ledger.Remarks)-1]
	}
	if len(g.early) > 0 {
		g.ledger.Items = append(g.ledger.Items, detailsItem(g.early))
	}
	g.ledger.Items = dividePurchases(g.ledger.Items)
	for i := range g.ledger.Items {
		it := &g.ledger.Items[i]
		// "Make sure that X is on" asks for more than a tick, unless other steps are spelled out around it.
		if it.Kind == Fill && listed("make ensure", firstWord(it.Verb)) && i == len(g.ledger.Items)-1 && len(it.Facts) > 0 {
			it.Kind = Change
		}
		if i == len(g.ledger.Items)-1 && (i == 0 || i == 1 && g.ledger.Items[0].Kind == LogIn) && len(g.ledger.Avoid) == 0 && it.isSetting() {
			it.Kind, it.Otherwise = Change, nil
		}
		it.Otherwise = append(it.Otherwise, otherReadings(it)...)
		for j := range it.Otherwise {
			it.Otherwise[j].Text = it.Text
		}
	}
	return g.ledger
}

// isSetting reports whether a Fill, were it the whole goal, would be of no use unsaved: it says whose field it is, or in which settings.
func (it *Item) isSetting() bool {
	if it.Kind != Fill || len(it.Facts) == 0 {
		return false
	}
	last := it.Facts[len(it.Facts)-1]
	place := lex(last.Value)
	saysWhere := len(it.Facts) > 1 && last.IsLoose() && listed("in for under on", last.Cue)
	return it.Verb == "use" && last.Label != "" || saysWhere && (place.has("settings preferences profile") || place.hasSort() && isName(place))
}
