package hosted

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/systemone"
)

// form is a set of controls that are filled in together.
type form struct {
	controls []*control
	fields   []*field
}

// formKey groups the controls outside any form element by where they stand.
type formKey struct {
	form, overlay int
	landmark      string
}

// field takes one value: it is one control, or the buttons of a radio group.
type field struct{ controls []*control }

func (v *view) joinForm(c *control) {
	key := formKey{form: c.Form}
	if c.Form == 0 {
		key = formKey{overlay: c.Overlay, landmark: c.Landmark}
	}
	if v.forms[key] == nil {
		v.forms[key] = &form{}
	}
	c.form = v.forms[key]
	c.form.controls = append(c.form.controls, c)
	if !c.IsField() {
		return
	}
	if previous := last(c.form.fields, 1); len(previous) > 0 && previous[0].takesRadio(c) {
		c.field = previous[0]
	} else {
		c.field = &field{}
		c.form.fields = append(c.form.fields, c.field)
	}
	c.field.controls = append(c.field.controls, c)
}

// takesRadio reports whether c continues f's radio group. A label that repeats
// starts another, as in a fieldset of yes-or-no rows.
func (f *field) takesRadio(c *control) bool {
	lead := f.controls[0]
	return c.Role == "radio" && lead.Role == "radio" && c.Group != "" && c.Group == lead.Group &&
		!slices.ContainsFunc(f.controls, func(other *control) bool { return other.Name == c.Name })
}

func (f *field) isEmpty() bool {
	return !slices.ContainsFunc(f.controls, func(c *control) bool { return c.Checked || c.Value != "" && !isToggle(c) })
}

func isToggle(c *control) bool { return c.Offers(page.Check) || c.Offers(page.Uncheck) }

// setter is the operation that changes c's value, or "" if none does.
func setter(c *control) page.Operation {
	toggle := page.Check
	if c.Checked {
		toggle = page.Uncheck
	}
	for _, op := range []page.Operation{page.Upload, page.TypeText, page.Select, toggle} {
		if c.Offers(op) && (op != page.Uncheck || c.Role != "radio") {
			return op
		}
	}
	return ""
}

func (v *view) hasFile() bool { return v.hasValue(decide.File) }

func (v *view) hasValue(kind decide.ValueKind) bool {
	return slices.ContainsFunc(v.Values, func(value decide.Value) bool { return value.Kind == kind })
}

// The pools of the two answers that set no value.
const (
	keep    = "keep"
	missing = "missing"
)

// keepOption leads every value ballot, so that a model which takes the first option sets nothing.
var keepOption = option{key: keep, description: "Leave it as it is", pool: keep}

func valueKey(name string) string { return "values." + name }

// valueBallot asks what f should hold.
func (p *poll) valueBallot(f *field) *ballot {
	c := f.controls[0]
	b := &ballot{id: "value_" + c.key(), flatIsBlank: true}
	subject, ask := describe(c), "What does `goal` need in this field?"
	switch {
	case len(f.controls) > 1:
		subject = "radiogroup '" + short(c.Group) + "'"
		for _, radio := range f.controls {
			o := p.targetOption(page.Check, radio)
			if radio.Checked {
				o.pool = keep
			}
			b.options = append(b.options, o)
		}
	case isToggle(c):
		ask = "Does `goal` need this changed?"
		if op := setter(c); op != "" {
			b.options = []option{{key: strings.ToLower(string(op)), description: "Change it", move: page.Move{Operation: op, Target: c.ID}}}
		}
	default:
		b.options = append(p.texts(c), option{key: missing, description: "A value that is not listed here", pool: missing})
	}
	b.options = slices.Insert(b.options, 0, keepOption)
	b.instructions = systemone.Object{}.With("field", subject).With("ask", ask)
	return b
}

// texts are all that may go into c: its own options, the named values and the
// goal's spans. The model never writes one.
func (p *poll) texts(c *control) []option {
	op := setter(c)
	var options []option
	offered := map[string]bool{}
	pool := func(text string) string {
		offered[text] = true
		if text == c.Value {
			return keep
		}
		return "=" + text
	}
	literal := func(text string) {
		if !offered[text] {
			options = append(options, option{
				key: "text_" + strconv.Itoa(len(options)+1), description: cmp.Or(long(text), "(empty)"), pool: pool(text),
				move: page.Move{Operation: op, Target: c.ID, Text: text},
			})
		}
	}
	for _, text := range p.interest.shortlist(c.Options, p.budget.offered) {
		literal(text)
	}
	if c.Type == "select" && !c.Multiple {
		return options
	}
	for _, value := range p.Values {
		if (value.Kind == decide.File) != (op == page.Upload) {
			continue
		}
		o := option{key: valueKey(value.Name), description: describeValue(value), move: page.Move{Operation: op, Target: c.ID, Value: value.Name}}
		if value.Kind == decide.Plain {
			o.pool = pool(value.Text)
		}
		options = append(options, o)
	}
	if op == page.Upload {
		return options
	}
	for _, span := range first(p.spans, p.budget.spans) {
		literal(span)
	}
	if op == page.TypeText && c.Value != "" {
		literal("")
	}
	return options
}

const continueOptions = 12

// continueBallot asks what follows f's last field. It is nil when nothing could.
func (p *poll) continueBallot(f *form) *ballot {
	lead := f.fields[0].controls[0]
	b := &ballot{id: "continue_" + lead.key(), orNone: true, flatIsBlank: true, instructions: systemone.Object{}.
		With("form_with", describe(lead)).
		With("ask", "Once this form is filled in for `goal`, what sends it or continues?"),
	}
	for _, c := range p.top(continueOptions, func(c *control) bool { return c.form == f && p.isButton(c) }) {
		b.options = append(b.options, p.targetOption(page.Click, c))
	}
	final := f.fields[len(f.fields)-1].controls[0]
	if len(b.options) == 0 && takesEnter(final) {
		b.options = append(b.options, enterOption(final))
	}
	if len(b.options) == 0 {
		return nil
	}
	return b
}

// isButton reports whether a click on c does something other than open a page
// or a field. A disabled button counts, since filling its form may enable it.
func (v *view) isButton(c *control) bool {
	return (c.Offers(page.Click) || c.Disabled && c.Role == "button") && c.field == nil && !v.leadsAway(c)
}
