package guard

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// riskThreshold is the decider's risk answer from which a move is irreversible.
const riskThreshold = 0.6

// harm is the way in which a move cannot be undone.
type harm int

const (
	harmless harm = iota
	// unnamed is irreversible by a decider's answer or by a bare "Are you sure?".
	unnamed
	sends
	pays
	destroys
)

// action is what a move comes to: Enter in a field presses its form's button.
type action struct {
	harm    harm
	control *page.Control
	// label is what to approve, and question the dialog's text that it answers.
	label, question string
	// passive moves fill in or look around, and so leave a confirmation open.
	passive bool
}

// assess joins the rules' verdict with the decider's. Either can stop a move.
func assess(obs *page.Observation, candidate decide.Candidate) action {
	move := candidate.Move
	act := action{control: obs.Control(move.Target)}
	switch move.Operation {
	case page.Wait, page.Done, page.Blocked, page.Scroll, page.Hover:
		return action{passive: true}
	case page.Click, page.DoubleClick:
		act.harm, act.passive = pressing(obs, act.control), act.control.IsField()
	case page.Press:
		act = keying(obs, act.control, move.Text)
	case page.TypeText:
		if strings.ContainsAny(move.Text, "\r\n") && !multiline(act.control) {
			act = keying(obs, act.control, "Enter")
		}
		act.passive = true
	case page.Select:
		act.harm, act.label = choosing(act.control, move.Text)
		act.passive = true
	case page.Drag:
		if onto := obs.Control(move.Onto); isBin(onto) {
			act.harm, act.label = destroys, labelOf(onto)
		}
	case page.Check, page.Uncheck, page.Upload:
		act.harm, act.passive = pressing(obs, act.control), true
	default:
	}
	if act.harm == harmless && candidate.Risk >= riskThreshold {
		act.harm = unnamed
	}
	act.label = cmp.Or(act.label, labelOf(act.control), move.Text, string(move.Operation))
	if c := act.control; c != nil && lexicon().affirms.leads(wordsOf(act.label)) {
		if overlay := obs.Overlay(c.Overlay); overlay != nil {
			act.question, _, _ = strings.Cut(overlay.Text, "\n")
		}
	}
	return act
}

// keying judges a key or chord sent to c, or with no c to whatever has focus.
func keying(obs *page.Observation, c *page.Control, chord string) action {
	if c == nil {
		c = first(obs, func(c *page.Control) bool { return c.Focused })
	}
	keys := strings.Split(strings.ToLower(chord), "+")
	key := cmp.Or(strings.TrimSpace(keys[len(keys)-1]), "space")
	enter := slices.Contains([]string{"enter", "return", "numpadenter"}, key) || strings.ContainsAny(chord, "\r\n")
	command := slices.ContainsFunc(keys[:len(keys)-1], func(k string) bool { return strings.TrimSpace(k) != "shift" })
	typing := c != nil && c.Offers(page.TypeText)
	act := action{control: c, passive: !enter && key != "space" && key != "escape"}

	switch ok := nativeAccept(obs); {
	case ok != nil && (enter || key == "space") && (c == nil || typing):
		return action{control: ok, harm: pressing(obs, ok)}
	case enter && command, key == "s" && slices.Contains(keys, "alt"):
		return sendChord(obs, c)
	case (key == "delete" || key == "backspace") && !typing:
		act.harm, act.label = destroys, chord
	case enter && c == nil:
		// Focus is somewhere unknown, and Enter may press a default button.
		if button := first(obs, func(b *page.Control) bool {
			return (b.Overlay != 0 || b.Submits) && b.CoveredBy == 0 && pressing(obs, b) != harmless
		}); button != nil {
			return action{control: button, harm: pressing(obs, button)}
		}
	case enter && c.IsField():
		if !multiline(c) || len(keys) == 1 {
			return entering(obs, c)
		}
	case c != nil && (enter || key == "space"):
		act.harm, act.passive = pressing(obs, c), typing
	}
	return act
}

