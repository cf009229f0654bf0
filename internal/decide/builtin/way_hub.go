package builtin

import (
	"slices"
	"strings"
)

// isHub reports whether c is named like a place of settings, and no more.
func isHub(c *control) bool {
	name := c.name
	if c.isIcon() {
		return c.says(settingsWords)
	}
	return settingsWords.in(name) && len(name.without(settingsWords).without(ownerWords).without(lightWords)) == 0
}

// isOnHub reports whether the page is one of settings.
func (t *turn) isOnHub() bool { return settingsWords.in(t.titleTerms()) }

// isHubPage reports whether c leads to another page of the settings that are open.
func (e *errand) isHubPage(c *control) bool {
	if len(c.name) == 0 || len(c.name) > 3 || len(e.hubs) == 0 && !e.isOnHub() {
		return false
	}
	if c.Role == "tab" || c.isLink() && (c.Href[0] == '#' || c.Href[0] == '?') && !c.isChrome() {
		return true
	}
	return slices.ContainsFunc(e.hubs, func(hub *control) bool {
		// The pages of one section share its address, or its stem: /options-general, /options-reading.
		stem := pathOf(hub.Href)
		if i := strings.LastIndexAny(stem, "/-"); i > 0 && (stem[i] == '-' || settingsWords.in(termsOf(stem[:i])) && !strings.Contains(stem[i:], ".")) {
			stem = stem[:i]
		}
		isUnder := c.isLink() && len(stem) > 1 && strings.HasPrefix(c.Href, stem)
		isOtherSection := pathOf(c.Href) == pathOf(hub.Href) && strings.Contains(hub.Href, "?") && !strings.HasPrefix(c.Href, hub.Href)
		return isUnder && !isOtherSection || slices.Contains(strings.Split(hub.Reveals, " | "), c.Name)
	})
}
