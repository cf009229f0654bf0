package operate

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
)

const (
	maxNewLines = 8
	maxNamed    = 6
	maxDetail   = 200
)

// describe says what has happened since before, by the most telling evidence.
func (o *Operator) describe(before *page.Observation) page.Effect {
	view := o.View
	switch {
	case len(view.Downloads) > 0:
		return page.Effect{Kind: page.Downloaded, Detail: filepath.Base(view.Downloads[0])}
	case view.FailedDownload != nil:
		return page.Effect{Kind: page.Rejected, Detail: view.FailedDownload.Error()}
	case view.Denied != nil:
		return page.Effect{Kind: page.Refused, Detail: view.Denied.Error()}
	case view.Opened:
		return page.Effect{Kind: page.TabOpened, Detail: arrival(view.Observation)}
	case view.Closed:
		return page.Effect{Kind: page.TabClosed, Detail: arrival(view.Observation)}
	case view.Navigated || strings.TrimSuffix(view.URL, "#") != strings.TrimSuffix(before.URL, "#"):
		effect := page.Effect{Kind: page.Navigated, Detail: arrival(view.Observation)}
		if cameBack(before.Control(o.target), view.Observation) {
			effect.NewText = newLines(before, view.Observation)
		}
		return effect
	}

	appeared := newControls(before, view.Observation)
	effect := page.Effect{Kind: page.Nothing, NewText: newLines(before, view.Observation), Wrote: view.Accepted}
	for _, c := range appeared {
		effect.NewControls = append(effect.NewControls, c.ID)
	}
	opened, closed := overlayMissing(view.Observation, before), overlayMissing(before, view.Observation)
	switch {
	case view.Invalid != "":
		effect.Kind, effect.Detail = page.Rejected, "the form was not sent: "+view.Invalid
	case view.Wrote >= 400 && !o.wentOnRegardless(before):
		effect.Kind, effect.Detail = page.Rejected, fmt.Sprintf("the server answered %d", view.Wrote)
	case view.Wrote < 0 && !view.Pending:
		effect.Kind, effect.Detail = page.Rejected, "the request did not reach the server"
	case view.Chooser:
		effect.Kind, effect.Detail = page.DialogOpened, "a file chooser, which only UPLOAD can answer"
	case opened != nil && (opened.Text != "" || len(appeared) > 0):
		effect.Kind, effect.Detail = page.DialogOpened, shorten(opened.Text)
	case closed != nil:
		effect.Kind = page.DialogClosed
	case len(appeared) > 0:
		effect.Kind, effect.Detail = page.Appeared, listNames(appeared)
	case view.Fingerprint() != sameTicking(before, view.Observation).Fingerprint():
		effect.Kind, effect.Detail = page.Changed, shorten(strings.Join(effect.NewText, " "))
	case view.Wrote > 0:
		effect.Kind = page.Sent
	}
	return effect
}

// cameBack reports whether the form that target has posted is on the page again, so that what is new there answers it.
func cameBack(target *page.Control, after *page.Observation) bool {
	return target != nil && target.Posts && slices.ContainsFunc(after.Controls, func(c page.Control) bool {
		return c.Posts && c.Name == target.Name && c.Role == target.Role
	})
}

// wentOnRegardless reports whether a write that was not found was an optional one, as after a login:
// another succeeded, and the page has put something in the target's place with no complaint.
func (o *Operator) wentOnRegardless(before *page.Observation) bool {
	view := o.View
	complains := slices.ContainsFunc(view.Alerts, func(alert string) bool { return !slices.Contains(before.Alerts, alert) })
	return view.Wrote == http.StatusNotFound && view.Accepted && !complains && o.target != 0 && view.Control(o.target) == nil && len(newControls(before, view.Observation)) > 0
}

