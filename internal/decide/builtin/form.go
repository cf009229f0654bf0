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
	forms := t.forms()
	if i := slices.IndexFunc(forms, func(f *form) bool { return f.key == keyOf(c) }); i >= 0 {
		return forms[i]
	}
	return nil
}

func (f *form) has(k kind) bool {
	return slices.ContainsFunc(f.fields, func(f *field) bool { return f.kind == k })
}

func (f *form) says(v *vocabulary) bool {
	return slices.ContainsFunc(f.buttons, func(c *control) bool { return v.in(c.name) })
}

func (f *form) isSearch() bool {
	return f.has(searchKind) && !slices.ContainsFunc(f.fields, func(f *field) bool { return f.isText() && f.kind != searchKind })
}

var mailingWords = &vocabulary{list: "newsletter, subscribe, mailing list, updates, notify"}

// isAside reports whether f is one that sites put on every page, and that the
// goal does not mention.
func (t *turn) isAside(f *form) bool {
	asked := termsOf(t.item.Text)
	lead := f.fields[0]
	switch {
	case f.isSearch():
		return !resultsWords.in(asked) && !slices.Contains(asked, "filter") && !slices.Contains(asked, "sort") && !slices.Contains(asked, "find")
	case f.isLogin():
		return t.item.Kind != goal.LogIn
	case len(f.fields) <= 2 && f.has(emailKind) && (f.says(mailingWords) || mailingWords.in(slices.Concat(lead.label, lead.contextTerms(), lead.markupTerms())) || lead.Landmark == "contentinfo"):
		return !mailingWords.in(asked) || t.item.Kind == goal.Checkout
	}
	return false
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
		if score += when(t.isFresh(f.fields[0].control), freshBonus) - when(f.fields[0].isChrome(), remote); best == nil || score > bestScore {
			best, bestScore = f, score
		}
	}
	if best != nil && len(best.plan.unplaced) > 0 && best.key.form != 0 {
		// Scripted widgets often stand outside the form that they feed.
		best.plan = t.assign(wants, slices.DeleteFunc(slices.Clone(t.pageFields()), func(f *field) bool {
			return f.Form != best.key.form && (f.Form != 0 || f.isChrome() || f.kind == searchKind)
		}))
	}
	return best
}

// submitFeatures say how a button answers to "send this form".
type submitFeatures struct {
	// verb: it says what the item does. noun: it names what the item is about.
	verb, noun bool
	// commits, advances and retreats class its wording.
	commits, advances, retreats bool
	// submits: the markup says that it sends the form; isDefault, that Enter presses it.
	submits, isDefault bool
	// aside: it serves one field, as a coupon's "Apply" does, or opens a menu.
	aside bool
}

func (f submitFeatures) score() float64 {
	var score float64
	switch {
	case f.retreats && !f.verb || f.aside:
		return when(f.submits, floor)
	case f.verb:
		score = sameTerms
	case f.commits || f.advances:
		score = probable + when(f.submits, freshBonus)
	case f.submits:
		score = probable
	default:
		return 0
	}
	return score + when(f.isDefault, freshBonus) + when(f.noun, rivalMargin)
}

// submitButtons ranks the buttons that may send f, disabled ones included.
func (t *turn) submitButtons(f *form) []match {
	verb, noun := termsOf(t.item.Verb), termsOf(t.item.Target.Noun)
	byDefault := first(f.buttons, func(c *control) bool { return c.Submits })
	score := func(c *control) float64 {
		features := submitFeatures{
			verb:    t.item.Kind != goal.Change && verb.shareIn(c.name[:min(len(c.name), 3)]) > probable && len(c.name) > 0 && !(retreatWords.in(c.name) && !retreatWords.in(verb)),
			noun:    noun.shareIn(c.name) > 0,
			commits: commitWords.starts(c.name), advances: advanceWords.starts(c.name), retreats: retreatWords.in(c.name) || len(c.name) > 0 && c.isIcon() && !c.Submits,
			submits: c.Submits, isDefault: c == byDefault, aside: c.Collapsed || c.Role == "clickable" && len(c.name) > 3 || t.servesOneField(c, f),
		}
		if t.item.Kind == goal.Checkout {
			features.verb = orderWords.in(c.name) && !shortcutWords.in(c.name) || orderWords.in(c.name) && c.Submits
		}
		return features.score()
	}
	matches := t.rank(func(c *control) bool { return slices.Contains(f.buttons, c) }, score)
	if len(matches) == 0 || matches[0].score < sure {
		// A dialog's footer or a page's toolbar may hold the button.
		lead := f.fields[0]
		return t.rank(func(c *control) bool {
			return c.isButton() && c.Form == 0 && c.Overlay == lead.Overlay && (!c.isChrome() || c.Landmark == "banner" && saveWords.starts(c.name))
		}, score)
	}
	return matches
}

