package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/decide/builtin"
	"github.com/jink/jink/internal/page"
)

// lesson is a choice among options, of which none need be right.
type lesson struct {
	Split, Source string
	Weight        float64
	// Names, on a file's first line, are the features'.
	Names   []string `json:",omitempty"`
	Options [][]float32
	Right   []bool
	// Asked and Labels are for people who read the mistakes.
	Asked  string
	Labels []string
}

type lessons []lesson

// origin is what lessons from one place share.
type origin struct {
	split, source string
	weight        float64
}

func (ls *lessons) add(from origin, asked string, obs *page.Observation, options []builtin.Option, right ...int) {
	l := lesson{Split: from.split, Source: from.source, Weight: from.weight, Asked: asked}
	for i, option := range options {
		values := make([]float32, len(option.Features))
		for j, feature := range option.Features {
			if values[j] = float32(feature.Value); len(*ls) == 0 && i == 0 {
				l.Names = append(l.Names, feature.Name)
			}
		}
		l.Options, l.Right = append(l.Options, values), append(l.Right, slices.Contains(right, option.ID))
		if c := obs.Control(option.ID); c != nil {
			l.Labels = append(l.Labels, c.Name)
		}
	}
	if len(options) > 0 {
		*ls = append(*ls, l)
	}
}

// addSteps teaches with instructions generated for a real page.
func (ls *lessons) addSteps(d dice, from origin, real *page.Observation, n int) {
	for i := 0; i < n && len(real.Controls) > 0; i++ {
		if req, right := d.step(real); req != nil {
			ls.add(from, req.Goal, req.Page, builtin.NewLesson(req).Matches(), right...)
		}
	}
}

func (ls *lessons) addFits(from origin, obs *page.Observation, label string, right ...int) {
	ls.add(from, label, obs, builtin.NewLesson(&decide.Request{Goal: "Fill in the form", Page: obs}).Fits(label), right...)
}

// lessons exports what needs no run of the decider.
func (e *export) lessons() {
	var matches, fits, leads lessons
	for _, saved := range e.savedPages() {
		from := origin{splitOf(saved.Site), saved.Source, 1}
		if saved.Source == "formasaurus" && isEnglish(saved.Page) {
			matches.addSteps(e.dice, from, saved.Page, 25)
			for range 2 {
				req, right := e.errand(saved.Page)
				leads.add(origin{from.split, "generated", 1}, req.Goal, req.Page, builtin.NewLesson(req).Leads(), right...)
			}
		}
		for range 5 {
			if obs, label, right := e.realForm(&saved); obs != nil {
				fits.addFits(from, obs, label, right...)
			}
		}
	}
	for range 15000 {
		obs, label, right := e.generatedForm()
		fits.addFits(origin{"train", "generated", 1}, obs, label, right)
	}
	seen := map[string]bool{}
	eachLine(e.path("browse"), func(step browseStep) {
		from := origin{"train", "go-browse", 0.3}
		if step.Site == "shopping_admin" {
			from.split = "test"
		}
		leads.add(from, step.Goal, step.Page, builtin.NewLesson(&decide.Request{Goal: step.Goal, Page: step.Page}).Leads(), step.Targets...)
		if !seen[step.Page.URL] {
			seen[step.Page.URL] = true
			matches.addSteps(e.dice, from, step.Page, 8)
		}
	})
	writeLines(e.path("match"), matches)
	writeLines(e.path("fit"), fits)
	writeLines(e.path("lead"), leads)
}

// errand writes a goal that names no control, and gives a real page the section where it is met.
func (d dice) errand(real *page.Observation) (req *decide.Request, right []int) {
	s := &scene{dice: d, page: *real}
	s.page.Overlays, s.page.Controls = nil, slices.Clone(real.Controls[:min(len(real.Controls), 40)])
	place := pick(d, d.places)
	for i := range 8 {
		sections := pick(d, d.places)[1]
		if i == 0 && !d.chance(absence) {
			sections = place[1]
		}
		s.add(page.Control{Role: "link", Name: capital(d.reword(d.usual(sections), 0.2)), Landmark: d.one("navigation", "navigation", "banner", "")})
		if i == 0 && slices.Equal(sections, place[1]) {
			right = append(right, s.page.Controls[len(s.page.Controls)-1].ID)
		}
	}
	for _, c := range s.page.Controls {
		if slices.ContainsFunc(place[1], func(section string) bool { return sameStems(section, c.Name) }) {
			right = append(right, c.ID)
		}
	}
	goal := d.one("Change the ", "I need to sort out ", "Set ", "Find ", "Add a ", "") + d.reword(pick(d, place[0]), 0.3) + d.one("", " to "+d.properName(), " for "+d.properName())
	return &decide.Request{Goal: goal, Page: &s.page}, right
}

func isEnglish(obs *page.Observation) bool {
	return strings.Count(obs.Text, " the ")+strings.Count(obs.Text, " and ")+strings.Count(obs.Text, " your ") > len(obs.Text)/600
}

func (e *export) savedPages() []savedPage {
	if e.saved == nil {
		e.saved = readLines[savedPage](e.path("forms"))
	}
	return e.saved
}

func (e *export) path(name string) string { return filepath.Join(e.Work, name+".jsonl") }
