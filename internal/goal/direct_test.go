package goal

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// Any jumble of the words that direct readings look for is read without a panic, and gives a deed the parts that it needs.
func TestDirectReadingsOfJumbles(t *testing.T) {
	openings := strings.Fields("click select type set move drag copy paste sort make book find use increase share I'd tick put reverse expand")
	vocabulary := strings.Fields(`the a all red circle box slider sliders to into from by of in on with and , : first last two 3 [1,2] ` +
		`"x" Ann Ann's A>B row column left right above up down starts ends number than greater bold cheapest posts ` +
		`it text value each shown followed when done like be assigned needs you find costs`)
	random, readings := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		text := openings[random.IntN(len(openings))]
		for range random.IntN(8) {
			text += " " + vocabulary[random.IntN(len(vocabulary))]
		}
		for _, it := range Parse(text).Items {
			if d := it.Direct; d != nil {
				readings++
				if len(d.Parts) == 0 && d.Deed != Arrange && d.Deed != Format && d.Deed != Transcribe && d.Deed != Limit {
					t.Fatalf("%q has the deed %d and no parts", text, d.Deed)
				}
			}
		}
	}
	if readings < 200 {
		t.Errorf("only %d jumbles had a direct reading", readings)
	}
}
