package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// selectsRow reports whether c is the box that selects its row of a list.
func (t *turn) selectsRow(c *control) bool {
	if c.Role != "checkbox" || c.Row == "" || c.isChrome() {
		return false
	}
	isRowsLink := func(o *control) bool { return o.Row == c.Row && o.isLink() }
	return c.name.has("select") || t.hasTwin(c) || len(c.name) < 12 && t.anyControl(isRowsLink)
}

// rowBoxes ranks the boxes of the rows that have every one of names.
func (t *turn) rowBoxes(names []terms) []match {
	return t.rank(func(c *control) bool {
		return c.Role == "checkbox" && c.Row != "" && !c.isChrome() && !selectsAll(c) && !c.row.isHeader
	}, func(c *control) float64 {
		fit := likely
		for _, name := range names {
			if !c.row.mayHold(name) || !rowHas(c, name) {
				return 0
			}
			fit *= rowFit(c, name)
		}
		return when(len(names) > 0, max(fit, sure))
	})
}

var batchWords = &vocabulary{list: "bulk, batch, selected, action, actions, selection"}

// bySelection does a job on a list whose rows have a checkbox: it ticks those of the
// subject, and no others, and uses the toolbar's button or menu of actions.
func (j *job) bySelection() moves {
	if j.item.Kind != goal.Task || j.item.TakesDetails() || j.item.Verb == "rename" {
		return nil
	}
	boxes := j.boxesToTick()
	if len(boxes) == 0 {
		return nil
	}
	tool := j.batchTool(boxes[0])
	if tool == nil {
		// Some toolbars appear only once a row is selected.
		box := boxes[0]
		isRowsTool := func(c *control) bool { return c.Row == box.Row && (c.Reveals != "" || c.Collapsed || c.isButton()) }
		isHopeful := j.verb.holds("delete") > 0 && !j.anyControl(isRowsTool) ||
			j.anyStep(func(past decide.Past) bool { return past.Control.Row == box.Row && past.Effect.Kind == page.Navigated })
		if !isHopeful || !j.instant || box.Checked || !j.selectsRow(box) || j.tried(page.Check, box) {
			return nil
		}
		return j.offer(page.Move{Operation: page.Check, Target: box.ID}, sure)
	}
	if other := first(j.controls, func(c *control) bool {
		return c.Checked && c.Form == boxes[0].Form && !slices.Contains(boxes, c) && j.selectsRow(c) && !selectsAll(c)
	}); other != nil {
		return j.offer(page.Move{Operation: page.Uncheck, Target: other.ID}, likely)
	}
	if box := first(boxes, func(c *control) bool { return !c.Checked }); box != nil {
		return j.offer(page.Move{Operation: page.Check, Target: box.ID}, likely)
	}
	return tool
}

func selectsAll(c *control) bool {
	return c.Role == "checkbox" && (c.name.has("all") || c.markupTerms().has("all") || c.markupTerms().has("toggle") && c.name.has("select"))
}

func (j *job) boxesToTick() []*control {
	target, names := j.item.Target, j.ungrounded()
	switch {
	case target.All && len(names) == 0 && !target.IsCounted():
		all := first(j.controls, selectsAll)
		if all != nil && j.isOnList(j.noun) && !j.anyControl(func(c *control) bool { return c != all && c.Checked }) {
			return []*control{all}
		}
		return filter(j.controls, func(c *control) bool { return j.selectsRow(c) && !selectsAll(c) && j.isOnList(j.noun) })
	case target.All || target.IsCounted():
		rows := j.countedRows()
		return filter(j.controls, func(c *control) bool {
			isLacking := func(name terms) bool { return !rowHas(c, name) }
			return j.selectsRow(c) && (!target.IsCounted() || slices.Contains(rows, c.Row)) && !slices.ContainsFunc(names, isLacking)
		})
	}
	if boxes := j.rowBoxes(names); len(boxes) > 0 && boxes[0].probability >= doubtful {
		return []*control{boxes[0].control}
	}
	return nil
}

// batchTool returns the next move on the control that does the job to the selected rows.
func (j *job) batchTool(box *control) moves {
	values := j.values()
	does := func(c *control) float64 { return j.deedFit(c, values) }
	for _, f := range j.pageFields() {
		if !f.Offers(page.Select) || f.Row == box.Row || !batchWords.in(slices.Concat(f.label, f.markupTerms(), termsOf(strings.Join(f.options, " ")))) {
			continue
		}
		i := slices.IndexFunc(f.options, func(option string) bool {
			deed, _, _ := strings.Cut(option, " selected ") // the rest names the sort
			c := controlNamed(option)
			if len(values) == 0 {
				c = controlNamed(deed)
			}
			return does(c) >= sure && saysAll(c, values)
		})
		if i < 0 {
			continue
		}
		if !f.shows(f.options[i]) && !j.hasSet(f, page.Move{}) {
			return j.choose(f, f.options[i], likely)
		}
		if button := first(j.controls[slices.Index(j.controls, f.control):], (*control).isButton); button != nil && button.mightSend() {
			return j.click(button, likely).completing()
		}
	}
	tools := j.rank(func(c *control) bool {
		return (c.isButton() || c.Role == "menuitem") && !c.IsField() && c.Row != box.Row && !j.isRowAction(c) && !j.tried(page.Click, c)
	}, does)
	if len(tools) > 0 && tools[0].score >= sure {
		next := j.click(tools[0].control, likely)
		next[0].Progress.Completes = saysAll(tools[0].control, values) && !tools[0].opensMenu()
		return next
	}
	if next := j.revealingBy(func(c *control) float64 { return when(c.Row != box.Row && !j.hasRowBox(c.Row), does(c)) }); next.isSure() {
		return next
	}
	return nil
}

// isRowAction reports whether c acts on a row of its own.
func (t *turn) isRowAction(c *control) bool { return c.Row != "" && t.hasRowBox(c.Row) }

// hasRowBox reports whether row is an entry of a list, with a box of its own.
func (t *turn) hasRowBox(row string) bool {
	return row != "" && t.anyControl(func(o *control) bool { return o.Row == row && !selectsAll(o) && t.selectsRow(o) })
}

// isBatchForm reports whether f is a list with a box to each row, and the plan sets a field outside the rows.
func (t *turn) isBatchForm(f *form) bool {
	return slices.ContainsFunc(f.fields, func(f *field) bool { return t.selectsRow(f.control) && (f.name.has("select") || t.hasTwin(f.control)) }) &&
		slices.ContainsFunc(f.plan.claims, func(c claim) bool {
			menu := c.field
			return menu.isChoice() && !t.hasRowBox(menu.Row) && batchWords.in(slices.Concat(menu.labelAndMarkup(), termsOf(menu.Value)))
		})
}

// needsSelection reports whether c sends a list whose rows have boxes, and none is ticked.
func (t *turn) needsSelection(c *control) bool {
	if c.Form == 0 || !c.isButton() || c.Columns != "" && t.hasTwin(c) || t.isRowAction(c) {
		return false
	}
	boxes := filter(t.controls, func(o *control) bool { return o.Form == c.Form && o.Columns != "" && t.selectsRow(o) && t.hasTwin(o) })
	return len(boxes) > 0 && !slices.ContainsFunc(boxes, func(o *control) bool { return o.Checked })
}
