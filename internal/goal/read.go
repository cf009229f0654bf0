package goal

import (
	"cmp"
	"slices"
	"strings"
)

// reader builds a ledger, a clause at a time.
type reader struct {
	ledger Ledger
	// early are details that came before the item that they belong to.
	early []Fact
	// optional says that the next item hangs on an "if".
	optional bool
	// remark is the last sentence that set the scene, which the first command may point back to.
	remark phrase
}

func (r *reader) previous() *Item {
	if len(r.ledger.Items) == 0 {
		return &Item{}
	}
	return &r.ledger.Items[len(r.ledger.Items)-1]
}

func (r *reader) read(c clause) {
	if r.readContext(&c) {
		return
	}
	p := c.words
	if r.readLimit(p) {
		return
	}
	if p[0].in("after once when") && verbAt(p, 1).kind == Unread {
		// "Once logged in" is a step; "when it has loaded" adds nothing.
		if i := p.find("logged signed"); i > 0 && p.at(i+1).is("in") && len(r.ledger.Items) == 0 {
			r.add(c, Item{Kind: LogIn, Verb: "log in", Facts: readFacts(p[i+2:], detailed)})
		} else if p.findKind(quote) >= 0 && p.find("see appears shows says") > 0 {
			r.add(c, Item{Kind: Wait, Verb: "wait", Target: Target{Name: p[p.findKind(quote)].text, Quoted: true}})
		}
		return
	}
	if p[0].is("if") {
		if r.optional = p.find("appears shows asked prompted needed necessary there pops opens asks see present") > 0; !r.optional {
			r.add(c, Item{Kind: Unread})
		}
		return
	}
	optional := r.optional
	if i := p.find("if when"); i > 0 && p[i:].find("appears shows asks asked prompted needed necessary any present one") > 0 {
		p, optional = p[:i], true
	}
	r.optional = false
	v := verbAt(p, 0)
	if r.readSequel(c, v) || r.readLabel(c, v) {
		return
	}
	if previous := r.previous(); v.kind == Dismiss && p.at(1).is("it") && (previous.Kind == Search || previous.Kind == Open && lex(previous.Text).findSort() >= 0) {
		v.kind = Task // "open the order and cancel it"
	}
	if listed("make mark", v.text) && p.at(1).is("it") && (v.text == "make" || !listed("find locate", r.previous().Verb)) && r.readState(c, p[2:].trimLeft("as a an")) {
		return
	}
	if v.text == "assign" && p.at(1).is("it") && p.at(2).is("to") && r.previous().Creates() {
		r.attach(labelled(lex("assignee"), p[3:], ""))
		return
	}
	if key := keyOf(p); key != "" && c.afterThen {
		r.add(c, Item{Kind: Press, Verb: "press", Argument: key})
		return
	}
	if v.kind == Unread || v.nounLike && isFieldAndValue(p, v) {
		r.readVerbless(c)
		return
	}
	objects := []phrase{p[v.length:]}
	if v.kind == Task && !(&Item{Kind: Task, Verb: v.text}).Creates() && !listed("sort filter", v.text) || v.kind == Dismiss ||
		(v.style == choosing || v.style == ticking || v.style == unticking) && p[v.length:].trimLeft("both the").at(0).in("checkboxes boxes") ||
		v.style == choosing && p[v.length:].trimLeft("both the").at(0).isPluralSort() && p.find("dropdown list") < 0 {
		objects = distribute(objects[0])
	}
	for _, object := range objects {
		if len(objects) > 1 {
			c.words = slices.Concat(p[:v.length], object)
		}
		for _, it := range itemsOf(v, object) {
			it.Optional = optional
			r.add(c, it)
		}
	}
}

// readState reads "make it private", as a detail of the form before it or as a change.
func (r *reader) readState(c clause, state phrase) bool {
	switch {
	case r.previous().TakesDetails():
		r.attach(readFacts(state, detailed))
	case c.words[0].is("make"):
		r.add(c, Item{Kind: Change, Verb: "make", Facts: readFacts(state, detailed)})
	default:
		return false
	}
	return true
}

// isFieldAndValue tells "Comment: hello" from "Comment on the post".
func isFieldAndValue(p phrase, v verb) bool {
	return p[:min(3, len(p))].findKind(colon) > 0 && v.kind != Search || p.at(v.length).is("is", "name")
}

