package goal

import (
	"fmt"
	"strings"

	"github.com/jink/jink/internal/words"
)

// Features returns the input of model.Read for each token of a goal, and the byte at which each starts.
func Features(text string) (features [][]string, starts []int) {
	p := lexGoal(text)
	for _, t := range p {
		starts = append(starts, len(text)-t.left)
	}
	return p.features(), starts
}

// features gives each token the same number of them. Training hides the first three at times, so that a new word is read by the rest.
func (p phrase) features() [][]string {
	all := make([][]string, len(p))
	for i, t := range p {
		text := strings.TrimSuffix(t.fold, "'s")
		if t.shape != Text {
			text = ""
		}
		form := fmt.Sprint("form:", t.kind, t.shape, t.isCapital(), isPossessive(t))
		if t.kind >= comma {
			form += t.text
		} else if t.kind == word && t.shape == Text {
			isAllCapitals := len(t.text) > 1 && t.text == strings.ToUpper(t.text)
			form += fmt.Sprint(isAllCapitals, countDigits(text) > 0, strings.ContainsAny(text, "._/@"), strings.Contains(text, "#"))
		}
		v := verbAt(p, i)
		all[i] = []string{
			"word:" + text, "stem:" + words.Stem(text), fmt.Sprint("class:", v.kind, v.style, t.isSort(), t.in(controlNouns)),
			"end:" + strings.ToValidUTF8(text[max(len(text)-2, 0):], ""), form,
		}
	}
	return all
}
