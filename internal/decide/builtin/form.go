package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// form is a set of fields that are sent together, and the buttons among them.
// Controls outside any form element make one for each overlay and landmark.
type form struct {
	key     formKey
	fields  []*field
	buttons []*control
	plan    *plan
}

type formKey struct {
	form, overlay int
	landmark      string
}

func keyOf(c *page.Control) formKey {
	switch {
	case c.Form != 0:
		return formKey{form: c.Form}
	case c.Overlay != 0 || c.Landmark == "main":
		return formKey{overlay: c.Overlay}
	}
	return formKey{landmark: c.Landmark}
}

func (t *turn) forms() []*form {
	var forms []*form
	byKey := map[formKey]*form{}
	for _, f := range t.pageFields() {
		key := keyOf(f.Control)
		if byKey[key] == nil {
			byKey[key] = &form{key: key}
			forms = append(forms, byKey[key])
		}
		byKey[key].fields = append(byKey[key].fields, f)
	}
	for _, c := range t.controls {
		if f := byKey[keyOf(c.Control)]; f != nil && c.isButton() {
			f.buttons = append(f.buttons, c)
		}
	}
	return forms
}

func (t *turn) formOf(c *page.Control) *form {
	return first(t.forms(), func(f *form) bool { return f.key == keyOf(c) })
}

func (f *form) has(k kind) bool {
	return slices.ContainsFunc(f.fields, func(f *field) bool { return f.kind == k })
}

func (f *form) hasText() bool { return slices.ContainsFunc(f.fields, (*field).isText) }

func (f *form) says(v *vocabulary) bool {
	return slices.ContainsFunc(f.buttons, func(c *control) bool { return v.in(c.name) })
}

func (f *form) isSearch() bool {
	return f.has(searchKind) && !slices.ContainsFunc(f.fields, func(f *field) bool { return f.isText() && f.kind != searchKind })
}

var mailingWords = &vocabulary{list: "newsletter, subscribe, mailing list, updates, notify"}

func (f *form) isMailingList() bool {
	lead := f.fields[0]
	return len(f.fields) <= 2 && f.has(emailKind) &&
		(f.says(mailingWords) || lead.Landmark == "contentinfo" || mailingWords.in(slices.Concat(lead.label, lead.contextTerms(), lead.markupTerms())))
}

var resetWords = &vocabulary{list: "reset, clear"}

// isFilter reports whether f only narrows a list, though it has the fields of the form that edits an entry.
func (t *turn) isFilter(f *form) bool {
	marked := 0
	for _, field := range f.fields {
		marked += int(when(field.markupTerms().has("filter"), 1))
	}
	stores := slices.ContainsFunc(f.buttons, func(c *control) bool {
		return c.Submits && commitWords.starts(c.name) && !applyWords.is(c.name) || c.name.has("save") && !c.name.has("as")
	})
	if stores || !t.anyControl(func(c *control) bool { return c.Columns != "" && c.Form != f.key.form }) {
		return false
	}
	appliesOrResets := f.says(applyWords) && f.says(resetWords) && !f.fields[0].Posts
	return 2*marked >= len(f.fields) || appliesOrResets || slices.ContainsFunc(f.buttons, appliesFilter)
}

func appliesFilter(c *control) bool {
	if !c.Submits {
		return false
	}
	return filterWords.in(c.name) || filterWords.in(c.markupTerms()) || !c.Posts && applyWords.is(c.name) && !submitAnyWords.is(c.name)
}

// isAside reports whether f is one that sites put on every page, and that the
// goal does not mention.
func (t *turn) isAside(f *form) bool {
	asked := termsOf(t.item.Text)
	switch {
	case !f.fields[0].isChrome() && !f.isSearch() && (t.item.Kind == goal.Fill || t.item.Kind == goal.Submit) && len(t.forms()) == 1,
		registerWords.in(asked) && f.mayRegister():
		return false
	case (t.item.Kind == goal.Change && t.item.Target.Name != "" || t.item.Kind == goal.Task && t.item.Verb != "filter") && t.isFilter(f):
		return true
	case f.isSearch():
		return !resultsWords.in(asked) && !asked.has("filter") && !asked.has("sort") && !asked.has("find")
	case f.isLogin() || f.isWideLogin():
		return t.item.Kind != goal.LogIn
	case f.isMailingList():
		return !mailingWords.in(asked) || t.item.Kind == goal.Checkout
	}
	return false
}

// mayRegister reports whether f asks for a password, and not to log in.
func (f *form) mayRegister() bool {
	hasPassword := f.has(passwordKind) || f.has(newPasswordKind)
	return hasPassword && !f.fields[0].isChrome() && !f.isSearch() && !f.says(loginWords) && !f.says(mailingWords)
}

