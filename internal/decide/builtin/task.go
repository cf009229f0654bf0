package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// job is a Task or Change item, ready to be matched.
type job struct {
	*turn
	verb, noun, clause terms
	// said are the words that a control which does the job may have.
	said terms
	// subjects name the thing that is worked on, and where it is.
	subjects []terms
	wants    []*want
	// instant jobs take one press and no form.
	instant bool
}

func (t *turn) newJob() *job {
	it := t.item
	j := &job{turn: t, verb: termsOf(it.Verb), noun: termsOf(it.Target.Noun), clause: termsOf(it.Text), wants: t.wantsOf(it.Facts)}
	switch {
	case it.Kind == goal.Change:
		j.verb = terms{"edit"}
	case it.Creates() && slices.Equal(j.noun, terms{"account"}), slices.Equal(j.verb, terms{"register"}):
		j.verb, j.noun = termsOf("register create"), terms{"account"}
	case it.Verb == "write to":
		j.verb = termsOf("contact send")
	case it.Verb == "file" || it.Verb == "set up" || it.Verb == "make":
		j.verb = termsOf("create")
	case it.Creates():
		j.verb = append(j.verb[:1:1], termsOf("create")...)
	}
	if j.said = slices.Concat(j.verb, j.noun); !it.Creates() {
		j.said = append(j.said, j.clause...)
	}
	j.instant = instantVerbs.starts(j.verb) || it.Verb == "add" && it.Target.Here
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
	if j.verb[0] == "register" {
		j.subjects = slices.DeleteFunc(j.subjects, func(s terms) bool { return slices.Equal(s, j.noun) })
	}
	if it.Target.Name != "" && it.TakesDetails() && j.verb.holds("edit") == 0 {
		// "Contact Billing" may name a choice of the form.
		for _, w := range t.wantsOf([]goal.Fact{{Value: it.Target.Name, Cue: "to"}}) {
			w.spare, w.readings = true, w.readings[:1]
			j.wants = append(j.wants, w)
		}
	}
	return j
}

// task fills and sends the item's form if it is on show, and else presses what
// does the task or leads to it.
func (t *turn) task() moves {
	if t.item.Verb == "sort" {
		return t.sort()
	}
	j := t.newJob()
	if next := j.byHand(); next != nil {
		return next
	}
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
	return slices.DeleteFunc(slices.Clone(j.wants), func(w *want) bool {
		return w.spare || j.isSpent(w) || j.isGrounded(w) || w.Off && j.item.Kind != goal.Change
	})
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
		(j.item.Kind == goal.Change || j.instant || j.item.Verb == "filter" || j.noun.shareIn(termsOf(last.Control.Name)) > 0 && last.Move.Operation == page.Select)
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
		if (c.Submits || c.Overlay != 0) && (j.hasVerb(c) || slices.Equal(c.name, j.noun)) && !c.says(searchWords) {
			isExact := slices.Equal(c.name, j.verb) && !j.item.Creates()
			score = max(score, remote+remote*when(isExact || j.noun.shareIn(slices.Concat(c.name, termsOf(c.Section), j.titleTerms())) > 0, 1))
		}
	}
	if last := j.ownLastStep(); j.hasBegun() && !f.fields[0].isChrome() && (j.wasAction() || j.isMidForm()) && j.submitButtons(f) != nil &&
		(last.Effect.Kind == page.Navigated || last.Effect.Kind == page.DialogOpened || j.isFresh(f.fields[0].control)) && !j.showsSuccess() {
		score += minClaim
	}
	return score
}

func (t *turn) titleTerms() terms {
	return termsOf(t.Page.Title + " " + strings.Join(t.Page.Headings[:min(1, len(t.Page.Headings))], ""))
}

// wasAction reports whether the last press was on a control that begins the job.
func (j *job) wasAction() bool {
	return j.hasBegun() && j.wording(newControl(&j.ownLastStep().Control)).score() >= doubtful
}

// isRightSort reports whether f is for the sort of thing that the job is about.
func (j *job) isRightSort(f *form) bool {
	noun := j.noun.without(vagueNouns)
	if len(noun) == 0 || len(j.subjects) > 0 || j.wasAction() {
		return true
	}
	said := slices.Clone(j.identityTerms())
	for _, c := range f.plan.claims {
		said = slices.Concat(said, c.field.label, termsOf(c.field.Section))
	}
	return noun.shareIn(said) > 0 || j.purpose(f) >= minClaim
}

func (j *job) hasVerb(c *control) bool { return j.verbFit(c) > 0 }

func (j *job) verbFit(c *control) (fit float64) {
	for _, v := range j.verb {
		fit = max(fit, c.name.holds(v))
		if fit == 0 && (c.isIcon() || c.Role == "button" && len(c.name) == 0) {
			fit = c.markupTerms().holds(v)
		}
	}
	// "Closed" and "Created by you" are filters.
	if fit > 0 && slices.ContainsFunc(words.Tokens(c.Name), func(token string) bool {
		return strings.HasSuffix(token, "ed") && token != words.Stem(token) && j.verb.holds(words.Stem(token)) > 0
	}) {
		return 0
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
	if j.placed(anchor, j.subjects) < probable && !j.isAbout(f) && (j.purpose(f) < doubtful || j.item.Target.Name != strings.ToLower(j.item.Target.Name) || !j.item.TakesDetails() || j.verb.holds("edit") > 0) {
		if f = j.rowForm(); f == nil {
			return nil, false
		}
	}
	if !j.hasBegunAnyField() && j.belongsElsewhere(f) {
		return nil, false
	}
	if next := j.complete(f); next != nil {
		return next, true
	}
	if next := j.revealFields(j.unread(f.plan)); next.isSure() && !j.control(next.best().Move.Target).isLink() {
		return next, true
	}
	if j.item.Kind == goal.Change {
		return j.save(f)
	}
	if len(f.plan.claims) == 0 && len(j.unread(f.plan)) == 0 && !j.instant && !j.hasBegunAnyField() && !j.wasJustFilled(f) {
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

// belongsElsewhere reports whether f takes the job's values but is not its form.
func (j *job) belongsElsewhere(f *form) bool {
	switch {
	case j.leadsToPlace(f.plan):
		return true
	case !j.item.Creates():
		return !j.isRightSort(f)
	case slices.ContainsFunc(f.buttons, func(c *control) bool {
		w := j.wording(c)
		return c.Submits && c.name.has("create") && w.shown < 1 && !w.noun
	}):
		return !j.wasAction() // it creates something else
	case j.purpose(f) >= minClaim || slices.ContainsFunc(f.plan.claims, func(c claim) bool {
		return j.noun.shareIn(c.field.label) > 0 && !c.field.isChrome() && len(j.wants) == 1
	}):
		return false
	}
	return j.actions().isSure() && !j.opensWithin(f) || !j.isRightSort(f) && j.approach().isSure()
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
		if field.kind != searchKind && (field.Row == "" || !j.hasTwin(field.control)) {
			said = slices.Concat(said, termsOf(field.Value[:min(len(field.Value), 100)]), field.label)
			if c := f.plan.claimOn(field); c != nil && c.want.spare && c.want.Cue == "to" {
				said = append(said, c.want.phrase...)
			}
		}
	}
	for _, c := range f.buttons {
		if c.Row == "" {
			said = append(said, c.name...)
		}
	}
	return !slices.ContainsFunc(j.subjects, func(s terms) bool { return words.Index(said, s) < 0 && j.grounding(s) < 1 })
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
