package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// claim is a want's bid for a field.
type claim struct {
	want  *want
	field *field
	score float64
	// move gives the field the value. It is zero if problem says why none can.
	move    page.Move
	problem string
	// text is the value, unless it is a secret.
	text string
	// holds says that the field has the value already.
	holds bool
	// oneOfList says that the value lists several checkboxes, this among them, or is a
	// date of which this field takes a part.
	oneOfList bool
	// leftOver are the words beside an option that are not its field's label.
	leftOver string
}

const needsValue = "needs a value"

// claim returns the best bid that w can make for f.
func (t *turn) claim(w *want, f *field) claim {
	var best claim
	if w.used && !f.asksAgain() {
		return best
	}
	if w.State {
		best = claimState(w, f)
		best.want, best.field = w, f
		return best
	}
	for _, r := range w.readings {
		c, isDatePart := t.claimDatePart(r, f)
		switch isFile := r.named != nil && r.named.Kind == decide.File; {
		case isDatePart, isFile != f.isUpload():
		case isFile:
			c = t.claimUpload(r, f)
		case f.isCheckbox():
			c = t.claimCheckbox(w, r, f)
		case f.isChoice() && (!f.isText() || len(f.options) > 0):
			c = t.claimChoice(w, r, f)
		case !w.Toggle && !w.Off:
			c = t.claimText(w, r, f)
		}
		if opening, _, _ := strings.Cut(r.text, " "); r.guessed && !r.trailing && opening != r.text && isLower(opening) && f.label.has(opening) {
			c.score *= roleFactor // "first name Ada" is not first "name Ada"
		}
		if r.standsIn {
			c.score = when(f.isText() && slices.Equal(f.label, r.label.terms), min(c.score, sure))
		}
		if c.score > best.score {
			best = c
		}
	}
	best.want, best.field = w, f
	if w.spare {
		best.score *= namedFactor
	}
	return best
}

func (t *turn) claimUpload(r reading, f *field) claim {
	return claim{
		score: max(t.fit(r.label, f), probable),
		holds: f.Value != "" || slices.ContainsFunc(t.History, func(past decide.Past) bool {
			return past.Move.Value == r.named.Name && past.Effect.Worked() && t.control(past.Control.ID) != nil
		}),
		move: page.Move{Operation: page.Upload, Target: f.ID, Value: r.named.Name},
	}
}

func (t *turn) claimText(w *want, r reading, f *field) claim {
	c := claim{score: t.fit(r.label, f), text: r.text, move: page.Move{Operation: page.TypeText, Target: f.ID, Text: r.text}}
	isSecret := r.named != nil && r.named.Kind == decide.Secret
	switch {
	case r.guessed && (c.score < sure || r.shape == goal.Text && (isLower(r.text) && (r.trailing || isPlaceCue(w.Cue)) || r.trailing && isPlaceCue(w.Cue))):
		// Neither "a private project" nor "in the project settings" names the project.
		return claim{}
	case w.Label == "" && !w.spare && !f.isChoice() && t.hasYetToBeginMove(f):
		return claim{} // where a thing goes is typed only in the form for moving it
	case r.trailing && r.shape == goal.Text && !isLower(r.wording):
		return claim{} // the "Street" of "5 Bridge Street" is no label
	case r.lacking:
		return claim{score: min(c.score, sure), problem: needsValue, holds: t.hasSet(f, page.Move{})}
	case len(r.label.terms) == 0:
		c.score = t.fitByLooks(w, r, f)
	case r.label.kind == unknownKind && r.shape != goal.Text && r.shape != goal.Number, r.shape == goal.Email && r.label.kind == nameKind:
		c.score = max(c.score, t.fitByLooks(w, r, f)*namedFactor)
	case isSecret && r.label.kind == unknownKind && f.kind.isPassword():
		c.score = max(c.score, kindredKind)
	}
	if r.named != nil {
		c.move.Text, c.move.Value = "", r.named.Name
	}
	if !isSecret && r.text != "" && !takesShape(f, r) || f.kind == searchKind && r.label.kind != searchKind && (t.item.Kind != goal.Fill || w.spare) {
		c.score *= unplacedFactor
	}
	if f.kind == searchKind && !f.isChoice() && choosingVerbs.is(termsOf(t.item.Verb)) {
		return claim{}
	}
	// What is added to a list of tags leaves the others in place.
	isTag := addingVerbs.starts(termsOf(t.ledger.Items[t.at].Verb)) && tagWords.is(f.label) && isPlural(f.Name) && !f.isChoice()
	c.move.Append = w.Appends || isTag
	c.holds = !isSecret && !f.Sensitive && f.shows(r.text) && !t.wasRejected(f) || t.hasSet(f, c.move) || isTag && words.Index(words.Tokens(f.Value), words.Tokens(r.text)) >= 0
	if !isSecret && c.score >= sure && len(t.History) > 0 {
		t.reformat(&c, f)
	}
	return c
}

