package guard

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// Input is something that the caller named.
type Input struct {
	Name string
	Kind decide.ValueKind
	// Text is the plain text, the secret, or the file's path.
	Text string
	// Scopes are the host patterns where a secret may be typed. With none, it
	// may be typed on the start URL's site.
	Scopes []string
}

type input struct {
	Input
	scopes patterns
	seed   *seed
}

// Give adds in, or replaces the input with the same name.
func (g *Guard) Give(in Input) error {
	parsed, err := parseInput(in)
	if err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if old := g.input(in.Name); old != nil {
		*old = parsed
	} else {
		g.inputs = append(g.inputs, parsed)
	}
	return nil
}

func parseInput(in Input) (input, error) {
	parsed := input{Input: in}
	switch {
	case strings.TrimSpace(in.Name) == "":
		return input{}, errors.New("a value, secret or file needs a name")
	case in.Kind != decide.Secret && len(in.Scopes) > 0:
		return input{}, fmt.Errorf("%q has a scope, but only a secret can have one", in.Name)
	case in.Kind != decide.Plain && in.Text == "":
		return input{}, fmt.Errorf("%q is empty", in.Name)
	case in.Kind != decide.Secret:
		return parsed, nil
	}
	var err error
	if parsed.scopes, err = parsePatterns(in.Scopes); err != nil {
		return input{}, fmt.Errorf("secret %q: scope %w", in.Name, err)
	}
	if parsed.seed, err = parseSeed(in.Name, in.Text); err != nil {
		return input{}, fmt.Errorf("secret %q: %w", in.Name, err)
	}
	return parsed, nil
}

// Values returns what a decider may know of the inputs.
func (g *Guard) Values() []decide.Value {
	g.mu.Lock()
	defer g.mu.Unlock()
	values := make([]decide.Value, len(g.inputs))
	for i, in := range g.inputs {
		values[i] = decide.Value{Name: in.Name, Kind: in.Kind}
		switch in.Kind {
		case decide.Plain:
			values[i].Text = in.Text
		case decide.File:
			values[i].Text = filepath.Base(in.Text)
		case decide.Secret:
		}
	}
	return values
}

func (g *Guard) input(name string) *input {
	i := slices.IndexFunc(g.inputs, func(in input) bool { return in.Name == name })
	if i < 0 {
		return nil
	}
	return &g.inputs[i]
}

// resolve looks up the inputs that move names.
func (g *Guard) resolve(obs *page.Observation, move page.Move) (Pass, error) {
	if move.Value != "" {
		return g.use(move.Value, obs, move)
	}
	if move.Operation == page.Upload {
		field := labelOf(obs.Control(move.Target))
		return Pass{}, &page.Stop{Reason: page.NeedsInput, Subject: field,
			Message: fmt.Sprintf("%q needs a file; pass --file NAME=PATH", field)}
	}
	pass := Pass{Codes: map[string]string{}}
	for rest := move.Text; ; {
		before, after, _ := strings.Cut(rest, "<secret>")
		name, after, found := strings.Cut(after, "</secret>")
		if !found {
			pass.Text += rest
			return pass, nil
		}
		part, err := g.use(name, obs, move)
		if err != nil {
			return Pass{}, err
		}
		pass.Text += before + part.Text
		pass.Secret = pass.Secret || part.Secret
		maps.Copy(pass.Codes, part.Codes)
		rest = after
	}
}

// use returns the named input's text, if move may carry it.
func (g *Guard) use(name string, obs *page.Observation, move page.Move) (Pass, error) {
	in, target := g.input(name), obs.Control(move.Target)
	if in == nil {
		return Pass{}, missing(name, move, target)
	}
	typed := move.Operation == page.TypeText || move.Operation == page.Select
	if (in.Kind == decide.File) != (move.Operation == page.Upload) || in.Kind == decide.Secret && !typed {
		return Pass{}, fmt.Errorf("%w: %q cannot be used to %s", ErrNotOffered, name, move.Operation)
	}
	if in.Kind != decide.Secret {
		return Pass{Text: in.Text}, nil
	}
	if frame := frameOf(obs, target); !g.inScope(in, frame) {
		message := fmt.Sprintf("the secret %q may not be typed on %s", name, frame)
		if frame.web() {
			message += "; if it should be, pass --secret-scope " + shellQuote(name+"="+frame.String())
		}
		return Pass{}, &page.Stop{Reason: page.OriginDenied, Subject: labelOf(target), Message: message}
	}
	if in.seed == nil {
		return Pass{Text: in.Text, Secret: true}, nil
	}
	code, err := in.seed.code(time.Now())
	return Pass{Text: code, Secret: true, Codes: map[string]string{name: code}}, err
}

func (g *Guard) inScope(in *input, frame location) bool {
	if len(in.scopes) > 0 {
		return in.scopes.match(frame)
	}
	return g.start.sharesSite(frame)
}

// leavesText matches the keys that send a field, leave it or pick from its list.
var leavesText = regexp.MustCompile(`(?i)^(\w+\+)*(enter|return|tab|escape|(arrow)?(up|down))$|^(control|ctrl|meta|cmd|alt)\+s$`)

// editsSecret stops a key that may change a secret in a field. What was left of it would no longer be redacted.
func (g *Guard) editsSecret(obs *page.Observation, move page.Move) *page.Stop {
	if move.Operation != page.Press || g.redact == nil || leavesText.MatchString(strings.TrimSpace(move.Text)) {
		return nil
	}
	field := obs.Control(move.Target)
	if field == nil {
		field = first(obs, func(c *page.Control) bool { return c.Focused })
	}
	if field == nil || field.Value != page.Filled && g.redact(field.Value) == field.Value {
		return nil
	}
	return &page.Stop{Reason: page.NoWay, Message: fmt.Sprintf("%q holds a secret, which keys may not edit; type over it instead", labelOf(field))}
}

func missing(name string, move page.Move, target *page.Control) *page.Stop {
	stop := &page.Stop{Reason: page.NeedsInput, Subject: name, Sensitive: move.Value == "" || target != nil && target.Sensitive}
	flag := "--value " + shellQuote(name+"=TEXT")
	if move.Operation == page.Upload {
		flag = "--file " + shellQuote(name+"=PATH")
	} else if stop.Sensitive {
		flag = "--secret " + shellQuote(name+"=env:VAR")
	}
	stop.Message = fmt.Sprintf("nothing is named %q; pass %s", name, flag)
	return stop
}
