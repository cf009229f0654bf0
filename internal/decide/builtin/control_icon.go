package builtin

import "slices"

// iconMeanings say what the common icons are for.
var iconMeanings = map[string]string{
	"plus": "add", "gear": "settings cog", "cog": "settings gear", "pencil": "edit pen", "pen": "edit pencil", "trash": "delete", "bin": "delete trash",
	"magnifying": "search", "magnifier": "search", "dots": "more ellipsis kebab", "hamburger": "menu bars",
	"eye": "view", "cross": "close", "x": "close", "envelope": "mail message", "paperclip": "attach", "padlock": "lock",
	"avatar": "profile account", "bell": "notifications", "heart": "like favourite",
}

// iconStyles stand beside an icon's name in its class.
var iconStyles = &vocabulary{list: "circle, square, o, alt, line, fill, outline, can, bin, lg, w, solid"}

// iconDeed returns what a control does that is named only by its icon's class, such as "plus circle", or nil.
func iconDeed(name string, ts terms) terms {
	isWord := func(term string) bool { return !iconStyles.has(term) && !isNumeral(term) }
	if len(ts) == 0 || len(ts) > 3 || !isLower(name) || slices.ContainsFunc(ts[1:], isWord) {
		return nil
	}
	switch ts[0] {
	case "plus":
		return terms{"add"}
	case "pencil", "pen":
		return terms{"edit"}
	case "cog", "gear":
		return terms{"setting"}
	}
	return nil
}
