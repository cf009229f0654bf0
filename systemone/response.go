package systemone

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// Response answers a [Request].
type Response struct {
	// Model is the version that answered, even when an alias was asked for.
	Model string
	// Answers holds one answer for each question's ID.
	Answers   map[string]Answer
	Usage     Usage
	RequestID string
	// Attempts counts the HTTP requests sent, retries and hedges included.
	Attempts int
}

// Usage is what a response was billed for. Counts that were not reported are 0.
type Usage struct {
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// CostUSD is the cost that a gateway reported, or else Jev's list price.
	CostUSD float64 `json:"cost"`
}

const usdPerInputToken = 0.042 / 1e6

// Answer has the fields of its question's type.
type Answer struct {
	// Choice is the chosen option's key. Gate on Probabilities[Choice], which may
	// be 0.01 below the largest.
	Choice string
	// Score is the expected level, from 0 to the number of levels less one.
	Score float64
	// Noul is the probability of yes.
	Noul float64
	// Probabilities has every option's key, or every level as "0", "1" and so
	// on. They are rounded, so their sum is only near 1.
	Probabilities map[string]float64
	// Confidence is the server's own summary, whose meaning differs by server.
	Confidence float64
}

// wireAnswer has pointers, so that an absent or null field is not taken for 0.
type wireAnswer struct {
	Type          Type
	Choice        *string
	Score, Noul   *float64
	Probabilities map[string]*float64
	Confidence    float64
}

func parseResponse(body []byte, questions []Question) (Response, error) {
	var wire struct {
		Model   string
		Answers map[string]json.RawMessage
		Usage   struct {
			Usage
			Cost *float64 `json:"cost"`
		}
	}
	if json.Unmarshal(body, &wire) != nil {
		return Response{}, fmt.Errorf("%w: it is not the JSON of a decision; check the base URL", ErrMalformed)
	}
	resp := Response{Model: wire.Model, Usage: wire.Usage.Usage, Answers: make(map[string]Answer, len(questions))}
	resp.Usage.CostUSD = float64(resp.Usage.InputTokens) * usdPerInputToken
	if wire.Usage.Cost != nil {
		resp.Usage.CostUSD = *wire.Usage.Cost
	}
	if resp.Usage.InputTokens < 0 || resp.Usage.OutputTokens < 0 || resp.Usage.CostUSD < 0 {
		return Response{}, fmt.Errorf("%w: its usage is negative", ErrMalformed)
	}
	for _, q := range questions {
		answer, err := parseAnswer(wire.Answers[q.ID], q)
		if err != nil {
			return Response{}, fmt.Errorf("%w: answer %q: %w", ErrMalformed, q.ID, err)
		}
		resp.Answers[q.ID] = answer
	}
	return resp, nil
}

func parseAnswer(raw json.RawMessage, q Question) (Answer, error) {
	var wire wireAnswer
	if json.Unmarshal(raw, &wire) != nil || wire.Type != q.Type {
		return Answer{}, fmt.Errorf("it is missing or not a %s", q.Type)
	}
	switch q.Type {
	case ChoiceType:
		return wire.choice(q.Options)
	case ScoreType:
		return wire.score(len(q.Levels))
	default:
		if !isProbability(wire.Noul) {
			return Answer{}, errors.New("it has no probability from 0 to 1")
		}
		return Answer{Noul: min(1, *wire.Noul)}, nil
	}
}

// How far real answers stray, since the service rounds after it decides.
const (
	floatSlack  = 1e-9
	choiceSlack = 0.015
	// scoreSlack is for each level.
	scoreSlack = 0.03
)

func sumSlack(options int) float64 { return min(0.1, max(0.02, 0.005*float64(options))) + floatSlack }

func isProbability(p *float64) bool { return p != nil && *p >= 0 && *p <= 1+floatSlack }

func (w wireAnswer) choice(options Object) (Answer, error) {
	probabilities, err := w.distribution(len(options), func(i int) string { return options[i].Key })
	if err != nil {
		return Answer{}, err
	}
	if w.Choice == nil || w.Probabilities[*w.Choice] == nil {
		return Answer{}, errors.New("its choice was not offered")
	}
	for _, p := range probabilities {
		if p > probabilities[*w.Choice]+choiceSlack {
			return Answer{}, errors.New("its choice is not the likeliest option")
		}
	}
	return Answer{Choice: *w.Choice, Probabilities: probabilities, Confidence: w.Confidence}, nil
}

func (w wireAnswer) score(levels int) (Answer, error) {
	probabilities, err := w.distribution(levels, strconv.Itoa)
	if err != nil {
		return Answer{}, err
	}
	var mean float64
	for level := range levels {
		mean += float64(level) * probabilities[strconv.Itoa(level)]
	}
	if w.Score == nil || *w.Score < 0 || *w.Score > float64(levels-1) || math.Abs(*w.Score-mean) > scoreSlack*float64(levels) {
		return Answer{}, errors.New("its score does not follow from its probabilities")
	}
	return Answer{Score: *w.Score, Probabilities: probabilities, Confidence: w.Confidence}, nil
}

// distribution checks that w has a probability for exactly the n keys.
func (w wireAnswer) distribution(n int, key func(int) string) (map[string]float64, error) {
	if len(w.Probabilities) != n {
		return nil, fmt.Errorf("it has %d probabilities for %d options", len(w.Probabilities), n)
	}
	probabilities := make(map[string]float64, n)
	var sum float64
	for i := range n {
		p := w.Probabilities[key(i)]
		if !isProbability(p) {
			return nil, fmt.Errorf("option %d has no probability from 0 to 1", i+1)
		}
		probabilities[key(i)] = min(1, *p)
		sum += *p
	}
	if math.Abs(sum-1) > sumSlack(n) {
		return nil, fmt.Errorf("its probabilities sum to %.2f", sum)
	}
	return probabilities, nil
}
