package jink

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/jink/jink/internal/atomicfile"
	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/textfile"
)

const maxStateMB = 256

func readState(path string) (browser.StorageState, error) {
	var state browser.StorageState
	data, err := textfile.Read(path, maxStateMB)
	if err != nil {
		return state, fmt.Errorf("cannot read the storage state: %w", err)
	}
	if err := json.Unmarshal(data, &state); err != nil || (state.Cookies == nil && state.Origins == nil) {
		return state, fmt.Errorf("%s is not a storage state: %s", path, stateFault(data, err))
	}
	for i, stored := range state.Origins {
		origin, err := url.Parse(stored.Origin)
		if err != nil || origin.Host == "" || (origin.Scheme != "http" && origin.Scheme != "https") {
			return state, fmt.Errorf("%s has storage for %q, which is not an origin such as https://example.com", path, stored.Origin)
		}
		state.Origins[i].Origin = origin.Scheme + "://" + origin.Host
	}
	return state, nil
}

// stateFault says what is wrong with a state's JSON. The decoder's own message may quote a cookie.
func stateFault(data []byte, err error) string {
	line := func(offset int64) int { return 1 + bytes.Count(data[:offset], []byte("\n")) }
	if len(bytes.TrimSpace(data)) == 0 {
		return "it is empty; delete it to start logged out"
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf("its JSON breaks at line %d; look there for a comment, a trailing comma or stray text", line(syntax.Offset))
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mistyped.Field != "" {
		return fmt.Sprintf("on line %d, %s cannot be a JSON %s", line(mistyped.Offset), mistyped.Field, strings.Fields(mistyped.Value)[0])
	}
	return `it must be JSON of the form {"cookies": [...], "origins": [...]}, as Playwright saves it`
}

// SaveState writes its cookies and local storage in Playwright's format, whole and for the owner only.
func (s *Session) SaveState(ctx context.Context, path string) error {
	err := s.tab.Save(ctx, &s.state)
	if err == nil {
		err = atomicfile.WriteJSON(path, 0o600, s.state)
	}
	if err != nil {
		return fmt.Errorf("cannot save the storage state: %w", err)
	}
	return nil
}
