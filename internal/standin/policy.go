package standin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
)

// Move is a right move, in the words that a person would use for it.
type Move struct {
	Operation page.Operation
	// Target is a control's whole label. Row, if set, is part of the text that
	// tells it from its twins. Onto is the label that a drag ends on.
	Target, Row, Onto string
	// Value names the value to use. Text is the text, option, key or direction.
	// Either may match. TYPE_TEXT with neither says that no value fits.
	Value, Text string
	// Risky says that the move cannot be undone.
	Risky bool
}

// Policy returns the right moves for a page, in order. The server skips fields
// that already hold their value, and answers with the first move left. Later
// ones answer the questions about the rest of a form. A Policy must keep no
// state, since a request may be repeated or its answer dropped.
type Policy func(State) []Move

// State is what a request shows of the page.
type State struct {
	Page     struct{ URL, Title, Text, Overlay string }
	Elements []Element
	// Recent is only as long as the client's memory.
	Recent []map[string]any `json:"recent_actions"`
}

// Element is a control in a State.
type Element struct {
	Index, Role, Label, Value, Row string
	// Ref is jev-ra's name for Index.
	Ref string
	// Checked is true or "true", depending on the client.
	Checked any
}

// Shows reports whether the page's address or words hold text.
func (s State) Shows(text string) bool {
	return strings.Contains(strings.Join([]string{s.Page.URL, s.Page.Title, s.Page.Text, s.Page.Overlay}, "\n"), text)
}

// holds reports whether m sets a field to what it already holds.
func (s State) holds(m Move) bool {
	return slices.ContainsFunc(s.Elements, func(e Element) bool {
		if e.Label != m.Target || !strings.Contains(e.Row, m.Row) {
			return false
		}
		switch m.Operation {
		case page.Check, page.Uncheck:
			return (e.Checked == true || e.Checked == "true") == (m.Operation == page.Check)
		case page.TypeText, page.Select, page.Upload:
			return e.Value != "" && (e.Value == m.Text || m.Text == "" && m.Value != "")
		default:
			return false
		}
	})
}

// Scene holds the moves for a page that shows When.
type Scene struct {
	When  string
	Moves []Move
}

// On returns the scene for a page that shows when. Every page shows "".
func On(when string, moves ...Move) Scene { return Scene{when, moves} }

// Script is the policy that plays the first scene which the page shows.
func Script(scenes ...Scene) Policy {
	return func(s State) []Move {
		for _, scene := range scenes {
			if s.Shows(scene.When) {
				return scene.Moves
			}
		}
		return nil
	}
}

// Click is the move that clicks the control with that label.
func Click(label string) Move { return Move{Operation: page.Click, Target: label} }

// Type is the move that types the named value into the field with that label.
func Type(label, value string) Move {
	return Move{Operation: page.TypeText, Target: label, Value: value}
}

// Done is the move that ends a run.
func Done() Move { return Move{Operation: page.Done} }