// hasYetToBeginMove reports whether the item moves a thing, and neither f's page nor a press so far has said "move".
func (t *turn) hasYetToBeginMove(f *field) bool {
	saysMove := func(past decide.Past) bool { return termsOf(past.Control.Name).has("move") }
	return t.ledger.Items[t.at].Verb == "move" && !t.anyStep(saysMove) && !slices.Concat(f.label, t.titleTerms()).has("move")
}

// takesShape reports whether f could hold a value that looks like r's.
func takesShape(f *field, r reading) bool {
	switch {
	case f.Type == "email" || f.kind == emailKind && r.guessed:
		return r.shape == goal.Email || !r.guessed && len(r.label.terms) > 0
	case f.Type == "number" || f.Role == "slider" || f.kind == quantityKind:
		_, isNumber := words.Number(words.Fold(r.text))
		return isNumber || r.shape == goal.Number
	}
	return true
}

// fitByLooks scores f for a value that has no label, by its shape and its cue.
func (t *turn) fitByLooks(w *want, r reading, f *field) float64 {
	isDate := f.kind == dateKind || f.kind == birthKind
	switch {
	case r.shape == goal.Email:
		if score := when(f.kind == emailKind && !f.repeats(), byShape) + when(f.kind == usernameKind, kindredKind) + when(f.kind == destinationKind, probable); score > 0 {
			return score
		}
	case r.shape == goal.Date && isDate, r.shape == goal.Time && f.kind == timeKind,
		r.shape == goal.Phone && f.kind == phoneKind, r.shape == goal.URL && f.kind == urlKind:
		return byShape
	case w.Cue == "from" && f.kind == originKind, w.Cue == "to" && f.kind == destinationKind:
		return when(r.shape != goal.Date, byShape) + when(r.shape == goal.Date, kindredKind)
	case w.Cue == "as" && (f.kind == usernameKind || f.kind == emailKind && t.item.Kind == goal.LogIn) && !strings.Contains(r.text, " "):
		return byShape
	case f.kind == nameKind && f.plain && isPersonName(w, r), f.kind == streetKind && isStreet(r.text),
		f.kind == cityKind && w.followsStreet && !strings.ContainsAny(r.text, "0123456789"),
		f.kind == postcodeKind && isPostcode(r.text), f.kind == titleKind && w.Cue == "about":
		return probable
	case f.kind == quantityKind && r.shape == goal.Number:
		return kindredKind
	case f.Role == "slider" && r.shape == goal.Number && termsOf(t.item.Text).has("slider"):
		return byShape
	}
	isFill := t.item.Kind == goal.Fill
	if t.item.Wording != "" && !isFill && !w.spare {
		return t.hintsFor(w, r, f)
	}
	isFree := w.Exact && (!isPlaceCue(w.Cue) && w.Cue != "by" || w.Cue == "into" || w.Cue == "in" && isFill || w.Cue == "to" && t.item.Verb == "edit") ||
		isFill && w.Cue == "" && isTypingVerb(t.item.Verb)
	isParticular := f.kind.isContact() && f.kind != nameKind || f.Sensitive || r.shape != goal.Text && r.shape != goal.Number
	if !isFree || isParticular && !isFill || f.Sensitive && len(t.item.Facts) > 1 && r.named == nil {
		return 0
	}
	isSentence := t.item.Verb == "write" || strings.ContainsAny(r.text, "\n.!?") && strings.Contains(r.text, " ")
	return kindredKind + when(f.Focused || t.wasJustPressed(f), freshBonus) + when(isSentence && f.isProse(), localBonus)
}

