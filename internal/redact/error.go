package redact

import (
	"errors"

	"github.com/jink/jink/internal/page"
)

// Error returns err with its text redacted. errors.Is and errors.As see through
// it, and a *page.Stop found that way is redacted too. errors.Unwrap does not,
// so that a logger which walks the chain cannot reach the original text.
func (r *Redactor) Error(err error) error {
	known := r.known()
	if err == nil || len(known) == 0 {
		return err
	}
	return &redactedError{err, known}
}

type redactedError struct {
	cause   error
	secrets secrets
}

func (e *redactedError) Error() string        { return e.secrets.redact(e.cause.Error()) }
func (e *redactedError) GoString() string     { return e.Error() }
func (e *redactedError) Is(target error) bool { return errors.Is(e.cause, target) }

func (e *redactedError) As(target any) bool {
	if !errors.As(e.cause, target) {
		return false
	}
	if found, ok := target.(**page.Stop); ok {
		stop := **found
		e.secrets.redactEach(&stop.Message, &stop.Subject)
		*found = &stop
	}
	return true
}
