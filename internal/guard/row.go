package guard

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// rowMeant returns the cell by which the task names the row of one of c's namesakes, if nothing in it points to c's own.
func (g *Guard) rowMeant(obs *page.Observation, c *page.Control) string {
	if c == nil || c.Row == "" {
		return ""
	}
	task := wordsOf(g.goal)
	if lexicon().relates.in(task) {
		return ""
	}
	for _, in := range g.inputs {
		if in.Kind == decide.Plain {
			task = append(task, wordsOf(in.Text)...)
		}
	}
	namesakes, own, label := twins(obs, c), wordsOf(c.Row), wordsOf(c.Name)
	meant := ""
	for _, other := range namesakes {
		for cell := range strings.SplitSeq(other.Row, " | ") {
			name := slices.DeleteFunc(wordsOf(cell), func(word string) bool { return slices.Contains(label, word) })
			if len(strings.Join(name, " ")) < 3 || !task.holds(name) || own.holds(name) {
				continue
			}
			theirs := wordsOf(other.Row)
			if slices.ContainsFunc(own, func(word string) bool { return slices.Contains(task, word) && !slices.Contains(theirs, word) }) {
				return ""
			}
			if meant == "" && !slices.ContainsFunc(namesakes, func(third *page.Control) bool { return third != other && wordsOf(third.Row).holds(name) }) {
				meant = cell
			}
		}
	}
	return meant
}
