package operate

import (
	"runtime"
	"strings"
	"unicode"

	"github.com/jink/jink/internal/page"
)

// sameText reports whether a field that was given wanted has kept it. A field
// may change case and spacing. A mask may regroup a code or number and put a
// country code in front, and an amount may gain decimals. Nothing may be lost.
func sameText(wanted, read string) bool {
	if strings.EqualFold(strings.Join(strings.Fields(wanted), ""), strings.Join(strings.Fields(read), "")) {
		return true
	}
	if a, isAmount := amount(wanted); isAmount {
		if b, isAmount := amount(read); isAmount && strings.ContainsAny(wanted+read, ".,-") {
			return a == b
		}
	}
	given, kept := alphanumeric(wanted), alphanumeric(read)
	if !strings.ContainsAny(given, "0123456789") || strings.Contains(wanted, "@") {
		return false
	}
	prefixed := strings.HasPrefix(read, "+") && strings.HasSuffix(kept, strings.TrimPrefix(given, "0")) && len(kept)-len(given) <= 3
	return given == kept || prefixed
}

// amount reads a number that has no words around it.
func amount(text string) (float64, bool) {
	n, ok := readNumber(text)
	return n, ok && !strings.ContainsFunc(text, unicode.IsLetter)
}

func alphanumeric(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// splitList splits "a, b and c".
func splitList(text string) []string {
	var parts []string
	for part := range strings.SplitSeq(strings.NewReplacer(", and ", ",", " and ", ",", ";", ",", "\n", ",").Replace(text), ",") {
		if part = strings.Trim(part, ` "'“”`); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// isSiteSearch reports whether the field is a search box by itself, whose suggestions lead away from the page.
func isSiteSearch(obs *page.Observation, field *page.Control) bool {
	if field.Role != "searchbox" && field.Type != "search" && field.Landmark != "search" && !strings.Contains(strings.ToLower(field.Name+field.Hint), "search") {
		return false
	}
	// A scripted select may type its input "search" too.
	if field.Role == "combobox" && field.Landmark != "search" && !strings.Contains(strings.ToLower(field.Name), "search") {
		return false
	}
	for i := range obs.Controls {
		if c := &obs.Controls[i]; c.ID != field.ID && c.Form == field.Form && c.Form != 0 && c.Offers(page.TypeText) {
			return false
		}
	}
	return true
}

// selectAll is the chord that an editor's own key map expects.
func selectAll() string {
	if runtime.GOOS == "darwin" {
		return "Meta+A"
	}
	return "Control+A"
}
