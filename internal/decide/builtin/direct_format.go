package builtin

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
)

// format selects text in the page's editor, and presses the toolbar's button for a style.
func (t *turn) format(d *goal.Direct) (moves, bool) {
	editors := filter(t.controls, func(c *control) bool { return c.Type == "editor" })
	button := first(t.controls, func(c *control) bool {
		return c.isPressable() && len(c.name) <= 3 && strings.Contains(strings.ToLower(c.Name+" "+c.Hint), d.Style)
	})
	if len(editors) != 1 || button == nil {
		return nil, false
	}
	keys := "Control+Home Control+Shift+End"
	if len(d.Parts) > 0 {
		var found bool
		if keys, found = keysToSelect(editors[0].Value, d.Parts[0].Value); !found {
			return t.stop(doubtful, page.Unsure, "cannot select %q in the editor", d.Parts[0].Value), true
		}
	}
	return t.inTurn([]page.Move{{Operation: page.Press, Target: editors[0].ID, Text: keys}, {Operation: page.Click, Target: button.ID}}, likely), true
}

// keysToSelect returns the caret keys that select the one place where text has part as whole words.
// Only in plain text before the first line break is one key known to pass one character.
func keysToSelect(text, part string) (keys string, found bool) {
	asWholeWords := regexp.MustCompile(`(?:^|[^\pL\pN])(` + regexp.QuoteMeta(strings.ToValidUTF8(part, "")) + `)(?:$|[^\pL\pN])`)
	places := asWholeWords.FindAllStringSubmatchIndex(text, 2)
	if len(places) != 1 {
		return "", false
	}
	start, end := places[0][2], places[0][3]
	if strings.ContainsFunc(text[:end], func(r rune) bool { return r < ' ' || r >= '\u0300' }) {
		return "", false
	}
	return fmt.Sprintf("Control+Home ArrowRight*%d Shift+ArrowRight*%d", len([]rune(text[:start])), len([]rune(part))), true
}
