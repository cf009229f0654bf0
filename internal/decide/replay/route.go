// Package replay records the moves of a run as a route, and makes them again
// with no model. Where the page no longer fits, it steps aside for the deciders.
package replay

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
)

// Version is that of the route format.
const Version = 1

// Route is the moves that met a goal. It names the task's inputs, and holds none of them.
// The zero Route fits any task, and has no move to make.
type Route struct {
	Version int `json:"version"`
	// Task is a digest of the goal, of the inputs' names and of the Pinned ones' text.
	Task string `json:"task"`
	// Pinned are the inputs that shaped the steps in a way that a new value would not follow.
	Pinned []string `json:"pinned,omitempty"`
	Steps  []Step   `json:"steps"`
}

// Step is a move, with its target described so that it can be found on another day. Its text may hold {{blanks}}.
type Step struct {
	Operation page.Operation `json:"operation"`
	Target    *Target        `json:"target,omitempty"`
	Onto      *Target        `json:"onto,omitempty"`
	Value     string         `json:"value,omitempty"`
	Text      string         `json:"text,omitempty"`
	Append    bool           `json:"append,omitempty"`
	At        page.Point     `json:"at,omitzero"`
	// Derived text is worked out from the goal again, as "tomorrow" must be. Text, if it is kept, is then only a fallback.
	Derived bool `json:"derived,omitempty"`
	// Ranked says that its row was picked by comparing rows, as "the cheapest" is, and so is picked again.
	Ranked bool `json:"ranked,omitempty"`

	// Page is the path where it was made, with * for the parts that hold digits.
	Page   string          `json:"page"`
	Effect page.EffectKind `json:"effect"`
	// Unfilled counts the required fields that were empty when it sent its form.
	Unfilled     int  `json:"unfilled,omitempty"`
	Irreversible bool `json:"irreversible,omitempty"`
	// Popup is how the pop-up begins that the step closes. Such a step is made only when that shows.
	Popup string `json:"popup,omitempty"`
}

// UnmarshalJSON refuses what is not a route that this release can follow.
func (r *Route) UnmarshalJSON(data []byte) error {
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return err
	}
	if head.Version > Version {
		return fmt.Errorf("the route has version %d, and this jink reads up to %d; upgrade jink", head.Version, Version)
	}
	if head.Version < 1 {
		return errors.New("the route has no version")
	}
	type plain Route
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode((*plain)(r)); err != nil {
		return err
	}
	for i, step := range r.Steps {
		anywhere := slices.Contains(page.Untargeted, step.Operation)
		if step.Operation == page.Done || step.Operation == page.Blocked || (step.Target == nil && (!anywhere || step.Popup != "")) {
			return fmt.Errorf("step %d of the route needs an operation and a target", i+1)
		}
	}
	return nil
}

// String words a step for a person.
func (s Step) String() string {
	text := string(s.Operation)
	if s.Target != nil {
		text += " " + s.Target.String()
	}
	if s.Onto != nil {
		text += " onto " + s.Onto.String()
	}
	if given := cmp.Or(s.Value, s.Text); given != "" {
		text += fmt.Sprintf(" ← %.60s", strings.ReplaceAll(given, "\n", " "))
	}
	return text
}
