// Package journey reads journey files, runs them as tests, and reports on the runs.
package journey

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/secret"
	"github.com/jink/jink/internal/textfile"
	"github.com/jink/jink/internal/yamlfile"
)

// Journey is a file's worth of goals, pursued in turn in one session.
type Journey struct {
	Name, File string
	Tags       []string
	// Setup is the journey whose cookies and local storage this one starts with, if any.
	Setup *Journey
	Steps []Step
	// Mistakes are those in its file. A journey that has any is not run.
	Mistakes []Mistake

	// allow are the approvals that its steps share.
	allow     []string
	setupFile string
	setupLine int
	// foreign says that the file is some other kind of YAML, and unread that it is no YAML.
	foreign, unread bool
	// isSetup says that another journey starts from this one.
	isSetup bool
}

// Step is one goal of a journey, with its checks.
type Step struct {
	// Task has no goal in a step that only looks.
	Task jink.Task
	Line int
	// Goal is as the file has it, with no variable filled in.
	Goal   string
	expect []expectation
}

// read reads one file. What is wrong with it is in the journey's Mistakes.
func read(path string, env func(string) string) *Journey {
	j, r := &Journey{File: path}, &reader{file: path, env: env}
	root := r.parse()
	if j.unread = root == nil; !j.unread {
		j.foreign = !slices.ContainsFunc([]string{"goal", "steps", "expect", "url"}, func(name string) bool { return r.keyLine(root, name) > 0 })
		r.read(r.journey(j), root)
	}
	j.Name, j.Mistakes = cmp.Or(strings.Join(strings.Fields(j.Name), " "), stem(filepath.Base(path))), r.mistakes
	return j
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// parse returns the file's first document, or nil.
func (r *reader) parse() *yaml.Node {
	const megabytes = 1
	var documents []*yaml.Node
	data, err := textfile.Read(r.file, megabytes)
	if err == nil {
		documents, err = yamlfile.Parse(data)
	}
	if err == nil && len(documents) == 0 {
		err = errors.New("the file is empty; give it a url, a goal and what to expect")
	}
	if err != nil {
		fault := &textfile.LineError{Line: 1, Message: err.Error()}
		errors.As(err, &fault)
		r.complain(&yaml.Node{Line: fault.Line}, "%s", fault.Message)
		return nil
	}
	for _, document := range documents[1:] {
		r.complain(document, "a file holds one journey; move this one to a file of its own")
	}
	return documents[0].Content[0]
}

// Schema returns the JSON Schema of journey files.
func Schema() ([]byte, error) {
	r := &reader{definitions: map[string]*jsonschema.Schema{}}
	r.journey(new(Journey)).schema()
	schema := r.definitions["journey"]
	delete(r.definitions, "journey")
	schema.Schema, schema.Title = "http://json-schema.org/draft-07/schema#", "A jink journey"
	schema.Definitions = r.definitions
	schema.OneOf = []*jsonschema.Schema{{Required: []string{"steps"}, Not: &jsonschema.Schema{Required: []string{"goal"}}}, {Required: []string{"url"}, Not: &jsonschema.Schema{Required: []string{"steps"}}}}
	data, err := json.MarshalIndent(schema, "", "  ")
	return append(data, '\n'), err
}

func (r *reader) journey(j *Journey) shape {
	var whole Step
	var ignored string
	keys := slices.Concat([]key{
		{"name", "What reports call the journey. Default: the file's name.", r.verbatim(&j.Name)},
		{"description", "A note for readers.", r.verbatim(&ignored)},
		{"tags", "Words to choose journeys by, with --tag.", r.texts(&j.Tags)},
		{"setup", "Another journey's file. It runs once, and this one starts with its cookies and local storage.",
			r.then(r.path(&j.setupFile), func(n *yaml.Node) { j.setupLine = n.Line })},
		{"steps", "Goals to pursue in turn, in place of one goal.", r.list(func() shape { return r.step(&j.Steps) })},
		{"allow_origins", "The only origins, beside the start URL's, that may be loaded.", r.texts(&whole.Task.AllowOrigins)},
		{"mask_fields", "Report every field only as filled or empty.", r.flag(&whole.Task.MaskFields)},
		{"instructions", "Standing advice for hosted deciders.", r.text(&whole.Task.Instructions)},
		{"min_probability", "The least that any move needs.", r.probability(&whole.Task.MinProbability)},
	}, r.stepKeys(&whole))
	return r.then(r.object("a journey", keys...), func(n *yaml.Node) {
		whole.Line = cmp.Or(r.keyLine(n, "goal"), n.Line)
		switch {
		case len(j.Steps) > 0 && whole.Goal != "":
			r.complain(&yaml.Node{Line: whole.Line}, "a journey has a goal or steps, not both; make this goal one of the steps")
			return
		case len(j.Steps) == 0:
			j.Steps = []Step{{Line: whole.Line, Goal: whole.Goal, Task: jink.Task{Goal: whole.Task.Goal}}}
		}
		j.allow = whole.Task.Allow
		for i := range j.Steps {
			step := &j.Steps[i]
			step.inherit(&whole, i == 0, i == len(j.Steps)-1)
			r.validate(step, i == 0)
		}
	})
}

func (r *reader) step(to *[]Step) shape {
	var s Step
	var ignored string
	keys := append(r.stepKeys(&s), key{"name", "A note for readers.", r.verbatim(&ignored)})
	return r.then(either(r.goal(&s), r.object("a step", keys...)), func(n *yaml.Node) {
		s.Line = n.Line
		*to = append(*to, s)
	})
}

func (r *reader) goal(s *Step) shape {
	return r.then(r.text(&s.Task.Goal), func(n *yaml.Node) {
		s.Goal, s.Task.Goal = strings.TrimSpace(n.Value), strings.TrimSpace(s.Task.Goal)
	})
}

// stepKeys are those that a step has, and a journey has for all its steps.
func (r *reader) stepKeys(s *Step) []key {
	t := &s.Task
	t.Secrets = map[string]jink.Secret{}
	return []key{
		{"goal", "What to do, in plain words.", r.goal(s)},
		{"url", "The page to open first. A step's may be relative to the journey's.", r.text(&t.URL)},
		{"values", "Plain text that may be typed or chosen, by name.", r.namedTexts(&t.Values, r.text)},
		{"secrets", "As values, but no model, route or trace ever sees them.", r.named(func(name string) shape { return r.secret(t.Secrets, name) })},
		{"files", "Files that may be uploaded, by name.", r.namedTexts(&t.Files, r.path)},
		{"allow", "Labels of irreversible controls. Each approves one use.", r.texts(&t.Allow)},
		{"allow_risky", "Approve every irreversible action.", r.flag(&t.AllowRisky)},
		{"expect", "Checks, all of which must hold.", r.expect(&s.expect)},
		{"timeout", "The time limit for a goal, such as 30s. Default: 5m.", r.duration(&t.Timeout)},
		{"max_steps", "The most moves for a goal. Default: 60.", r.whole(&t.MaxSteps, 1)},
	}
}

// path reads the name of a file that must exist.
func (r *reader) path(to *string) shape {
	return r.then(r.text(to), func(n *yaml.Node) {
		*to = r.beside(*to)
		if info, err := os.Stat(*to); err != nil || info.IsDir() {
			r.complain(n, "there is no file %s; a path is relative to the journey's folder", *to)
		}
	})
}

// beside resolves a path, as typed on any system, against the journey's folder.
func (r *reader) beside(path string) string {
	if path = filepath.FromSlash(strings.ReplaceAll(strings.TrimSpace(path), `\`, "/")); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(r.file), path)
}

// secret reads where a secret comes from. No message quotes it, since it may be the secret itself.
func (r *reader) secret(to map[string]jink.Secret, name string) shape {
	var source string
	var scopes []string
	s := either(r.verbatim(&source), r.requiring(r.object("a secret",
		key{"from", "env:VARIABLE or file:PATH.", r.verbatim(&source)},
		key{"scope", "Hosts where it may be typed. Default: the start URL's site.", r.texts(&scopes)},
	), "from"))
	return r.then(s, func(n *yaml.Node) {
		kind, where, _ := strings.Cut(strings.TrimSpace(source), ":")
		if use := variable.FindStringSubmatch(source); use != nil && use[0] == source && use[1]+use[3] == "" {
			kind, where = "env", use[2]
		}
		if where = strings.TrimSpace(where); kind == "file" {
			where = r.beside(where)
		} else if kind != "env" {
			r.complain(n, `a secret does not belong in the file; write %s: "env:VARIABLE" or "file:PATH"`, name)
			return
		}
		value, err := secret.Read(kind+":"+where, r.env)
		if err != nil {
			r.complain(n, "the secret %s: %v", name, err)
		}
		to[name] = jink.Secret{Value: value, Scopes: scopes}
	})
}

// inherit completes a step with what the journey says for all.
func (s *Step) inherit(whole *Step, first, last bool) {
	own, t := s.Task, whole.Task
	t.Goal, t.Allow, t.AllowRisky = own.Goal, own.Allow, own.AllowRisky || t.AllowRisky
	t.Timeout, t.MaxSteps = cmp.Or(own.Timeout, t.Timeout), cmp.Or(own.MaxSteps, t.MaxSteps)
	t.Values, t.Secrets, t.Files = overlay(t.Values, own.Values), overlay(t.Secrets, own.Secrets), overlay(t.Files, own.Files)
	if own.URL != "" || !first {
		t.URL = resolve(strings.TrimSpace(t.URL), strings.TrimSpace(own.URL))
	}
	// The journey's own checks are for its end, but an error on the way is one too.
	for _, e := range whole.expect {
		if last || e.kind == consoleCheck {
			s.expect = append(s.expect, e)
		}
	}
	for _, e := range s.expect {
		e.add(&t.Expect)
	}
	s.Task = t
}

func overlay[V any](under, over map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, under)
	maps.Copy(both, over)
	return both
}

// resolve reads a step's URL against the journey's, which may lack its scheme.
func resolve(base, reference string) string {
	prefix := ""
	if !strings.Contains(base, "://") {
		prefix = "//"
	}
	from, err := url.Parse(prefix + base)
	if err == nil {
		from, err = from.Parse(reference)
	}
	if err != nil || base == "" || reference == "" {
		return reference
	}
	return strings.TrimPrefix(from.String(), prefix)
}

func (r *reader) validate(s *Step, first bool) {
	at, task := &yaml.Node{Line: s.Line}, s.Task
	task.Goal = cmp.Or(task.Goal, lookGoal)
	switch err := task.Validate(); {
	case first && task.URL == "":
		r.complain(at, `there is no page to start from; add a line such as "url: https://example.com"`)
	case s.Task.Goal == "" && len(s.expect) == 0:
		r.complain(at, `there is nothing to do; add a line such as "goal: Search for hats"`)
	case err != nil:
		r.complain(at, "%v", err)
	}
}

// lineOf returns the line of the check that failed.
func (s *Step) lineOf(failure jink.CheckFailure) int {
	index := failure.Index
	for _, e := range s.expect {
		if e.kind == failure.Check {
			if index--; index < 0 {
				return e.line
			}
		}
	}
	return s.Line
}