// sameTicking is before, less the lines that stood where a ticking line of after now does.
// A clock is only known for one once it has ticked.
func sameTicking(before, after *page.Observation) *page.Observation {
	was, now := strings.Split(before.Text, "\n"), strings.Split(after.Text, "\n")
	aligned := *before
	aligned.URL = after.URL
	if len(after.Ticking) > 0 && len(was) == len(now) {
		aligned.Ticking = slices.Clone(after.Ticking)
		for i, line := range now {
			if slices.Contains(after.Ticking, line) {
				aligned.Ticking = append(aligned.Ticking, was[i])
			}
		}
	}
	return &aligned
}

func arrival(obs *page.Observation) string {
	if obs.Status >= 400 {
		return fmt.Sprintf("HTTP %d %s", obs.Status, shorten(obs.Title))
	}
	return shorten(obs.Title)
}

// overlayMissing returns an overlay of one observation that the other lacks, or nil.
func overlayMissing(of, from *page.Observation) *page.Overlay {
	for i := range slices.Backward(of.Overlays) {
		if from.Overlay(of.Overlays[i].ID) == nil {
			return &of.Overlays[i]
		}
	}
	return nil
}

// newControls leaves out what was only drawn again, and counts a reused row with new contents.
func newControls(before, after *page.Observation) []*page.Control {
	if isNativeDialog(before) {
		return nil
	}
	type look struct{ role, name, row string }
	names := make(map[int]string, len(before.Controls))
	looks := make(map[look]int, len(before.Controls))
	for i := range before.Controls {
		c := &before.Controls[i]
		names[c.ID] = c.Name
	}
	kept := make(map[int]bool, len(after.Controls))
	for i := range after.Controls {
		kept[after.Controls[i].ID] = true
	}
	for i := range before.Controls {
		if c := &before.Controls[i]; !kept[c.ID] {
			looks[look{c.Role, c.Name, c.Row}]++
		}
	}
	var appeared, renamed []*page.Control
	for i := range after.Controls {
		c := &after.Controls[i]
		name, known := names[c.ID]
		key := look{c.Role, c.Name, c.Row}
		switch {
		case slices.Contains(after.Ticking, c.Name), known && name == c.Name:
		case known:
			renamed = append(renamed, c)
		case looks[key] > 0:
			looks[key]--
		default:
			appeared = append(appeared, c)
		}
	}
	// One or two are toggles that have changed their words.
	if len(renamed) > 2 {
		return append(appeared, renamed...)
	}
	return appeared
}

func newLines(before, after *page.Observation) []string {
	if before.Text == after.Text || isNativeDialog(before) {
		return nil
	}
	old := map[string]int{}
	for line := range strings.SplitSeq(before.Text, "\n") {
		old[line]++
	}
	var lines []string
	for line := range after.SteadyLines() {
		if old[line]--; old[line] < 0 && line != "" && len(lines) < maxNewLines {
			lines = append(lines, shorten(line))
		}
	}
	return lines
}

// saysSomethingNew tells a result from a change that only promises one, such as a button that greys out.
func saysSomethingNew(before, after *page.Observation) bool {
	return before.Text != after.Text && (len(newLines(before, after)) > 0 || len(after.Controls) < len(before.Controls))
}

func focusMoved(before, after *page.Observation) page.Effect {
	if id := focusedID(after); id != 0 && id != focusedID(before) {
		return page.Effect{Kind: page.Changed, Detail: fmt.Sprintf("the focus is on %q", after.Control(id).Name)}
	}
	return page.Effect{Kind: page.Nothing}
}

func listNames(controls []*page.Control) string { return list(namesOf(controls)) }

func namesOf(controls []*page.Control) []string {
	names := make([]string, len(controls))
	for i, c := range controls {
		names[i] = c.Name
	}
	return names
}

func list(names []string) string {
	text := shorten(strings.Join(names[:min(len(names), maxNamed)], ", "))
	if len(names) > maxNamed {
		text += fmt.Sprintf(" and %d more", len(names)-maxNamed)
	}
	return text
}

func shorten(text string) string { return page.Clip(text, maxDetail) }
