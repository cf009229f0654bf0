package model

import (
	_ "embed"
	"math"
	"slices"
)

var (
	//go:embed weights/meanings.bin
	meanings table
	//go:embed weights/topics.bin
	topics table

	synonyms = described[map[string][]string]("synonyms")
)

const width = 128

// Vector places a phrase among others.
type Vector [width]float32

// Meaning returns the unit vector of a phrase, given as stems. Phrases that mean
// the same on a page have a Dot near 1. An unknown word is like nothing but itself.
func Meaning(stems ...string) (v Vector) {
	for i, stem := range stems {
		key := emptyHash.then(stem)
		if !meanings.addTo(v[:], key) {
			v.addNoise(key)
		} else if i+1 < len(stems) {
			meanings.addTo(v[:], key.then(" ").then(stems[i+1]))
		}
	}
	if length := float32(math.Sqrt(v.Dot(&v))); length > 0 {
		for i := range v {
			v[i] /= length
		}
	}
	return v
}

// Topic returns a vector whose Dot with the Meaning of a section's name is high
// where apps keep what the stems speak of: "Security" for "change my password".
func Topic(stems ...string) (v Vector) {
	for i, stem := range stems {
		key := emptyHash.then(stem)
		if topics.addTo(v[:], key) && i+1 < len(stems) {
			topics.addTo(v[:], key.then(" ").then(stems[i+1]))
		}
	}
	return v
}

// AreSynonyms reports whether two stems lie so close that one can stand for the other.
func AreSynonyms(stem string, others []string) bool {
	return slices.ContainsFunc((*synonyms())[stem], func(synonym string) bool { return slices.Contains(others, synonym) })
}

// addNoise adds a unit vector that follows from key alone.
func (v *Vector) addNoise(key hash) {
	step, state := float32(1/math.Sqrt(width)), uint64(key)
	for i := range v {
		state = state*6364136223846793005 + 1442695040888963407
		v[i] += step * float32(int64(state)>>63|1)
	}
}

// Dot is the inner product.
func (v *Vector) Dot(other *Vector) float64 { return float64(dot(v[:], other[:])) }

// dot needs a length that four divides.
func dot(x, y []float32) float32 {
	var a, b, c, d float32
	for ; len(x) >= 4 && len(y) >= 4; x, y = x[4:], y[4:] {
		a, b, c, d = a+x[0]*y[0], b+x[1]*y[1], c+x[2]*y[2], d+x[3]*y[3]
	}
	return a + b + c + d
}
