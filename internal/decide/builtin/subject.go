package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/words"
)

// nameSubject replaces a description such as "broken chair" with the site's own name for the thing, "Chair is broken".
func (t *turn) nameSubject() {
	target := &t.item.Target
	isThing := t.isOutcome() || t.item.Kind == goal.Open && t.isSort(target.Noun)
	if t.isOutcome() && !target.Quoted && !target.Exact {
		t.splitOffLeadingSort()
	}
	if !isThing || !target.Exact || target.Quoted {
		return
	}
	t.splitOffSort()
	if t.completeSubject() || strings.ContainsAny(target.Name, "0123456789@") {
		return
	}
	// What was pressed on the way keeps its claim, whatever later pages list.
	var pressed, shown []string
	for _, past := range t.trail() {
		pressed = append(pressed, namesAround(newControl(&past.Control))...)
	}
	for _, c := range t.controls {
		shown = append(shown, namesAround(c)...)
	}
	if slices.Contains(shown, target.Name) {
		return
	}
	for _, names := range [][]string{pressed, append(shown, t.Page.Headings[:min(1, len(t.Page.Headings))]...)} {
		if name := soleDescribed(termsOf(target.Name), names); name != "" && !differsInName(target.Name, name) {
			target.Name, target.Whole = name, name
			return
		}
	}
}

// namesAround returns the texts that may name the thing which c belongs to.
func namesAround(c *control) []string {
	switch {
	case c.isChrome() || c.row.isHeader || c.IsField() && c.Row == "":
		return nil
	case c.isLink() && !actionWords.starts(c.name) || c.isTitle():
		return append(slices.Clip(c.row.cells()), c.Name)
	}
	return c.row.cells()
}

// soleDescribed returns the one of names that has most of a description's words, or "" if several do or none has two in three.
func soleDescribed(description terms, names []string) (found string) {
	best, isTied := doubtful, false
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if len(name) > 100 || isListing(name, description) || !slices.ContainsFunc(description, func(term string) bool { return mayHold(name, term) }) {
			continue
		}
		said := termsOf(name)
		if slices.Equal(said, description) {
			return name
		}
		// "Wifi" is "Wi-Fi", and "printer" is near enough to "printing".
		joined := strings.Join(words.Tokens(name), "")
		share := description.share(func(term string) float64 {
			isPart := slices.ContainsFunc(said, func(own string) bool { return len(own) > 3 && strings.HasPrefix(term, own) && len(term)-len(own) <= 3 })
			return max(said.holds(term), when(len(term) > 3 && (isPart || strings.Contains(joined, term)), inContext))
		})
		switch isSame := strings.Contains(name, found) || strings.Contains(found, name); {
		case share > best:
			found, best, isTied = name, share, false
		case share == best && found != "" && !isSame:
			isTied = true
		case share == best && len(name) < len(found):
			found = name
		}
	}
	if isTied {
		return ""
	}
	return found
}

// differsInName reports whether found lacks a word that the goal writes in capitals after the first: "Vase - White" is not "Vase - Black".
func differsInName(said, found string) bool {
	parts := strings.Fields(said)
	return slices.ContainsFunc(parts[min(1, len(parts)):], func(part string) bool {
		return !isLower(part) && len(termsOf(part)) > 0 && termsOf(part).shareIn(termsOf(found)) == 0
	})
}

// isListing reports whether text lists several things, of which name is one: a group's members are not its name.
func isListing(text string, name terms) bool {
	entries := strings.Split(text, ", ")
	return len(entries) > 1 && slices.ContainsFunc(entries, func(entry string) bool { return slices.Equal(termsOf(entry), name) })
}

// asWritten returns name as the goal writes it.
func (t *turn) asWritten(name terms) string {
	phrases := append([]string{t.item.Target.Name}, t.item.Target.Within...)
	for _, f := range t.item.Facts {
		phrases = append(phrases, f.Value)
	}
	for _, phrase := range phrases {
		parts := strings.Fields(phrase)
		isOutside := func(part string) bool { return termsOf(part).shareIn(name) == 0 }
		if name.shareIn(termsOf(phrase)) < 1 {
			continue
		}
		for len(parts) > 1 && isOutside(parts[0]) {
			parts = parts[1:]
		}
		for len(parts) > 1 && isOutside(parts[len(parts)-1]) {
			parts = parts[:len(parts)-1]
		}
		return strings.Join(parts, " ")
	}
	return ""
}

// isThing reports whether query names content, which a site's search may know,
// rather than one of the site's own controls.
func (t *turn) isThing(query string, sought *aim) bool {
	name := termsOf(query)
	// A long title may start with a verb: "Add a dark theme".
	isControl := actionWords.starts(name) && (len(name) < 3 || !t.isOutcome()) || controlNouns.in(sought.noun) && slices.Equal(name, sought.name)
	if isControl || settingsWords.in(name) || isLower(query) && listWords.in(name) || cartWords.in(name) {
		return false
	}
	if isCommonWord(query) && len(name) > 2 && !t.item.Target.Quoted && len(sought.noun) == 0 {
		return false // it describes a page in the goal's own words
	}
	if isCommonWord(query) && t.item.Kind == goal.Task && !t.item.Target.Quoted && len(sought.noun) == 0 && strings.Contains(t.item.Text, "the "+query) {
		return false // "the newsletter" is no one's name
	}
	return t.item.Kind != goal.Click || !slices.Equal(name, sought.name)
}
