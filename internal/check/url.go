package check

import (
	"net/url"
	"strings"
)

// matchURL tries the address as the browser reports it and as a person reads it. A glob that begins with / is for the path.
func matchURL(pattern, address string) bool {
	if parsed, err := url.Parse(address); err == nil && strings.HasPrefix(pattern, "/") && strings.Contains(pattern, "*") {
		return matchGlob(parsed.Path, pattern) || matchGlob(parsed.RequestURI(), pattern)
	}
	if match(address, pattern) {
		return true
	}
	decoded, err := url.PathUnescape(address)
	return err == nil && match(decoded, pattern)
}

// match reports whether pattern is part of s, or if it has * is a glob for all of s.
func match(s, pattern string) bool {
	return matchWhole(s, pattern) || !strings.Contains(pattern, "*") && strings.Contains(s, pattern)
}

// matchWhole reports whether pattern is s, or a glob for it.
func matchWhole(s, pattern string) bool {
	return s == pattern || strings.Contains(pattern, "*") && matchGlob(s, pattern)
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
