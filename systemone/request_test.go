package systemone

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"
)

func numbered(n int) (options Object) {
	for i := range n {
		options = options.With(strconv.Itoa(i+1), nil)
	}
	return options
}

func TestRequestKeepsItsOrder(t *testing.T) {
	described := Noul("a", nil)
	described.True = "yes"
	body, err := Request{Model: "m", State: Object{{"z", "<b> & \xff"}, {"a", 1}}, Questions: []Question{
		Choice("z", "Which?", Object{{"2", "two"}, {"10", nil}, {"1", Object{{"y", 1}, {"x", 2}}}}),
		Score("m", []string{"How?"}, "low", "high"),
		described,
	}}.MarshalJSON()
	want := `{"model":"m","state":{"z":"<b> & \ufffd","a":1},"questions":{` +
		`"z":{"type":"choice","instructions":"Which?","criteria":{"2":"two","10":null,"1":{"y":1,"x":2}}},` +
		`"m":{"type":"score","instructions":["How?"],"criteria":["low","high"]},` +
		`"a":{"type":"noul","criteria":{"true":"yes","false":null}}}}`
	if err != nil || string(body) != want {
		t.Errorf("got %s, %v\nwant %s", body, err, want)
	}
}

func TestInvalidRequestsAreRefused(t *testing.T) {
	ask := func(questions ...Question) Request { return Request{State: "s", Questions: questions} }
	fine := Noul("q", "?")
	for name, req := range map[string]Request{
		"no state":        {Questions: []Question{fine}},
		"number as state": {State: 3, Questions: []Question{fine}},
		"NaN in state":    {State: []float64{math.NaN()}, Questions: []Question{fine}},
		"no question":     ask(),
		"same id":         ask(fine, fine),
		"no option":       ask(Choice("q", "?", nil)),
		"256 options":     ask(Choice("q", "?", numbered(256))),
		"same option":     ask(Choice("q", "?", Object{{"a", nil}, {"a", nil}})),
		"one level":       ask(Score("q", "?", "only")),
		"eleven levels":   ask(Score("q", "?", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10)),
		"null level":      ask(Score("q", "?", "low", nil)),
		"empty noul":      ask(Noul("q", "")),
		"no type":         ask(Question{ID: "q"}),
	} {
		if _, err := req.MarshalJSON(); !errors.Is(err, ErrInvalid) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := ask(Choice("q", "?", numbered(MaxOptions))).MarshalJSON(); err != nil {
		t.Error(err)
	}
}

func TestSizeHoldsBothTokenLimits(t *testing.T) {
	tokens := func(n int) string { return strings.Repeat("ab", n) }
	for _, tc := range []struct {
		state, each, questions int
		fits                   bool
	}{{20_000, 10_000, 4, true}, {20_000, 10_000, 5, false}, {20_000, 13_000, 1, false}} {
		req := Request{State: tokens(tc.state)}
		for i := range tc.questions {
			req.Questions = append(req.Questions, Noul(strconv.Itoa(i), tokens(tc.each)))
		}
		if size, err := req.Size(); err != nil || size.Fits() != tc.fits {
			t.Errorf("%+v: %+v, %v", tc, size, err)
		}
	}
}
