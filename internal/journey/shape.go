package journey

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"

	"github.com/jink/jink/internal/yamlfile"
)

// A shape is one part of a journey file: how it is read, and how an editor is told of it.
// The file format is built from shapes alone, so the reader and the schema cannot drift apart.
type shape struct {
	read   func(*yaml.Node)
	schema func() *jsonschema.Schema
}

// key is one of an object's.
type key struct {
	name, about string
	shape
}

// maxNodes bounds what aliases can make of a small file.
const maxNodes = 200_000

// reader holds what the shapes of one file share.
type reader struct {
	file     string
	env      func(name string) string
	mistakes []Mistake
	nodes    int
	// definitions are the schemas of the objects described so far.
	definitions map[string]*jsonschema.Schema
}

func (r *reader) complain(at *yaml.Node, format string, args ...any) {
	mistake := Mistake{r.file, at.Line, fmt.Sprintf(format, args...)}
	if len(r.mistakes) < maxMistakes && !slices.Contains(r.mistakes, mistake) {
		r.mistakes = append(r.mistakes, mistake)
	}
}

// read follows an alias, and reads what it names.
func (r *reader) read(s shape, n *yaml.Node) {
	if r.nodes++; r.nodes == maxNodes {
		r.complain(n, "the aliases here repeat too much; write the journey out")
	}
	if n.Kind == yaml.AliasNode {
		n = n.Alias
	}
	if r.nodes < maxNodes {
		s.read(n)
	}
}

// then adds what is to be done once a shape has been read with no mistake.
func (r *reader) then(s shape, after func(*yaml.Node)) shape {
	return shape{schema: s.schema, read: func(n *yaml.Node) {
		before := len(r.mistakes)
		if s.read(n); len(r.mistakes) == before {
			after(n)
		}
	}}
}

// numberSign begins a comment that was surely meant as text, as in "Order #12".
var numberSign = regexp.MustCompile(`^#\d`)

// verbatim reads a scalar as it was typed, so that 01234, 1.10 and no stay what they are.
func (r *reader) verbatim(to *string) shape {
	return shape{
		schema: func() *jsonschema.Schema {
			r.definitions["text"] = &jsonschema.Schema{Types: []string{"string", "number", "boolean"}}
			return &jsonschema.Schema{Ref: "#/definitions/text"}
		},
		read: func(n *yaml.Node) {
			switch {
			case n.Kind != yaml.ScalarNode:
				r.complain(n, `one piece of text belongs here; put it in quotes if it holds ": " or begins with [ or {`)
			case yamlfile.IsBlank(n):
				r.complain(n, `a value is missing; put text that holds "," or begins with # in quotes, and write "" for none`)
			case n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!"):
				r.complain(n, "text that begins with ! must be in quotes")
			case n.Style == 0 && numberSign.MatchString(n.LineComment):
				r.complain(n, `" #" begins a comment, which cuts this text short; put the text in quotes, or a space after the #`)
			default:
				*to = n.Value
			}
		},
	}
}

var variable = regexp.MustCompile(`\$(\$?)\{\s*([A-Za-z_]\w*)\s*(:-[^}]*)?\}`)

// text is verbatim, with ${NAME} and ${NAME:-default} filled in from the environment.
func (r *reader) text(to *string) shape {
	return r.then(r.verbatim(to), func(n *yaml.Node) {
		*to = variable.ReplaceAllStringFunc(*to, func(use string) string {
			parts := variable.FindStringSubmatch(use)
			escaped, name, fallback := parts[1] != "", parts[2], parts[3]
			switch value := r.env(name); {
			case escaped:
				return use[1:]
			case value != "":
				return value
			case fallback == "":
				r.complain(n, "the environment variable %s is not set; set it, or write ${%[1]s:-default}, or $${%[1]s} for the text itself", name)
			}
			return strings.TrimPrefix(fallback, ":-")
		})
	})
}

// parsed is text that parse must accept. wanted says what would be.
func parsed[T any](r *reader, to *T, kind, wanted string, parse func(string) (T, bool)) shape {
	var text string
	s := r.then(r.text(&text), func(n *yaml.Node) {
		var ok bool
		if *to, ok = parse(strings.ToLower(strings.TrimSpace(text))); !ok {
			r.complain(n, "write %s here, not %q", wanted, n.Value)
		}
	})
	s.schema = func() *jsonschema.Schema { return &jsonschema.Schema{Types: []string{kind, "string"}} }
	return s
}

func (r *reader) flag(to *bool) shape {
	return parsed(r, to, "boolean", "true or false", func(text string) (bool, bool) {
		yes := slices.Contains([]string{"true", "yes", "on"}, text)
		return yes, yes || slices.Contains([]string{"false", "no", "off"}, text)
	})
}

func (r *reader) whole(to *int, least int) shape {
	return parsed(r, to, "integer", fmt.Sprintf("a whole number of %d or more", least), func(text string) (int, bool) {
		n, err := strconv.Atoi(text)
		return n, err == nil && n >= least
	})
}

func (r *reader) probability(to *float64) shape {
	return parsed(r, to, "number", "a probability such as 0.9", func(text string) (float64, bool) {
		p, err := strconv.ParseFloat(text, 64)
		return p, err == nil && p > 0 && p <= 1
	})
}

