package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// isOne reports whether m picks its controls out of list beyond doubt, and returns them.
func isOne(m *goal.Marks, list []*control) ([]*control, bool) {
	if m.Any && len(list) > 0 {
		return list[:1], true
	}
	return list, len(list) == 1 || m.All || len(m.Places) > 0
}

func (t *turn) pointAtMarked(parts []goal.Part) (moves, bool) {
	op, points := pointerOperation(t.item.Kind)
	if !points {
		op = page.Click
	}
	unticks := strings.HasPrefix(t.item.Verb, "un") || t.item.Verb == "deselect"
	ticks := unticks || t.item.Verb == "tick" || t.item.Verb == "check"
	if whole := t.item.Target.Whole; whole != "" && t.anyControl(func(c *control) bool { return strings.EqualFold(c.Name, whole) }) {
		return nil, false
	}
	var plan []page.Move
	for i := range parts {
		m := &parts[i].Control
		if move, ok := t.optionAt(m); ok {
			plan = append(plan, move)
			continue
		}
		list := t.marked(m, func(c *control) bool {
			return c.isToggle() && (!ticks || m.Sort != "box" || !c.isRadio()) || c.isPressable() && !ticks && (m.Sort != "box" || m.HasLooks() || m.Row != 0)
		})
		if len(list) == 0 && m.HasPattern() {
			return t.pickByPattern(m)
		}
		if len(list) == 0 || t.namesInWords(m) {
			return nil, false
		}
		list, isClear := isOne(m, list)
		if !isClear && !m.HasPattern() {
			return t.stop(doubtful, page.Unsure, "%d controls fit %q", len(list), t.item.Text), m.Name == ""
		} else if !isClear {
			return t.click(list[0], doubtful), true
		}
		for _, c := range list {
			switch {
			case c.isToggle() && unticks:
				plan = append(plan, page.Move{Operation: page.Uncheck, Target: c.ID})
			case c.isToggle():
				plan = append(plan, page.Move{Operation: page.Check, Target: c.ID})
			case points || !c.Selected && !c.Checked:
				plan = append(plan, page.Move{Operation: op, Target: c.ID})
			}
		}
	}
	return t.inTurn(plan, likely), true
}

// optionAt returns the choice of "the last option" in the page's one select, or the one that m names.
func (t *turn) optionAt(m *goal.Marks) (page.Move, bool) {
	lists := filter(t.controls, func(c *control) bool {
		return c.Type == "select" && !c.isChrome() && (m.Name == "" || termsOf(m.Name).shareIn(c.name) > probable)
	})
	if m.Sort != "option" || len(m.Places) != 1 || len(lists) != 1 || m.Name == "" && t.marked(m, (*control).isPressable) != nil {
		return page.Move{}, false
	}
	options := except(lists[0].Options, func(option string) bool { return option == "" || promptWords.starts(termsOf(option)) })
	i, ok := indexOfOrdinal(m.Places[0], len(options))
	if !ok {
		return page.Move{}, false
	}
	return setting(lists[0], options[i]), true
}

// pickByPattern finds an option of which the goal knows a part: in a select, or among the suggestions that typing brings up.
func (t *turn) pickByPattern(m *goal.Marks) (moves, bool) {
	var texts []*control
	for _, f := range t.pageFields() {
		options := filter(f.options, func(option string) bool { return hasPattern(option, m) })
		if len(options) > 0 && f.Offers(page.Select) {
			return t.choose(f, options[0], probable-when(len(options) > 1 && !m.Any, floor)).completing(), true
		}
		if f.isText() && !f.isChrome() && !f.Sensitive {
			texts = append(texts, f.control)
		}
	}
	texts = orAll(filter(texts, func(c *control) bool { return termsOf(m.Name).shareIn(c.name) > 0 }), texts)
	if len(texts) != 1 || t.item.Kind != goal.Fill {
		return nil, false
	}
	if texts[0].Value != "" {
		return t.stop(doubtful, page.Unsure, "no suggestion fits %q", t.item.Text), true
	}
	known := slices.MaxFunc([]string{m.Holds, m.Ends}, func(a, b string) int { return len(a) - len(b) })
	if m.Starts != "" {
		known = m.Starts
	}
	return t.offer(page.Move{Operation: page.TypeText, Target: texts[0].ID, Text: known, Append: true}, probable), true
}

var suggestionWords = &vocabulary{list: "suggestion, autocomplete"}

// prompt types without picking a suggestion, where the next item says which one to take.
func (t *turn) prompt() moves {
	if t.item.Kind != goal.Fill || len(t.item.Facts) != 1 || t.isLastItem() || !suggestionWords.in(termsOf(t.nextItem().Text)) {
		return nil
	}
	best := t.fill().best()
	if best.Move.Operation != page.TypeText || t.control(best.Move.Target).Value != "" {
		return nil
	}
	best.Move.Append = true
	return moves{best}.completing()
}

// pressValue presses the link that shows a value of someone's, as in "click Ann's phone number". It is nil if there is not just one.
func (t *turn) pressValue() moves {
	name, owners := termsOf(t.item.Target.Name), t.item.Target.Within
	if t.item.Kind != goal.Click || len(name) == 0 || t.item.Target.Quoted {
		return nil
	}
	isPronoun := func(word string) bool { return isOneOf(word, "his", "her", "their") }
	if t.at > 0 && len(owners) == 0 && slices.ContainsFunc(words.Tokens(t.item.Text), isPronoun) {
		previous := t.previousItem()
		owners = []string{cmp.Or(previous.Argument, previous.Target.Name)}
	}
	// A place that is the open tab says nothing about the row.
	owners = except(owners, func(owner string) bool {
		return t.anyControl(func(c *control) bool { return c.Selected && slices.Equal(c.name, placeTerms(owner)) })
	})
	k, isPlain := kindOfLabel(name)
	links := filter(t.controls, func(c *control) bool {
		mayShow := isPlain && shapeOfKind[k] != goal.Text || strings.Contains(c.Row, ": ")
		return len(owners) > 0 && mayShow && c.isPressable() && !slices.ContainsFunc(owners, func(owner string) bool {
			return words.Index(c.contextTerms(), placeTerms(owner)) < 0
		}) &&
			(isPlain && shapeOfKind[k] != goal.Text && goal.ShapeOf(c.Name) == shapeOfKind[k] || slices.Equal(termsOf(captionOf(c)), name))
	})
	if len(links) != 1 {
		return nil
	}
	return t.click(links[0], likely).completing()
}

// captionOf returns the "Address" of a row that says "Address: " before c's name.
func captionOf(c *control) string {
	before, _, found := strings.Cut(strings.ReplaceAll(c.Row, ": | ", ": "), ": "+c.Name)
	if !found {
		return ""
	}
	return before[strings.LastIndexByte(before, '|')+1:]
}
