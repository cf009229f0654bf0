package builtin

import (
	"slices"
	"strings"

	"github.com/jink/jink/internal/goal"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// byLooks returns the controls that a describes by their icon, as "the plus menu" does, whatever they are named.
func (t *turn) byLooks(a *aim, op page.Operation) []match {
	if menu := t.accountMenu(a.name); menu != nil && menu.Offers(op) && !isPlural(a.Name) && (isLower(a.Name) || a.Noun != "") {
		return []match{{menu, likely, likely}}
	}
	var looks, meaning terms
	for _, token := range words.Tokens(a.Name) {
		if said, isIcon := iconMeanings[token]; isIcon {
			looks, meaning = termsOf(token), termsOf(said)
		}
	}
	if looks == nil || len(a.name) > 2 || a.IsCounted() {
		return nil
	}
	return t.rank(offering(op), func(c *control) float64 {
		// A menu's own icon counts for more than the same icon on a button.
		isSort := a.Noun != "menu" || c.Collapsed || c.Reveals != ""
		hasIcon := slices.Contains(c.markupTerms(), looks[0])
		hasMeaning := len(c.name) <= 2 && meaning.shareIn(slices.Concat(c.name, c.markupTerms())) > 0
		score := max(when(hasIcon, probable+when(isSort, sameTerms-probable)), when(hasMeaning, probable))
		for _, place := range a.places {
			if score > 0 {
				score *= t.placement(c, place)
			}
		}
		return score
	})
}

var partWords = &vocabulary{list: "menu, toolbar, bar, form, button, section, panel, list, area, sidebar, navigation, header, dropdown, " +
	"box, field, editor, page, screen"}

// soleNamesake returns the one control that has a's very name, if a only places it in a
// part of the page that the page does not mark.
func (t *turn) soleNamesake(a *aim, op page.Operation) []match {
	if len(a.places) == 0 || a.IsCounted() || slices.ContainsFunc(a.Within, func(place string) bool {
		isHeading := len(a.name) > 1 && !isInstant(a.name) && slices.Contains(strings.Split(t.Page.Text, "\n"), place)
		return !isHeading && (!partWords.in(termsOf(place)) || !isLower(place) && isInstant(a.name))
	}) {
		return nil
	}
	matches := a.withoutPlaces().find(offering(op))
	isSole := len(matches) > 0 && matches[0].score >= sameFolded && matches[0].probability >= probable
	if !isSole || t.revealingBy(a.score).isSure() || t.hasTwin(matches[0].control) {
		return nil
	}
	return []match{{matches[0].control, probable, probable}}
}

// soleEntry returns the one entry of a list whose text starts with a's name and goes on with its details: "Budget 2027 2 MB".
func (t *turn) soleEntry(a *aim, op page.Operation) []match {
	entries := filter(t.controls, func(c *control) bool {
		return c.Offers(op) && !c.isLink() && c.Role != "button" && words.Index(c.name, a.name) == 0
	})
	if len(entries) != 1 || len(a.name) < 2 || len(a.places) > 0 || a.IsCounted() {
		return nil
	}
	return []match{{entries[0], probable, probable}}
}

// namedInClause returns the one control whose label stands in the item's words, however
// those were read, if they name nothing else that could matter: "the Save button that you
// find under the editor".
func (t *turn) namedInClause(op page.Operation) []match {
	if t.item.Target.IsCounted() || t.item.Target.All || t.ledger.Items[t.at].Kind == goal.Fill {
		return nil
	}
	_, object, _ := strings.Cut(t.item.Text, " ")
	proper := properPart(object)
	if t.item.Target.Quoted {
		proper = append(proper, termsOf(t.item.Target.Name)...)
	}
	if len(proper) == 0 {
		return nil
	}
	said := termsOf(object)
	matches := t.rank(func(c *control) bool {
		return len(c.name) > 0 && c.Offers(op) && !c.IsField() && words.Index(said, c.name) >= 0
	}, func(c *control) float64 {
		// What else the goal writes with a capital must be around it.
		isUnexplained := func(term string) bool { return !slices.Contains(c.name, term) && !t.surrounds(c, term) }
		isNamed := c.name.shareIn(proper) > 0 && c.name.shareIn(termsOf(t.item.Target.Name)) > 0 && !slices.ContainsFunc(proper, isUnexplained)
		isRisky := isInstant(c.name) && len(t.item.Target.Within) > 0 || negationWords.in(said) && !negationWords.in(c.name)
		return when(isNamed && !isRisky && !t.hasTwin(c) && t.coversName(c), probable)
	})
	return slices.DeleteFunc(matches, func(m match) bool { return m.probability < sure })
}

// coversName reports whether c has all the capitalised words of the item's target, so that "New" is not "New Milestone".
func (t *turn) coversName(c *control) bool {
	name := t.item.Target.Name
	if t.item.Target.Quoted {
		return termsOf(name).shareIn(c.name) == 1
	}
	parts := strings.Fields(name)
	first := slices.IndexFunc(parts, func(part string) bool { return !isCommonWord(part) })
	isCutShort := first >= 0 && first+len(c.name) < len(parts) && goal.IsSort(parts[first+len(c.name)])
	return properPart(name).shareIn(c.name) == 1 && !isCutShort
}

// rowNamed returns the row that is pressed as a whole and has a's name for one of its cells.
func (t *turn) rowNamed(a *aim, op page.Operation) []match {
	if len(a.name) == 0 || a.IsCounted() || len(a.places) > 0 {
		return nil
	}
	return slices.DeleteFunc(t.rank(func(c *control) bool { return c.isWholeRow() && c.Offers(op) && c.row.mayHold(a.name) }, func(c *control) float64 {
		return when(rowFit(c, a.name) == 1, likely)
	}), func(m match) bool { return m.probability < sure })
}

// soleFold returns the one folding section whose heading starts or ends with name, where the rest tells its state: "Paused Videos".
func (t *turn) soleFold(name string) []match {
	folds := filter(t.controls, func(c *control) bool {
		return (c.Collapsed || c.Expanded) && c.isButton() && !c.isChrome() && (strings.HasPrefix(c.Name, name+" ") || strings.HasSuffix(c.Name, " "+name))
	})
	if len(folds) != 1 || name == "" || !t.anyControl(func(c *control) bool { return c != folds[0] && c.Collapsed && c.Section == folds[0].Section }) {
		return nil
	}
	return []match{{folds[0], probable, probable}}
}
