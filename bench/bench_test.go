package main

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

// playing returns the figures in turn.
func playing(figures ...float64) measure {
	return func() (next float64, _ error) {
		next, figures = figures[0], figures[1:]
		return next, nil
	}
}

func TestARatioIsTakenRoundByRoundWithoutTheFirst(t *testing.T) {
	l := &lab{results: &results{}, rounds: 3}
	ours := enter("ours", playing(999, 10, 10, 80))
	if err := l.race("race", enter("theirs", playing(1, 20, 100, 100)), ours); err != nil {
		t.Fatal(err)
	}
	if ours.Median != 10 || ours.Ratio != 0.5 || !slices.Equal(ours.Samples, []float64{10, 10, 80}) {
		t.Errorf("%+v", ours)
	}
}

func TestARaceIsVoidUnlessTheServerSeesEachOutcomeOnce(t *testing.T) {
	for recorded := range 3 {
		l, total := &lab{results: &results{}, rounds: 1}, 0
		turn := witnessed(func() (int, error) { return total, nil }, func() (float64, error) {
			total += recorded
			return 1, nil
		})
		if err := l.race("race", enter("ours", turn)); (err == nil) != (recorded == 1) || (len(l.results.Races) == 1) != (recorded == 1) {
			t.Errorf("%d outcomes a turn: %v, %+v", recorded, err, l.results.Races)
		}
	}
}

func TestTheRelayLogsCallsAndPassesThemOn(t *testing.T) {
	const calls = `{"id":1,"method":"Page.navigate"}` + "\x00" + `{"params":{"method":"POST"},"method":"Fetch.continueRequest"}` + "\x00"
	var passed, logged strings.Builder
	err := logCalls(strings.NewReader(calls), &passed, &logged)
	if !errors.Is(err, io.EOF) || passed.String() != calls || logged.String() != "Page.navigate\nFetch.continueRequest\n" {
		t.Errorf("%v; passed %q, logged %q", err, &passed, &logged)
	}
}
