package builtin

import (
	"cmp"
	"slices"
	"strings"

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
	j := &job{turn: t, verb: termsOf(cmp.Or(it.Verb, "open")), noun: termsOf(it.Target.Noun), clause: termsOf(it.Text), wants: t.wantsOf(it.Facts)}
	switch {
	case it.Kind == goal.Change:
		j.verb = terms{"edit"}
	case it.Creates() && slices.Equal(j.noun, terms{"account"}), slices.Equal(j.verb, terms{"register"}) && !registersThing(*it):
		j.verb, j.noun = termsOf("register create"), terms{"account"}
	case it.Verb == "write to":
		j.verb = termsOf("contact send")
	case isOneOf(it.Verb, "file", "set up", "register", "make"):
		j.verb = termsOf("create")
	case changeOf(j.verb).verbs != "":
		j.verb = append(j.verb, termsOf(changeOf(j.verb).verbs)...)
	case it.Creates():
		j.verb = append(j.verb[:1:1], termsOf("create")...)
	}
	if it.Creates() && isOneOf(it.Target.Noun, "bug", "ticket", "issue") {
		j.noun = append(termsOf(shelves[it.Target.Noun]), j.noun...)
	}
	if j.said = slices.Concat(j.verb, j.noun); !it.Creates() {
		j.said = append(j.said, j.clause...)
	}
	j.said = append(j.said, termsOf("selected")...)
	j.instant = isInstant(j.verb) || it.Verb == "take" && len(it.Facts) == 0 || it.Verb == "add" && it.Target.Here
	name := j.takeNoun()
	if len(name) > 0 && !it.Target.IsCounted() {
		j.subjects = append(j.subjects, name)
	}
	for _, place := range it.Target.Within {
		if name := t.nameOf(place); len(name) > 0 && (!isLower(place) || len(name.without(layoutWords)) > 0) {
			j.subjects = append(j.subjects, name)
		}
	}
	if j.verb[0] == "register" {
		j.subjects = slices.DeleteFunc(j.subjects, func(s terms) bool { return slices.Equal(s, j.noun) })
	}
	if it.Target.Name != "" && it.TakesDetails() && j.verb.holds("edit") == 0 && !postalWords.starts(j.verb) && it.Verb != "comment" {
		// "Contact Billing" may name a choice of the form.
		for _, w := range t.wantsOf([]goal.Fact{{Value: it.Target.Name, Cue: "to"}}) {
			w.spare, w.readings = true, w.readings[:1]
			j.wants = append(j.wants, w)
		}
	}
	if it.Target.Name != "" && !postalWords.starts(j.verb) && it.Verb != "comment" && j.hasOwnForm() {
		// "Track parcel 123" names a value of the form.
		for _, w := range t.wantsOf([]goal.Fact{{Label: it.Target.Noun, Value: it.Target.Name, Exact: it.Target.Quoted, Cue: "to"}}) {
			w.spare, w.readings = true, slices.DeleteFunc(w.readings, func(r reading) bool { return len(r.label.terms) == 0 })
			if len(w.readings) > 0 {
				j.wants = append(j.wants, w)
			}
		}
	}
	return j
}

var deletingWords = &vocabulary{list: "bin, trash, drop, erase, discard, del, destroy"}

// isInstant reports whether what starts with a verb is done by one press, with no form.
func isInstant(name terms) bool {
	return instantVerbs.starts(name) || deletingWords.starts(name) || len(name) > 0 && strings.HasPrefix(name[0], "un") && instantVerbs.has(name[0][2:])
}

// hasOwnForm reports whether the job's verb is on a form's button, and is not one that opens a form.
func (j *job) hasOwnForm() bool {
	return j.item.Kind == goal.Task && !j.instant && j.verb.holds("edit") == 0 && !actionWords.starts(j.verb) &&
		j.anyControl(func(c *control) bool {
			return c.isButton() && c.Form != 0 && c.name.holds(j.verb[0]) > 0 && !j.hasTwin(c)
		})
}

