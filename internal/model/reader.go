package model

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"sync"
)

var (
	//go:embed weights/reader-words.bin
	readerWords table
	//go:embed weights/reader-layers.bin
	readerLayers table

	readerShape = described[struct {
		Deeds, Roles   []string
		Layers, Hidden int
	}]("reader")
)

// Word is what the reader makes of one token of a goal.
type Word struct {
	// Role is the mark that it stands in, as train/goals defines them, or "". Begins says that it is that mark's first.
	Role   string
	Begins bool
	// Sureness is the probability of the Role.
	Sureness float64
	// StartsStep is the probability that a step starts with it.
	StartsStep float64

	deeds []float32
}

// Read marks up a goal, given the features of each token. It is a two-way recurrent net.
func Read(tokens [][]string) []Word {
	shape, net := readerShape(), readerNet()
	inputs := make([][]float32, len(tokens))
	for i, features := range tokens {
		inputs[i] = make([]float32, readerWords.width())
		for _, feature := range features {
			readerWords.addTo(inputs[i], emptyHash.then(feature))
		}
	}
	for layer := range shape.Layers {
		ahead := net[4*layer].recur(net[4*layer+1], inputs)
		slices.Reverse(inputs)
		behind := net[4*layer+2].recur(net[4*layer+3], inputs)
		for i := range inputs {
			inputs[i] = slices.Concat(ahead[i], behind[len(inputs)-1-i])
		}
	}
	words := make([]Word, len(tokens))
	for i, input := range inputs {
		logits := net[len(net)-1].apply(input)
		deeds, roles := logits[2:2+len(shape.Deeds)], logits[2+len(shape.Deeds):]
		role, sureness := likeliest(roles)
		words[i] = Word{shape.Roles[role], logits[1] > 0, sureness, Probability(float64(logits[0])), deeds}
	}
	return words
}

// Deed returns what the words of one step ask for, and its probability.
func Deed(step []Word) (deed string, probability float64) {
	mean := make([]float32, len(step[0].deeds))
	for _, word := range step {
		for i, logit := range word.deeds {
			mean[i] += logit / float32(len(step))
		}
	}
	best, probability := likeliest(mean)
	return readerShape().Deeds[best], probability
}

func likeliest(logits []float32) (best int, probability float64) {
	top, total := slices.Max(logits), 0.0
	for _, logit := range logits {
		total += math.Exp(float64(logit - top))
	}
	return slices.Index(logits, top), 1 / total
}

// layer has a row for each output: its weights, then its bias.
type layer [][]float32

// readerNet holds, for each direction of each level, the layer for the input and the one for the state; then the last.
var readerNet = sync.OnceValue(func() (net []layer) {
	shape := readerShape()
	add := func(outputs, inputs int) {
		l := make(layer, outputs)
		for i := range l {
			l[i] = make([]float32, inputs+1)
			readerLayers.addTo(l[i], emptyHash.then(strconv.Itoa(len(net))+":"+strconv.Itoa(i)))
		}
		net = append(net, l)
	}
	inputs := readerWords.width()
	for range shape.Layers {
		for range 2 {
			add(3*shape.Hidden, inputs)
			add(3*shape.Hidden, shape.Hidden)
		}
		inputs = 2 * shape.Hidden
	}
	add(2+len(shape.Deeds)+len(shape.Roles), inputs)
	return net
})

func (l layer) apply(input []float32) []float32 {
	output := make([]float32, len(l))
	for i, row := range l {
		output[i] = row[len(input)] + dot(row[:len(input)], input)
	}
	return output
}

// recur runs gated recurrent units over inputs, and returns the state after each.
func (l layer) recur(feedback layer, inputs [][]float32) [][]float32 {
	squash := func(x float32) float32 { return float32(math.Tanh(float64(x))) }
	n := len(l) / 3
	states, state := make([][]float32, len(inputs)), make([]float32, n)
	for i, input := range inputs {
		now, before := l.apply(input), feedback.apply(state)
		state = slices.Clone(state)
		for j := range state {
			reset, update := (1+squash((now[j]+before[j])/2))/2, (1+squash((now[n+j]+before[n+j])/2))/2
			state[j] += update * (squash(now[2*n+j]+reset*before[2*n+j]) - state[j])
		}
		states[i] = state
	}
	return states
}