var (
	saveWords      = &vocabulary{list: "save, update, apply, submit"}
	sideTaskWords  = &vocabulary{list: "apply, add, search, find, upload, verify, change"}
	optionalWords  = &vocabulary{list: "optional"}
	submitAnyWords = &vocabulary{list: "submit, save, send, confirm, finish, complete, post, publish"}
)

// servesOneField reports whether c is a helper within f, which has another
// button for the form as a whole.
func (t *turn) servesOneField(c *control, f *form) bool {
	if !sideTaskWords.starts(c.name) || termsOf(t.item.Verb).shareIn(c.name) == 1 && c.Submits {
		return false
	}
	return slices.ContainsFunc(f.buttons, func(o *control) bool {
		return o != c && (submitAnyWords.starts(o.name) || advanceWords.starts(o.name) || orderWords.in(o.name) || o.Submits && !c.Submits && commitWords.starts(o.name))
	})
}

// complete returns the moves that f needs before it may be sent, or nil.
func (t *turn) complete(f *form) moves {
	if next := t.fillMoves(f.plan); next != nil {
		return next
	}
	lead := f.fields[0]
	if next := t.swatchMoves(f.plan, func(c *control) bool {
		return !c.isChrome() && !c.isLink() && !c.Submits && (c.Form == lead.Form || c.Form == 0) && !commitWords.starts(c.name)
	}); next != nil {
		return next
	}
	marksRequired := slices.ContainsFunc(f.fields, (*field).isRequired)
	for _, field := range f.fields {
		if c := f.plan.claimOn(field); c != nil && c.holds || !field.isEmpty() || field.Disabled {
			continue
		}
		isExpected := t.item.Kind == goal.Checkout && (field.radios != nil || !marksRequired && field.kind.isContact() && field.kind != phoneKind && !optionalWords.in(field.label))
		switch {
		case !field.isRequired() && !isExpected:
		case len(field.radios) == 1:
			return t.offer(page.Move{Operation: page.Check, Target: field.ID}, likely)
		case field.isCheckbox():
			return t.askFor(field.asked(), "must be ticked, which the goal does not allow")
		default:
			return t.askFor(field.asked(), "needs a value")
		}
	}
	return nil
}

// send returns the moves that send f once it is complete. It is nil if the goal
// stops short of that.
func (t *turn) send(f *form) moves {
	buttons := t.submitButtons(f)
	if len(buttons) == 0 || buttons[0].score < doubtful {
		return t.sendWithEnter(f)
	}
	button := buttons[0]
	isStage := t.isStage(button.control)
	unread := t.unread(f.plan)
	switch {
	case !isStage && len(unread) == 0 && (t.isAvoided(button.control) || t.isSentLater(f)):
		return nil
	case isStage && len(unread) == 0 && t.isPressedLater(f):
		return nil
	case button.Disabled:
		if i := slices.IndexFunc(f.fields, func(f *field) bool { return f.isEmpty() && !optionalWords.in(f.label) }); i >= 0 {
			return t.askFor(f.fields[i].asked(), "is empty, and "+quoted(button.Name)+" is disabled").atMost(probable)
		}
		return t.stop(doubtful, page.NoWay, "%q is disabled", button.Name)
	}
	next := t.offerEach(page.Click, buttons, !isStage && len(unread) == 0)
	if isStage || t.item.Kind == goal.Change && t.hasChanged() {
		return next
	}
	if len(unread) > 0 {
		return append(next.atMost(possible), t.stop(doubtful, page.Unsure, "no field on this page takes %q", unread[0])...)
	}
	return next
}

// isStage reports whether c leads to a further part of its form.
func (t *turn) isStage(c *control) bool {
	if t.item.Kind == goal.Checkout {
		return !orderWords.in(c.name) && !submitAnyWords.is(c.name)
	}
	return (advanceWords.starts(c.name) || len(c.name) > 1 && advanceWords.has(c.name[len(c.name)-1]) && saveWords.starts(c.name) && t.item.Kind != goal.Change) &&
		!advanceWords.starts(termsOf(t.item.Verb))
}

