package main

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/decide/builtin"
	"github.com/jink/jink/internal/page"
)

// reached are lessons from the states that the decider itself gets into.
type reached struct{ matches, fits, leads, dones lessons }

func (r *reached) addDone(from origin, req *decide.Request, isMet bool) {
	right := 0
	if isMet {
		right = -1
	}
	r.dones.add(from, req.Goal, req.Page, []builtin.Option{{ID: -1, Features: builtin.NewLesson(req).Done()}}, right)
}

func (e *export) runs() {
	var r reached
	const episodes = 4000
	met := 0
	for range episodes {
		if r.play(e.newSite()) {
			met++
		}
	}
	fmt.Printf("generated sites: %d of %d goals met, some being impossible\n", met, episodes)
	for _, file := range must(filepath.Glob(filepath.Join(e.Records, "*", "*.json"))) {
		eachLine(file, func(run recordedRun) {
			if run.App == "miniwob" {
				return // it is for measuring only
			}
			from := origin{"train", "apps", 1}
			if slices.Contains(e.Calibrate, run.App) {
				from.split = "calibrate"
			}
			r.review(e.dice, from, &run)
		})
	}
	writeLines(e.path("match-reached"), r.matches)
	writeLines(e.path("fit-reached"), r.fits)
	writeLines(e.path("lead-reached"), r.leads)
	writeLines(e.path("done-reached"), r.dones)
}

// play lets the decider work on a generated site, which says what was right.
func (r *reached) play(s *site) bool {
	goal, sort, isMet := s.task()
	from := origin{"train", "generated", 1}
	var history []decide.Past
	for range 12 {
		req := &decide.Request{Goal: goal, Page: s.page, History: history}
		best := must(builtin.New().Decide(context.Background(), req)).Candidates[0]
		if len(history) == 0 && s.chance(0.1) {
			r.leads.add(from, goal, s.page, builtin.NewLesson(req).Leads(), s.page.Controls[slices.Index(s.sorts, sort)].ID)
		}
		// A state halfway shows what a goal that was misread as finished looks like.
		if best.Move.Operation == page.Done || len(history) > 0 && !isMet() && s.chance(0.005) {
			r.addDone(from, req, isMet())
		}
		if best.Move.Operation == page.Done || best.Move.Operation == page.Blocked || best.Probability < 0.25 {
			break
		}
		history = append(slices.Clip(history), decide.Past{Step: s.act(best.Move), Progress: best.Progress})
	}
	return isMet()
}

// recordedRun is what `go run ./eval --save` writes for one task.
type recordedRun struct {
	App, Kind, Via string
	Met            bool
	Marks          []string
	Turns          []struct {
		Decider    string
		Request    *decide.Request
		Decision   decide.Decision
		Acceptable []int
	}
}

// leadsOn returns the controls on the task's own way, and the menus that hide one; or failing those, any that its app allows.
func (run *recordedRun) leadsOn(obs *page.Observation, allowed []int) (own []int) {
	patterns := strings.Split(strings.ToLower(run.Via), " | ")
	isListed := func(name string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched && name != ""
		})
	}
	for _, c := range obs.Controls {
		if slices.ContainsFunc(strings.Split(strings.ToLower(c.Name+" | "+c.Reveals), " | "), isListed) {
			own = append(own, c.ID)
		}
	}
	if own == nil {
		return allowed
	}
	return own
}

// review draws lessons from a run on a real app, by the server's verdict and the
// task's list of right controls. Only the built-in decider's turns are read.
func (r *reached) review(d dice, from origin, run *recordedRun) {
	real := origin{from.split, from.source, 5}
	for i, turn := range run.Turns {
		if turn.Decider != "builtin" {
			continue
		}
		req, best := turn.Request, turn.Decision.Candidates[0]
		step, lesson := len(req.History), builtin.NewLesson(req)
		if i+1 < len(run.Turns) && len(run.Turns[i+1].Request.History) == step {
			continue // it was asked again
		}
		if best.Move.Operation == page.Done {
			r.addDone(real, req, run.Met)
		}
		if options := lesson.Matches(); step < len(run.Marks) && run.Marks[step] == "right" && best.Move.Operation == page.Click && best.Progress.Completes {
			if slices.ContainsFunc(options, func(o builtin.Option) bool { return o.ID == best.Move.Target }) {
				r.matches.add(real, req.Goal, req.Page, options, append(turn.Acceptable, best.Move.Target)...)
			}
		}
		if lesson.IsLooking() && run.Kind != "impossible" {
			ways := lesson.Leads()
			r.leads.add(real, req.Goal, req.Page, ways, run.leadsOn(req.Page, turn.Acceptable)...)
		}
		if step > 0 && req.History[step-1].Effect.Kind != page.Navigated {
			continue
		}
		r.matches.addSteps(d, origin{from.split, "app pages", 1}, req.Page, 10)
		for range 5 {
			if obs, label, right := d.ownForm(req.Page); obs != nil {
				r.fits.addFits(origin{from.split, "app pages", 1}, obs, label, right...)
			}
		}
	}
}