// formInPlay returns the form that wants belong in, with its plan, or nil. Where
// no value tells, purpose does: it scores how well a form suits the item.
func (t *turn) formInPlay(wants []*want, purpose func(*form) float64) *form {
	var best *form
	bestScore := 0.0
	for _, f := range t.forms() {
		if t.isAside(f) {
			continue
		}
		f.plan = t.assign(wants, f.fields)
		score := f.plan.evidence() + purpose(f)
		if score < minClaim {
			continue
		}
		if slices.ContainsFunc(f.fields, func(field *field) bool { return field.isRequired() && field.isEmpty() && f.plan.claimOn(field) == nil }) {
			score -= floor
		}
		if score += when(t.isFresh(f.fields[0].control), freshBonus) - when(f.fields[0].isChrome(), remote); best == nil || score > bestScore {
			best, bestScore = f, score
		}
	}
	if best != nil && len(best.plan.unplaced) > 0 && best.key.form != 0 {
		// Scripted widgets often stand outside the form that they feed.
		best.plan = t.assign(wants, except(t.pageFields(), func(f *field) bool {
			return f.Form != best.key.form && (f.Form != 0 || f.isChrome() || f.kind == searchKind)
		}))
	}
	return best
}

// complete returns the moves that f needs before it may be sent, or nil.
func (t *turn) complete(f *form) moves {
	if next := t.fillMoves(f.plan); next != nil {
		return next
	}
	if next := t.uncoverFields(f); next != nil {
		return next
	}
	lead := f.fields[0]
	if next := t.swatchMoves(f.plan, func(c *control) bool {
		return !c.isChrome() && !c.isLink() && !c.Submits && (c.Form == lead.Form || c.Form == 0) && !commitWords.starts(c.name)
	}); next != nil {
		return next
	}
	if last := t.ownLastStep(); last != nil && sent(last) && t.item.Kind != goal.LogIn && t.errorShown() != "" {
		return t.complain(t.errorShown())
	}
	marksRequired := slices.ContainsFunc(f.fields, (*field).isRequired)
	for _, field := range f.fields {
		if c := f.plan.claimOn(field); c != nil && c.holds || !field.isEmpty() || field.Disabled {
			continue
		}
		// A checkout that marks nothing as required still needs to know who buys.
		isVital := !marksRequired && field.kind.isContact() && field.kind != phoneKind && !optionalWords.in(field.label)
		isExpected := t.item.Kind == goal.Checkout && (field.radios != nil || isVital)
		switch {
		case !field.isRequired() && !isExpected, t.item.Kind == goal.Change && !field.Sensitive:
			// What was empty when a thing was last saved may well stay so.
		case len(field.radios) == 1:
			return t.offer(page.Move{Operation: page.Check, Target: field.ID}, likely)
		case field.isCheckbox():
			return t.askFor(field.asked(), "must be ticked, which the goal does not allow")
		default:
			return t.askToFill(field, needsValue)
		}
	}
	return nil
}

// completeAndSend returns what f still needs, or else the moves that send it.
func (t *turn) completeAndSend(f *form) moves {
	return orElse(t.complete(f), func() moves { return t.send(f) })
}

// uncoverFields turns the box, such as "Same as shipping", that hides the field for a value.
func (t *turn) uncoverFields(f *form) moves {
	for _, box := range f.fields {
		if !box.isCheckbox() || box.Reveals == "" || f.plan.claimOn(box) != nil || t.hasSet(box, page.Move{}) {
			continue
		}
		for _, w := range slices.Concat(f.plan.unplaced, f.plan.idle) {
			l := w.readings[0].label
			isItsField := func(c *control) float64 { return when(slices.Equal(c.name, l.terms), 1) }
			if !w.used && len(l.terms) > 0 && w.readings[0].named != nil && bestHidden(box.control, isItsField) == 1 {
				return t.clickField(match{box.control, likely, likely}).along()
			}
		}
	}
	return nil
}

