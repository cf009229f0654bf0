package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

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
