package systemone

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode"
)

// Errors to test for with errors.Is. None holds the key or the state.
var (
	ErrNoKey = errors.New("systemone: no API key; set TYPESAFE_API_KEY")
	// ErrInvalid is a request that breaks the API's rules.
	ErrInvalid = errors.New("systemone: invalid request")
	// ErrTooLarge is a request over the token or body limit. Shrink it and ask again.
	ErrTooLarge = errors.New("systemone: request too large")
	// ErrAuth is a key that is wrong or missing.
	ErrAuth = errors.New("systemone: key refused")
	// ErrRateLimited and ErrUnavailable are returned once the retries are spent.
	ErrRateLimited = errors.New("systemone: rate limited")
	ErrUnavailable = errors.New("systemone: service unavailable")
	// ErrMalformed is a reply that does not answer the questions as asked.
	ErrMalformed = errors.New("systemone: malformed response")
)

// APIError is a reply with an error status. It wraps the matching Err value.
type APIError struct {
	Status int
	// Type is the service's error_type, such as "max_tokens_exceeded", if any.
	Type      string
	Message   string
	RequestID string
}

func (e *APIError) Error() string {
	text := fmt.Sprintf("systemone: HTTP %d", e.Status)
	if detail := cmp.Or(e.Message, e.Type, http.StatusText(e.Status)); detail != "" {
		text += ": " + strings.TrimSuffix(detail, ".")
	}
	if e.RequestID != "" {
		text += " (request " + e.RequestID + ")"
	}
	switch kind := e.Unwrap(); {
	case errors.Is(kind, ErrAuth):
		text += "; check TYPESAFE_API_KEY"
	case isPassing(kind):
		text += "; try again later"
	case kind == nil && e.Status != http.StatusPaymentRequired:
		text += "; check TYPESAFE_BASE_URL, which must not end in /v1"
	}
	return text
}

// Unwrap returns the Err value for e's status, or nil when there is none.
func (e *APIError) Unwrap() error {
	switch {
	case e.Type == "max_tokens_exceeded", e.Status == http.StatusRequestEntityTooLarge:
		return ErrTooLarge
	case e.Status == http.StatusUnauthorized, e.Status == http.StatusForbidden:
		return ErrAuth
	case e.Status == http.StatusBadRequest, e.Status == http.StatusUnprocessableEntity, e.Status == http.StatusUnsupportedMediaType:
		return ErrInvalid
	case e.Status == http.StatusTooManyRequests:
		return ErrRateLimited
	case e.Status == http.StatusRequestTimeout, e.Status >= http.StatusInternalServerError:
		return ErrUnavailable
	}
	return nil
}

// isPassing reports whether another attempt might succeed.
func isPassing(err error) bool {
	return errors.Is(err, ErrRateLimited) || errors.Is(err, ErrUnavailable)
}

// readError finds the type and message in any of the bodies that the service
// and its gateways send. It never falls back on raw JSON, since a 422 echoes
// the state.
func readError(body []byte) (errorType, message string) {
	var parsed any
	if json.Unmarshal(body, &parsed) != nil {
		if text := strings.TrimSpace(string(body)); strings.IndexAny(text, "<{[") != 0 {
			return "", text
		}
		return "", ""
	}
	errorType = cmp.Or(textAt(parsed, "detail", "error_type"), textAt(parsed, "error_type"), textAt(parsed, "error", "error_type"))
	return errorType, cmp.Or(
		textAt(parsed), textAt(parsed, "error"), textAt(parsed, "error", "message"), textAt(parsed, "message"),
		textAt(parsed, "detail"), textAt(parsed, "detail", "message"), schemaFaults(body),
	)
}

func textAt(value any, path ...string) string {
	for _, key := range path {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	text, _ := value.(string)
	return text
}

func schemaFaults(body []byte) string {
	var reply struct {
		Detail []struct {
			Loc []any
			Msg string
		}
	}
	if json.Unmarshal(body, &reply) != nil {
		return ""
	}
	var faults []string
	for _, fault := range reply.Detail {
		var path []string
		for _, step := range fault.Loc {
			if step != "body" {
				path = append(path, fmt.Sprint(step))
			}
		}
		faults = append(faults, strings.TrimPrefix(strings.Join(path, ".")+": "+fault.Msg, ": "))
	}
	return strings.Join(faults, "; ")
}

const maxMessageRunes = 300

// printable makes text from the server fit for an error: short, on one line,
// and without the key.
func (c *Client) printable(text string) string {
	if c.key != "" {
		text = strings.ReplaceAll(text, c.key, "[key]")
	}
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }), " ")
	return fmt.Sprintf("%.*s", maxMessageRunes, text)
}