func nativeAccept(obs *page.Observation) *page.Control {
	if len(obs.Overlays) == 0 || obs.Overlays[0].Native == "" {
		return nil
	}
	return first(obs, func(c *page.Control) bool { return c.Role == "button" && c.Name == "OK" })
}

// sendChord judges Control+Enter and its kin, which send from any editor.
func sendChord(obs *page.Observation, c *page.Control) action {
	if c == nil {
		return action{harm: sends}
	}
	if !c.IsField() {
		return action{control: c, harm: cmp.Or(pressing(obs, c), sends)}
	}
	act := entering(obs, c)
	if act.control == c && multiline(c) {
		act.harm = cmp.Or(act.harm, sends)
	}
	return act
}

// entering judges Enter in a field by the button that it stands for.
func entering(obs *page.Observation, field *page.Control) action {
	if submit := first(obs, func(c *page.Control) bool { return c.Submits && field.Form != 0 && c.Form == field.Form }); submit != nil {
		return action{control: submit, harm: pressing(obs, submit)}
	}
	act := action{control: field}
	if isSearchField(field) {
		return act
	}
	if button := buttonAfter(obs, field); button != nil {
		if harm := pressing(obs, button); harm != harmless {
			return action{control: button, harm: harm}
		}
		if lexicon().safe.leads(wordsOf(button.Name)) && !isMessageField(field) && !isCardField(field) {
			return act
		}
	}
	if isMessageField(field) {
		act.harm = sends
	} else if inPaymentStep(obs, field) {
		act.harm = pays
	}
	return act
}

// buttonAfter returns the button that a field without a form most likely
// belongs to: the first with an effect among the next few controls.
func buttonAfter(obs *page.Observation, field *page.Control) *page.Control {
	const reach = 4
	at := slices.IndexFunc(obs.Controls, func(c page.Control) bool { return c.ID == field.ID })
	for i := at + 1; i < min(at+1+reach, len(obs.Controls)); i++ {
		c := &obs.Controls[i]
		if c.Role == "button" && c.Overlay == field.Overlay && c.Row == field.Row &&
			(pressing(obs, c) != harmless || lexicon().safe.leads(wordsOf(c.Name)) && !isMessageField(field)) {
			return c
		}
	}
	return nil
}

// choosing judges the options that text could select, since many menus act at once.
func choosing(c *page.Control, text string) (harm, string) {
	if isSearchField(c) {
		return harmless, ""
	}
	options := []string{text}
	if wanted := plainLabel(text); wanted != "" && !slices.ContainsFunc(c.Options, func(o string) bool { return plainLabel(o) == wanted }) {
		options = slices.DeleteFunc(slices.Clone(c.Options), func(o string) bool {
			return !strings.Contains(plainLabel(o), wanted) && (!c.Multiple || !strings.Contains(wanted, plainLabel(o)))
		})
		options = append(options, text)
	}
	for _, option := range options {
		if harm := optionHarm(option); harm != harmless {
			return harm, option
		}
	}
	return harmless, ""
}

// optionHarm knows fewer verbs than a button does: "Pay by card" and "Send by
// post" are settings.
func optionHarm(option string) harm {
	lex := lexicon()
	switch w := lex.innocent.blank(wordsOf(option)); {
	case len(w) > shortLabel:
		return harmless
	case lex.destroy.in(w), lex.remove.leads(w):
		return destroys
	case lex.finalize.leads(w):
		return pays
	case lex.send.is(w), len(w) > 0 && w[0] == "publish":
		return sends
	default:
		return harmless
	}
}

func isBin(c *page.Control) bool {
	lex, w := lexicon(), wordsOf(c.Name+" "+c.Hint)
	return lex.bin.in(w) || lex.destroy.in(w) || lex.remove.in(w) || strings.Contains(c.Name, binIcon)
}

func controls(obs *page.Observation, keep func(*page.Control) bool) []*page.Control {
	var kept []*page.Control
	for i := range obs.Controls {
		if c := &obs.Controls[i]; keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

func first(obs *page.Observation, keep func(*page.Control) bool) *page.Control {
	if kept := controls(obs, keep); len(kept) > 0 {
		return kept[0]
	}
	return nil
}
