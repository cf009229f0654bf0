package page

import "strings"

// Clip cuts text to maxBytes. A cut ends with "…", by which the redactor knows a secret cut short.
func Clip(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxBytes], "") + "…"
}
