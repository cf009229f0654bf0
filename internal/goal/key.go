package goal

import "strings"

// keyOf returns the key or chord that p names, or "".
func keyOf(p phrase) string {
	named := p.last().is("key", "shortcut") || p.at(0).is("key")
	p = p.trim("the key keyboard shortcut")
	text := chordJoints.Replace(p.String())
	var keys []string
	for part := range strings.SplitSeq(text, "+") {
		key := keyNames[strings.ReplaceAll(strings.ToLower(part), " ", "")]
		switch {
		case key == "" && len(part) == 1 && (named || len(keys) > 0):
			key = strings.ToLower(part)
		case key == "", !named && len(keys) == 0 && listed("Delete Home End", key):
			return ""
		}
		keys = append(keys, key)
	}
	return strings.Join(keys, "+")
}

var chordJoints = strings.NewReplacer(" + ", "+", "trl-", "trl+", "trl ", "trl+")

// keyNames gives a key's name by how it is written, in lower case and without spaces.
var keyNames = func() map[string]string {
	names := map[string]string{
		"return": "Enter", "esc": "Escape", "spacebar": "Space", "ctrl": "Control", "cmd": "Meta", "command": "Meta",
		"uparrow": "ArrowUp", "downarrow": "ArrowDown", "leftarrow": "ArrowLeft", "rightarrow": "ArrowRight",
	}
	for name := range strings.FieldsSeq("Enter Escape Tab Space Backspace Delete Home End PageUp PageDown ArrowUp ArrowDown " +
		"ArrowLeft ArrowRight Control Shift Alt Meta F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12") {
		names[strings.ToLower(name)] = name
	}
	return names
}()
