package mcp

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/jink/jink"
)

// secrets are the server's. The agent chooses every URL, so one with no scope is typed only where the person has granted.
type secrets struct {
	all     map[string]jink.Secret
	mu      sync.Mutex
	granted []secretUse
}

// secretUse is the typing of a secret on one origin.
type secretUse struct{ name, origin string }

// String escapes the origin's letters beyond ASCII, which could pass for others.
func (u secretUse) String() string { return fmt.Sprintf("the secret %q on %+q", u.name, u.origin) }

// ungranted is the error of a call that needs the person's leave to use a secret.
type ungranted struct{ use secretUse }

func (e *ungranted) Error() string {
	return fmt.Sprintf("only the person can allow %s, and this client cannot ask them: they can start the server with --secret-scope %s=%s", e.use, e.use.name, e.use.origin)
}

// at returns a secret with its scope, for a call that began at start.
func (s *secrets) at(start, name string) (jink.Secret, error) {
	secret := s.all[name]
	if len(secret.Scopes) > 0 {
		return secret, nil
	}
	parsed, err := url.Parse(start)
	if err != nil || strings.Contains(parsed.Host, "*") {
		return secret, fmt.Errorf("the secret %q needs a page on a real host", name)
	}
	use := secretUse{name, parsed.Scheme + "://" + parsed.Host}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.granted, use) {
		return secret, &ungranted{use}
	}
	secret.Scopes = []string{use.origin}
	return secret, nil
}

func (s *secrets) grant(use secretUse) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.granted = append(s.granted, use)
}
