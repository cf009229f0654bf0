package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// field is something that holds one value: a control, or a group of radios.
type field struct {
	*control
	title string
	label terms
	kind  kind
	// plain says that the label names the kind and no more.
	plain bool
	// radios are a group's members, in the order of options.
	radios  []*control
	options []string
}

func newField(c *control) *field {
	f := &field{control: c, title: c.Name, label: c.name, options: c.Options}
	if c.Name == "" && c.Offers(page.Select) {
		// A select with no label shows its purpose until something is chosen.
		f.title, f.label = c.Value, termsOf(c.Value)
	}
	if caption := rowCaption(c); caption != "" {
		f.title, f.label = caption, termsOf(caption)
	}
	if c.isRadio() {
		f.title, f.label, f.radios, f.options = c.Group, termsOf(c.Group), []*control{c}, []string{c.Name}
	}
	if !c.isToggle() || c.isRadio() {
		f.kind, f.plain = kindOfField(c.Control, f.label)
	}
	if f.isText() && !c.Posts && c.Hint == "search" {
		f.kind, f.plain = searchKind, true // its label may only list what it looks through
	}
	switch {
	case f.kind == searchKind && c.Posts && c.Type != "search" && c.Role != "searchbox" && !c.says(searchWords) && !searchWords.in(c.markupTerms()):
		f.kind, f.plain = unknownKind, false // a "Keyword" that is posted is stored, not looked for
	case f.isText() && !c.Posts && !c.isProse() && c.Form != 0 && len(f.label) == 2 && f.label[0] == "search":
		f.kind = searchKind
	}
	return f
}

// maxLabel is the length beyond which a field's name is its help.
const maxLabel = 60

// rowCaption returns the "Path:" that heads a field's row in a form laid out as a table, where its own name is only its help or a prefix.
func rowCaption(c *control) string {
	cells := c.row.cells()
	if c.Columns != "" || c.isToggle() || len(cells) > 2 || !strings.HasSuffix(cells[0], ":") {
		return ""
	}
	if len(c.Name) > maxLabel || len(cells) == 2 && cells[1] == c.Name && !strings.HasSuffix(c.Name, ":") && !strings.Contains(c.Name, " ") {
		return cells[0]
	}
	return ""
}

// pageFields returns the fields among the controls in scope.
func (t *turn) pageFields() []*field {
	if t.fields != nil {
		return t.fields
	}
	t.fields = []*field{}
	for _, c := range t.controls {
		last := len(t.fields) - 1
		switch {
		case c.isRadio() && last >= 0 && t.fields[last].takesRadio(c):
			group := t.fields[last]
			group.radios, group.options = append(group.radios, c), append(group.options, c.Name)
		case c.IsField() || c.isRadio():
			t.fields = append(t.fields, newField(c))
		}
	}
	return t.fields
}

func (f *field) takesRadio(c *control) bool {
	return f.radios != nil && f.Group == c.Group && f.Form == c.Form && (c.Group != "" || f.Section == c.Section) && !slices.Contains(f.options, c.Name)
}

func (f *field) labelAndMarkup() terms { return slices.Concat(f.label, f.markupTerms()) }

func (f *field) isCheckbox() bool { return f.radios == nil && f.isToggle() }

func (f *field) isUpload() bool { return f.Offers(page.Upload) }

func (f *field) isChoice() bool { return f.radios != nil || f.Offers(page.Select) }

func (f *field) isText() bool { return f.Offers(page.TypeText) }

// isClosed reports whether f takes nothing but the options that it lists.
func (f *field) isClosed() bool { return f.radios != nil || f.Type == "select" }

var promptWords = &vocabulary{list: "select, choose, pick, none selected, --, -, ---"}

func (f *field) isEmpty() bool {
	switch {
	case f.radios != nil:
		return !slices.ContainsFunc(f.radios, func(c *control) bool { return c.Checked })
	case f.isCheckbox():
		return !f.Checked
	}
	return f.Value == "" || f.isChoice() && promptWords.starts(termsOf(f.Value))
}

func (f *field) isRequired() bool {
	isStarred := strings.HasSuffix(strings.TrimRight(f.title, ": "), "*") || strings.HasPrefix(f.title, "*")
	return f.Required || isStarred || slices.ContainsFunc(f.radios, func(c *control) bool { return c.Required })
}

// asksAgain reports whether f may have a value that an earlier form has had. The
// password that logged in must never become someone's new one.
func (f *field) asksAgain() bool {
	if f.kind.isPassword() {
		return f.isEmpty() && (f.label.has("current") || f.label.has("old") || strings.HasSuffix(f.Autocomplete, "current-password"))
	}
	return f.isEmpty() && f.isRequired() && !f.repeats() && f.kind != usernameKind
}

// repeats reports whether f asks for a value a second time.
func (f *field) repeats() bool {
	return f.isText() && repeatWords.in(f.label) && !f.label.has("current")
}

// shows reports whether f's value is text, as near as a page keeps it.
func (f *field) shows(text string) bool {
	if !f.isChoice() {
		return f.Value == text || strings.Join(strings.Fields(f.Value), " ") == strings.Join(strings.Fields(text), " ")
	}
	return words.Fold(f.Value) == words.Fold(text)
}
