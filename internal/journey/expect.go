package journey

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"

	"github.com/jink/jink"
)

// An expectation is one check, as a way to add it to a task.
type expectation struct {
	kind string
	line int
	add  func(*jink.Checks)
}

const consoleCheck = "no_console_errors"

// expect reads a list of checks.
func (r *reader) expect(to *[]expectation) shape {
	// kind is the key for one kind of check. one returns the shape of a check, and what adds the check that it read.
	kind := func(name, about string, one func() (shape, func(*jink.Checks))) key {
		return key{name, about, r.list(func() shape {
			s, add := one()
			return r.then(s, func(n *yaml.Node) {
				var alone jink.Checks
				if add(&alone); alone.Empty() {
					return
				}
				if err := alone.Validate(); err != nil {
					r.complain(n, "%v", err)
				}
				*to = append(*to, expectation{name, n.Line, add})
			})
		})}
	}
	text := func(among func(*jink.Checks) *[]string) func() (shape, func(*jink.Checks)) {
		return func() (shape, func(*jink.Checks)) {
			var text string
			return r.text(&text), func(c *jink.Checks) { *among(c) = append(*among(c), strings.TrimSpace(text)) }
		}
	}
	return r.list(func() shape {
		return r.object("a check",
			kind("text", "Text that must show, in any case and spacing.", text(func(c *jink.Checks) *[]string { return &c.Text })),
			kind("absent", "Text that must not show once the page is at rest.", text(func(c *jink.Checks) *[]string { return &c.Absent })),
			kind("url", "Part of the page's URL, or with * a glob for all of it.", text(func(c *jink.Checks) *[]string { return &c.URL })),
			kind("title", "Part of the page's title, or with * a glob for all of it.", text(func(c *jink.Checks) *[]string { return &c.Title })),
			kind("field", "What a field must hold.", r.field),
			kind("count", "How many there must be of an element, a text or a control.", r.count),
			kind("request", "A request that the page must have made in this step, such as POST /orders 201.", r.request),
			kind("json", "A value that an HTTP endpoint must answer with. The GET carries the browser's cookies.", r.json),
			kind("download", "A file that must have been downloaded in this step.", r.download),
			kind("js", "JavaScript that must be truthy in the page.", text(func(c *jink.Checks) *[]string { return &c.JS })),
			kind(consoleCheck, "No console error or uncaught exception.", r.console),
		)
	})
}

func (r *reader) field() (shape, func(*jink.Checks)) {
	var f jink.FieldCheck
	return r.requiring(r.object("a field check",
		key{"label", "The field's label, or that of a group of radio buttons.", r.text(&f.Label)},
		key{"value", "Its text, its chosen option, or checked or unchecked.", r.text(&f.Value)},
	), "label", "value"), func(c *jink.Checks) { c.Fields = append(c.Fields, f) }
}

func (r *reader) count() (shape, func(*jink.Checks)) {
	n, exactly := jink.CountCheck{Max: -1}, -1
	s := r.object("a count",
		key{"selector", "Count the elements that match this CSS selector.", r.text(&n.Selector)},
		key{"text", "Count how often this text shows.", r.text(&n.Text)},
		key{"role", "Count the controls with this role, as jink observe lists them.", r.text(&n.Role)},
		key{"name", "Count the controls with this label, or with * this glob.", r.text(&n.Name)},
		key{"equals", "The exact count.", r.whole(&exactly, 0)},
		key{"min", "The least.", r.whole(&n.Min, 0)},
		key{"max", "The most.", r.whole(&n.Max, 0)},
	)
	return r.then(s, func(at *yaml.Node) {
		if exactly >= 0 && (n.Min > 0 || n.Max >= 0) {
			r.complain(at, "a count takes equals, or else min and max; keep one")
		} else if exactly >= 0 {
			n.Min, n.Max = exactly, exactly
		}
	}), func(c *jink.Checks) { c.Counts = append(c.Counts, n) }
}

// These tell "MKCOL /dav" from "orders 201".
var letters, status = regexp.MustCompile(`^[A-Za-z]+$`), regexp.MustCompile(`^\d[\dxX]{2}$`)

