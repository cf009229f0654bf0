package builtin

import "github.com/jink/jink/internal/page"

// depth counts the links followed for this item that BACK would undo.
func (t *turn) depth() (n int) {
	for _, past := range t.steps() {
		switch {
		case past.Move.Operation == page.Back:
			n--
		case past.Effect.Kind != page.Navigated:
		case past.Control.Role == "link", typedSearch(&past), past.Move.Operation == page.Press && !past.Control.Posts:
			n++
		default:
			n = 0
		}
	}
	return n
}

// retreat returns the way back from a guess, or nil. A page of the site's menu has the other
// ways too; from any other, the runner-up is a step back.
func (t *turn) retreat() moves {
	if !t.Page.CanGoBack || t.depth() == 0 {
		return nil
	}
	trail := t.trail()
	isDeadEnd := len(trail) == 0 || !newControl(&trail[0].Control).isChrome()
	isEmpty := t.foundNothing() || t.Page.Status >= 400
	return t.offer(page.Move{Operation: page.Back}, remote-rivalMargin+when(isDeadEnd, localBonus)+when(isEmpty, remote))
}
