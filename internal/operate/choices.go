package operate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

const (
	// exact and partial are the least scores of words.Best that a choice may have.
	exact, partial = 0.9, 0.5
	// listLimit is how long a list may take to open when nothing is seen to be pending.
	listLimit      = 300 * time.Millisecond
	maxListScrolls = 200
)

// noSuchOption says why none of the options could be chosen.
func noSuchOption(wanted string, options []string) error {
	like := slices.DeleteFunc(slices.Clone(options), func(option string) bool { return !contains(option, wanted) })
	switch {
	case len(like) > 1:
		return reject("%q fits several options: %s", wanted, list(like))
	case len(options) == 0:
		return reject("no option %q is offered", wanted)
	}
	return reject("no option %q among: %s", wanted, list(options))
}

func contains(whole, part string) bool {
	return words.Index(words.Tokens(whole), words.Tokens(part)) >= 0
}

// wantedOptions is text as one option if it names one, else as a list if the field may take that.
func wantedOptions(text string, options []string, multiple bool) []string {
	parts := splitList(text)
	if _, score := words.Best(text, options); score >= exact || len(parts) < 2 {
		return []string{text}
	}
	if _, score := words.Best(parts[0], options); !multiple && score < exact {
		return []string{text}
	}
	return parts
}

func (o *Operator) selectNative(ctx context.Context, field *page.Control, text string) error {
	wanted := []string{text}
	if field.Multiple {
		wanted = wantedOptions(text, field.Options, true)
	}
	labels := make([]string, len(wanted))
	for i, want := range wanted {
		best, _ := words.Best(want, field.Options)
		if best < 0 {
			return noSuchOption(want, field.Options)
		}
		labels[i] = field.Options[best]
	}
	if err := o.input(ctx, o.tab.Assign(ctx, field.ID, labels...)); err != nil {
		return err
	}
	return o.confirm(ctx, field, func(read string) bool {
		// An option with no value, such as "Any", reads as empty.
		return read == strings.Join(labels, ", ") || (len(labels) > 1 && holdsAll(read, "", labels)) || (read == "" && labels[0] == field.Options[0])
	})
}

// holdsAll reports whether what a select shows, having shown was, stands for each label.
func holdsAll(shown, was string, labels []string) bool {
	choices := strings.Split(shown, ", ")
	return !slices.ContainsFunc(labels, func(label string) bool {
		if shown == was {
			return !slices.Contains(choices, label) && words.Fold(shown) != words.Fold(label)
		}
		// A closed select may show a longer or a shorter form of its option: "Paris" for "Paris, France".
		return !contains(shown, label) && !slices.ContainsFunc(choices, func(choice string) bool { return choice != "" && contains(label, choice) })
	})
}

// offered returns the options on show for a field: the controls that came since before.
func offered(before, now *page.Observation, field *page.Control) []*page.Control {
	known := make(map[int]bool, len(before.Controls))
	for i := range before.Controls {
		// A list that was open already is the field's all the same.
		if c := &before.Controls[i]; c.Role != "option" || !field.Expanded && field.Role != "listbox" {
			known[c.ID] = true
		}
	}
	var options, others []*page.Control
	for i := range now.Controls {
		switch c := &now.Controls[i]; {
		case known[c.ID] || c.ID == field.ID || c.Submits || c.Name == "" || c.Role == "listbox":
		case c.Role == "option" && c.Offers(page.Click):
			options = append(options, c)
		case c.Offers(page.Click) || c.Offers(page.Check):
			others = append(others, c)
		}
	}
	if len(options) > 0 {
		return options
	}
	return others
}

// choose clicks the option that wanted names, and returns its label, or "" if there is none.
func (o *Operator) choose(ctx context.Context, action Action, options []*page.Control, wanted string, least float64) (string, error) {
	best, score := words.Best(wanted, namesOf(options))
	if best < 0 || score < least {
		return "", nil
	}
	option := options[best]
	if err := action.Vet(o.View.Observation, option.ID); err != nil {
		return "", err
	}
	if field := o.View.Control(action.Target); option.Checked || (field != nil && field.Multiple && slices.Contains(strings.Split(field.Value, ", "), option.Name)) {
		return option.Name, nil // a second click would take it out again
	}
	err := o.click(ctx, option.ID)
	// A list may redraw an option as the pointer arrives.
	if refusal := (*browser.Refusal)(nil); errors.As(err, &refusal) && refusal.Stale != "" && o.Look(ctx) == nil {
		if again := o.View.Control(option.ID); again != nil && again.Name == option.Name {
			err = o.click(ctx, option.ID)
		}
	}
	return option.Name, err
}

// picker is a scripted select or autocomplete in use.
type picker struct {
	*Operator
	action Action
	field  *page.Control
	before *page.Observation
}

func (p *picker) options() []*page.Control { return offered(p.before, p.View.Observation, p.field) }

// awaitOptions waits for the list to offer wanted, or to be done changing. With nothing wanted, any options will do.
func (p *picker) awaitOptions(ctx context.Context, wanted string) error {
	err := p.AwaitPending(ctx, func() bool {
		names := namesOf(p.options())
		if wanted == "" {
			return (len(names) > 0 && !p.View.Busy) || p.movedOn()
		}
		_, score := words.Best(wantedOptions(wanted, names, false)[0], names)
		return score >= exact || p.movedOn()
	})
	if err != nil || p.field.Role != "combobox" {
		return err
	}
	return p.Await(ctx, listLimit, false, func() bool { return len(p.options()) > 0 || p.movedOn() || p.View.Text != p.before.Text })
}

