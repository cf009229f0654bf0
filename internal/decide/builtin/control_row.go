package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/words"
)

// maxCells is how much of a row is trusted to be about one thing.
const maxCells = 8

// row is the entry of a list that holds a control. Its controls share it, so that its text is read once.
type row struct {
	text string
	// isHeader says that it names a table's columns.
	isHeader bool

	// These are worked out on first use.
	folded    string
	split     []string
	cellWords []terms
	all       terms
}

// cells returns at least one cell, which the caller must not change.
func (r *row) cells() []string {
	if r.split == nil {
		r.split = strings.Split(r.text, " | ")
	}
	return r.split
}

func (r *row) head() string { return r.cells()[0] }

// cellTerms returns the words of each of the first n cells.
func (r *row) cellTerms(n int) []terms {
	n = min(n, len(r.cells()))
	for len(r.cellWords) < n {
		r.cellWords = append(r.cellWords, termsOf(r.split[len(r.cellWords)]))
	}
	return r.cellWords[:n]
}

func (r *row) terms() terms {
	if r.all == nil && r.text != "" {
		r.all = slices.Concat(r.cellTerms(len(r.cells()))...)
	}
	return r.all
}

// leading returns the words of the cells that say which thing the row is about.
func (r *row) leading() terms {
	n := 0
	for _, cell := range r.cellTerms(maxCells) {
		n += len(cell)
	}
	return r.terms()[:n:n]
}

// mayHold is a quick test that r could have all of name.
func (r *row) mayHold(name terms) bool {
	if r.folded == "" {
		r.folded = words.Fold(r.text)
	}
	return r.text != "" && !slices.ContainsFunc(name, func(term string) bool { return isNumeral(term) && !strings.Contains(r.folded, term) }) &&
		strings.Contains(r.folded, opening(name[0]))
}

// mayHold is a quick test that text could have a word whose stem is term.
func mayHold(text, term string) bool { return strings.Contains(words.Fold(text), opening(term)) }

// opening is the part of a stem that each of its words has.
func opening(term string) string { return term[:min(len(term), 3)] }

// shareRows gives neighbours in one row the same one, and marks the headers.
func shareRows(controls []*control) {
	headers := map[string]bool{}
	for i, c := range controls {
		if i > 0 && c.Row == controls[i-1].Row && c.Columns == controls[i-1].Columns {
			c.row = controls[i-1].row
		} else if strings.Contains(c.Columns, " | ") {
			headers[c.Columns] = true
		}
	}
	for _, c := range controls {
		c.row.isHeader = c.Row != "" && (c.Columns == c.Row || c.Columns == "" && headers[c.Row])
	}
}

// rowHas reports whether name stands in c's row.
func rowHas(c *control, name terms) bool {
	if isNumber(name) {
		return numbers(c, name[0])
	}
	return words.Index(c.row.leading(), name) >= 0
}

// hasRow reports whether place is on the page, though there may be no way into it.
func (t *turn) hasRow(place terms) bool {
	return t.anyControl(func(c *control) bool {
		return !c.isChrome() && c.row.mayHold(place) && (!isNumber(place) && words.Index(c.row.terms(), place) >= 0 || rowHas(c, place))
	})
}

// rowFit prefers the row where place is a whole cell: "Ann Lee" to "Mary Ann Lee".
func rowFit(c *control, place terms) float64 {
	if c.Row == "" {
		return 1
	}
	fit, cells := sameTerms, c.row.cells()
	for i, cell := range c.row.cellTerms(len(cells)) {
		at := words.Index(cell, place)
		goesOn := at == 0 && len(cell) > len(place)
		isBeforePrice := goesOn && strings.ContainsAny(cells[i], "$€£") && isNumeral(strings.TrimLeft(cell[len(place)], "$€£")+"0")
		if slices.Equal(cell, place) || isBeforePrice {
			return 1
		} else if at >= 0 {
			fit = sameFolded
		}
	}
	return fit
}

// build is what a control has in common with its like in other rows.
type build struct{ name, role string }

// hasTwin reports whether another row has a control like c.
func (t *turn) hasTwin(c *control) bool {
	if t.rowsWith == nil {
		t.rowsWith = map[build][2]string{}
		for _, o := range t.controls {
			key := build{o.Name, o.Role}
			if rows := t.rowsWith[key]; o.Row != "" && rows[1] == "" && rows[0] != o.Row {
				t.rowsWith[key] = [2]string{o.Row, rows[0]}
			}
		}
	}
	rows := t.rowsWith[build{c.Name, c.Role}]
	return rows[1] != "" || rows[0] != "" && rows[0] != c.Row
}

// headsRow reports whether name is what c's row starts with, and c's own name too,
// which may go on with words that only a screen reader says.
func (c *control) headsRow(name terms) bool {
	return c.Row != "" && words.Index(c.name, name) == 0 && slices.Equal(c.row.cellTerms(1)[0], name) && !strings.Contains(c.Row, c.Name)
}

// isTitle reports whether c is the link that names its row, whatever verb it starts with: "Add dark mode".
func (c *control) isTitle() bool {
	return c.isLink() && len(c.name) > 2 && slices.Contains(c.row.cells(), c.Name)
}

// isWholeRow reports whether c is an entry of a list that is pressed as a whole.
func (c *control) isWholeRow() bool {
	head, _, isSplit := strings.Cut(c.Row, " | ")
	return isSplit && !c.isLink() && c.Role != "button" && !c.IsField() && strings.HasPrefix(c.Name, head) && len(c.Name) > len(head)
}

// isNumber reports whether name is only a number, as that of "issue 3" is.
func isNumber(name terms) bool {
	return len(name) == 1 && strings.Trim(name[0], "0123456789") == ""
}

// numbers reports whether n is the number of c's row, or of what c links to. Counts and dates do not count.
func numbers(c *control, n string) bool {
	switch {
	case strings.HasSuffix(c.Href, "/"+n) && c.name.has(n) && (len(c.name) <= 2 || saysNumber(c.Name, n)),
		strings.HasSuffix(c.Href, "/"+n+"/") && c.name.has(n),
		c.isLink() && strings.HasPrefix(c.Name, n+". "),
		saysNumber(c.Row, n):
		return true
	}
	cells := c.row.cells()
	if len(cells) < 2 || strings.Contains(c.Row, "#") || isPlural(c.Name) && c.name.has(n) {
		return false
	}
	return cells[0] == n || strings.HasSuffix(cells[0], " "+n) && !isPlural(cells[0]) || cells[1] == n && !isNumeral(cells[0]+" ")
}

// saysNumber reports whether text has "#n", and not "#n0".
func saysNumber(text, n string) bool {
	for rest := text; ; {
		var found bool
		if _, rest, found = strings.Cut(rest, "#"+n); !found || rest == "" || !isNumeral(rest) {
			return found
		}
	}
}
