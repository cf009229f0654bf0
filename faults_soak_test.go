//go:build linux && soak

package jink_test

import (
	"testing"

	"github.com/jink/jink"
)

func TestSoakFailingEachProtocolCall(t *testing.T) {
	failCalls(t, refuse, 1, 1)
	failCalls(t, drop, 1, 1)
}

func TestSoakAHungPageEndsTheRunByItself(t *testing.T) {
	result := runStuck(t.Context(), t, func() {})
	wantEnd(t, result, jink.Error)
	wantHolds(t, result.Message, "did not answer")
}
