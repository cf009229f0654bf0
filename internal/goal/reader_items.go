package goal

import (
	"cmp"
	"slices"
	"strings"
)

// items returns what s asks for, or nil if its marks do not make a whole step.
func (s *step) items() []Item {
	facts, isWhole := s.facts()
	if !isWhole {
		return nil
	}
	it, targets := Item{Verb: s.deed, Text: dropOpeners(s.words.trim("")).String(), Wording: s.words.String(), Facts: facts}, s.targets()
	it.Optional = s.isOptional()
	switch s.deed {
	case "other":
		return nil
	case "login":
		it.Kind, it.Verb, targets = LogIn, "log in", []Target{{}}
	case "open", "click", "pick":
		it.Kind = map[string]Kind{"open": Open, "click": Click, "pick": Pick}[s.deed]
		if s.deed == "pick" {
			it.Verb = either(s.words.has("tick check checkbox checkboxes box boxes"), "tick", "select")
		}
		if len(it.Facts) > 0 || targets[0].Name == "" && !targets[0].IsCounted() {
			return nil
		}
		if i := s.words.find("editing"); s.deed == "open" && s.words.at(i-1).is("for") {
			it.Kind, it.Verb = Task, "edit"
		}
		if s.deed == "pick" || s.deed == "click" && s.words.at(s.verbIndex()).in("pick choose select") {
			// What is picked may be an option of a field.
			items := forEach(it, targets)
			for i, target := range targets {
				if i == 0 || s.deed == "pick" {
					items[i].Otherwise = []Item{{Kind: Fill, Verb: it.Verb, Text: it.Text, Facts: []Fact{{Value: target.Name, Toggle: it.Verb == "tick"}}}}
				}
			}
			return items
		}
	case "fill":
		if at := s.verbIndex(); s.words.at(at).in("add create") && s.words.at(at+1).in("a an") && s.words.at(at+2).isSort() && len(it.Facts) > 1 {
			return nil // "add a record with" has a form to open first
		}
		return s.fillItems(it, targets[0])
	case "submit", "confirm":
		if it.Kind = Submit; targets[0].Name != "" && s.words.find("with") > 0 {
			it.Kind, it.Verb = Click, "click"
		} else if targets = []Target{{}}; s.words.has("save publish") {
			it.Verb = either(s.words.has("publish"), "publish", "save")
		}
	case "search":
		if len(it.Facts) != 1 || s.first(roleThing) != nil {
			return nil
		}
		it.Kind, it.Argument, it.Facts, targets = Search, it.Facts[0].Value, nil, []Target{{Quoted: true}}
	default:
		return s.outcomeItems(it, targets)
	}
	return forEach(it, targets)
}

func forEach(it Item, targets []Target) (items []Item) {
	for _, it.Target = range targets {
		items = append(items, it)
	}
	return items
}

func (s *step) fillItems(it Item, target Target) []Item {
	it.Kind, it.Verb, it.Target = Fill, "enter", Target{Within: target.Within}
	if target.Name != "" {
		it.Target.Within = append(it.Target.Within, target.Name)
	}
	if len(it.Facts) == 0 {
		return nil
	}
	isUnlabelled := len(it.Facts) == 1 && listed("value text", cmp.Or(it.Facts[0].Label, "value"))
	if places := it.Target.Within; isUnlabelled && !it.Facts[0].Toggle && len(places) == 1 {
		it.Facts[0].Label, it.Facts[0].Cue = places[0], "" // "Under Priority, select High"
	}
	// What is chosen from a menu is pressed.
	if f := it.Facts[0]; len(it.Facts) == 1 && !f.Off && f.Value != "" && (f.Toggle || s.words.has("select choose pick")) {
		it.Verb = either(f.Toggle, "tick", "select")
		it.Otherwise = []Item{{Kind: Pick, Verb: it.Verb, Target: Target{Name: f.Value, Whole: f.Value, Within: target.Within}}}
	}
	return []Item{it}
}

