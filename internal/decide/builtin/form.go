package builtin

import (
	"slices"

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
	if !slices.ContainsFunc(f.fields, func(field *field) bool { return field.Posts }) && filterWords.is(termsOf(f.fields[0].Group)) {
		return true
	}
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
	changesThing := t.item.Kind == goal.Change && (t.item.Target.Name != "" || t.ledger.Items[t.at].Kind == goal.Task)
	switch {
	case !f.fields[0].isChrome() && !f.isSearch() && (t.item.Kind == goal.Fill || t.item.Kind == goal.Submit) && len(t.forms()) == 1,
		registerWords.in(asked) && f.mayRegister():
		return false
	case (changesThing || t.item.Kind == goal.Task && t.item.Verb != "filter") && t.isFilter(f):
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

// byValues is the purpose of a form that only its values can pick.
func byValues(*form) float64 { return 0 }
