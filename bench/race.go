package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// measure does some work once, and returns a figure for it: milliseconds, unless it says otherwise.
type measure func() (float64, error)

func timed(work func() error) measure {
	return func() (float64, error) {
		began := time.Now()
		err := work()
		return time.Since(began).Seconds() * 1000, err
	}
}

// witnessed fails m unless count, which asks the server, rises by exactly one.
func witnessed(count func() (int, error), m measure) measure {
	return func() (float64, error) {
		before, err := count()
		if err != nil {
			return 0, err
		}
		figure, err := m()
		if err != nil {
			return 0, err
		}
		after, err := count()
		if err == nil && after != before+1 {
			err = fmt.Errorf("the server recorded the outcome %d times", after-before)
		}
		return figure, err
	}
}

// entrant is one side of a race.
type entrant struct {
	Name    string    `json:"name"`
	Samples []float64 `json:"samples_ms"`
	Median  float64   `json:"median_ms"`
	// Ratio is the median of its per-round ratios to the race's first entrant.
	Ratio float64 `json:"ratio"`
	// Requests is the median number of model requests, where there is a model.
	Requests *float64 `json:"requests,omitempty"`

	measure measure
}

func enter(name string, m measure) *entrant { return &entrant{Name: name, measure: m} }

type race struct {
	Name     string     `json:"name"`
	Entrants []*entrant `json:"entrants"`
}

// race gives each entrant one turn a round, in a new order each time, after a
// round that does not count. One failure voids the race.
func (l *lab) race(name string, entrants ...*entrant) error {
	for round := range l.rounds + 1 {
		for _, i := range rand.Perm(len(entrants)) {
			e := entrants[i]
			ms, err := e.measure()
			if err != nil {
				return fmt.Errorf("%s: %s: %w", name, e.Name, err)
			}
			if round > 0 {
				e.Samples = append(e.Samples, ms)
			}
		}
	}
	for _, e := range entrants {
		e.Median, e.Ratio = median(e.Samples), medianRatio(e.Samples, entrants[0].Samples)
	}
	l.results.Races = append(l.results.Races, race{name, entrants})
	return nil
}

// median returns that of one measurement a round.
func (l *lab) median(m measure) (float64, error) {
	samples := make([]float64, l.rounds)
	for i := range samples {
		var err error
		if samples[i], err = m(); err != nil {
			return 0, err
		}
	}
	return median(samples), nil
}

func median(samples []float64) float64 {
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func medianRatio(samples, base []float64) float64 {
	ratios := make([]float64, len(samples))
	for i := range ratios {
		ratios[i] = samples[i] / base[i]
	}
	return median(ratios)
}