// outcomeItems words an outcome as the plain command that the decider knows.
func (s *step) outcomeItems(it Item, targets []Target) (items []Item) {
	it.Kind = Task
	if s.deed == "assign" && len(it.Facts) == 0 && s.unmarked().has("take ownership claim") {
		it.Facts = []Fact{{Value: "me", Cue: "to"}}
	}
	needsValue := listed("change rename comment reply forward assign move add remove label unlabel filter sort", s.deed)
	if needsValue && len(it.Facts) == 0 || s.deed == "rename" && len(it.Facts) > 1 || s.deed == "assign" && len(s.each(roleWho)) > 1 && targets[0].Name == "" || s.deed == "act" && s.first(roleVerb) == nil {
		return nil
	}
	for _, it := range forEach(it, targets) {
		it.Facts = slices.Clone(it.Facts)
		relabel := func(label, cue string) {
			if i := slices.IndexFunc(it.Facts, func(f Fact) bool { return f.Label == "" || f.Label == "name" }); i >= 0 {
				it.Facts[i].Label, it.Facts[i].Cue = label, cue
			}
		}
		switch s.deed {
		case "create":
			it.Target, it.Facts = creation(it.Target, it.Facts)
			if sort := s.first(roleSort); len(sort) > 1 && sort[0].isCapital() && !sort.last().isCapital() {
				it.Target.Noun, it.Target.Whole = sort.last().fold, sort.last().fold
				it.Facts = slices.Insert(it.Facts, 0, Fact{Value: sort[:len(sort)-1].String(), Cue: "a"}) // the "Payroll" of "a Payroll ticket" is a detail
			}
		case "change":
			if it.Kind, it.Verb = Change, "set"; s.marksAs(it.Facts) {
				it.Kind, it.Verb, it.Facts[0].Cue = Task, "mark", "as"
			}
		case "rename":
			if relabel("name", ""); it.Target.Name+it.Target.Noun == "" && s.words.has("my") {
				it.Kind, it.Verb = Change, "set"
			}
		case "assign", "move", "forward":
			relabel("", "to")
		case "label":
			relabel("", "as")
		case "add":
			it.Kind = Change
		case "remove":
			it.Target.Within, it.Facts = append(it.Target.Within, it.Facts[0].Value), it.Facts[1:]
		case "unlabel":
			it.Kind, it.Verb, it.Facts[0] = Change, "set", Fact{Value: it.Facts[0].Value, Toggle: true, Off: true}
		case "read", "unread", "spam":
			it.Verb, it.Facts = "mark", append(it.Facts, Fact{Value: s.deed, Cue: "as"})
		case "comment":
			it.Verb = either(s.unmarked().has("reply"), "reply", "comment")
		case "logout":
			it.Verb = "log out"
		case "close", "disable", "enable":
			// The goal's own verb is the likeliest to be on the page.
			for _, t := range s.words {
				if verb := strings.TrimSuffix(t.fold, "d"); listed(synonyms[s.deed], verb) {
					it.Verb = verb
				}
			}
		case "act":
			it.Verb = strings.ToLower(s.first(roleVerb).String())
		}
		it.Text = it.plainWords(s.words.has("my"))
		items = append(items, it)
	}
	return items
}

// marksAs reports whether s is "mark it as shipped", whose verb may be on a button.
func (s *step) marksAs(facts []Fact) bool {
	return len(facts) == 1 && facts[0].Label == "" && !facts[0].Toggle && s.unmarked().has("mark") && s.unmarked().has("as")
}

// synonyms are the verbs that one deed stands for.
var synonyms = map[string]string{
	"close":   "close resolve complete",
	"disable": "disable deactivate suspend block ban lock pause",
	"enable":  "enable activate unlock unblock resume",
}

// creation turns where a new thing is to go, or what it is said to be about, into details of its form.
func creation(target Target, facts []Fact) (Target, []Fact) {
	if target.Name != "" {
		target.Within = append(target.Within, target.Name)
	}
	for _, place := range target.Within {
		facts = append(facts, Fact{Value: place, Cue: "in", Exact: true})
	}
	return Target{Noun: target.Noun, Whole: target.Noun}, facts
}

// plainWords gives the item as a command, without the reasons and remarks around it.
func (it *Item) plainWords(isMine bool) string {
	parts := []string{it.Verb}
	if isMine && it.Target.Name == "" {
		parts = append(parts, "my")
	}
	parts = append(parts, it.Target.Noun, it.Target.Name)
	for _, place := range it.Target.Within {
		parts = append(parts, "in", place)
	}
	for _, f := range it.Facts {
		parts = append(parts, cmp.Or(f.Label, f.Cue), f.Value)
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
