package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/words"
)

// splitOffSort takes the "depot" off "Airport depot", where the site has a list of those and no row has the whole name.
func (t *turn) splitOffSort() {
	target := &t.item.Target
	at := strings.LastIndexByte(target.Name, ' ')
	if at < 0 || target.Noun != "" || isLower(target.Name) {
		return
	}
	if sort := target.Name[at+1:]; isCommonWord(sort) && t.isSort(sort) && !t.mentions(termsOf(target.Name)) {
		target.Name, target.Noun = target.Name[:at], sort
	}
}

// splitOffLeadingSort takes the "Contact" off "Contact Elena Novak", where no row has the whole name.
func (t *turn) splitOffLeadingSort() {
	target := &t.item.Target
	sort, name, _ := strings.Cut(target.Name, " ")
	if name != "" && target.Noun == "" && !target.IsCounted() && strings.HasPrefix(t.Goal, sort) && t.isSort(strings.ToLower(sort)) && !t.mentions(termsOf(target.Name)) {
		target.Name, target.Noun = name, strings.ToLower(sort)
	}
}

// completeSubject lets the page say where a title ends that the goal does not quote, "Crane log is empty", and drops what was read from its rest.
func (t *turn) completeSubject() bool {
	target := &t.item.Target
	said, name := spaced(t.item.Wording), spaced(target.Name)
	if !t.isOutcome() || t.item.Creates() || target.Name == "" || !strings.Contains(said, name) {
		return false
	}
	longest := target.Name
	consider := func(c *control) {
		for _, title := range namesAround(c) {
			if len(title) > len(longest) && strings.Contains(title, target.Name) && strings.Contains(said, spaced(title)) {
				longest = title
			}
		}
	}
	for _, past := range t.steps() {
		consider(newControl(&past.Control))
	}
	for _, c := range t.controls {
		if strings.Contains(c.Name, target.Name) || strings.Contains(c.Row, target.Name) {
			consider(c)
		}
	}
	if longest == target.Name {
		return false
	}
	isPart := func(text string) bool { return text != "" && strings.Contains(spaced(longest), spaced(text)) }
	target.Name, target.Whole = longest, longest
	target.Within = slices.DeleteFunc(slices.Clone(target.Within), isPart)
	t.item.Facts = slices.DeleteFunc(slices.Clone(t.item.Facts), func(f goal.Fact) bool { return isPart(f.Value) && strings.Count(said, spaced(f.Value)) == 1 })
	return true
}

// completeName lets the page say where a control's name ends: it is "Slugs in the lettuce" or "Create prompt" if the item has those words in a row.
func (t *turn) completeName() {
	target := &t.item.Target
	if _, points := pointerOperation(t.item.Kind); !points || target.Quoted || target.Name == "" || target.IsCounted() {
		return
	}
	said, name := spaced(t.item.Text), termsOf(target.Name)
	longest := ""
	consider := func(c *control) {
		isLonger := len(c.name) > len(name) && len(c.Name) > len(longest) && words.Index(c.name, name) >= 0
		if isLonger && strings.Contains(said, spaced(c.Name)) && !actionWords.starts(c.name[:words.Index(c.name, name)]) {
			longest = c.Name
		}
	}
	for _, c := range filter(t.controls, (*control).isPressable) {
		consider(c)
	}
	if longest != "" {
		target.Name, target.Whole = longest, longest
		target.Within = slices.DeleteFunc(slices.Clone(target.Within), func(place string) bool { return termsOf(place).shareIn(termsOf(longest)) == 1 })
	}
}

// spaced returns text's words with a space on either side of each, so that one phrase is found in another only whole.
func spaced(text string) string { return " " + strings.Join(words.Tokens(text), " ") + " " }
