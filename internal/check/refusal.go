package check

import (
	"regexp"
	"slices"

	"github.com/jink/jink/internal/page"
)

var complaint = regexp.MustCompile(`(?i)\b(wrong|invalid|incorrect|error|fail(ed|ure)?|required|must|unauthori[sz]ed|forbidden|denied|declined|rejected|refused|` +
	`locked|expired|unknown|unable|cannot|already|try again|too (short|long|many|large|small)|not|missing|a valid|at (least|most)|please (enter|fill|select|choose|provide))\b|n['’]t\b`)

// invalidity matches script that asks whether the browser's own validation objects.
var invalidity = regexp.MustCompile(`:(user-)?invalid|validationMessage|validity\.(value|type|pattern|too|range|step|bad)|![\w.\[\]'"()#$-]+\.(checkValidity|validity)`)

// AskForRefusal reports whether the checks are for a form that is turned down, as in a test of a wrong
// password: they expect an error's status, a text that is worded as a complaint, a field's error, or an invalid field.
func (c Checks) AskForRefusal(obs *page.Observation) bool {
	isComplaint := func(text string) bool {
		return complaint.MatchString(text) || slices.ContainsFunc(obs.Controls, func(field page.Control) bool { return normalize(field.Error) == normalize(text) })
	}
	return slices.ContainsFunc(c.Text, isComplaint) || slices.ContainsFunc(c.JS, invalidity.MatchString) ||
		slices.ContainsFunc(c.Requests, func(r Request) bool { return r.Status >= "4" })
}