// takeNoun returns the name of the job's subject, and keeps as its noun a word
// that only says what sort of thing that is.
func (j *job) takeNoun() (name terms) {
	target := j.item.Target
	name = termsOf(target.Name)
	if target.Quoted || target.Exact || len(name) == 0 || j.isPartOfItsPlace() {
		return name
	}
	opening, rest, _ := strings.Cut(target.Name, " ")
	parts := strings.Fields(target.Name)
	closing, beforeClosing := parts[len(parts)-1], parts[max(len(parts)-2, 0)]
	isPair := len(name) == 2 && isLower(rest)
	opensWithSort, endsWithSort := j.isSort(opening) && (isCommonWord(opening) || isNumeral(rest+" ")), j.isSortWord(closing)
	switch {
	case len(parts) == 1 && endsWithSort && (target.All || len(j.noun) == 0 && j.isSort(strings.TrimSuffix(closing, "s")) && len(target.Within) > 0):
		j.noun, name = name, nil
	case len(parts) == 1 || len(j.noun) > 0 && j.isSort(target.Noun):
		isPickedOtherwise := len(target.Within) > 0 || target.IsCounted() // invoice for Acme
		if len(parts) == 1 && len(j.noun) == 0 && isLower(opening) && isPickedOtherwise && !hasDigit(opening) {
			j.noun, name = name, nil
		}
	case opensWithSort && (!endsWithSort || j.titleTerms().holds(name[0]) > j.titleTerms().holds(name[len(name)-1])):
		j.noun, name = termsOf(opening), termsOf(rest)
	case endsWithSort:
		j.noun, name = termsOf(closing), termsOf(strings.Join(parts[:len(parts)-1], " "))
	case isLower(opening) && (!isLower(rest) || strings.ContainsAny(rest, "0123456789.@_")): // user Ada Byron, issue 3
		j.noun, name = termsOf(opening), termsOf(rest)
	case isPair && !isLower(opening) && !j.hasRow(name) && j.grounding(name) < 1, // Apollo project
		isPair && j.titleTerms().holds(name[1]) > j.titleTerms().holds(name[0]):
		j.noun, name = name[1:], name[:1]
	case isPair && j.titleTerms().holds(name[0]) > j.titleTerms().holds(name[1]): // user ada, on a page of users
		j.noun, name = name[:1], name[1:]
	case len(name) > 2 && len(j.noun) == 0 && !isLower(opening) && isCommonWord(closing) && !isCommonWord(beforeClosing): // Budget 2027 document
		j.noun, name = name[len(name)-1:], name[:len(name)-1]
	}
	if named := name.without(placeNouns); len(named) > 0 || isLower(target.Name) {
		return named
	}
	return name
}

// task fills and sends the item's form if it is on show, and else presses what
// does the task or leads to it.
func (t *turn) task() moves {
	if t.item.Verb == "sort" {
		return t.sort()
	}
	if t.item.Verb == "filter" {
		return t.newJob().filter()
	}
	j := t.newJob()
	if next := j.byHand(); next != nil {
		return next
	}
	if j.instant && j.hasBegun() && t.modal != nil {
		if confirm := t.confirmation(); confirm.isSure() && t.item.Target.All {
			return confirm
		} else if confirm.isSure() && len(j.pending()) == 0 {
			return confirm.completing()
		}
	}
	if next := j.confirmByName(); next != nil {
		return next
	}
	if j.isSaved() {
		return nil
	}
	f := t.formInPlay(t.withValues(j.wants), j.purpose)
	if f != nil && !t.item.Creates() && (len(j.ungrounded()) > 0 || t.item.Target.All || t.item.Target.IsCounted()) && t.isBatchForm(f) {
		f = nil // its fields act on whatever is selected
	}
	if f == nil && len(j.subjects) > 0 && t.item.Kind == goal.Change {
		f = j.rowForm()
	}
	if f != nil && (!j.instant || len(j.wants) > 0 || j.wasAction()) {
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
		if batch := j.bySelection(); batch != nil {
			return batch
		}
		if t.item.Optional {
			return nil
		}
		next = append(next, j.approach()...)
	}
	return next
}

// pending returns the facts that no move has yet used and the page does not vouch for.
func (j *job) pending() []*want {
	return except(j.wants, func(w *want) bool {
		return w.spare || j.isSpent(w) || j.isGrounded(w) || w.Off && j.item.Kind != goal.Change
	})
}

