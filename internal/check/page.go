package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
)

type address string

func (p address) validate() error { return notBlank("URL", string(p)) }

func (p address) judge(_ context.Context, e *Evidence) ([]Failure, error) {
	if matchURL(string(p), e.Page.URL) {
		return nil, nil
	}
	return fail(fmt.Sprintf("URL %q", p), fmt.Sprintf("it is %q", e.Page.URL))
}

type title string

func (p title) validate() error { return notBlank("title", string(p)) }

func (p title) judge(_ context.Context, e *Evidence) ([]Failure, error) {
	if match(normalize(e.Page.Title), normalize(string(p))) {
		return nil, nil
	}
	return fail(fmt.Sprintf("title %q", p), fmt.Sprintf("it is %q", e.Page.Title))
}

type present string

func (t present) validate() error { return notBlank("text", string(t)) }

func (t present) judge(_ context.Context, e *Evidence) ([]Failure, error) {
	if showings(e.text(), string(t)) > 0 {
		return nil, nil
	}
	return fail(fmt.Sprintf("text %q", t), nearest(e.Page.Text, string(t)))
}

// uncovered is the second half of a text's check, which asks the page.
type uncovered string

func (uncovered) validate() error { return nil }

func (t uncovered) judge(ctx context.Context, e *Evidence) ([]Failure, error) {
	if showings(e.text(), string(t)) == 0 {
		return nil, nil
	}
	if covered, err := e.Covered(ctx, normalize(string(t))); !covered {
		return nil, err
	}
	return fail(fmt.Sprintf("text %q", t), "something opaque covers it")
}

type absent string

func (t absent) validate() error { return notBlank("absent text", string(t)) }

func (t absent) judge(_ context.Context, e *Evidence) ([]Failure, error) {
	expected := fmt.Sprintf("no text %q", t)
	if why := unreadable(e.Page); why != "" {
		return fail(expected, why)
	}
	if showings(e.text(), string(t)) == 0 {
		return nil, nil
	}
	for line := range strings.Lines(e.Page.Text) {
		if showings(normalize(line), string(t)) > 0 {
			return fail(expected, fmt.Sprintf("the page says %q", excerpt(line)))
		}
	}
	return fail(expected, "it is on the page")
}

// unreadable says why a page cannot show that something is missing from it, if it cannot.
func unreadable(obs *page.Observation) string {
	switch {
	case slices.ContainsFunc(obs.Overlays, func(o page.Overlay) bool { return o.Native != "" }):
		return "a dialog hides the page"
	case strings.TrimSpace(obs.Text) == "" && len(obs.Controls) == 0:
		return "the page is blank, which proves nothing"
	}
	return ""
}

type expression string

func (x expression) validate() error { return notBlank("JavaScript", string(x)) }

func (x expression) judge(ctx context.Context, e *Evidence) ([]Failure, error) {
	expected := fmt.Sprintf("%q to be true", x)
	switch holds, err := e.Holds(ctx, string(x)); {
	case err != nil:
		return failUnmet(expected, err)
	case !holds:
		return fail(expected, "it is false")
	}
	return nil, nil
}

// Field says what every field with a label must hold: its text, the label of its
// chosen option or radio button, or "checked" or "unchecked". A password is "(filled)".
type Field struct {
	Label, Value string
}

func (f Field) validate() error { return notBlank("field's label", f.Label) }

func (f Field) judge(_ context.Context, e *Evidence) ([]Failure, error) {
	expected := fmt.Sprintf("the field %q to be %q", f.Label, f.Value)
	var labels []string
	found := false
	for _, field := range fieldsOf(e.Page) {
		if label(field.Label) != label(f.Label) {
			labels = append(labels, fmt.Sprintf("%q", field.Label))
			continue
		}
		want := strings.TrimSpace(f.Value)
		if field.toggles {
			want = cmp.Or(toggleWords[strings.ToLower(want)], want)
		}
		switch found = true; {
		case strings.TrimSpace(field.Value) == want:
		case e.Masked:
			return fail(expected, "it holds something else")
		default:
			return fail(expected, fmt.Sprintf("it is %q", page.Clip(field.Value, 2*maxExcerpt)))
		}
	}
	switch {
	case found:
		return nil, nil
	case len(labels) == 0:
		return fail(expected, "the page has no fields")
	}
	return fail(expected, "there is no such field, only "+some(labels))
}

