package journey

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
)

const maxMistakes = 20

// Mistake is something wrong in a journey file. Its message says how to fix it.
type Mistake struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func (m Mistake) Error() string { return fmt.Sprintf("%s:%d: %s", m.File, m.Line, m.Message) }

// otherNames are what other tools, or memory, call our keys.
var otherNames = map[string]string{
	"assert": "expect", "check": "expect", "checks": "expect", "expected": "expect", "verify": "expect", "then": "expect",
	"task": "goal", "do": "goal", "prompt": "goal", "action": "goal", "start": "url", "base_url": "url", "goto": "url",
	"no_text": "absent", "not_text": "absent", "text_absent": "absent", "not": "absent", "contains": "text", "javascript": "js",
	"console": "no_console_errors", "console_errors": "no_console_errors", "http": "json", "api": "json",
	"vars": "values", "data": "values", "before": "setup", "login": "setup", "needs": "setup", "value": "equals", "is": "equals", "css": "selector",
}

// suggest quotes a key that is not among names, and says which was probably meant.
func suggest(typed string, names []string) string {
	quoted, spelling := fmt.Sprintf("%q", page.Clip(typed, 40)), spelled(page.Clip(typed, 40))
	meant := slices.MinFunc(names, func(a, b string) int { return cmp.Compare(distance(spelling, a), distance(spelling, b)) })
	if slices.Contains(names, otherNames[spelling]) {
		meant = otherNames[spelling]
	} else if distance(spelling, meant) > 2 {
		return fmt.Sprintf("%s; check its indentation, or use one of %s", quoted, strings.Join(names, ", "))
	}
	return fmt.Sprintf("%s; did you mean %q?", quoted, meant)
}

// distance counts the edits between two words.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