var (
	addingVerbs   = &vocabulary{list: "add, label, tag"}
	tagWords      = &vocabulary{list: "tags, labels, keywords"}
	typingVerbs   = &vocabulary{list: "type, enter, input, write, paste, key"}
	choosingVerbs = &vocabulary{list: "select, choose, pick"}
)

func isTypingVerb(verb string) bool { return typingVerbs.starts(termsOf(verb)) }

func (t *turn) wasJustPressed(f *field) bool {
	last := t.lastStep()
	return last != nil && last.Move.Operation == page.Click && last.Move.Target == f.ID
}

func isStreet(text string) bool {
	parts := strings.Fields(text)
	return len(parts) > 2 && isNumeral(parts[0]) && !isLower(parts[1])
}

func isPostcode(text string) bool {
	return len(text) >= 4 && len(text) <= 10 && strings.ContainsAny(text, "0123456789") && text == strings.ToUpper(text)
}

// hasSet reports whether move, or with a zero move any, has set f and nothing
// has emptied it since. A page may show a value in a form of its own.
func (t *turn) hasSet(f *field, move page.Move) bool {
	for i := len(t.History) - 1; i >= 0; i-- {
		past := &t.History[i]
		if past.Move.Target == f.ID && past.Move.Operation.SetsValue() && past.Effect.Worked() {
			return past.Move == move || move.Operation == ""
		}
		if f.isEmpty() && (sent(past) || past.Move.Operation == page.Select) {
			break
		}
	}
	return false
}

func (t *turn) claimChoice(w *want, r reading, f *field) claim {
	labelFit := t.fit(r.label, f)
	if f.radios != nil && r.label.terms.shareIn(slices.Concat(f.contextTerms(), f.markupTerms())) > probable {
		labelFit = max(labelFit, doubtful) // radios often have a heading and no legend
	}
	text := r.text
	if w.Toggle || w.Off {
		text, labelFit = t.answerFor(w, f)
		if r.guessed || text == "" {
			return claim{}
		}
	}
	i, optionFit := words.Best(text, f.options)
	if i >= 0 && optionFit < sameKind && (f.kind == countryKind || f.kind == regionKind || f.kind == cityKind) && isOtherPlace(text, f.options[i]) {
		i = -1
	}
	if optionFit < sure && (r.shape == goal.Email || r.shape == goal.URL) {
		i = -1 // its domain is not the address
	}
	if len(r.label.terms) == 0 && (w.Cue == "from" || w.Cue == "to") && strings.HasPrefix(words.Fold(f.title)+" ", w.Cue+" ") {
		labelFit = sure
	}
	c := claim{text: text, move: page.Move{Operation: page.Select, Target: f.ID, Text: text}}
	switch {
	case r.lacking && i < 0:
		return claim{score: labelFit, problem: needsValue}
	case r.named != nil && r.named.Kind == decide.Secret:
		c.score, c.move.Value = labelFit, r.named.Name
	case i >= 0 && (optionFit > doubtful+freshBonus || labelFit >= sure) && !(f.Multiple && optionFit < sure):
		if r.lacking {
			r.label = label{} // "by phone" names an option after all
		}
		c.text, c.move.Text = f.options[i], f.options[i]
		c.score = choiceScore(w, r, labelFit, optionFit)
		if r.guessed && labelFit < doubtful {
			c.leftOver = r.wording
		}
	case f.Multiple && f.Type == "select" && i < 0 && chosenWords.starts(f.label):
		return claim{}
	case f.isClosed() && !f.Multiple:
		return claim{score: when(labelFit >= sure && !r.guessed || labelFit >= sameKind, labelFit*roleFactor), problem: "has no option " + quoted(text)}
	case len(r.label.terms) > 0:
		// It may not have the option, so a text field of the same name comes first.
		c.score = when(labelFit >= sure || !r.guessed, labelFit*numberFactor)
		if len(f.options) > 2 && !f.isText() && !f.Multiple {
			c.score = min(c.score, sure)
		}
	case len(f.options) == 0 && !isLower(text):
		// The select itself refuses a value that it does not have.
		isPlace := f.kind == countryKind || f.kind == regionKind || f.kind == cityKind
		c.score = max(when(f.isEmpty() && (isPlace || t.item.Kind == goal.Fill), sure), when(f.shows(text), probable))
	}
	if f.radios != nil && i >= 0 {
		c.move, c.holds = page.Move{Operation: page.Check, Target: f.radios[i].ID}, f.radios[i].Checked
		if f.radios[i].Disabled {
			c.move, c.problem = page.Move{}, "does not offer "+quoted(text)+" at present"
		}
		return c
	}
	if f.Multiple && chosenWords.starts(f.label) && f.Type == "select" {
		c.holds = i >= 0 // what stands in the second of two lists is chosen, selected or not
		return c
	}
	last := t.lastStep()
	wasReloaded := last != nil && last.Effect.Kind == page.Navigated && last.Move.Text == c.move.Text && last.Control.Name == f.Name
	c.holds = f.shows(c.text) || t.hasSet(f, c.move) || wasReloaded
	return c
}

