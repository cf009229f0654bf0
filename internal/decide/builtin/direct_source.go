package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// copied returns the text that part takes from the page, or "", and those of fields that may take it.
func (t *turn) copied(part *goal.Part, fields []*control) (string, []*control) {
	source := part.Source
	for _, it := range t.ledger.Items[:t.at] {
		if it.Direct != nil && it.Direct.Deed == goal.Copy && part.Source.IsEarlier {
			source = it.Direct.Parts[0].Source
			source.IsSaid = true
		}
	}
	// The page's words are untrusted, and never a password.
	fields = filter(fields, func(c *control) bool { return takesText(c) && !c.Sensitive })
	if len(fields) > 1 {
		fields = orAll(filter(fields, func(c *control) bool { return slices.Equal(c.name, termsOf(source.Name)) && c.Value == "" }),
			filter(fields, func(c *control) bool { return c.Value == "" }))
	}
	holders := t.fieldsMarked(source.Marks, func(c *control) bool {
		return holdsText(c) && !c.Sensitive && (c.Value != "" && !slices.Contains(fields, c) || len(source.Places) > 0)
	})
	var text string
	switch {
	case len(holders) == 1 && source.Owner == "":
		text = holders[0].Value
	case source.Owner != "":
		text = t.statedFor(source.Owner, source.Name)
	case source.Name != "":
		text = t.stated(termsOf(source.Name), source.IsSaid)
	case source.IsSaid && len(holders) == 0:
		text = t.soleText()
	}
	if strings.HasSuffix(text, "…") || strings.Contains(text, "<secret>") {
		return "", fields // it was cut short or redacted
	}
	return text, fields
}

func (t *turn) isCaption(line string) bool {
	return slices.Contains(t.Page.Headings, line) || slices.ContainsFunc(t.all, func(c *control) bool { return c.Name == line && !c.isLink() })
}

// soleText returns the page's one line that is no heading and no button.
func (t *turn) soleText() string {
	lines := slices.DeleteFunc(slices.Collect(t.Page.SteadyLines()), func(line string) bool {
		namesButton := func(c *control) bool { return c.Name == line && !c.IsField() }
		return slices.Contains(t.Page.Headings, line) || strings.HasSuffix(line, ":") || slices.ContainsFunc(t.all, namesButton)
	})
	if len(lines) != 1 {
		return ""
	}
	// A code may be drawn with a box for each character.
	if characters := strings.Fields(lines[0]); len([]rune(lines[0])) == 2*len(characters)-1 {
		return strings.Join(characters, "")
	}
	return lines[0]
}

// stated returns the one value that the page gives for a label, or "".
func (t *turn) stated(label terms, mayRunOn bool) string {
	return t.statedIn(slices.Collect(t.Page.SteadyLines()), label, mayRunOn)
}

// statedIn reads "Label: value" and "the label is value". With mayRunOn the value may also
// follow with nothing between, or on the next line, as in a table or a list of terms.
func (t *turn) statedIn(lines []string, label terms, mayRunOn bool) string {
	var values []string
	for i, line := range lines {
		if len(label) == 0 || len(line) > 200 || !mayHold(line, label[0]) {
			continue
		}
		head, value, isMarked := strings.Cut(line, ": ")
		if !isMarked {
			head, value, isMarked = strings.Cut(line, " is ")
			value = strings.TrimSuffix(value, ".")
		}
		switch said := termsOf(head); {
		case isMarked && len(said) >= len(label) && slices.Equal(said[len(said)-len(label):], label):
			values = append(values, value)
		case !mayRunOn || isMarked:
		case slices.Equal(said, label):
			isValueBelow := i+1 < len(lines) && !t.isCaption(lines[i+1]) && !strings.HasSuffix(lines[i+1], ":")
			if isValueBelow && (!t.isCaption(line) || slices.Contains(lines[i+1:], line)) {
				values = append(values, lines[i+1])
			}
		case !t.isCaption(line):
			if rest, found := afterLabel(line, label); found {
				values = append(values, rest)
			}
		}
	}
	if values = slices.Compact(values); len(values) != 1 {
		return ""
	}
	return values[0]
}

var shapeOfKind = map[kind]goal.Shape{emailKind: goal.Email, phoneKind: goal.Phone, urlKind: goal.URL, dateKind: goal.Date}

// maxCardLines is how many lines below its name a card is taken to have.
const maxCardLines = 4

// statedFor returns what the row or card that starts with owner gives for a label, or "".
func (t *turn) statedFor(owner, label string) string {
	for _, c := range t.controls {
		cells, columns := cellsOf(c)
		i := slices.IndexFunc(columns, func(column string) bool { return column != "" && slices.Equal(termsOf(column), termsOf(label)) })
		if i >= 0 && len(cells) == len(columns) && strings.EqualFold(cells[0], owner) {
			return cells[i]
		}
	}
	lines := slices.Collect(t.Page.SteadyLines())
	isOwners := func(line string) bool { return strings.HasPrefix(words.Fold(line)+" ", words.Fold(owner)+" ") }
	at := slices.IndexFunc(lines, isOwners)
	if at < 0 || slices.ContainsFunc(lines[at+1:], isOwners) {
		return ""
	}
	cells, name := strings.Fields(lines[at])[len(strings.Fields(owner)):], termsOf(label)
	if len(cells) == 0 {
		card := lines[at+1 : min(at+1+maxCardLines, len(lines))]
		if end := slices.IndexFunc(card, t.isCaption); end >= 0 {
			card = card[:end]
		}
		return t.statedIn(card, name, true)
	}
	k, _ := kindOfLabel(name)
	shaped := filter(cells, func(cell string) bool { return goal.ShapeOf(cell) == shapeOfKind[k] })
	if shapeOfKind[k] != goal.Text && len(shaped) == 1 {
		return shaped[0]
	}
	// The page's text does not show where cells end, so a column is known only if each has one word.
	for _, line := range slices.Backward(lines[:at]) {
		headers := strings.Fields(line)
		if i := slices.IndexFunc(headers, func(header string) bool { return slices.Equal(termsOf(header), name) }); i > 0 && len(headers) == len(cells)+1 {
			return cells[i-1]
		}
	}
	return ""
}

// transcribe fills each field with what the page states for its label.
func (t *turn) transcribe() (moves, bool) {
	var plan []page.Move
	for _, c := range filter(t.controls, takesText) {
		if text := t.stated(c.name, true); text != "" && !c.Sensitive && !c.isChrome() && !strings.Contains(text, "<secret>") {
			plan = append(plan, setting(c, text))
		}
	}
	return t.inTurn(plan, probable), len(plan) > 0 && len(t.Values) == 0
}

// afterLabel returns the rest of a line whose first few words are label.
func afterLabel(line string, label terms) (rest string, found bool) {
	parts := strings.Fields(line)
	for n := 1; n < min(len(parts), 6); n++ {
		if slices.Equal(termsOf(strings.Join(parts[:n], " ")), label) {
			return strings.Join(parts[n:], " "), true
		}
	}
	return "", false
}
