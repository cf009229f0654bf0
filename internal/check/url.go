package check

import (
	"net/url"
	"strings"
)

// matchURL tries the address as the browser reports it and as a person reads it.
func matchURL(pattern, address string) bool {
	match := strings.Contains
	if strings.Contains(pattern, "*") {
		match = matchGlob
	}
	if match(address, pattern) {
		return true
	}
	decoded, err := url.PathUnescape(address)
	return err == nil && match(decoded, pattern)
}

// matchGlob reports whether all of s fits a pattern that has at least one *.
// Unlike in path.Match, * crosses slashes, and ? and [ stand for themselves.
func matchGlob(s, pattern string) bool {
	parts := strings.Split(pattern, "*")
	s, ok := strings.CutPrefix(s, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, s, ok = strings.Cut(s, part)
		}
	}
	return ok && strings.HasSuffix(s, parts[len(parts)-1])
}