func (r *reader) request() (shape, func(*jink.Checks)) {
	var q jink.RequestCheck
	var line string
	short := r.then(r.text(&line), func(at *yaml.Node) {
		words := strings.Fields(line)
		if len(words) > 1 && letters.MatchString(words[0]) && !status.MatchString(words[1]) {
			q.Method, words = words[0], words[1:]
		}
		if len(words) == 2 {
			q.Status, words = words[1], words[:1]
		}
		if q.URL = strings.Join(words, " "); len(words) > 1 {
			r.complain(at, "write a request as its method, URL and status, such as POST /orders 201")
		}
	})
	return either(short, r.requiring(r.object("a request check",
		key{"url", "Part of its URL, or with * a glob for all of it.", r.text(&q.URL)},
		key{"method", "Such as POST. Default: any.", r.text(&q.Method)},
		key{"status", "Such as 201 or 4xx. Default: any below 400.", r.text(&q.Status)},
	), "url")), func(c *jink.Checks) { c.Requests = append(c.Requests, q) }
}

func (r *reader) json() (shape, func(*jink.Checks)) {
	j := jink.JSONCheck{Want: map[string]string{}}
	var path string
	below := map[string]string{}
	s := r.requiring(r.object("a JSON check",
		key{"url", "The endpoint. It may be relative to the start URL.", r.text(&j.URL)},
		key{"path", "Where the value is, such as orders[-1].size or orders.length. Default: the whole answer.", r.text(&path)},
		key{"equals", "The value. An object's other keys are not compared; a list must be as long.", r.value("", below)},
		key{"headers", "Request headers. They may name a secret as <secret>NAME</secret>.", r.namedTexts(&j.Headers, r.text)},
	), "url", "equals")
	return r.then(s, func(*yaml.Node) {
		for rest, value := range below {
			j.Want[strings.TrimPrefix(strings.TrimSpace(path)+rest, ".")] = value
		}
	}), func(c *jink.Checks) { c.JSON = append(c.JSON, j) }
}

// value reads any YAML value as the scalars in it, each under its path.
func (r *reader) value(path string, to map[string]string) shape {
	const maxPath = 1000
	return shape{
		schema: func() *jsonschema.Schema { return &jsonschema.Schema{} },
		read: func(n *yaml.Node) {
			switch {
			case len(path) > maxPath:
				r.complain(n, "this value is nested too deeply")
			case n.Kind == yaml.ScalarNode:
				var text string
				r.text(&text).read(n)
				to[path] = text
			case n.Kind == yaml.SequenceNode:
				to[path+".length"] = strconv.Itoa(len(n.Content))
				for i, item := range n.Content {
					r.read(r.value(fmt.Sprintf("%s[%d]", path, i), to), item)
				}
			case len(n.Content) == 0:
				r.complain(n, "{} would match any object; name a key in it")
			default:
				r.named(func(name string) shape {
					if name == "" || strings.ContainsAny(name, ".[]$") {
						return r.value(fmt.Sprintf("%s[%q]", path, name), to)
					}
					return r.value(path+"."+name, to)
				}).read(n)
			}
		},
	}
}

func (r *reader) download() (shape, func(*jink.Checks)) {
	d := jink.DownloadCheck{Name: "*"}
	return either(r.text(&d.Name), r.object("a download check",
		key{"name", "The file's name, or with * a glob. Default: any.", r.text(&d.Name)},
		key{"contains", "Text that the file must hold.", r.text(&d.Contains)},
	)), func(c *jink.Checks) { c.Downloads = append(c.Downloads, d) }
}

func (r *reader) console() (shape, func(*jink.Checks)) {
	wanted := true
	var ignored []string
	return either(r.flag(&wanted), r.object("a console check", key{"ignore", "Errors that hold one of these texts do not count.", r.texts(&ignored)})),
		func(c *jink.Checks) {
			c.NoConsoleErrors, c.IgnoreConsole = c.NoConsoleErrors || wanted, append(c.IgnoreConsole, ignored...)
		}
}