// sendWithEnter sends a form that has no button, from the field last typed in.
func (t *turn) sendWithEnter(f *form) moves {
	last := t.lastStep()
	switch {
	case t.isSentLater(f):
		return nil
	case last != nil && last.Move.Operation == page.TypeText && !newControl(&last.Control).isProse() && t.control(last.Move.Target) != nil && last.Control.Role != "slider":
		next := t.offer(page.Move{Operation: page.Press, Target: last.Move.Target, Text: "Enter"}, probable).completing()
		if len(t.unread(f.plan)) > 0 {
			return next.atMost(possible)
		}
		return next
	}
	return t.stop(possible, page.NoWay, "found no button that sends the form")
}

// unread returns what the goal or the caller said that sending the form now
// would leave out.
func (t *turn) unread(p *plan) []*want {
	unread := slices.DeleteFunc(slices.Clone(p.unplaced), t.isGrounded)
	hasMystery := slices.ContainsFunc(p.fields, func(f *field) bool {
		return f.isText() && f.isEmpty() && f.kind == unknownKind && p.claimOn(f) == nil
	})
	for _, w := range p.idle {
		if r := w.readings[0]; hasMystery && !w.used && r.named != nil && r.named.Kind == decide.Plain && r.label.kind == unknownKind && t.at == len(t.ledger.Items)-1 {
			unread = append(unread, w)
		}
	}
	return unread
}

// isGrounded reports whether w only says where the task is done, and the page agrees.
func (t *turn) isGrounded(w *want) bool {
	if w.Toggle || w.Secret != "" {
		return false
	}
	place := t.placeOf(w)
	if len(place) == 0 {
		return w.Value != ""
	}
	if t.grounding(place) > probable || w.IsLoose() && len(place) > 1 && t.grounding(place[:len(place)-1]) == 1 && w.Value[len(w.Value)-1] >= 'a' && isPlaceCue(w.Cue) {
		return true
	}
	// "A bug report" describes the form, and names no value.
	return w.Cue == "a" && w.Value == strings.ToLower(w.Value) && t.grounding(place)+place.shareIn(t.submitTerms()) > 0
}

// placeOf returns w's words, were it the name of a place.
func (*turn) placeOf(w *want) terms {
	if w.Exact && isPlaceCue(w.Cue) {
		return termsOf(w.Value)
	}
	return w.phrase.without(placeNouns)
}

func isPlaceCue(cue string) bool {
	return slices.Contains([]string{"in", "on", "to", "from", "of", "for", "under", "inside", "at", "into"}, cue)
}

func (t *turn) submitTerms() (all terms) {
	for _, c := range t.controls {
		if c.Submits {
			all = append(all, c.name...)
		}
	}
	return all
}

// isSentLater reports whether a later item of the goal sends f.
func (t *turn) isSentLater(f *form) bool {
	return t.laterOnThisPage(func(it *goal.Item) bool {
		return it.Kind == goal.Submit && it.Verb != "confirm" && t.item.Kind != goal.Submit || it.Kind == goal.Press && it.Argument == "Enter"
	}) || t.isPressedLater(f)
}

// isPressedLater reports whether a later item of the goal names a button of f.
func (t *turn) isPressedLater(f *form) bool {
	return t.laterOnThisPage(func(it *goal.Item) bool {
		a := t.aimAt(it.Target)
		return it.Kind == goal.Click && len(a.name) > 0 && slices.ContainsFunc(t.controls, func(c *control) bool {
			return c.isButton() && (c.Form == f.key.form || c.Form == 0 && commitWords.starts(c.name)) && (c.Submits || commitWords.starts(c.name) || advanceWords.starts(c.name)) && a.score(c) >= sure
		})
	})
}

func (t *turn) laterOnThisPage(is func(*goal.Item) bool) bool {
	for i := t.at + 1; i < len(t.ledger.Items); i++ {
		it := &t.ledger.Items[i]
		if is(it) {
			return true
		}
		isLocal := slices.Contains([]goal.Kind{goal.Fill, goal.Change, goal.Upload, goal.Drag, goal.Scroll, goal.Hover}, it.Kind)
		if t.item.Kind == goal.LogIn || t.item.Kind == goal.Search || !isLocal && (it.Kind != goal.Click || t.item.Kind != goal.Change) {
			break
		}
	}
	return false
}

// isAvoided reports whether the goal forbids pressing c.
func (t *turn) isAvoided(c *control) bool {
	return slices.ContainsFunc(t.ledger.Avoid, func(phrase string) bool {
		avoid := termsOf(phrase)
		sends := c.isButton() && (c.Submits || commitWords.starts(c.name)) && !advanceWords.starts(c.name) && t.at == len(t.ledger.Items)-1 && t.item.Kind != goal.Click
		return len(avoid) > 0 && avoid.shareIn(c.name) > probable || len(c.name) > 0 && len(avoid) > 0 && c.isButton() && c.name.shareIn(avoid) == 1 ||
			sends && submitAnyWords.starts(avoid) && t.item.Kind != goal.AddToCart || (orderWords.in(avoid) || checkoutWords.in(avoid)) && c.isButton() && orderWords.in(c.name)
	})
}