const checked, unchecked = "checked", "unchecked"

var toggleWords = map[string]string{
	checked: checked, "true": checked, "yes": checked, "on": checked,
	unchecked: unchecked, "false": unchecked, "no": unchecked, "off": unchecked,
}

type shownField struct {
	Field
	toggles bool
}

// fieldsOf lists the page's fields, disabled ones included, and each group of radio buttons as one more.
func fieldsOf(obs *page.Observation) (fields []shownField) {
	groups := map[string]int{}
	for i := range obs.Controls {
		switch c := &obs.Controls[i]; {
		case slices.Contains([]string{"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"}, c.Role):
			state := map[bool]string{true: checked, false: unchecked}[c.Checked]
			fields = append(fields, shownField{Field{c.Name, state}, true})
			if c.Role != "radio" || c.Group == "" {
				continue
			}
			if _, known := groups[c.Group]; !known {
				groups[c.Group], fields = len(fields), append(fields, shownField{Field: Field{Label: c.Group}})
			}
			if c.Checked {
				fields[groups[c.Group]].Value = c.Name
			}
		case c.IsField() || slices.Contains([]string{"textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider"}, c.Role):
			fields = append(fields, shownField{Field: Field{cmp.Or(c.Name, c.Placeholder), c.Value}})
		}
	}
	return fields
}

// label drops the marks that forms put around a label.
func label(text string) string { return strings.Trim(normalize(text), " *:") }

// Count says how many there must be of one of three things: elements that match a
// CSS Selector, showings of a Text, or controls with a Role, a Name or both.
type Count struct {
	Selector, Text string
	// Name is the control's whole label, or a glob if it has *.
	Role, Name string
	// Min and Max are both included. A negative Max sets no limit.
	Min, Max int
}

func (c Count) validate() error {
	things := slices.DeleteFunc([]string{c.Selector, c.Text, c.Role + c.Name}, func(s string) bool { return normalize(s) == "" })
	switch {
	case len(things) != 1:
		return errors.New("a count needs one thing to count: a selector, a text, or a control's role and name")
	case c.Min < 0 || (c.Max >= 0 && c.Max < c.Min):
		return fmt.Errorf("no count is at least %d and at most %d", c.Min, c.Max)
	case c.Min == 0 && c.Max < 0:
		return errors.New("a count with no limit would prove nothing; say how many")
	}
	return nil
}

func (c Count) judge(ctx context.Context, e *Evidence) ([]Failure, error) {
	if why := unreadable(e.Page); why != "" {
		return fail(c.describe(), why)
	}
	count := 0
	switch {
	case c.Selector != "":
		var err error
		if count, err = e.Count(ctx, c.Selector); err != nil {
			return failUnmet(c.describe(), err)
		}
	case c.Text != "":
		count = showings(e.text(), c.Text)
	default:
		for i := range e.Page.Controls {
			control := &e.Page.Controls[i]
			if (c.Role == "" || strings.EqualFold(c.Role, control.Role)) && (c.Name == "" || matchWhole(normalize(control.Name), normalize(c.Name))) {
				count++
			}
		}
	}
	if count >= c.Min && (c.Max < 0 || count <= c.Max) {
		return nil, nil
	}
	return fail(c.describe(), fmt.Sprintf("the count is %d", count))
}

func (c Count) describe() string {
	number := fmt.Sprintf("%d to %d", c.Min, c.Max)
	switch {
	case c.Min == c.Max:
		number = fmt.Sprint(c.Min)
	case c.Max < 0:
		number = fmt.Sprint("at least ", c.Min)
	case c.Min == 0:
		number = fmt.Sprint("at most ", c.Max)
	}
	switch {
	case c.Selector != "":
		return fmt.Sprintf("%s of the selector %q", number, c.Selector)
	case c.Text != "":
		return fmt.Sprintf("%s of the text %q", number, c.Text)
	case c.Name == "":
		return fmt.Sprintf("%s of the role %s", number, c.Role)
	}
	return fmt.Sprintf("%s of the %s %q", number, cmp.Or(c.Role, "control"), c.Name)
}
