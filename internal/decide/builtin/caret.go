package builtin

import (
	"fmt"
	"regexp"
	"strings"
)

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