func (r *reader) duration(to *time.Duration) shape {
	s := parsed(r, to, "string", "a time with its unit, such as 30s or 2m,", func(text string) (time.Duration, bool) {
		d, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
		return d, err == nil && d > 0
	})
	s.schema = func() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }
	return s
}

// list reads each item with a new shape. One item needs no list around it.
func (r *reader) list(item func() shape) shape {
	return shape{
		schema: func() *jsonschema.Schema {
			return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "array", Items: item().schema()}, item().schema()}}
		},
		read: func(n *yaml.Node) {
			items := []*yaml.Node{n}
			if n.Kind == yaml.SequenceNode {
				items = n.Content
			}
			for _, each := range items {
				r.read(item(), each)
			}
		},
	}
}

func (r *reader) texts(to *[]string) shape {
	return r.list(func() shape {
		var text string
		return r.then(r.text(&text), func(*yaml.Node) { *to = append(*to, text) })
	})
}

// either reads a scalar with short, and all else with long.
func either(short, long shape) shape {
	return shape{
		schema: func() *jsonschema.Schema {
			return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{long.schema(), short.schema()}}
		},
		read: func(n *yaml.Node) {
			if n.Kind == yaml.ScalarNode {
				short.read(n)
			} else {
				long.read(n)
			}
		},
	}
}

// pairs calls visit for each key of a mapping, those that << brings in included. spell says which keys are the same.
func (r *reader) pairs(n *yaml.Node, example string, spell func(string) string, visit func(name, value *yaml.Node)) {
	if yamlfile.IsBlank(n) {
		return
	}
	if n.Kind != yaml.MappingNode {
		r.complain(n, "write this as %q, with a space after the colon", example)
		return
	}
	seen := map[string]int{}
	var merged []*yaml.Node
	for pair := range slices.Chunk(n.Content, 2) {
		name, value := pair[0], pair[1]
		switch first, twice := seen[spell(name.Value)]; {
		case name.Value == "<<":
			merged = append(merged, value)
		case yamlfile.IsBlank(value) && strings.Contains(name.Value, ":"):
			r.complain(name, "put a space after the colon")
		case twice:
			r.complain(name, "%q is on line %d already; keep one, or make them items of a list", name.Value, first)
		default:
			if seen[spell(name.Value)] = name.Line; yamlfile.IsBlank(value) {
				value.Line = name.Line
			}
			visit(name, value)
		}
	}
	for _, source := range merged {
		r.read(r.list(func() shape {
			return shape{read: func(n *yaml.Node) {
				r.pairs(n, "<<: *anchor", spell, func(name, value *yaml.Node) {
					if _, own := seen[spell(name.Value)]; !own {
						seen[spell(name.Value)] = name.Line
						visit(name, value)
					}
				})
			}}
		}), source)
	}
}

// named reads a mapping whose keys are the user's.
func (r *reader) named(value func(name string) shape) shape {
	return shape{
		schema: func() *jsonschema.Schema {
			return &jsonschema.Schema{Type: "object", AdditionalProperties: value("").schema()}
		},
		read: func(n *yaml.Node) {
			r.pairs(n, "name: value", strings.TrimSpace, func(name, v *yaml.Node) { r.read(value(strings.TrimSpace(name.Value)), v) })
		},
	}
}

func (r *reader) namedTexts(to *map[string]string, text func(*string) shape) shape {
	*to = map[string]string{}
	return r.named(func(name string) shape {
		var value string
		return r.then(text(&value), func(*yaml.Node) { (*to)[name] = value })
	})
}

// spelled is a key as the format spells it: "Max steps" and max-steps are max_steps.
func spelled(name string) string {
	return strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(strings.TrimSpace(name)))
}

// object reads a mapping with these keys. what names it in messages.
func (r *reader) object(what string, keys ...key) shape {
	var names []string
	for _, k := range keys {
		names = append(names, k.name)
	}
	return shape{
		schema: func() *jsonschema.Schema {
			s := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, PropertyOrder: names, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}}
			for _, k := range keys {
				s.Properties[k.name] = k.schema()
				s.Properties[k.name].Description = k.about
			}
			name := spelled(strings.TrimPrefix(what, "a "))
			r.definitions[name] = s
			return &jsonschema.Schema{Ref: "#/definitions/" + name}
		},
		read: func(n *yaml.Node) {
			r.pairs(n, names[0]+": …", spelled, func(name, value *yaml.Node) {
				if i := slices.Index(names, spelled(name.Value)); i >= 0 {
					r.read(keys[i].shape, value)
				} else {
					r.complain(name, "%s has no key %s", what, suggest(name.Value, names))
				}
			})
		},
	}
}

// requiring makes an object insist on some of its keys.
func (r *reader) requiring(object shape, names ...string) shape {
	s := r.then(object, func(n *yaml.Node) {
		for _, name := range names {
			if r.keyLine(n, name) == 0 {
				r.complain(n, "%q is missing here; add it", name+":")
			}
		}
	})
	s.schema = func() *jsonschema.Schema {
		schema := object.schema()
		r.definitions[path.Base(schema.Ref)].Required = names
		return schema
	}
	return s
}

// keyLine returns the line of a mapping's key, or 0.
func (r *reader) keyLine(n *yaml.Node, wanted string) (line int) {
	if n.Kind == yaml.MappingNode {
		r.pairs(n, "", spelled, func(name, _ *yaml.Node) {
			if spelled(name.Value) == wanted {
				line = name.Line
			}
		})
	}
	return line
}
