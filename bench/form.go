package main

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/standin"
)

const formThanks = "We have your answers"

// formSite serves one form, and counts the posts of it that hold just what is wanted.
type formSite struct {
	fields string
	want   url.Values
	right  atomic.Int64
}

func (s *formSite) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := `<form method=post>` + s.fields + `<button>Continue</button></form>`
	if r.Method == http.MethodPost {
		body = "<p>" + formThanks
		if r.ParseForm() == nil && maps.EqualFunc(r.PostForm, s.want, slices.Equal) {
			s.right.Add(1)
		}
	}
	_, _ = io.WriteString(w, document("Your details", body))
}

func (s *formSite) received() (int, error) { return int(s.right.Load()), nil }

func longForm(l *lab) error {
	site, values := &formSite{want: url.Values{}}, map[string]string{}
	var moves []standin.Move
	for _, field := range []struct{ label, name, value string }{
		{"Given name", "first", "Ada"}, {"Family name", "last", "Byron"}, {"E-mail address", "email", "ada@example.test"},
		{"Telephone", "phone", "555 0100"}, {"Employer", "company", "Engines Ltd"}, {"Job title", "role", "Analyst"},
		{"Street", "address", "12 Main St"}, {"Flat or suite", "unit", "4B"}, {"Town", "city", "Austin"},
		{"Region", "state", "Texas"}, {"Postal code", "zip", "73301"}, {"Home page", "website", "ada.example.test"},
	} {
		site.fields += fmt.Sprintf(`<p><label>%s <input name=%s required></label>`, field.label, field.name)
		site.want.Set(field.name, field.value)
		values[field.name] = field.value
		moves = append(moves, standin.Type(field.label, field.name))
	}
	m := l.startModel(standin.Script(standin.On(formThanks, standin.Done()), standin.On("", append(moves, standin.Click("Continue"))...)))
	session, err := l.session(m.options("jev"))
	if err != nil {
		return err
	}
	task := jink.Task{Goal: "Send in my details.", URL: l.serve(site), Inputs: jink.Inputs{Values: values}, Expect: jink.Checks{Text: []string{formThanks}}}
	ours := m.meter(enter("jink, jev", witnessed(site.received, l.timeTask(session, task))))
	if err = l.race("A 12-field form with the stand-in model", ours); err == nil {
		l.atMost(2, "A 12-field form, jev", *ours.Requests, "requests")
	}
	return err
}

// settling clicks buttons and ticks boxes whose work is all done by the time the event is.
func settling(l *lab) error {
	site := &formSite{want: url.Values{}}
	var steps []string
	for i, word := range nouns[:20] {
		site.want.Set(word, "on")
		if i%2 == 0 {
			site.fields += fmt.Sprintf(`<p><label><input type=checkbox name=%[1]s> %[1]s</label>`, word)
			steps = append(steps, fmt.Sprintf("Tick %q.", word))
			continue
		}
		site.fields += fmt.Sprintf(`<p><input type=hidden name=%[1]s><button type=button
			onclick="this.previousSibling.value = 'on'; this.after(' chosen')">%[1]s</button>`, word)
		steps = append(steps, fmt.Sprintf("Click %q.", word))
	}
	address := l.serve(site)
	session, err := l.session(jink.Options{})
	if err != nil {
		return err
	}
	// The page is loaded and sent outside the measured run, since those do start something.
	ms, err := l.median(witnessed(site.received, func() (float64, error) {
		if _, err := session.Observe(l.ctx, address); err != nil {
			return 0, err
		}
		result, err := l.pursue(session, jink.Task{
			Goal: strings.Join(steps, " "), Expect: jink.Checks{JS: []string{`[...new FormData(document.forms[0]).values()].filter(Boolean).length == 20`}},
		})
		if err != nil {
			return 0, err
		}
		_, err = l.pursue(session, jink.Task{Goal: "Click Continue.", Expect: jink.Checks{Text: []string{formThanks}}})
		return float64(result.Ms.Settle) / float64(len(result.Steps)), err
	}))
	if err == nil {
		l.atMost(10, "Settling when the action started nothing", ms, "ms a step")
	}
	return err
}