// unread returns what the goal or the caller said that sending the form now
// would leave out.
func (t *turn) unread(p *plan) []*want {
	unread := except(p.unplaced, func(w *want) bool {
		isWritten := func(f *field) bool { return f.isProse() && p.claimOn(f) == nil && t.hasSet(f, page.Move{}) }
		if w.describesText() && slices.ContainsFunc(p.fields, isWritten) {
			return true // a text model has written it
		}
		// "A reply" only introduces the field that "by phone" answers, and "under Alerts" places one.
		return t.isGrounded(w) || isPlaceCue(w.Cue) && (w.IsLoose() || w.Cue == "in" || w.Cue == "under") && !w.Toggle && p.isPlacedBy(t.placeOf(w)) ||
			w.IsLoose() && !w.Toggle && slices.ContainsFunc(p.claims, func(c claim) bool { return w.phrase.shareIn(c.field.label) == 1 })
	})
	// A named value may be meant for no field, but not while one of its kind stays
	// empty, or the form would go with nothing in it.
	isBlank := len(p.claims) == 0 && !t.anyPast(func(past decide.Past) bool { return past.Move.Operation.SetsValue() })
	for _, w := range p.idle {
		r := w.readings[0]
		mayFit := func(f *field) bool {
			takesAnything := !f.plain && !f.isChrome() && f.kind != searchKind
			suits := f.kind == r.label.kind || isBlank || r.label.kind == unknownKind && takesAnything
			return suits && f.isText() && f.isEmpty() && p.claimOn(f) == nil
		}
		if !w.used && r.named != nil && r.named.Kind == decide.Plain && t.isLastItem() && slices.ContainsFunc(p.fields, mayFit) {
			unread = append(unread, w)
		}
	}
	return unread
}

// isGrounded reports whether w only says where the task is done, and the page agrees.
func (t *turn) isGrounded(w *want) bool {
	// Where a thing is to go, or what it is to become, is not where it is.
	isOutcome := isOneOf(w.Cue, "to", "into", "as") && t.item.Kind == goal.Task && !t.item.TakesDetails() && !t.item.Target.Here
	if w.Toggle || w.Secret != "" || isOutcome && t.item.Verb != "add" {
		return false
	}
	place := t.placeOf(w)
	if len(place) == 0 {
		return w.Value != ""
	}
	if t.grounding(place) == 1 {
		return true
	}
	// The last word may only say what sort of place it is.
	if w.IsLoose() && isPlaceCue(w.Cue) && len(place) > 1 && t.grounding(place[:len(place)-1]) == 1 && w.Value[len(w.Value)-1] >= 'a' {
		return true
	}
	if t.item.Creates() && w.IsLoose() && isLower(w.Value) && isPlaceCue(w.Cue) && wholeSiteWords.is(place) && !t.towards(place).isSure() {
		return true
	}
	// "A bug report" describes the form, and names no value.
	said := slices.Concat(t.identityTerms(), t.submitTerms())
	return w.Cue == "a" && isLower(w.Value) && (len(w.phrase) == 1 || w.phrase[:len(w.phrase)-1].shareIn(said) > 0)
}

// placeOf returns w's words, were it the name of a place.
func (t *turn) placeOf(w *want) terms {
	if w.Exact && isPlaceCue(w.Cue) || w.isName() && t.item.Creates() {
		return termsOf(w.Value)
	}
	return t.nameOf(strings.TrimSpace(w.Label + " " + w.Value))
}

func isPlaceCue(cue string) bool {
	return isOneOf(cue, "in", "on", "to", "from", "of", "for", "under", "inside", "at", "into")
}

func (t *turn) submitTerms() (all terms) {
	for _, c := range t.controls {
		if c.Submits {
			all = append(all, c.name...)
		}
	}
	return all
}

// hasChanged reports whether a field has been set since the item's last sending.
func (t *turn) hasChanged() bool {
	for _, past := range slices.Backward(t.steps()) {
		if past.Effect.Worked() && past.Move.Operation.SetsValue() {
			return true
		}
		if sent(&past) && !isPreview(newControl(&past.Control)) && (past.Control.Submits || saveWords.starts(termsOf(past.Control.Name))) {
			break
		}
	}
	return false
}

// byValues is the purpose of a form that only its values can pick.
func byValues(*form) float64 { return 0 }

var transferWords = &vocabulary{list: "add, choose, select, assign, include, move right, right, >, >>, →, ›"}

// transfer returns the press that carries what was just selected in a list of what is
// available over to the list beside it, which is the one that counts.
func (t *turn) transfer() moves {
	last := t.lastStep()
	if last == nil || last.Move.Operation != page.Select || !last.Control.Multiple || last.Control.Type != "select" || !last.Effect.Worked() {
		return nil
	}
	from := slices.IndexFunc(t.controls, func(c *control) bool { return c.ID == last.Control.ID })
	between := t.controls[from+1 : min(from+8, len(t.controls))]
	to := slices.IndexFunc(between, func(c *control) bool { return c.Multiple && c.Type == "select" })
	if from < 0 || to < 0 || slices.Contains(between[to].Options, last.Move.Text) {
		return nil
	}
	button := first(between[:to], func(c *control) bool {
		return c.isPressable() && !c.isLink() && !c.Submits && !c.name.has("all") && (transferWords.starts(c.name) || c.isIcon() && c.says(transferWords))
	})
	if button == nil {
		return nil
	}
	return t.click(button, likely)
}
