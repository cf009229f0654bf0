package builtin

import (
	"slices"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// bySelection does a job on a list whose rows have only a checkbox: it ticks the
// subject's, alone, and uses the toolbar's button or menu of actions.
func (j *job) bySelection() moves {
	if !j.instant || len(j.subjects) != 1 {
		return nil
	}
	subject := j.subjects[0]
	isRowBox := func(c *control) bool { return c.Role == "checkbox" && c.Row != "" && !c.isChrome() }
	boxes := j.rank(isRowBox, func(c *control) float64 {
		return when(words.Index(leadingCells(c.Row), subject) >= 0, likely*rowFit(c, subject))
	})
	tool := j.batchTool()
	if len(boxes) == 0 || boxes[0].probability < sure || tool == nil {
		return nil
	}
	if other := first(j.controls, func(c *control) bool {
		return isRowBox(c) && c.Checked && c.Row != boxes[0].Row && c.Form == boxes[0].Form
	}); other != nil {
		return j.stop(doubtful, page.Unsure, "another row is selected too: %s", other.Row)
	}
	if !boxes[0].Checked {
		return j.offerEach(page.Check, boxes[:1], false)
	}
	return tool
}

// batchTool returns the next move on the control that does the job to the selected rows.
func (j *job) batchTool() moves {
	for _, f := range j.pageFields() {
		i := slices.IndexFunc(f.options, func(option string) bool {
			return j.verb.shareIn(termsOf(option)) > 0 && termsOf(option).has("selected")
		})
		if i < 0 || !f.Offers(page.Select) {
			continue
		}
		if !f.shows(f.options[i]) {
			return j.offer(page.Move{Operation: page.Select, Target: f.ID, Text: f.options[i]}, likely)
		}
		if button := first(j.controls[slices.Index(j.controls, f.control):], (*control).isButton); button != nil && button.mightSend() {
			return j.click(button, likely).completing()
		}
	}
	tool := first(j.controls, func(c *control) bool { return c.isButton() && j.wording(c).score() >= sure && !j.hasTwin(c) })
	if tool == nil {
		return nil
	}
	return j.click(tool, likely).completing()
}
