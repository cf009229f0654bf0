package systemone

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/jink/jink/internal/endpoint"
)

// Response answers a [Request]. It encodes in TypeSafe's format, whoever gave it.
type Response struct {
	// Model is the version that answered, even when an alias was asked for.
	Model string `json:"model"`
	// Answers holds one answer for each question's ID.
	Answers   map[string]Answer `json:"answers"`
	Usage     Usage             `json:"usage"`
	RequestID string            `json:"-"`
	// Attempts counts the HTTP requests sent: rounds, retries and hedges.
	Attempts int `json:"-"`
}

// Usage is what a response was billed for. Counts that were not reported are 0.
type Usage struct {
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// CostUSD is the cost that a gateway reported, or else the vendor's list price.
	CostUSD float64 `json:"cost"`
}

func (u *Usage) add(other Usage) {
	u.InputTokens += other.InputTokens
	u.OutputTokens += other.OutputTokens
	u.CostUSD += other.CostUSD
}

// Answer has the fields of its question's type.
type Answer struct {
	Type Type
	// Refused says that the model declined this question. The fields below are then zero.
	Refused bool
	// Choice is the chosen option's key. Gate on Probabilities[Choice], which may
	// be 0.01 below the largest.
	Choice string
	// Score is the expected level, from 0 to the number of levels less one.
	Score float64
	// Noul is the probability of yes.
	Noul float64
	Box  Area
	// Probabilities has every option's key, or every level as "0", "1" and so
	// on. They are rounded, so their sum is only near 1.
	Probabilities map[string]float64
	// Confidence is the server's own summary, whose meaning differs by server.
	Confidence float64
}

// Area has its edges as fractions of the image, from the top left.
type Area struct {
	Top    float64 `json:"top"`
	Bottom float64 `json:"bottom"`
	Left   float64 `json:"left"`
	Right  float64 `json:"right"`
}

const refusal Type = "refusal"

// MarshalJSON writes the fields of a's type.
func (a Answer) MarshalJSON() ([]byte, error) {
	if a.Refused {
		return Object{{"type", refusal}}.MarshalJSON()
	}
	wire := Object{{"type", a.Type}, {string(a.Type), map[Type]any{ChoiceType: a.Choice, ScoreType: a.Score, NoulType: a.Noul, BoxType: a.Box}[a.Type]}}
	if a.Probabilities != nil {
		wire = wire.With("probabilities", a.Probabilities).With("confidence", a.Confidence)
	}
	return wire.MarshalJSON()
}

type wireResponse struct {
	Model   string
	Answers map[string]json.RawMessage
	Usage   wireUsage
}

type wireUsage struct {
	Usage
	Cost *float64 `json:"cost"`
	// Laya reports a state that it cut, and options that it cut until they were alike.
	Truncated bool
	Options   map[string]any
}

// wireAnswer has pointers, so that an absent or null field is not taken for 0.
type wireAnswer struct {
	Type          Type
	Choice        *string
	Score, Noul   *float64
	Box           *struct{ Top, Bottom, Left, Right *float64 }
	Probabilities map[string]*float64
	Confidence    *float64
}

// response checks w against what was asked. Beside an error it has the usage, if that is valid.
func (w wireResponse) response(req Request, v *vendor) (Response, error) {
	usage := w.Usage.Usage
	usage.CostUSD = float64(usage.InputTokens) * v.price / 1e6
	if w.Usage.Cost != nil {
		usage.CostUSD = *w.Usage.Cost
	}
	if usage.InputTokens < 0 || usage.OutputTokens < 0 || usage.CostUSD < 0 {
		return Response{}, fmt.Errorf("%w: its usage is negative", ErrMalformed)
	}
	resp := Response{Model: w.Model, Usage: usage, Answers: make(map[string]Answer, len(req.Questions))}
	// A hosted vendor refuses what does not fit, and its counts land on the edge of a window only by chance.
	if v.isServed() && w.Usage.wasCut(req) {
		return resp, ErrTruncated
	}
	for _, q := range req.Questions {
		answer, err := parseAnswer(w.Answers[q.ID], q)
		if err != nil {
			return resp, fmt.Errorf("%w: answer %q: %w", ErrMalformed, q.ID, err)
		}
		answer.Type = q.Type
		resp.Answers[q.ID] = answer
	}
	return resp, nil
}

// wasCut allows for servers that count the state once, and those that count it for each question.
func (u wireUsage) wasCut(req Request) bool {
	state, _ := req.state()
	each := max(1, len(req.Questions))
	return u.Truncated || len(u.Options) > 0 ||
		endpoint.WasCut(u.InputTokens, len(state)) || u.InputTokens%each == 0 && endpoint.WasCut(u.InputTokens/each, len(state))
}

func parseAnswer(raw json.RawMessage, q Question) (Answer, error) {
	var wire wireAnswer
	if json.Unmarshal(raw, &wire) != nil || wire.Type != q.Type && wire.Type != refusal {
		return Answer{}, fmt.Errorf("it is missing or not a %s", q.Type)
	}
	switch wire.Type {
	case refusal:
		return Answer{Refused: true}, nil
	case ChoiceType:
		return wire.choice(q.Options)
	case ScoreType:
		return wire.score(len(q.Levels))
	case BoxType:
		return wire.box()
	default:
		if !isProbability(wire.Noul) {
			return Answer{}, errors.New("it has no probability from 0 to 1")
		}
		return Answer{Noul: min(1, *wire.Noul)}, nil
	}
}

func (w wireAnswer) confidence() float64 {
	if w.Confidence == nil {
		return 0
	}
	return *w.Confidence
}

func (w wireAnswer) box() (Answer, error) {
	b := w.Box
	if b == nil || !isProbability(b.Top) || !isProbability(b.Bottom) || !isProbability(b.Left) || !isProbability(b.Right) || *b.Top > *b.Bottom || *b.Left > *b.Right {
		return Answer{}, errors.New("its edges are not those of a box within the image")
	}
	return Answer{Box: Area{*b.Top, *b.Bottom, *b.Left, *b.Right}, Confidence: w.confidence()}, nil
}

// impliedProbabilities stands in for those that OpenRouter may leave out. It undoes
// Jev's formula for confidence; with no confidence either, the choice gets one half.
func (w wireAnswer) impliedProbabilities(options Object) map[string]*float64 {
	n := float64(len(options))
	chosen := max(0.5, 1/n)
	if isProbability(w.Confidence) {
		chosen = *w.Confidence*(1-1/n) + 1/n
	}
	probabilities := map[string]*float64{}
	for _, option := range options {
		probabilities[option.Key] = new((1 - chosen) / max(1, n-1))
	}
	probabilities[*w.Choice] = &chosen
	return probabilities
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
	if w.Probabilities == nil && w.Choice != nil {
		w.Probabilities = w.impliedProbabilities(options)
	}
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
	return Answer{Choice: *w.Choice, Probabilities: probabilities, Confidence: w.confidence()}, nil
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
	return Answer{Score: *w.Score, Probabilities: probabilities, Confidence: w.confidence()}, nil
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
