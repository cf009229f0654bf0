package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// job is a Task or Change item, ready to be matched.
type job struct {
	*turn
	verb, noun terms
	// subjects name the thing that is worked on, and where it is.
	subjects []terms
	wants    []*want
	// instant jobs take one press and no form.
	instant bool
}

func (t *turn) newJob() *job {
	it := t.item
	j := &job{turn: t, verb: termsOf(it.Verb), noun: termsOf(it.Target.Noun), wants: t.wantsOf(it.Facts)}
	switch {
	case it.Kind == goal.Change:
		j.verb = terms{"edit"}
	case it.Creates() && slices.Contains([]string{"make", "file", "leave", "submit", "set", "report", "post"}, j.verb[0]):
		j.verb = append(j.verb[:1:1], termsOf("create")...)
	}
	j.instant = instantVerbs.starts(j.verb)
	name := termsOf(it.Target.Name)
	if !it.Target.Quoted {
		// In "user Ada Byron" and "issue 3" the first word is only a noun.
		if noun, rest, ok := strings.Cut(it.Target.Name, " "); ok && noun == strings.ToLower(noun) && (rest != strings.ToLower(rest) || strings.ContainsAny(rest, "0123456789.@_")) {
			j.noun, name = termsOf(noun), termsOf(rest)
		} else if i := strings.LastIndexByte(it.Target.Name, ' '); i > 0 && noun != strings.ToLower(noun) && it.Target.Name[i:] == strings.ToLower(it.Target.Name[i:]) && len(name) == 2 {
			j.noun, name = name[1:], name[:1]
		} else if len(name) == 1 && len(j.noun) == 0 && it.Target.Name == strings.ToLower(it.Target.Name) && (len(it.Target.Within) > 0 || it.Target.IsCounted()) {
			j.noun, name = name, nil
		}
		name = name.without(placeNouns)
	}
	if len(name) > 0 && !it.Target.IsCounted() {
		j.subjects = append(j.subjects, name)
	}
	j.subjects = append(j.subjects, t.aimAt(it.Target).places...)
	return j
}

// task fills and sends the item's form if it is on show, and else presses what
// does the task or leads to it.
func (t *turn) task() moves {
	if t.item.Verb == "sort" {
		return t.sort()
	}
	j := t.newJob()
	if j.isSaved() {
		return nil
	}
	if f := t.formInPlay(t.withValues(j.wants), j.purpose); f != nil && (!j.instant || len(j.wants) > 0 || j.hasBegun()) {
		if next, inPlay := j.work(f); inPlay {
			return next
		}
	}
	if j.isOver() {
		return nil
	}
	if j.hasBegun() && j.isMidForm() {
		if next := t.stageButtons(); next.isSure() {
			return next
		}
	}
	next := j.actions()
	if !next.isSure() {
		if t.item.Optional {
			return nil
		}
		next = append(next, j.approach()...)
	}
	return next
}

// pending returns the facts that no move has yet used and the page does not vouch for.
func (j *job) pending() []*want {
	return slices.DeleteFunc(slices.Clone(j.wants), func(w *want) bool { return j.isSpent(w) || j.isGrounded(w) || w.Off && j.item.Kind != goal.Change })
}

// hasBegun reports whether the last move pressed something for this item.
func (j *job) hasBegun() bool {
	last := j.ownLastStep()
	return last != nil && last.Effect.Worked() && (last.Move.Operation == page.Click || last.Move.Operation == page.Press)
}

func (j *job) isMidForm() bool { return j.isStage(newControl(&j.ownLastStep().Control)) }

// isSaved reports whether a Change has set its last value on a page that then moved on by itself.
func (j *job) isSaved() bool {
	last := j.ownLastStep()
	return last != nil && last.Move.Operation.SetsValue() && last.Effect.Kind == page.Navigated && len(j.wants) > 0 && len(j.pending()) == 0 &&
		(j.item.Kind == goal.Change || j.instant || j.item.Verb == "filter")
}