// selectScripted opens a select that a script draws, and picks from its list.
func (o *Operator) selectScripted(ctx context.Context, action Action, field *page.Control) error {
	if field.Value != "" && words.Fold(field.Value) == words.Fold(action.Text) {
		return nil
	}
	if _, picked, err := o.pickDate(ctx, field, action.Text); picked || err != nil {
		return err
	}
	p := &picker{o, action, field, o.View.Observation}
	if err := p.open(ctx); err != nil {
		return err
	}
	var labels []string
	for _, wanted := range wantedOptions(action.Text, append(namesOf(p.options()), field.Options...), field.Multiple) {
		if err := p.open(ctx); err != nil {
			return err
		}
		label, err := p.find(ctx, wanted)
		if err == nil && label == "" {
			err = p.close(ctx, noSuchOption(wanted, namesOf(p.options())))
		}
		if err != nil {
			return err
		}
		labels = append(labels, label)
	}
	return p.finish(ctx, labels)
}

func (p *picker) open(ctx context.Context) error {
	options, now := p.options(), p.View.Control(p.field.ID)
	// The buttons that come with a choice, such as its cross, are no sign of an open list.
	if closed := now != nil && now.Collapsed; (len(options) > 0 && options[0].Role == "option") || (!closed && (len(options) > 0 || p.filter() != nil)) {
		return nil
	}
	if err := p.click(ctx, p.field.ID); err != nil {
		return err
	}
	return p.awaitOptions(ctx, "")
}

// filter returns the search field that came with the list, or nil.
func (p *picker) filter() *page.Control {
	if c := p.View.Control(focusedID(p.View.Observation)); c != nil && c.Offers(page.TypeText) && p.before.Control(c.ID) == nil {
		return c
	}
	return nil
}

// find picks wanted from the open list, filtering or scrolling it where it does not show everything.
func (p *picker) find(ctx context.Context, wanted string) (string, error) {
	label, err := p.choose(ctx, p.action, p.options(), wanted, exact)
	if label != "" || err != nil {
		return label, err
	}
	if filter := p.filter(); filter != nil {
		if err := p.retype(ctx, filter, wanted, browser.LastKey); err != nil {
			return "", err
		}
		if err := p.awaitOptions(ctx, wanted); err != nil {
			return "", err
		}
	}
	if _, score := words.Best(wanted, namesOf(p.options())); score < partial && !slices.ContainsFunc(p.View.Controls, p.isLongList) {
		if err := p.awaitOptions(ctx, wanted); err != nil {
			return "", err
		}
	}
	for range maxListScrolls {
		i := slices.IndexFunc(p.View.Controls, p.isLongList)
		if _, score := words.Best(wanted, namesOf(p.options())); i < 0 || score >= partial {
			break
		}
		_, err := p.tab.Scroll(ctx, p.View.Controls[i].ID, "down")
		if err := p.input(ctx, err); err != nil {
			return "", err
		}
	}
	return p.choose(ctx, p.action, p.options(), wanted, partial)
}

// isLongList reports whether a control is the field's list, with more options below those on show.
func (p *picker) isLongList(c page.Control) bool {
	return c.MoreBelow && (c.ID == p.field.ID || p.before.Control(c.ID) == nil)
}

// finish closes the list and reads the choices back.
func (p *picker) finish(ctx context.Context, labels []string) error {
	if err := p.close(ctx, nil); err != nil {
		return err
	}
	return p.confirm(ctx, p.field, func(read string) bool {
		// Some widgets show their choices beside the field, and not in it.
		now := p.View.Control(p.field.ID)
		return now == nil || holdsAll(read, p.field.Value, labels) || holdsAll(now.Name, p.field.Name, labels) ||
			holdsAll(strings.Join(newLines(p.before, p.View.Observation), ", "), "", labels)
	})
}

// close shuts a list that is still open, and returns outcome. A list that has
// the focus gets Escape. Otherwise the field is left, which is gentler: Escape
// there may close a dialog around the field as well.
func (p *picker) close(ctx context.Context, outcome error) error {
	isOpen := func() bool {
		now := p.View.Control(p.field.ID)
		listed := slices.ContainsFunc(p.options(), func(c *page.Control) bool { return c.Role == "option" })
		return now != nil && !p.movedOn() && p.field.Role != "listbox" && (now.Expanded || (listed && !now.Collapsed))
	}
	escape := func(id int) error {
		if _, err := p.focus(ctx, id, browser.FocusOptions{}); err != nil {
			return err
		}
		return p.input(ctx, p.tab.Press(ctx, "Escape", 1))
	}
	var err error
	if isOpen() && focusedID(p.View.Observation) != p.field.ID {
		err = escape(0)
	} else if isOpen() {
		err = p.input(ctx, p.tab.Blur(ctx, p.field.ID))
	}
	if err == nil {
		err = p.Await(ctx, listLimit, true, func() bool { return !isOpen() })
	}
	if err == nil && isOpen() && p.View.Control(p.field.ID).CoveredBy == 0 {
		err = escape(p.field.ID)
	}
	// A list that is fading out may still take the pointer.
	if err == nil {
		err = p.Await(ctx, 2*listLimit, true, func() bool { return overlayMissing(p.View.Observation, p.before) == nil })
	}
	return cmp.Or(err, outcome)
}