// hasBegun reports whether the last move pressed something for this item.
func (j *job) hasBegun() bool {
	last := j.ownLastStep()
	return last != nil && last.Effect.Worked() && (last.Move.Operation == page.Click || last.Move.Operation == page.Press)
}

func (j *job) isMidForm() bool {
	pressed := newControl(&j.ownLastStep().Control)
	return j.isStage(pressed) && !j.turnsPage(pressed)
}

// turnsPage reports whether c is a list's "Next", which stands among page numbers or was pressed before the job began.
func (j *job) turnsPage(c *control) bool {
	return nextPageWords.starts(c.name) && !c.Submits && !j.hasBegunAnyField() && (len(j.subjects) > 0 || slices.ContainsFunc(termsOf(c.Row), isNumeral))
}

// isOver reports whether the last press did the task, though it might have only begun it.
func (j *job) isOver() bool {
	if !j.hasBegun() || len(j.pending()) > 0 {
		return false
	}
	last := j.ownLastStep()
	pressed := newControl(&last.Control)
	if last.Effect.Kind == page.Downloaded && j.verb.holds("download") > 0 {
		return true
	}
	if j.item.Target.All {
		return j.wording(pressed).verb > 0 && !j.actions().isSure() || last.Control.Overlay != 0 && !j.actions().isSure()
	}
	if j.isMidForm() {
		return j.showsSuccess()
	}
	wasChosen := slices.ContainsFunc(j.wants, func(w *want) bool { return j.swatchFit(w, pressed) >= sure && !isPlaceCue(w.Cue) }) &&
		!slices.ContainsFunc(j.subjects, func(s terms) bool { return j.grounding(s) < 1 })
	if j.item.Kind == goal.Change && (wasChosen || last.Control.Submits && !isPreview(pressed)) {
		return true
	}
	return j.showsSuccess() && !pressed.isLink() && j.verb.shareIn(pressed.name) > 0
}

// purpose scores how much f looks like the form of this job.
func (j *job) purpose(f *form) float64 {
	if j.item.Kind == goal.Change {
		// A list's filter has the same fields as the form that edits an entry.
		return when(f.says(saveWords), floor)
	}
	score := when(j.wasJustFilled(f), minClaim)
	for _, c := range f.buttons {
		if (c.Submits || c.Overlay != 0) && (j.hasVerb(c) || slices.Equal(c.name, j.noun)) && !c.says(searchWords) {
			isExact := slices.Equal(c.name, termsOf(j.item.Verb)) && !j.item.Creates()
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
	return termsOf(t.Page.Title + " " + strings.Join(t.topHeadings(1), ""))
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
	for _, c := range filter(f.buttons, func(c *control) bool { return c.Posts && j.hasVerb(c) }) {
		said = append(said, c.name...)
	}
	return noun.shareIn(said) > 0 || j.purpose(f) >= minClaim
}

func (j *job) hasVerb(c *control) bool { return j.verbFit(c) > 0 }

func (j *job) verbFit(c *control) (fit float64) {
	for i, v := range j.verb {
		// Of "Close" and "Resolve" the one that was asked for comes first.
		fit = max(fit, c.name.holds(v)*(1-when(i > 1, freshBonus)))
		if fit == 0 && (c.isIcon() || c.Role == "button" && len(c.name) == 0) {
			fit = c.markupTerms().holds(v)
		}
	}
	// "Closed", "Created by you", "Updates" and "Editing" are filters and sections.
	if fit > 0 && !c.name.has("mark") && !strings.HasPrefix(c.Name, "As ") && slices.ContainsFunc(words.Tokens(c.Name), func(token string) bool {
		isPlural := strings.HasSuffix(token, "s") && !strings.HasSuffix(token, "ss") && c.isLink()
		isInflected := (isPlural || strings.HasSuffix(token, "ed") || strings.HasSuffix(token, "ing")) && token != words.Stem(token)
		return isInflected && j.verb.holds(words.Stem(token)) > 0
	}) {
		return 0
	}
	return fit
}
