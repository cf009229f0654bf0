package jink

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/jink/jink/internal/browser"
)

func readState(path string) (browser.StorageState, error) {
	var state browser.StorageState
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return state, fmt.Errorf("cannot read the storage state: %w", err)
	}
	// The decoder's own message may quote a cookie.
	if json.Unmarshal(data, &state) != nil || (state.Cookies == nil && state.Origins == nil) {
		return state, fmt.Errorf(`%s is not a storage state: it must be JSON of the form {"cookies": [...], "origins": [...]}, as Playwright saves it`, path)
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

// SaveState writes the session's cookies and local storage in Playwright's
// format, for its owner only. The file is replaced whole or not at all.
func (s *Session) SaveState(ctx context.Context, path string) error {
	err := s.tab.Save(ctx, &s.state)
	if err == nil {
		err = writePrivate(path, s.state)
	}
	if err != nil {
		return fmt.Errorf("cannot save the storage state: %w", err)
	}
	return nil
}

func writePrivate(path string, value any) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".jink-state-")
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(file)
	encoder.SetIndent("", "  ")
	if err = errors.Join(encoder.Encode(value), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}
