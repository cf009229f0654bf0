package goal

import (
	"cmp"
	"slices"
	"strings"
)

func (g *grammar) add(c clause, it Item) {
	it.Text = c.words.String()
	g.placeEarly(&it)
	previous := g.previous()
	if it.Target.Name == "" && (it.Target.Noun == "" || it.Kind == Open && previous.Kind == Search) && !it.Target.IsCounted() && refersBack(c.words) && g.inherit(&it) {
		return
	}
	if previous.Kind == Fill && listed("clear empty", previous.Verb) && len(previous.Facts) == 1 && it.Kind == Fill && len(it.Facts) == 1 && it.Facts[0].Label == "" && verbs()[it.Verb].style == typing {
		it.Facts[0].Label = previous.Facts[0].Label // typing replaces what the field holds
		*previous = it
		return
	}
	// "Find Ada's row and click Edit": what is found is where to click.
	isWhere := it.Kind == Click && !previous.Target.IsCounted() && len(it.Target.Within) == 0
	if previous.Kind == Open && listed("find locate", previous.Verb) && it.Kind == Fill && len(it.Facts) == 1 && listed("it there", cmp.Or(it.Facts[0].Label, "it")) &&
		listed(fieldNouns, previous.Target.Noun) {
		it.Facts[0].Label = previous.Target.Name
		*previous = it
		return
	}
	if previous.Kind == Open && listed("find locate", previous.Verb) && (previous.Target.Whole == "" || isWhere) {
		if it.Target.Within = append(it.Target.Within, previous.Target.Within...); previous.Target.Name != "" && (len(previous.Target.Within) == 0 || isName(lex(previous.Target.Name))) {
			it.Target.Within = append(it.Target.Within, previous.Target.Name)
		}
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
		return !slices.ContainsFunc([]string{"user", "pass", "mail", "login", "remember", "credentials"}, func(s string) bool { return strings.Contains(text, s) })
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
	case it.Kind == Task && (previous.Kind == Open && !listed("find locate", previous.Verb) || previous.Kind == Click): // it is the page on show
	case previous.Kind == Search:
		it.Target.Name = previous.Argument
	case previous.Kind == Open && listed("find locate", previous.Verb):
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

func (g *grammar) placeEarly(it *Item) {
	if it.mayPoint() {
		for _, f := range g.early {
			it.Otherwise[0].Target.addPlace(lex(f.Value))
		}
	}
	// "In the Name field, type Ada" gives the label first.
	if n := len(g.early); n > 0 && it.Kind == Change && len(it.Facts) == 1 && len(lex(it.Facts[0].Label).trim("current existing old text value contents content it")) == 0 &&
		lex(g.early[n-1].Value).last().in(fieldNouns) {
		it.Facts[0].Label, g.early = labelText(lex(g.early[n-1].Value)), g.early[:n-1]
	}
	if n := len(g.early); n > 0 && it.Kind == Fill && len(it.Facts) > 0 && it.Facts[0].Label == "" && !it.Facts[0].Toggle {
		if scope := lex(g.early[n-1].Value + " " + g.early[n-1].Label); !scope.last().in("page tab section dialog form screen panel row") {
			it.Facts[0].All = scope.at(0).in("both all")
			scope = scope.trimLeft("both all")
			it.Facts[0].Label, g.early = labelText(scope), g.early[:n-1]
		}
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

// attach gives details that stand alone to the item that they belong to.
func (g *grammar) attach(facts []Fact) {
	items, it := g.ledger.Items, g.previous()
	if len(items) > 0 {
		facts, g.early = append(facts, g.early...), nil
	}
	// They may come after the step that sends their form.
	if n := len(items); n > 1 && (it.Kind == Submit || it.Kind == Click && len(items[n-2].Facts) == 0) && (items[n-2].TakesDetails() || items[n-2].Kind == Fill) {
		it = &items[n-2]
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
		g.ledger.Items = append(items, Item{Kind: Fill, Text: "fill in the details", Facts: facts})
	}
}