// isOver reports whether the last press did the task, though it might have only begun it.
func (j *job) isOver() bool {
	if !j.hasBegun() || len(j.pending()) > 0 {
		return false
	}
	last := j.ownLastStep()
	pressed := newControl(&last.Control)
	if j.item.Target.All {
		return !j.actions().isSure()
	}
	if j.isMidForm() {
		return j.showsSuccess()
	}
	wasChosen := slices.ContainsFunc(j.wants, func(w *want) bool { return j.swatchFit(w, pressed) >= sure && !isPlaceCue(w.Cue) })
	return j.item.Kind == goal.Change && (wasChosen || last.Control.Submits) || j.showsSuccess() && !pressed.isLink() && j.verb.shareIn(pressed.name) > 0
}

// purpose scores how much f looks like the form of this job.
func (j *job) purpose(f *form) float64 {
	if j.item.Kind == goal.Change {
		return 0
	}
	score := when(j.wasJustFilled(f), minClaim)
	for _, c := range f.buttons {
		if j.hasVerb(c) && (c.Submits || c.Overlay != 0 || c.Form != 0) {
			score = max(score, remote+remote*j.noun.shareIn(slices.Concat(c.name, c.contextTerms(), j.identityTerms())))
		}
	}
	if last := j.ownLastStep(); j.hasBegun() && !f.fields[0].isChrome() && (j.hasVerb(newControl(&last.Control)) || j.isMidForm()) &&
		(last.Effect.Kind == page.Navigated || last.Effect.Kind == page.DialogOpened || j.isFresh(f.fields[0].control)) && !j.showsSuccess() {
		score += minClaim
	}
	return score
}

func (j *job) hasVerb(c *control) bool { return j.verbFit(c) > 0 }

func (j *job) verbFit(c *control) (fit float64) {
	for _, v := range j.verb {
		fit = max(fit, c.name.holds(v))
		if fit == 0 && (c.isIcon() || c.Role == "button" && len(c.name) == 0) {
			fit = c.markupTerms().holds(v)
		}
	}
	return fit
}

// work returns the moves for f, unless f turns out to be another thing's form.
func (j *job) work(f *form) (next moves, inPlay bool) {
	anchor := f.fields[0].control
	if len(f.plan.claims) > 0 {
		anchor = f.plan.claims[0].field.control
	}
	if j.item.Target.IsCounted() && len(j.steps()) == 0 {
		return nil, false
	}
	if j.placed(anchor, j.subjects) < probable && !j.isAbout(f) {
		if f = j.rowForm(); f == nil {
			return nil, false
		}
	}
	if !j.hasChanged() && (j.leadsToPlace(f.plan) || j.item.Creates() && j.purpose(f) < minClaim && j.actions().isSure() && !j.opensWithin(f)) {
		return nil, false
	}
	if next := j.complete(f); next != nil {
		return next, true
	}
	if j.item.Kind == goal.Change {
		return j.save(f)
	}
	if len(f.plan.claims) == 0 && len(j.wants) == 0 && !j.instant && !j.hasBegunAnyField() && !j.wasJustFilled(f) {
		if j.at < len(j.ledger.Items)-1 {
			return nil, true // "edit the page, then ..." asks only for the form
		}
		if i := slices.IndexFunc(f.fields, func(f *field) bool { return f.isText() }); i >= 0 && f.fields[i].isEmpty() {
			return j.askFor(f.fields[i].asked(), "needs a value"), true
		}
	}
	if next = j.send(f); next != nil && !next.isSure() {
		if unread := j.unread(f.plan); len(unread) > 0 {
			next = append(j.revealFields(unread), next...)
		}
	}
	return next, true
}

func (j *job) hasBegunAnyField() bool {
	return slices.ContainsFunc(j.steps(), func(past decide.Past) bool { return past.Move.Operation.SetsValue() && past.Effect.Worked() })
}

func (t *turn) wasJustFilled(f *form) bool {
	last := t.lastStep()
	return last != nil && last.Move.Operation.SetsValue() && keyOf(&last.Control) == f.key && t.control(last.Control.ID) != nil
}

// opensWithin reports whether the control that does the job is f's own button.
func (j *job) opensWithin(f *form) bool {
	return slices.Contains(f.buttons, j.control(j.actions().best().Move.Target))
}

// isAbout reports whether f's own values or buttons name the job's subjects.
func (j *job) isAbout(f *form) bool {
	var said terms
	for _, field := range f.fields {
		if field.Row == "" || !j.hasTwin(field.control) {
			said = slices.Concat(said, termsOf(field.Value[:min(len(field.Value), 100)]), field.label)
		}
	}
	for _, c := range f.buttons {
		if c.Row == "" {
			said = append(said, c.name...)
		}
	}
	return !slices.ContainsFunc(j.subjects, func(s terms) bool { return s.shareIn(said) < 1 && j.grounding(s) < 1 })
}

