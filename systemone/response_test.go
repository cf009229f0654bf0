package systemone

import (
	"errors"
	"math"
	"testing"
)

var (
	aChoice = Choice("q", "?", numbered(3))
	aScore  = Score("q", "?", "low", "mid", "high")
	aNoul   = Noul("q", "?")
)

var answerCases = []struct {
	name     string
	question Question
	answer   string
	valid    bool
}{
	{"sum of 0.99", aChoice, `{"type":"choice","choice":"2","probabilities":{"3":0.0,"2":0.9,"1":0.09}}`, true},
	{"sum of 0.98", aChoice, `{"type":"choice","choice":"2","probabilities":{"3":0,"2":0.9,"1":0.08}}`, true},
	{"choice under the top", aChoice, `{"type":"choice","choice":"1","probabilities":{"1":0.41,"2":0.42,"3":0.17}}`, true},
	{"float noise, new field", aChoice, `{"type":"choice","choice":"1","x":[],"confidence":null,"probabilities":{"1":0.7000000000000001,"2":0.3,"3":0}}`, true},
	{"score off its mean", aScore, `{"type":"score","score":1.23,"legend":{"0":{"a":1}},"probabilities":{"2":0.3,"0":0.1,"1":0.6}}`, true},
	{"a choice with confidence alone", aChoice, `{"type":"choice","choice":"2","confidence":0.85}`, true},
	{"a box", Box("q", "?"), `{"type":"box","box":{"top":0,"bottom":0.06,"left":0.91,"right":0.95},"confidence":null}`, true},
	{"noul of zero", aNoul, `{"type":"noul","noul":0}`, true},

	{"null", aNoul, `null`, false},
	{"a box upside down", Box("q", "?"), `{"type":"box","box":{"top":0.5,"bottom":0.06,"left":0.91,"right":0.95}}`, false},
	{"a box with no edge", Box("q", "?"), `{"type":"box","box":{"bottom":0.06,"left":0.91,"right":0.95}}`, false},
	{"a bare choice not offered", aChoice, `{"type":"choice","choice":"4"}`, false},
	{"other type", aNoul, `{"type":"choice","noul":0.5}`, false},
	{"noul absent", aNoul, `{"type":"noul"}`, false},
	{"noul over one", aNoul, `{"type":"noul","noul":1.2}`, false},
	{"noul as text", aNoul, `{"type":"noul","noul":"0.2"}`, false},
	{"choice absent", aChoice, `{"type":"choice","probabilities":{"1":1,"2":0,"3":0}}`, false},
	{"choice not offered", aChoice, `{"type":"choice","choice":"4","probabilities":{"1":1,"2":0,"3":0}}`, false},
	{"choice far under the top", aChoice, `{"type":"choice","choice":"1","probabilities":{"1":0.4,"2":0.42,"3":0.18}}`, false},
	{"option missing", aChoice, `{"type":"choice","choice":"1","probabilities":{"1":1,"2":0}}`, false},
	{"option swapped", aChoice, `{"type":"choice","choice":"1","probabilities":{"1":1,"2":0,"9":0}}`, false},
	{"null probability", aChoice, `{"type":"choice","choice":"1","probabilities":{"1":1,"2":0,"3":null}}`, false},
	{"negative probability", aChoice, `{"type":"choice","choice":"1","probabilities":{"1":1,"2":0.1,"3":-0.1}}`, false},
	{"sum of 0.9", aChoice, `{"type":"choice","choice":"1","probabilities":{"1":0.9,"2":0,"3":0}}`, false},
	{"score out of range", aScore, `{"type":"score","score":2.05,"probabilities":{"0":0,"1":0,"2":1}}`, false},
	{"score against its probabilities", aScore, `{"type":"score","score":0.2,"probabilities":{"0":0,"1":0,"2":1}}`, false},
}

func parseResponse(body []byte, questions []Question) (Response, error) {
	wire, err := systemOne.decode(body, questions)
	if err != nil {
		return Response{}, errors.Join(ErrMalformed, err)
	}
	return wire.response(Request{State: "s", Questions: questions}, &vendor{price: jevPrice})
}

func wrapAnswer(answer string) []byte {
	return []byte(`{"usage":{"input_tokens":null},"answers":{"unasked":7,"q":` + answer + `}}`)
}

func TestAnswersAreValidated(t *testing.T) {
	for _, tc := range answerCases {
		_, err := parseResponse(wrapAnswer(tc.answer), []Question{tc.question})
		if tc.valid && err != nil || !tc.valid && !errors.Is(err, ErrMalformed) {
			t.Errorf("%s: %v", tc.name, err)
		}
	}
}

func TestCostIsReportedOrListed(t *testing.T) {
	for usage, want := range map[string]float64{
		`{"input_tokens":1000000}`:            0.042,
		`{"input_tokens":1000000,"cost":0.5}`: 0.5,
		`{"input_tokens":1000000,"cost":0}`:   0,
	} {
		resp, err := parseResponse([]byte(`{"usage":`+usage+`}`), nil)
		if err != nil || resp.Usage.InputTokens != 1e6 || math.Abs(resp.Usage.CostUSD-want) > 1e-9 {
			t.Errorf("%s: %+v, %v", usage, resp.Usage, err)
		}
	}
}

func FuzzResponse(f *testing.F) {
	for _, tc := range answerCases {
		f.Add(wrapAnswer(tc.answer))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, q := range []Question{aChoice, aScore, aNoul} {
			resp, err := parseResponse(body, []Question{q})
			if err != nil {
				continue
			}
			a := resp.Answers["q"]
			if a.Noul < 0 || a.Noul > 1 || a.Score < 0 || a.Score > 2 || q.Type == ChoiceType && !a.Refused && a.Probabilities[a.Choice] < 0.3 {
				t.Errorf("accepted %+v", a)
			}
		}
	})
}
