package guard

import (
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// Confidence says whether a move is likely enough to be made.
type Confidence int

// The levels, from the lowest.
const (
	Unsure Confidence = iota
	// Tentative moves may be tried when no decider is Sure.
	Tentative
	Sure
)

const (
	sureProbability      = 0.75
	tentativeProbability = 0.25
)

// Confidence grades candidate by its probability and by the cost of being wrong.
func (g *Guard) Confidence(obs *page.Observation, candidate decide.Candidate) Confidence {
	p := candidate.Probability
	switch {
	case g.minProbability > 0 && p >= g.minProbability, g.minProbability == 0 && p >= sureProbability:
		return Sure
	case g.minProbability == 0 && p >= tentativeProbability && offered(obs, candidate.Move) &&
		cheapToUndo(obs, candidate.Move) && assess(obs, candidate).harm == harmless:
		return Tentative
	default:
		return Unsure
	}
}

// cheapToUndo reports whether move only looks around, follows a link, or opens
// or closes something.
func cheapToUndo(obs *page.Observation, move page.Move) bool {
	switch c := obs.Control(move.Target); move.Operation {
	case page.Scroll, page.Hover, page.Wait, page.Back:
		return true
	case page.Press:
		return move.Text == "Escape" || move.Text == "Tab"
	case page.Click:
		closes := c.Overlay != 0 && lexicon().declines.leads(wordsOf(labelOf(c)))
		// An app's own menu may be drawn without links.
		isMenuEntry := c.Landmark == "navigation" && (c.Role == "treeitem" || c.Role == "clickable" && c.Looks.Shape == "" && !strings.Contains(c.Name, " "))
		isDressedLink := (c.Role == "menuitem" || c.Role == "button") && strings.HasPrefix(c.Href, "/") && following(obs, c, commandOf(c)) == harmless
		return !c.Submits && (isMenuEntry || navigates(c) || discloses(c) || closes || isDressedLink)
	default:
		return false
	}
}