// rowForm returns the form made of the subject's row, for tables edited in place.
func (j *job) rowForm() *form {
	f := &form{}
	for _, field := range j.pageFields() {
		if field.Row != "" && j.placed(field.control, j.subjects) >= sameTerms {
			f.fields = append(f.fields, field)
		}
	}
	if len(f.fields) == 0 {
		return nil
	}
	f.key = keyOf(f.fields[0].Control)
	f.buttons = filter(j.formOf(f.fields[0].Control).buttons, func(c *control) bool { return c.Row == "" || c.Row == f.fields[0].Row })
	if f.plan = j.assign(j.wants, f.fields); f.plan.evidence() == 0 {
		return nil
	}
	return f
}

// leadsToPlace reports whether a link leads to a place that the goal names and this page is not.
func (j *job) leadsToPlace(p *plan) bool {
	return slices.ContainsFunc(j.unread(p), func(w *want) bool { return isPlaceCue(w.Cue) && j.towards(j.placeOf(w)).isSure() })
}

// save sends a Change's form. Fields with no button to save them save themselves.
func (j *job) save(f *form) (next moves, inPlay bool) {
	buttons := j.submitButtons(f)
	canSave := len(buttons) > 0 && buttons[0].score >= sure && (saveWords.starts(buttons[0].name) || buttons[0].Submits || buttons[0].Overlay != 0 || buttons[0].Form != 0)
	last := j.ownLastStep()
	wasTyped := last != nil && last.Move.Operation == page.TypeText && last.Control.Role != "slider" && last.Effect.Kind != page.Navigated
	if j.hasChanged() && (canSave && !buttons[0].Disabled || !canSave && wasTyped && last.Effect.Kind != page.Sent && j.isEditingInPlace()) {
		if !canSave {
			return j.sendWithEnter(f), true
		}
		return j.send(f), true
	}
	return nil, len(j.unread(f.plan)) == 0
}

// isEditingInPlace reports whether the field last typed in was opened by a press.
func (j *job) isEditingInPlace() bool {
	id := j.ownLastStep().Move.Target
	return slices.ContainsFunc(j.steps(), func(past decide.Past) bool { return slices.Contains(past.Effect.NewControls, id) })
}

// placed is the share of the worst-matched subject that is in or around c.
func (j *job) placed(c *control, subjects []terms) float64 {
	placed := 1.0
	for _, s := range subjects {
		placed = min(placed, j.placement(c, s))
	}
	return placed
}

// actionFeatures say how a control answers to a job.
type actionFeatures struct {
	// verb is how well it says the job's verb, and shown the share of its name that the job says.
	verb, shown float64
	// noun says that it names the job's sort of thing.
	noun   bool
	placed float64
}

func (f actionFeatures) score() float64 {
	score := f.verb * (possible + (sameTerms-possible)*f.shown + when(f.noun, freshBonus))
	return score * (unplacedFactor + (1-unplacedFactor)*f.placed*f.placed)
}

