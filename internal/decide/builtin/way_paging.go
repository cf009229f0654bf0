package builtin

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// nextPage returns the control that shows more of a list, or nil.
func (t *turn) nextPage() *control {
	return cmp.Or(t.nextLink(), t.nextNumber())
}

// nextNumber returns the following page of a pager that has only numbers.
func (t *turn) nextNumber() *control {
	for i, c := range t.controls[:max(len(t.controls)-1, 0)] {
		n, err := strconv.Atoi(c.Name)
		if next := t.controls[i+1]; c.Selected && err == nil && next.Name == strconv.Itoa(n+1) && next.isPressable() && c.Role != "tab" &&
			i >= n-1 && t.controls[i-n+1].Name == "1" && first(t.controls, func(o *control) bool { return o.Name == "28" }) == nil { // a calendar is no pager
			return next
		}
	}
	return nil
}

func (t *turn) nextLink() *control {
	return first(t.controls, func(c *control) bool {
		if !c.Offers(page.Click) || c.Submits && c.Posts || len(c.name) > 3 {
			return false
		}
		return nextPageWords.is(c.name) || len(c.name) > 1 && nextPageWords.longestAtStart(c.name) > 1 ||
			len(c.name) == 2 && c.name[0] == "next" && isNumeral(c.name[1]) || words.Fold(c.Name) == "go to next page"
	})
}

var earlierPageWords = &vocabulary{list: "previous, prev, first, last, newer, <, <<, ‹, ←"}

// isPaging reports whether c turns a list's pages or searches it, and is no entry.
func (t *turn) isPaging(c *control) bool {
	if earlierPageWords.is(c.name) || searchWords.is(c.name) && c.Form != 0 {
		return true
	}
	return isNumber(c.name) && t.anyControl(func(o *control) bool {
		return o != c && o.Row == c.Row && isNumber(o.name) && o.Role == c.Role && (o.Selected || nextPageWords.in(termsOf(c.Row[max(len(c.Row)-2, 0):])))
	})
}

// pagesTurned counts the item's presses of a list's next page. "Load more" leaves what came before in place.
func (t *turn) pagesTurned() (n int) {
	for _, past := range t.trail() {
		name := termsOf(past.Control.Name)
		n += int(when(past.Progress.Item == t.at+1 && (nextPageWords.starts(name) && !name.has("more") || isNumber(name) && !past.Progress.Completes), 1))
	}
	return n
}

func (t *turn) hasTurnedInVain(more *control) bool {
	return t.anyStep(func(past decide.Past) bool {
		return more.sameAs(&past.Control) && (!past.Effect.Worked() || past.Before == t.Page.Fingerprint())
	})
}

// scrolledInVain reports whether scrolling a region, or with 0 the page, has stopped bringing anything.
func (t *turn) scrolledInVain(id int) bool {
	for _, past := range slices.Backward(t.steps()) {
		// What is off screen is listed anyway, so only a list that draws its rows late has more to show.
		if past.Move.Operation == page.Scroll && (past.Move.Target == 0) == (id == 0) {
			return !past.Effect.Worked() || id != 0 && len(past.Effect.NewControls)+len(past.Effect.NewText) == 0 || past.Before == t.Page.Fingerprint()
		}
	}
	return false
}

// isLongList reports whether the page runs on below the screen, and so may load more.
func (t *turn) isLongList() bool {
	return t.modal == nil && len(t.controls) > 0 && t.controls[len(t.controls)-1].Offscreen
}

// isNavigation reports whether region scrolls the site's menu and not a list.
func (t *turn) isNavigation(region *control) bool {
	i := slices.Index(t.controls, region)
	return i+1 < len(t.controls) && t.controls[i+1].Landmark == "navigation"
}
