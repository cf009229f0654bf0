package builtin

import (
	"slices"
	"strings"
)

// listEntries returns the main control of each entry of the page's chief list.
func (t *turn) listEntries(content []*control) []*control {
	query := t.lastQuery()
	var rows, headings, links []*control
	for _, c := range content {
		if !t.mayBeEntry(c) {
			continue
		}
		switch last := len(rows) - 1; {
		case c.Row == "":
		case last < 0 || rows[last].Row != c.Row:
			rows = append(rows, c)
		case c.isPressable() && !rows[last].isPressable(), c.isLink() && (!rows[last].isLink() || query.shareIn(c.name) > query.shareIn(rows[last].name)):
			rows[last] = c
		}
		if c.Role == "link" && (len(c.name) != 1 || !isNumeral(c.name[0])) {
			if links = append(links, c); c.Name == c.Section {
				headings = append(headings, c)
			}
		}
	}
	if len(headings) > 1 {
		return distinct(headings)
	}
	if len(rows) == 0 {
		rows = links
	}
	found := filter(rows, func(c *control) bool { return query.shareIn(termsOf(c.Name+" "+c.Row)) > 0 })
	if len(found) == 1 && t.item.Target.Ordinal <= 1 {
		return found
	}
	return distinct(largestFamily(rows))
}

// mayBeEntry reports whether c could stand for one of a list's things, and is none of the list's own tools.
func (t *turn) mayBeEntry(c *control) bool {
	if !c.isPressable() && c.Role != "checkbox" || c.Name == "" || c.Selected || c.Collapsed {
		return false
	}
	return !nextPageWords.is(c.name) && !t.isPaging(c) && !c.sortsTable() && !selectsAll(c)
}

func distinct(controls []*control) []*control {
	return slices.CompactFunc(controls, func(a, b *control) bool { return a.isLink() && a.Href == b.Href })
}

// largestFamily tells a list's entries from the toolbars around it: they are the
// most numerous controls that are built alike.
func largestFamily(controls []*control) []*control {
	type family struct {
		role  string
		depth int
	}
	familyOf := func(c *control) family {
		return family{c.Role, strings.Count(pathOf(c.Href), "/")}
	}
	sizes := map[family]int{}
	var largest family
	for _, c := range controls {
		b := familyOf(c)
		if sizes[b]++; sizes[b] >= sizes[largest] {
			largest = b
		}
	}
	return filter(controls, func(c *control) bool { return familyOf(c) == largest })
}