// isOtherPlace tells "Equatorial Guinea" from "Guinea", and neither from "GN - Guinea".
func isOtherPlace(name, option string) bool {
	ts := termsOf(option)
	at := words.Index(ts, termsOf(name))
	return at > 0 && len(ts[at-1]) > len("USA") && !strings.ContainsAny(option, "/,(-")
}

// choiceScore weighs an option's match with that of the label beside it.
func choiceScore(w *want, r reading, labelFit, optionFit float64) float64 {
	option := byOption * (partBase + (1-partBase)*optionFit)
	isBare := r.shape == goal.Number || yesWords.is(termsOf(r.text)) || noWords.is(termsOf(r.text))
	switch {
	case labelFit >= doubtful:
		return min(option+labelFit*(1-byOption), sameText)
	case len(r.label.terms) == 0 && !w.Toggle:
		return option
	case optionFit < byOption && !w.Toggle || isBare || w.spare && r.label.kind != unknownKind:
		return possible
	case r.guessed && (len(r.label.terms) > 1 || isLower(r.text) && len(r.text) < len("red")):
		return possible
	}
	// The page has the very option, under a label of its own.
	return option * roleFactor
}

// answerFor returns the option of f that says yes or no to w, and f's fit with w.
func (t *turn) answerFor(w *want, f *field) (option string, fit float64) {
	fit = t.fit(newLabel(w.phrase), f)
	for _, o := range f.options {
		ts := termsOf(o)
		if fit >= doubtful && (w.Off && noWords.starts(ts) || !w.Off && yesWords.starts(ts)) {
			return o, fit
		}
		if w.Off && negationWords.in(ts) && w.phrase.shareIn(ts) > probable {
			return o, likely
		}
	}
	if w.Off {
		return "", 0
	}
	return w.Value, t.fit(w.readings[0].label, f)
}

// swatchFit scores c as a button that stands for w's value, as a size or a colour does.
func (t *turn) swatchFit(w *want, c *control) (fit float64) {
	if w.Off || len(c.name) == 0 || len(c.name) > 5 {
		return 0
	}
	for _, r := range w.readings {
		if r.text == "" || r.lacking || len(r.label.terms) > 2 && r.guessed {
			continue
		}
		_, score := words.Best(r.text, []string{c.Name, strings.Join(withoutTerms(words.Tokens(c.Name), r.label.terms), " ")})
		if score < sameKind {
			continue
		}
		isLabelled := r.label.terms.shareIn(slices.Concat(c.name, c.contextTerms(), c.markupTerms())) > 0
		switch {
		case isLabelled:
			fit = max(fit, likely)
		case r.shape == goal.Number && r.label.kind == quantityKind:
		case len(r.label.terms) == 0, variantWords.is(r.label.terms), !r.guessed && !w.spare && (c.Role == "option" || t.isFresh(c)):
			fit = max(fit, probable)
		}
	}
	return fit
}

func withoutTerms(tokens []string, drop terms) []string {
	return slices.DeleteFunc(tokens, func(t string) bool { return drop.holds(words.Stem(t)) == 1 || t == "select" || t == "choose" })
}

func quoted(text string) string { return `"` + text + `"` }

var chosenWords = &vocabulary{list: "chosen, selected, assigned"}
