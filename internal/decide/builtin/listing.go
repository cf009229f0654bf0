package builtin

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// foldWords only say that something is folded away, and it is looked for there unasked.
var foldWords = &vocabulary{list: "tree, accordion, tabs, one, somewhere"}

// enterRow opens a row whose menu did not have the item's deed, which is then on the thing's own page.
func (t *turn) enterRow() moves {
	last := t.ownLastStep()
	if t.item.Kind != goal.Task && t.item.Kind != goal.Open || last == nil || last.Control.Row == "" || !menuWords.is(termsOf(last.Control.Name)) {
		return nil
	}
	row := first(t.controls, func(c *control) bool {
		return c.Row == last.Control.Row && c.isWholeRow() && c.isPressable() && c.CoveredBy == 0
	})
	if row == nil || t.pursueAsRead().best().Probability >= doubtful {
		return nil
	}
	next := t.click(row, probable)
	next[0].Progress.Completes = t.item.Kind == goal.Open && goal.IsSort(t.item.Target.Name)
	return next
}

// relabel lets an icon answer to the deed that it stands for, and drops from the item the
// "post" of "on the post about tea", which the page need not say.
func (t *turn) relabel() {
	target := &t.item.Target
	if len(target.Within) > 1 && isLower(target.Within[0]) && goal.IsSort(target.Within[0]) && !t.shows(target.Within[0]) {
		target.Within = target.Within[1:]
	}
	target.Within = slices.DeleteFunc(target.Within, func(place string) bool { return isLower(place) && len(termsOf(place).without(foldWords)) == 0 })
	for _, c := range t.controls {
		if isBare(c) && len(c.name) == 2 && (c.name[0] == "send" || c.name[0] == "submit") {
			c.name = c.name[:1] // the rest of its id need not be in the goal
		}
		meaning := iconMeanings[c.Name]
		if meaning == "" || c.Looks.Shape == "" {
			continue
		}
		for _, said := range []terms{termsOf(t.item.Verb), termsOf(target.Name)} {
			if said.literalShareIn(termsOf(meaning)) == 1 {
				c.name = said
			}
		}
	}
}

// pressValue presses the link that shows a value of someone's, as in "click Ann's phone number". It is nil if there is not just one.
func (t *turn) pressValue() moves {
	name, owners := termsOf(t.item.Target.Name), t.item.Target.Within
	if t.item.Kind != goal.Click || len(name) == 0 || t.item.Target.Quoted {
		return nil
	}
	isPronoun := func(word string) bool { return isOneOf(word, "his", "her", "their") }
	if t.at > 0 && len(owners) == 0 && slices.ContainsFunc(words.Tokens(t.item.Text), isPronoun) {
		previous := t.previousItem()
		owners = []string{cmp.Or(previous.Argument, previous.Target.Name)}
	}
	// A place that is the open tab says nothing about the row.
	owners = except(owners, func(owner string) bool {
		return t.anyControl(func(c *control) bool { return c.Selected && slices.Equal(c.name, placeTerms(owner)) })
	})
	k, isPlain := kindOfLabel(name)
	links := filter(t.controls, func(c *control) bool {
		mayShow := isPlain && shapeOfKind[k] != goal.Text || strings.Contains(c.Row, ": ")
		return len(owners) > 0 && mayShow && c.isPressable() && !slices.ContainsFunc(owners, func(owner string) bool {
			return words.Index(c.contextTerms(), placeTerms(owner)) < 0
		}) &&
			(isPlain && shapeOfKind[k] != goal.Text && goal.ShapeOf(c.Name) == shapeOfKind[k] || slices.Equal(termsOf(captionOf(c)), name))
	})
	if len(links) != 1 {
		return nil
	}
	return t.click(links[0], likely).completing()
}

// unlock reads a scrolling text to its end where every field is disabled, as below terms that must be read first.
func (t *turn) unlock() moves {
	text := first(t.controls, func(c *control) bool { return c.MoreBelow && !c.isChrome() && c.Offers(page.Scroll) })
	isLocked := func(c *control) bool { return c.Disabled && c != text }
	if t.item.Kind != goal.Fill || text == nil || len(t.pageFields()) > 0 || !t.anyControl(isLocked) {
		return nil
	}
	return t.offer(page.Move{Operation: page.Scroll, Target: text.ID, Text: "bottom"}, probable)
}

// captionOf returns the "Address" of a row that says "Address: " before c's name.
func captionOf(c *control) string {
	before, _, found := strings.Cut(strings.ReplaceAll(c.Row, ": | ", ": "), ": "+c.Name)
	if !found {
		return ""
	}
	return before[strings.LastIndexByte(before, '|')+1:]
}

// leafThrough looks for what the item searches for by turning pages, where there is no field to search in.
func (t *turn) leafThrough() (moves, bool) {
	if t.item.Kind != goal.Search || t.item.Argument == "" || t.isLastItem() || len(t.pageFields()) > 0 || t.searchOpener().isSure() ||
		t.anyControl(offering(page.TypeText)) {
		return nil, false
	}
	if words.Index(words.Tokens(t.Page.Text), words.Tokens(t.item.Argument)) >= 0 {
		return nil, true
	}
	if more := t.nextPage(); more != nil && !t.hasTurnedInVain(more) {
		return t.click(more, probable), true
	}
	return nil, false
}

// pressInRows presses a control in each of several rows of the list on show.
func (t *turn) pressInRows(d *goal.Direct) (moves, bool) {
	name := termsOf(d.Parts[0].Control.Name)
	left := filter(t.controls, func(c *control) bool {
		return c.isPressable() && c.Row != "" && slices.Equal(c.name, name) && !t.tried(page.Click, c) &&
			!t.anyStep(func(past decide.Past) bool { return past.Move.Target == c.ID }) &&
			!slices.ContainsFunc(d.Target.Within, func(place string) bool { return !rowHas(c, termsOf(place)) })
	})
	wanted := d.Count - len(t.steps())
	if d.Target.All {
		wanted = len(left)
	}
	// What a list has on other pages, or says of its rows in other ways, is not known here.
	if len(left) == 0 || len(left) < wanted || d.Target.IsCounted() || len(termsOf(d.Target.Name)) > 1 || d.Target.All && t.nextPage() != nil {
		return t.stop(doubtful, page.Unsure, "cannot tell which rows %q is for", t.item.Text), len(left) > 0 || len(t.steps()) > 0
	}
	next := t.click(left[0], probable)
	next[0].Progress.Completes = wanted == 1
	return next, true
}
