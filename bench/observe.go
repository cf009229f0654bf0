package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/jink/jink"
)

// openPage loads address in a browser of its own, and returns the measure of one more look at it.
func (l *lab) openPage(address string, controls int) (measure, error) {
	session, err := l.session(jink.Options{})
	if err != nil {
		return nil, err
	}
	_, err = session.Observe(l.ctx, address)
	return l.timeLook(session, controls), err
}

// timeLook fails unless the look finds at least that many controls, the page's last among them.
func (l *lab) timeLook(session *jink.Session, controls int) measure {
	return timed(func() error {
		seen, err := session.Observe(l.ctx, "")
		if err != nil {
			return err
		}
		if n := len(seen.Controls); n < max(controls, 1) || seen.Controls[n-1].Name != lastControl {
			return fmt.Errorf("jink saw %d controls, want %d or more that end with %q", n, controls, lastControl)
		}
		return nil
	})
}

func observing(l *lab) error {
	return errors.Join(
		l.within(func(l *lab) error { return observeBesidePlaywright(l, "a 1,000-link article", article, 1000, 4) }),
		l.within(func(l *lab) error { return observeBesidePlaywright(l, "a 10,000-control page", table, 10_000, 8) }))
}

func observeBesidePlaywright(l *lab, name string, generate func(int) string, controls int, speedup float64) error {
	address := l.servePage(generate(controls))
	look, jinkErr := l.openPage(address, controls)
	playwright, playwrightErr := l.startPlaywright()
	if err := errors.Join(jinkErr, playwrightErr); err != nil {
		return err
	}
	theirs, ours := enter("Playwright AI snapshot", playwright.time(job{Name: "snapshot", URL: address, Expect: lastControl})), enter("jink", look)
	err := l.race("Observing "+name, theirs, ours)
	if err == nil {
		l.atLeast(speedup, "Observing "+name, medianRatio(theirs.Samples, ours.Samples), "x faster")
	}
	return err
}

// dimension is a way for a page to grow.
type dimension struct {
	name     string
	generate func(size int) string
	// size is the smaller one. Each unit of it adds controlsEach controls.
	size, controlsEach int
}

func scaling(l *lab) (err error) {
	for _, d := range []dimension{{"controls", table, 1000, 1}, {"paragraphs", prose, 100, 0}, {"frames", dashboard, 5, 2}} {
		err = errors.Join(err, l.within(d.compare))
	}
	return err
}

func (d dimension) compare(l *lab) error {
	var entrants [2]*entrant
	var allocated [2]float64
	for i, size := range []int{d.size, 10 * d.size} {
		look, err := l.openPage(l.servePage(d.generate(size)), size*d.controlsEach)
		if err != nil {
			return err
		}
		entrants[i] = enter(fmt.Sprintf("%d %s", size, d.name), look)
		if allocated[i], err = l.median(megabytesAllocated(look)); err != nil {
			return err
		}
	}
	work := "Ten times the " + d.name
	if err := l.race("Observing more "+d.name, entrants[:]...); err != nil {
		return err
	}
	l.atMost(12, work, entrants[1].Ratio, "x the time")
	l.atMost(12, work, allocated[1]/allocated[0], "x the memory", fmt.Sprintf("jink allocates %.2f MB a look, then %.2f", allocated[0], allocated[1]))
	return nil
}

func megabytesAllocated(m measure) measure {
	return func() (float64, error) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := m()
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc-before.TotalAlloc) / megabyte, err
	}
}
