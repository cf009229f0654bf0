package goal

import (
	"slices"
	"strings"
)

// listed reports whether entry is one of the words of a list that spaces separate.
func listed(list, entry string) bool { return hasEntry(list, ' ', entry) }

func hasEntry(list string, separator byte, entry string) bool {
	for from := 0; entry != ""; from++ {
		i := strings.Index(list[from:], entry)
		if i < 0 {
			break
		}
		from += i
		if end := from + len(entry); (from == 0 || list[from-1] == separator) && (end == len(list) || list[end] == separator) {
			return true
		}
	}
	return false
}

// headOf returns the first word of the row of table that has t, or "".
func headOf(table []string, t token) string {
	if i := slices.IndexFunc(table, t.in); i >= 0 && !t.isCapital() {
		return firstWord(table[i])
	}
	return ""
}

func firstWord(s string) string {
	first, _, _ := strings.Cut(s, " ")
	return first
}
