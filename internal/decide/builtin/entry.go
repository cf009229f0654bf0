package builtin

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

func takesText(c *control) bool { return c.Offers(page.TypeText) || c.Offers(page.Select) }

// holdsText is takesText, or a field that only shows its value.
func holdsText(c *control) bool { return takesText(c) || c.Role == "textbox" || c.Role == "spinbutton" }

func setting(c *control, text string) page.Move {
	if c.Offers(page.TypeText) {
		return page.Move{Operation: page.TypeText, Target: c.ID, Text: text}
	}
	return page.Move{Operation: page.Select, Target: c.ID, Text: text}
}

// fieldsMarked is marked for fields, of which a "box" is a text box.
func (t *turn) fieldsMarked(m goal.Marks, usable func(*control) bool) []*control {
	if m.Sort == "box" {
		m.Sort = "text"
	}
	return t.marked(&m, usable)
}

// enter sets fields that are described or have only buttons, and carries text from the page into fields.
func (t *turn) enter(parts []goal.Part) (moves, bool) {
	var plan []page.Move
	isDirect := false
	for i := range parts {
		part := &parts[i]
		text, fields := part.Value, t.fieldsMarked(part.Control, holdsText)
		if part.Source != nil {
			if t.namedValue(part.Value) != nil || t.namedValue(part.Source.Name) != nil {
				return nil, false
			}
			if text, fields = t.copied(part, fields); text == "" {
				isPlain := part.Source.IsSaid && len(fields) == 1 && t.item.Kind == goal.Fill
				return t.stop(doubtful, page.Unsure, "cannot tell which text on the page is %q", part.Value), isPlain
			}
		}
		if len(fields) != 1 && (!part.Control.All || len(fields) == 0) || t.namesInWords(&part.Control) {
			return nil, false
		}
		if wanted, isNumber := numberOf(text); !takesText(fields[0]) {
			if !isNumber || len(parts) > 1 {
				return nil, false
			}
			return t.stepTo(fields[0], wanted)
		}
		isDescribed := part.Control.Describes() || part.Control.Name == "" && part.Control.Sort != ""
		isDirect = isDirect || isDescribed || part.Source != nil || text == goal.Most || text == goal.Least
		for _, c := range fields {
			end := map[string]string{goal.Least: c.Min, goal.Most: c.Max}[text]
			plan = append(plan, setting(c, cmp.Or(end, text)))
		}
	}
	if !isDirect {
		return nil, false
	}
	return t.setAndSave(plan), true
}

// setAndSave makes a plan's moves and then, for a Change, sends their form.
func (t *turn) setAndSave(plan []page.Move) moves {
	field := t.control(plan[0].Target)
	next := t.inTurn(plan, probable)
	if !t.savesEntry() {
		return next
	}
	return orElse(next.along(), func() moves { return t.saveFormOf(field) })
}

func (t *turn) savesEntry() bool {
	return t.item.Kind == goal.Change || t.item.Direct.Deed == goal.Nudge
}

// saveFormOf is nil where the form has no button, or a later item presses it.
func (t *turn) saveFormOf(c *control) moves {
	f := t.formOf(c.Control)
	if f == nil || !t.savesEntry() || len(t.submitButtons(f)) == 0 {
		return nil
	}
	f.plan = t.assign(nil, f.fields)
	return t.send(f)
}

func (t *turn) selectSeveral(parts []goal.Part) (moves, bool) {
	names := make([]string, len(parts))
	for i := range parts {
		names[i] = parts[i].Value
	}
	lists := filter(t.controls, func(c *control) bool {
		return c.Multiple && c.Type == "select" && !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(c.Options, name) })
	})
	// With two lists side by side, what is selected has still to be carried over.
	if len(lists) != 1 || len(filter(t.controls, func(c *control) bool { return c.Multiple })) > 1 {
		return nil, false
	}
	return t.inTurn([]page.Move{setting(lists[0], strings.Join(names, ", "))}, likely), true
}

func (t *turn) spread(parts []goal.Part) (moves, bool) {
	fields := t.fieldsMarked(parts[0].Control, takesText)
	if len(fields) != len(parts) {
		return nil, false
	}
	plan := make([]page.Move, len(parts))
	for i, c := range fields {
		plan[i] = setting(c, parts[i].Value)
	}
	return t.setAndSave(plan), true
}

func (t *turn) nudge(part *goal.Part) (moves, bool) {
	fields := t.fieldsMarked(part.Control, holdsText)
	if len(fields) != 1 {
		return nil, false
	}
	c := fields[0]
	now, isNumber := numberOf(c.Value)
	by, _ := numberOf(part.Value)
	switch steps := t.steps(); {
	case !isNumber:
		return nil, false
	case !takesText(c):
		if len(steps) >= int(math.Abs(by)) {
			by = 0
		}
		return t.stepTo(c, now+by)
	case t.hasSet(newField(c), page.Move{}) && len(steps) > 0:
		return t.saveFormOf(c), true
	}
	return t.setAndSave([]page.Move{setting(c, strconv.FormatFloat(now+by, 'g', 12, 64))}), true
}

var (
	raisingWords  = &vocabulary{list: "+, plus, increase, increment, more, up, ▲"}
	loweringWords = &vocabulary{list: "-, −, minus, decrease, decrement, less, fewer, down, ▼"}
)

// stepTo presses the plus or minus beside a field that cannot be typed in.
func (t *turn) stepTo(c *control, wanted float64) (moves, bool) {
	now, isNumber := numberOf(c.Value)
	way := raisingWords
	if wanted < now {
		way = loweringWords
	}
	at := slices.Index(t.controls, c)
	var button *control
	for _, i := range []int{at + 1, at - 1, at + 2, at - 2} {
		if button == nil && i >= 0 && i < len(t.controls) && t.controls[i].isPressable() && t.controls[i].says(way) && t.controls[i].Row == c.Row {
			button = t.controls[i]
		}
	}
	switch last := t.ownLastStep(); {
	case isNumber && now == wanted:
		return t.saveFormOf(c), true
	case !isNumber || button == nil:
		return nil, false
	case last != nil && last.Move.Target != button.ID && (raisingWords.in(termsOf(last.Control.Name)) || loweringWords.in(termsOf(last.Control.Name))):
		return t.stop(probable, page.NoWay, "%q steps past %v", c.Name, wanted), true
	}
	return t.click(button, likely), true
}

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
