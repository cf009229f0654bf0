// Package redact keeps secrets out of everything that leaves the process.
package redact

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// Redactor replaces the secrets it was given with <secret>NAME</secret>. It is
// safe for concurrent use.
type Redactor struct {
	mu      sync.RWMutex
	secrets secrets
}

// New returns a Redactor that knows no secret yet.
func New() *Redactor { return &Redactor{} }

// Add makes r hide value from now on. A name may stand for several values, such
// as a TOTP seed and its codes. A blank value is ignored.
func (r *Redactor) Add(name, value string) {
	if strings.TrimSpace(value) == "" {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !slices.ContainsFunc(r.secrets, func(s secret) bool { return s.value == value }) {
		r.secrets = append(r.secrets, newSecret(name, value))
	}
}

// String returns s with each secret replaced, whether it is plain, encoded,
// restyled or cut short by "…". Redacting twice changes nothing more.
func (r *Redactor) String(s string) string { return r.known().redact(s) }

// known returns the secrets so far. Add only appends, so they need no lock.
func (r *Redactor) known() secrets {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.secrets
}

type secrets []secret

func (ss secrets) redact(text string) string {
	if len(ss) == 0 || text == "" {
		return text
	}
	found := ss.placeholders(text)
	if len(found) == 0 {
		// Most text holds no secret, so offsets are worked out only after a hit.
		if len(ss.echoes(view{text: text}, maxNesting)) == 0 {
			return text
		}
		found = ss.echoes(tracked(text), maxNesting)
	}
	slices.SortStableFunc(found, func(a, b match) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end))
	})
	var out strings.Builder
	done := 0
	for _, m := range found {
		if m.start >= done {
			out.WriteString(ss.redact(text[done:m.start]))
			out.WriteString(m.placeholder)
		}
		done = max(done, m.end)
	}
	out.WriteString(ss.redact(text[done:]))
	return out.String()
}

// placeholders finds what is redacted already, which must stay whole even when
// a secret is part of its own name.
func (ss secrets) placeholders(text string) []match {
	var found []match
	for _, s := range ss {
		for at := range indexes(text, s.placeholder) {
			found = append(found, match{span{at, at + len(s.placeholder)}, s.placeholder})
		}
	}
	return found
}
