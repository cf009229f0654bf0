package builtin

import (
	"slices"

	"github.com/jink/jink/internal/model"
)

// maxPhrase is the most words that a label's vector can stand for.
const maxPhrase = 6

// meanings keeps the vectors of one decision's phrases, which a page repeats.
type meanings map[[maxPhrase]string]*model.Vector

// meaning returns the vector of a phrase, or of the start of a long one.
func (t *turn) meaning(phrase terms) *model.Vector {
	var key [maxPhrase]string
	n := copy(key[:], phrase)
	v := t.meanings[key]
	if v == nil {
		if t.meanings == nil {
			t.meanings = meanings{}
		}
		v = new(model.Meaning(phrase[:n]...))
		t.meanings[key] = v
	}
	return v
}

// likeness is how alike two short phrases are in meaning, from 0 to 1.
func (t *turn) likeness(a, b terms) float64 {
	if len(a) == 0 || len(b) == 0 || len(a) > maxPhrase || len(b) > maxPhrase {
		return 0
	}
	return max(t.meaning(a).Dot(t.meaning(b)), 0)
}

// closeness stretches the top of likeness, where paraphrases lie, from 0 to 1.
func closeness(likeness float64) float64 { return min(max(likeness-0.7, 0)/0.2, 1) }

// phraseTokens describe a phrase to a classifier: its words, and each pair of neighbours.
func phraseTokens(phrase []string) []string {
	tokens, previous := slices.Clone(phrase), "^"
	for _, word := range append(slices.Clip(phrase), "$") {
		tokens, previous = append(tokens, previous+" "+word), word
	}
	return tokens
}

// fragments are a word's runs of five letters, by which compounds and inflections meet.
func fragments(word string) (all []string) {
	letters := []rune("<" + word + ">")
	for i := 0; i+5 <= len(letters); i++ {
		all = append(all, "#"+string(letters[i:i+5]))
	}
	return all
}

func bag(tokens []string) []string {
	slices.Sort(tokens)
	return slices.Compact(tokens)
}
