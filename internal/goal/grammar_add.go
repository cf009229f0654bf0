package goal

import (
	"cmp"
	"slices"
	"strings"
)

// add puts the items of c in the ledger.
func (g *grammar) add(c clause, items ...Item) {
	text := c.words.String()
	for _, it := range items {
		it.Text = text
		g.addOne(c, it)
	}
}

// addOne appends it, or merges it with the item before.
func (g *grammar) addOne(c clause, it Item) {
	g.placeEarly(&it)
	previous := g.previous()
	isUnnamed := it.Target.Name == "" && !it.Target.IsCounted() && (it.Target.Noun == "" || it.Kind == Open && previous.Kind == Search)
	if isUnnamed && refersBack(c.words) && g.inherit(&it) {
		return
	}
	if it.absorb(previous) {
		*previous = it
		return
	}
	if it.Creates() && c.words.at(1).is("the") && len(c.words) == 3 && len(it.Facts) == 0 && previous.Kind == Fill {
		it.Kind = Submit // "then create the issue"
	}
	if it.Kind == Task && it.Verb == "update" && len(it.Facts) == 0 && (previous.Kind == Change || previous.Kind == Fill) {
		it.Kind = Submit
	}
	switch {
	case it.Kind == Checkout && previous.Kind == Checkout,
		it.Kind == Change && previous.Kind == Change && it.Target.Name == "" && !c.afterThen,
		it.Kind == Fill && previous.Kind == LogIn && len(previous.Facts) < 2 && areCredentials(it.Facts),
		addsDetail(c, previous, &it), addsField(c, previous, &it):
		previous.Facts = append(previous.Facts, it.Facts...)
	default:
		g.ledger.Items = append(g.ledger.Items, it)
	}
}

// absorb takes from previous the field or the place that it only leads up to. It reports whether that leaves nothing of previous to do.
func (it *Item) absorb(previous *Item) bool {
	found := previous.Target
	fillsOne := it.Kind == Fill && len(it.Facts) == 1
	clearedOne := previous.Kind == Fill && listed("clear empty", previous.Verb) && len(previous.Facts) == 1
	switch {
	case clearedOne && fillsOne && it.Facts[0].Label == "" && verbs()[it.Verb].style == typing:
		it.Facts[0].Label = previous.Facts[0].Label // typing replaces what the field holds
	case previous.onlyFinds() && fillsOne && listed("it there", cmp.Or(it.Facts[0].Label, "it")) && listed(fieldNouns, found.Noun):
		it.Facts[0].Label = found.Name // "find the Name field and type Ada"
	case previous.onlyFinds() && (found.Whole == "" || it.Kind == Click && !found.IsCounted() && len(it.Target.Within) == 0):
		// "Find Ada's row and click Edit": what is found is where to click.
		it.Target.Within = append(it.Target.Within, found.Within...)
		if found.Name != "" && (len(found.Within) == 0 || isName(lex(found.Name))) {
			it.Target.Within = append(it.Target.Within, found.Name)
		}
	default:
		return false
	}
	return true
}

// onlyFinds reports whether the item looks for a thing, and need not open it.
func (it *Item) onlyFinds() bool { return it.Kind == Open && listed("find locate", it.Verb) }

// addsDetail reports whether it only says more about the form of previous.
func addsDetail(c clause, previous, it *Item) bool {
	if !previous.TakesDetails() || c.afterThen && len(previous.Facts) > 0 && previous.Kind != Checkout {
		return false
	}
	isEdit := listed("edit update change modify", previous.Verb)
	return it.Kind == Fill || it.Kind == Change && it.Target.Name == "" && (isEdit || it.Verb != "change" && it.Verb != "update")
}

// addsField reports whether it is the `add the note "X"` of a form that is being filled.
func addsField(c clause, previous, it *Item) bool {
	return it.Verb == "add" && !c.opensSentence && len(it.Facts) == 1 && it.Facts[0].Exact && it.Facts[0].Label == it.Target.Noun &&
		(previous.Kind == Change || previous.Kind == Fill || previous.TakesDetails() && !previous.Creates())
}