// actions returns the controls that do the job or open its form.
func (j *job) actions() moves {
	said := slices.Concat(j.verb, termsOf(j.item.Text))
	subjects := j.subjects
	var values []*want
	for _, w := range j.pending() {
		if isPlaceCue(w.Cue) && (j.instant && w.Cue != "to" || j.towards(j.placeOf(w)).isSure()) {
			subjects = append(subjects[:len(subjects):len(subjects)], j.placeOf(w))
		} else {
			values = append(values, w)
		}
	}
	row := j.countedRow()
	matches := j.rank(func(c *control) bool {
		return (c.isPressable() || c.isToggle() && j.instant) && !c.Sponsored && (row == nil || c.Row == row.Row)
	}, func(c *control) float64 {
		f := actionFeatures{verb: j.verbFit(c), shown: 1, noun: j.noun.shareIn(c.name) > 0}
		if j.instant && len(values) > 0 && values[0].phrase.shareIn(slices.Concat(c.name, when2(c.isToggle(), c.markupTerms))) > probable {
			f.verb, f.noun = 1, true // "Done" for "mark it as done"
		}
		if f.verb == 0 || j.tried(page.Click, c) || !j.instant && c.Submits && c.Posts && len(values) > 0 && j.formOf(c.Control) != nil {
			return 0
		}
		if name := c.name.without(lightWords).without(placeNouns); !c.isIcon() && len(name) > 0 {
			f.shown = name.share(func(term string) float64 {
				return max(said.holds(term), when(isNumeral(term), 1), inContext*termsOf(c.Row).holds(term))
			})
		}
		f.placed = j.placed(c, subjects)
		if len(subjects) == 0 && row == nil && j.item.Target.IsCounted() {
			f.placed = when(len(j.steps()) > 0, 1)
		}
		return f.score()
	})
	if j.item.Target.All && len(matches) > 0 {
		return j.click(matches[0].control, matches[0].score)
	}
	var next moves
	for _, m := range matches {
		isWhole := !slices.ContainsFunc(values, func(w *want) bool { return w.phrase.shareIn(m.name) < probable && !m.isToggle() })
		op := page.Click
		if m.isToggle() && !m.isPressable() {
			op = page.Check
		}
		// A verb that is not known to need a form may not need one.
		isDeed := j.instant || j.item.Kind == goal.Task && !j.item.TakesDetails() && !m.isLink() && j.item.Verb != "rename"
		next = append(next, j.offerEach(op, []match{m}, isWhole && isDeed && !m.Collapsed)...)
	}
	return next
}

func when2(holds bool, ts func() terms) terms {
	if holds {
		return ts()
	}
	return nil
}

// countedRow returns a control of the row that "the third" or "the cheapest" picks.
func (j *job) countedRow() *control {
	if !j.item.Target.IsCounted() {
		return nil
	}
	if matches := j.aimAt(j.item.Target).find((*control).isPressable); len(matches) > 0 && matches[0].Row != "" {
		return matches[0].control
	}
	return nil
}

// approach returns moves towards the page or menu where the job can be done.
func (j *job) approach() moves {
	target := j.item.Target
	if target.IsCounted() && len(j.steps()) == 0 {
		return append(j.offerEach(page.Click, j.aimAt(target).find((*control).isPressable), false), j.lost()...)
	}
	places := slices.Clone(j.subjects)
	pending := j.pending()
	for _, w := range pending {
		if place := j.placeOf(w); isPlaceCue(w.Cue) && len(place) > 0 && (w.Exact && w.Label != "" || j.towards(place).best().Probability >= doubtful || placeNouns.in(w.phrase)) {
			places = append(places, place)
		}
	}
	// Once at the subject, what is sought is the control that does the job.
	sought := j.aimAt(goal.Target{Name: strings.Join(j.verb[:1], " "), Whole: j.item.Text})
	sought.name, sought.noun = j.verb[:1], j.noun
	next := j.findWay(sought, places)
	if len(pending) > 0 && !slices.ContainsFunc(places, func(p terms) bool { return j.grounding(p) < 1 }) {
		next = append(j.reachFields(pending), next...)
	}
	return next
}

// stageButtons returns the presses that carry on a form whose present stage has no fields.
func (t *turn) stageButtons() moves {
	matches := t.rank(func(c *control) bool { return c.isPressable() && c.isButton() && !c.isChrome() }, func(c *control) float64 {
		if retreatWords.in(c.name) || t.isAvoided(c) {
			return 0
		}
		return max(when(submitAnyWords.starts(c.name) || orderWords.in(c.name) || termsOf(t.item.Verb).shareIn(c.name) > probable, likely), when(advanceWords.starts(c.name), probable))
	})
	if len(matches) == 0 {
		return nil
	}
	isFinal := !t.isStage(matches[0].control)
	next := t.offerEach(page.Click, matches, isFinal)
	for _, w := range t.wantsOf(t.item.Facts) {
		if isFinal && !w.Off && !t.isSpent(w) && !t.isGrounded(w) && !t.pageMentions(w) {
			return next.atMost(possible)
		}
	}
	return next
}

// pageMentions reports whether the page's text has w's value, as a summary has a default that was kept.
func (t *turn) pageMentions(w *want) bool {
	return termsOf(w.Value).shareIn(termsOf(t.Page.Text)) > probable
}