// readLimit reads a prohibition or a stop condition, if p is one.
func (r *reader) readLimit(p phrase) bool {
	switch {
	case p[0].in("until till") && p.at(1).in("next further we spring summer autumn winter"):
		// It says for how long the change is meant, and nothing about the page.
	case p[0].in("until till") || p[0].is("stop") && p.at(1).in("when once as at on after"):
		r.readStop(p)
	case p[0].is("stop") && (len(p) == 1 || p[1].in("there here")):
	case p[0].is("stop") && p[1].in("before short"):
		r.forbid(p[2:].trimLeft("of you"))
	case p[0].is("do") && p.at(1).is("not"):
		r.forbid(p[2:])
	case p[0].in("don't dont never avoid"), p[0].is("without") && verbOfGerund(p.at(1)) != "":
		r.forbid(p[1:])
	default:
		return false
	}
	return true
}

func (r *reader) readStop(p phrase) {
	if q := p.findKind(quote); q >= 0 {
		r.ledger.Until = p[q].text
		return
	}
	p = p.trimLeft("until till stop when once as soon at on after you you're see reach are get to it says shows " + articles)
	r.ledger.Until = p.trimRight("appears shows is are shown displayed visible loads opens page step screen message").String()
}

// forbid turns "do not tick X" into a fact, and anything else into a control to avoid.
func (r *reader) forbid(p phrase) {
	if p.at(0).in("change touch edit modify alter changing touching") && p.find("else other others rest") > 0 {
		return // only what the goal names is changed anyway
	}
	if p = slices.Clone(p.trimRight("yet it them anything else")); len(p) == 0 {
		return
	}
	if base := verbOfGerund(p[0]); base != "" {
		p[0].text, p[0].fold = base, base
	}
	v := verbAt(p, 0)
	switch {
	case v.style == ticking || v.style == choosing || listed("subscribe include join", v.text) || v.text == "sign up":
		r.attach(readFacts(p[v.length:].trimLeft("me to for"), unticking))
	case v.kind == Click || v.kind == Open || v.text == "use":
		r.ledger.Avoid = append(r.ledger.Avoid, readTarget(p[v.length:]).Name)
	default:
		r.ledger.Avoid = append(r.ledger.Avoid, p.String())
	}
}

// readVerbless reads a clause that starts with no known verb.
func (r *reader) readVerbless(c clause) {
	p := c.words
	switch first := p[0]; {
	case first.in("what which who how why where is are does do tell count compare summarize summarise"):
		r.add(c, Item{Kind: Unread})
	case first.in("it's") && len(p) > 1:
		r.attach(readFacts(p[1:], detailed))
	case first.in("thanks thank") || first.is("steps") && len(p) <= 4 && len(r.ledger.Items) == 0 || p.last().in("following steps this") && len(p) <= 4 && first.in("follow steps complete"):
	case p.find("should") > 0 && p.last().kind == quote && p[:p.find("should")].find("page screen you it message") >= 0:
		r.add(c, expectation(p))
	case first.in("in under") && c.inPath && p.findKind(colon) < 0 && len(r.ledger.Items) > 0:
		r.early = append(r.early, readFact(p))
	case first.is("for") && c.leadsOn,
		first.in("in on under from at inside within as using") && (c.opensSentence || c.leadsOn || len(r.early) > 0) && p.findKind(colon) < 0:
		p = slices.Clone(p)
		p[0].text = first.fold
		if len(splitSegments(p, detailed)) > 1 && p.findKind(comma) < 0 && p.last().isCapital() {
			r.early = append(r.early, readFact(p)) // a heading with "and" in it
			return
		}
		r.early = append(r.early, readFacts(withoutCorner(p), detailed)...)
	case first.in("name title call describe label tag") && (p.at(1).is("it", "them") || p.at(1).is("the") && len(p) > 3 && (len(r.ledger.Items) > 0 && r.previous().Kind != LogIn)):
		label, value := strings.NewReplacer("call", "name", "describe", "description").Replace(first.fold), p[2:]
		if p[1].is("the") {
			value = slices.Concat(value[:1].trimLeft("new"), value[1:])[1:]
		}
		r.attach(labelled(lex(label), value.trimLeft("as with"), ""))
	case first.kind == word && !first.in(articles+" "+cues+" "+negations+" i i'm title name subject username password description") && p.findKind(colon) < 0 && p[:min(4, len(p))].find("is are should") < 0 &&
		(p.at(1).in(articles+" "+pronouns+" all every") || !r.previous().TakesDetails() && (r.previous().Kind != Click || len(splitSegments(p, detailed)) < 2)):
		r.add(c, taskItem(verb{text: first.fold, kind: Task}, p[1:]))
	default:
		if p = slices.Clone(p.trimLeft("i i'm am")); p.at(0).in(cues + " " + negations) {
			p[0].text = p[0].fold // its capital only opens the sentence
		}
		r.attach(readFacts(p, detailed))
	}
}