// hasChanged reports whether a field has been set since the item's last sending.
func (t *turn) hasChanged() bool {
	for _, past := range slices.Backward(t.steps()) {
		if past.Effect.Worked() && past.Move.Operation.SetsValue() {
			return true
		}
		if sent(&past) && (past.Control.Submits || saveWords.starts(termsOf(past.Control.Name))) {
			break
		}
	}
	return false
}

// fill sets the fields that the item names, wherever on the page they are.
func (t *turn) fill() moves {
	wants := t.wantsOf(t.item.Facts)
	if len(wants) == 0 || t.item.Target.Whole != "" {
		return t.fillForm(wants)
	}
	p := t.assign(append(wants, nameParts(wants)...), t.pageFields())
	next := t.fillMoves(p)
	if next == nil {
		next = t.swatchMoves(p, func(*control) bool { return true })
	}
	unread := t.unread(p)
	switch {
	case next != nil && len(next) == 1 && len(wants) == 1 && next.acts() && t.control(next[0].Move.Target).isLink():
		return next.completing()
	case next != nil:
		return next
	case len(unread) == 0:
		return nil
	case t.item.Optional:
		return nil
	}
	return append(t.reachFields(unread), t.stop(possible, page.Unsure, "no field on this page takes %q", unread[0])...)
}

// fillForm fills a whole form, from the named values too.
func (t *turn) fillForm(wants []*want) moves {
	name := termsOf(t.item.Target.Name)
	f := t.formInPlay(t.withValues(wants), func(f *form) float64 {
		return remote*name.shareIn(slices.Concat(f.fields[0].contextTerms(), t.identityTerms())) + when(len(t.Values) == 0 && len(wants) == 0, minClaim)
	})
	if f == nil {
		if len(t.steps()) > 0 && t.hasChanged() {
			return nil
		}
		return t.findWay(t.aimAt(t.item.Target), nil)
	}
	if next := t.complete(f); next != nil {
		return next
	}
	unread := t.unread(f.plan)
	if buttons := t.submitButtons(f); len(unread) > 0 && len(buttons) > 0 && t.isStage(buttons[0].control) {
		return t.offerEach(page.Click, buttons, false)
	}
	if len(unread) > 0 {
		return t.stop(doubtful, page.Unsure, "no field on this page takes %q", unread[0])
	}
	return nil
}

// submit sends the form that was last worked on.
func (t *turn) submit() moves {
	last := t.lastStep()
	if confirm := t.confirmation(); confirm != nil {
		return confirm.completing()
	}
	wasSent := last != nil && sent(last) && last.Effect.Worked() && (last.Progress.Completes || last.Progress.Item == t.at+1)
	named := t.aimAt(goal.Target{Name: t.item.Verb}).find(func(c *control) bool { return c.isButton() && c.isPressable() })
	if wasSent && last.Progress.Item <= t.at && t.ledger.Items[last.Progress.Item-1].Kind != goal.Click {
		return nil
	}
	f := t.formInPlay(t.withValues(t.wantsOf(t.item.Facts)), func(f *form) float64 {
		isInUse := last != nil && keyOf(&last.Control) == f.key && t.control(last.Control.ID) != nil
		return minClaim + when(isInUse, float64(len(t.Values)+1)) + when(f.says(commitWords) || f.says(advanceWords), remote)
	})
	if last != nil && last.Move.Operation.SetsValue() && (f == nil || t.control(last.Control.ID) != nil && f.key != keyOf(&last.Control)) {
		if f = t.formOf(&last.Control); f != nil {
			f.plan = t.assign(nil, f.fields)
		}
	}
	if f != nil {
		return orElse(t.complete(f), func() moves { return t.send(f) })
	}
	if len(named) == 0 {
		named = t.rank(func(c *control) bool { return c.isButton() && c.isPressable() && !c.isChrome() }, func(c *control) float64 {
			return when(submitAnyWords.starts(c.name) || orderWords.in(c.name), probable)
		})
	}
	if len(named) == 0 && wasSent {
		return nil
	}
	return append(t.offerEach(page.Click, named, true), t.lost()...)
}

func orElse(m moves, other func() moves) moves {
	if m != nil {
		return m
	}
	return other()
}