func areCredentials(facts []Fact) bool {
	return !slices.ContainsFunc(facts, func(f Fact) bool {
		text := strings.ToLower(f.Label + " " + f.Value + " " + f.Secret)
		hints := []string{"user", "pass", "mail", "login", "remember", "credentials"}
		return !slices.ContainsFunc(hints, func(s string) bool { return strings.Contains(text, s) })
	})
}

const backPointers = "it them its him her his their"

func refersBack(p phrase) bool { return p.find(backPointers) > 0 }

// inherit gives it the thing that "it" stands for. It reports whether that
// leaves nothing to add, as when "find X" and "buy it" become one item.
func (g *grammar) inherit(it *Item) bool {
	previous := g.previous()
	switch {
	case it.Kind == Change && previous.Kind == Task && !previous.TakesDetails() && previous.Verb != "rename":
		it.Target = previous.Target
	case it.Kind == Fill || it.Kind == Change || it.Kind == Submit || it.Kind == Checkout:
	case it.Kind == Task && (previous.Kind == Open && !previous.onlyFinds() || previous.Kind == Click): // it is the page on show
	case previous.Kind == Search:
		it.Target.Name = previous.Argument
	case previous.onlyFinds():
		it.Target = previous.Target
		*previous = *it
		return true
	case previous.Kind == Fill && it.Kind == AddToCart, it.Creates():
	case previous.Verb == it.Verb && it.Kind == Task:
		return true
	default:
		it.Target = previous.Target
	}
	return false
}

// placeEarly gives it the details and places that came before its verb.
func (g *grammar) placeEarly(it *Item) {
	if it.mayPoint() {
		for _, f := range g.early {
			it.Otherwise[0].Target.addPlace(lex(f.Value))
		}
	}
	if n := len(g.early); n > 0 && len(it.Facts) > 0 && it.takeLabel(g.early[n-1]) {
		g.early = g.early[:n-1]
	}
	var rest []Fact
	for _, f := range g.early {
		switch it.Kind {
		case Click, DoubleClick, RightClick, Hover, Open, Upload, Drag:
			if f.Cue == "from" && listed("dashboard home homepage", strings.TrimSuffix(f.Value, " page")) {
				continue // it is where the run starts
			} else if listed(prepositions, f.Cue) {
				it.Target.addPlace(lex(f.Value))
			} else {
				rest = append(rest, f)
			}
		default:
			it.Facts = append(it.Facts, f)
		}
	}
	g.early = rest
}

// takeLabel reads "in the Name field, type Ada", which gives the label first. It reports whether scope is the label of the item's first fact.
func (it *Item) takeLabel(scope Fact) bool {
	f := &it.Facts[0]
	switch {
	case it.Kind == Change && len(it.Facts) == 1:
		field := lex(scope.Value)
		if !field.last().in(fieldNouns) || len(lex(f.Label).trim("current existing old text value contents content it")) > 0 {
			return false
		}
		f.Label = labelText(field)
	case it.Kind == Fill && f.Label == "" && !f.Toggle:
		field := lex(scope.Value + " " + scope.Label)
		if field.last().in("page tab section dialog form screen panel row") {
			return false
		}
		f.All, f.Label = field.at(0).in("both all"), labelText(field.trimLeft("both all"))
	default:
		return false
	}
	return true
}

// attach gives details that stand alone to the item that they belong to.
func (g *grammar) attach(facts []Fact) {
	items, it := g.ledger.Items, g.previous()
	if len(items) > 0 {
		facts, g.early = append(facts, g.early...), nil
	}
	// They may come after the step that sends their form.
	if n := len(items); n > 1 {
		form := &items[n-2]
		if sends := it.Kind == Submit || it.Kind == Click && len(form.Facts) == 0; sends && (form.TakesDetails() || form.Kind == Fill) {
			it = form
		}
	}
	kind := it.Kind
	if it.mayPoint() {
		kind = Click // what follows may be on the page that it leads to
	}
	switch kind {
	case Fill, Change, Task, LogIn, AddToCart, Checkout, Submit:
		it.Facts = append(it.Facts, facts...)
	case Unread:
		g.early = append(g.early, facts...)
	default:
		g.ledger.Items = append(items, detailsItem(facts))
	}
}

// detailsItem is the step for details that belong to no other.
func detailsItem(facts []Fact) Item {
	return Item{Kind: Fill, Text: "fill in the details", Facts: facts}
}