// attach gives details that stand alone to the item that they belong to.
func (r *reader) attach(facts []Fact) {
	items, it := r.ledger.Items, r.previous()
	if len(items) > 0 {
		facts, r.early = append(facts, r.early...), nil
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
		r.early = append(r.early, facts...)
	default:
		r.ledger.Items = append(items, Item{Kind: Fill, Text: "fill in the details", Facts: facts})
	}
}

func (r *reader) add(c clause, it Item) {
	it.Text = c.words.String()
	r.placeEarly(&it)
	previous := r.previous()
	if it.Target.Name == "" && (it.Target.Noun == "" || it.Kind == Open && previous.Kind == Search) && !it.Target.IsCounted() && refersBack(c.words) && r.inherit(&it) {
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
		r.ledger.Items = append(r.ledger.Items, it)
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
func (r *reader) inherit(it *Item) bool {
	previous := r.previous()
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

func (r *reader) placeEarly(it *Item) {
	if it.mayPoint() {
		for _, f := range r.early {
			it.Otherwise[0].Target.addPlace(lex(f.Value))
		}
	}
	// "In the Name field, type Ada" gives the label first.
	if n := len(r.early); n > 0 && it.Kind == Change && len(it.Facts) == 1 && len(lex(it.Facts[0].Label).trim("current existing old text value contents content it")) == 0 &&
		lex(r.early[n-1].Value).last().in(fieldNouns) {
		it.Facts[0].Label, r.early = labelText(lex(r.early[n-1].Value)), r.early[:n-1]
	}
	if n := len(r.early); n > 0 && it.Kind == Fill && len(it.Facts) > 0 && it.Facts[0].Label == "" && !it.Facts[0].Toggle {
		if scope := lex(r.early[n-1].Value + " " + r.early[n-1].Label); !scope.last().in("page tab section dialog form screen panel row") {
			it.Facts[0].All = scope.at(0).in("both all")
			scope = scope.trimLeft("both all")
			it.Facts[0].Label, r.early = labelText(scope), r.early[:n-1]
		}
	}
	var rest []Fact
	for _, f := range r.early {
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
	r.early = rest
}

func (r *reader) finish() Ledger {
	if r.remark != nil && !slices.ContainsFunc(r.ledger.Items, func(it Item) bool { return it.Kind != LogIn }) {
		r.ledger.Items, r.ledger.Remarks = append(r.ledger.Items, newsItem(r.remark)), r.ledger.Remarks[:len(r.ledger.Remarks)-1]
	}
	if len(r.early) > 0 {
		r.ledger.Items = append(r.ledger.Items, Item{Kind: Fill, Text: "fill in the details", Facts: r.early})
	}
	r.ledger.Items = dividePurchases(r.ledger.Items)
	for i := range r.ledger.Items {
		it := &r.ledger.Items[i]
		// "Make sure that X is on" asks for more than a tick, unless other steps are spelled out around it.
		if it.Kind == Fill && listed("make ensure", firstWord(it.Verb)) && i == len(r.ledger.Items)-1 && len(it.Facts) > 0 {
			it.Kind = Change
		}
		if i == len(r.ledger.Items)-1 && (i == 0 || i == 1 && r.ledger.Items[0].Kind == LogIn) && len(r.ledger.Avoid) == 0 && it.isSetting() {
			it.Kind, it.Otherwise = Change, nil
		}
		it.Otherwise = append(it.Otherwise, otherReadings(it)...)
		for j := range it.Otherwise {
			it.Otherwise[j].Text = it.Text
		}
	}
	return r.ledger
}
