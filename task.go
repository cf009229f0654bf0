package jink

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/page"
)

// Task is a goal, with what may be used for it and what proves it met.
type Task struct {
	Goal         string // in plain words; it may say <secret>NAME</secret>
	Instructions string // added to the goal, for the models that read them
	URL          string // where to start, and so the site where secrets and approvals hold
	Inputs
	Expect       Checks
	OutputSchema json.RawMessage // a JSON Schema for Result.Output

	Allow        []string // each label approves one use of an irreversible control
	AllowRisky   bool     // approve them all
	AllowOrigins []string // if set, the only origins to load beside URL's
	MaskFields   bool     // report every field only as filled or empty

	Route  *Route // replayed with no model, as far as it still fits
	Frozen bool   // stop where it does not, in place of deciding

	MinProbability float64       // the least for any move; unset, 0.75, or less if it is cheap to undo
	MaxSteps       int           // default 60
	Timeout        time.Duration // default five minutes
	MaxCost        float64       // in US dollars; unset, no limit
	TextModel      TextModel     // overrides the one in Models
	DryRun         bool          // decide the first move, and stop without making it
	Trace          Trace
	OnStep         func(Step) // told of each step as it is made
}

// Inputs are what may be typed, chosen or uploaded, by name.
type Inputs struct {
	Values  map[string]string
	Secrets map[string]Secret
	Files   map[string]string // paths
}

// Secret is a value that no model, result or log ever sees.
type Secret struct {
	Value  string
	Scopes []string // host patterns where it may be typed; unset, the start URL's site
}

// Format keeps a secret out of formatted output.
func (Secret) Format(f fmt.State, _ rune) { fmt.Fprint(f, "<secret>") }

const (
	defaultMaxSteps = 60
	defaultTimeout  = 5 * time.Minute
	maxGoal         = 20_000
)

// Validate reports what is wrong with the task. It needs no browser.
func (t Task) Validate() error {
	_, _, err := t.prepare(guard.Policy{StartURL: "https://example.com"})
	return err
}

// prepare checks the task, and returns its URL in full and its guard. policy has the session's part, with its last start URL.
func (t Task) prepare(policy guard.Policy) (string, *guard.Guard, error) {
	switch {
	case strings.TrimSpace(t.Goal) == "":
		return "", nil, errors.New("the goal is empty; say what to do, such as \"Search for hats\"")
	case utf8.RuneCountInString(t.Goal+t.Instructions) > maxGoal:
		return "", nil, fmt.Errorf("the goal is over %d characters; pass long text as a named value", maxGoal)
	case t.MaxSteps < 0 || t.Timeout < 0 || !(t.MaxCost >= 0):
		return "", nil, errors.New("the step, time and cost limits cannot be negative")
	case t.URL == "" && policy.StartURL == "":
		return "", nil, errors.New("no page is open; give a URL to start from")
	}
	if err := t.Expect.Validate(); err != nil {
		return "", nil, err
	}
	if _, err := t.outputShape(); err != nil {
		return "", nil, err
	}
	inputs, err := t.list()
	if err != nil {
		return "", nil, err
	}
	var start string
	if t.URL != "" {
		if start, err = fullURL(t.URL); err != nil {
			return "", nil, err
		}
	}
	policy.StartURL, policy.Inputs, policy.MinProbability = cmp.Or(start, policy.StartURL), inputs, t.MinProbability
	policy.Goal, policy.Allow, policy.AllowRisky, policy.AllowOrigins = t.Goal, t.Allow, t.AllowRisky, t.AllowOrigins
	g, err := guard.New(policy)
	return start, g, err
}

// list returns the inputs in a stable order, so that equal tasks ask equal questions.
func (in Inputs) list() ([]guard.Input, error) {
	var inputs []guard.Input
	for _, name := range slices.Sorted(maps.Keys(in.Values)) {
		inputs = append(inputs, guard.Input{Name: name, Kind: decide.Plain, Text: in.Values[name]})
	}
	for _, name := range slices.Sorted(maps.Keys(in.Secrets)) {
		inputs = append(inputs, guard.Input{Name: name, Kind: decide.Secret, Text: in.Secrets[name].Value, Scopes: in.Secrets[name].Scopes})
	}
	for _, name := range slices.Sorted(maps.Keys(in.Files)) {
		info, err := os.Stat(in.Files[name])
		if err == nil && info.IsDir() {
			err = fmt.Errorf("%s is a folder", in.Files[name])
		}
		if err != nil {
			return nil, fmt.Errorf("cannot use the file %q: %w", name, err)
		}
		inputs = append(inputs, guard.Input{Name: name, Kind: decide.File, Text: in.Files[name]})
	}
	return inputs, nil
}

// fullURL reads an address as people type one: with no scheme, or as the path of a file.
func fullURL(typed string) (string, error) {
	typed = strings.TrimSpace(typed)
	if !strings.Contains(typed, "://") {
		if info, err := os.Stat(typed); err == nil && !info.IsDir() {
			path, err := filepath.Abs(typed)
			return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String(), err
		}
		if host, _, _ := strings.Cut(typed, "/"); strings.Trim(host, ".~") == "" || strings.HasSuffix(host, ".html") {
			return "", errors.New("the start URL names no file that exists; a web address begins with its host, as in example.com/login")
		}
	}
	typed = page.WithScheme(typed)
	parsed, err := url.Parse(typed)
	if err != nil || !slices.Contains([]string{"http", "https", "file"}, parsed.Scheme) || (parsed.Hostname() == "" && parsed.Scheme != "file") {
		return "", errors.New("the start URL is not a web address such as https://example.com/login, nor a file")
	}
	return typed, nil
}
