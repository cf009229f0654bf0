package hosted

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
)

// operations are in the order that the model sees. Those with no question for a
// target need none.
var operations = []struct {
	name               page.Operation
	meaning, forTarget string
}{
	{page.Click, "Click a link or button", "Which element should be clicked next?"},
	{page.TypeText, "Type into a field", "Which field should be typed into next?"},
	{page.Select, "Choose from a dropdown", "Which dropdown should be set next?"},
	{page.Check, "Tick a box or radio button", "Which element should be ticked next?"},
	{page.Uncheck, "Untick a box", "Which element should be unticked next?"},
	{page.Upload, "Attach a file", "Which element should get a file next?"},
	{page.Press, "Press a key", "Which key should be pressed next?"},
	{page.Hover, "Point at an element to reveal more", "Which element should be pointed at next?"},
	{page.DoubleClick, "Double-click an element", "Which element should be double-clicked next?"},
	{page.RightClick, "Open an element's context menu", "Which element should be right-clicked next?"},
	{page.Drag, "Drag an element onto another", "Which element should be dragged next?"},
	{page.Scroll, "Scroll to load more", "Where should be scrolled next?"},
	{page.Back, "Go back from a wrong page", ""},
	{page.Wait, "The page is still loading", ""},
	{page.Done, "The whole goal is achieved", ""},
	{page.Blocked, "No element leads toward the goal", ""},
}

// operationsOn returns what the model may do to c. A field gets only the one
// operation that sets it: offered a click as well, models waste steps on it.
func (v *view) operationsOn(c *control) []page.Operation {
	var ops []page.Operation
	for _, op := range c.Operations {
		switch {
		case op.SetsValue() && op != setter(c):
		case op == page.Upload && !v.hasFile() && !c.Required && !v.interest.has("upload", "attach"):
		case op == page.Click && c.field != nil && !c.Collapsed:
		case op == page.Press:
		default:
			ops = append(ops, op)
		}
	}
	return ops
}

// offer returns the moves of one operation.
func (p *poll) offer(op page.Operation) []option {
	switch op {
	case page.Press:
		return p.keys()
	case page.Scroll:
		return p.scrolls()
	}
	var options []option
	for _, c := range p.offered {
		if slices.Contains(p.operationsOn(c), op) {
			options = append(options, p.targetOption(op, c))
		}
	}
	return options
}

func (v *view) targetOption(op page.Operation, c *control) option {
	o := option{key: c.key(), description: describe(c), move: page.Move{Operation: op, Target: c.ID}}
	switch {
	case op != page.Click:
	case v.leadsAway(c):
		o.pool = fmt.Sprintln(c.Origin, c.Href, c.CoveredBy)
	case c.Submits && c.Name != "":
		o.pool = fmt.Sprintln(c.Form, c.Name, c.Hint, c.Row, c.Href, c.CoveredBy)
	}
	return o
}

// leadsAway reports whether c is a link to another page, and not one that
// stands in for a button.
func (v *view) leadsAway(c *control) bool {
	if c.Role != "link" || c.Href == "" || strings.HasSuffix(c.Href, "#") || strings.HasPrefix(c.Href, "javascript:") {
		return false
	}
	here, _, _ := strings.Cut(v.Page.URL, "#")
	there, _, _ := strings.Cut(c.Href, "#")
	return there != "" && there != here && there != pathWithQuery(here)
}

func pathWithQuery(address string) string {
	if parts := strings.SplitN(address, "/", 4); len(parts) == 4 {
		return "/" + parts[3]
	}
	return "/"
}

var namedKey = regexp.MustCompile(`(?i)\b(?:press|hit)\s+(?:the\s+)?["']?` +
	`((?:(?:ctrl|control|alt|shift|meta|cmd)\+)+\w+|enter|escape|tab|space|backspace|delete|home|end|page(?:up|down)|arrow(?:up|down|left|right)|f\d\d?)\b`)

// keys offers Enter in a field that has text, Escape when something is open,
// Tab after typing, and the keys that the goal names.
func (p *poll) keys() []option {
	if p.hasNativeDialog() {
		return nil
	}
	var options []option
	for _, c := range p.offered {
		if takesEnter(c) && c.Value != "" {
			options = append(options, enterOption(c))
		}
	}
	press := func(key, description string) {
		if !slices.ContainsFunc(options, func(o option) bool { return o.key == key }) {
			options = append(options, option{key: key, description: description, move: page.Move{Operation: page.Press, Text: key}})
		}
	}
	if len(p.Page.Overlays) > 0 || slices.ContainsFunc(p.offered, func(c *control) bool { return c.Expanded }) {
		press("Escape", "Close what is open")
	}
	if p.lastStep().Move.Operation == page.TypeText {
		press("Tab", "Leave the field")
	}
	for _, match := range namedKey.FindAllStringSubmatch(p.Goal, -1) {
		press(match[1], "As the goal says")
	}
	return options
}

func takesEnter(c *control) bool {
	return c.Offers(page.TypeText) && c.Type != "textarea" && c.Type != "editor"
}

func enterOption(c *control) option {
	return option{
		key: c.key() + ":Enter", description: describe(c) + ": press Enter in it",
		move: page.Move{Operation: page.Press, Target: c.ID, Text: "Enter"},
	}
}

// scrolls offers the regions that have more, and the page when it may be longer
// than the screen. Scrolling only loads content: what is there is already listed.
func (p *poll) scrolls() []option {
	var options []option
	for _, c := range p.offered {
		scroll := func(more bool, way string) {
			if more && c.Offers(page.Scroll) {
				options = append(options, option{
					key: c.key() + ":" + way, description: describe(c) + ": " + way,
					move: page.Move{Operation: page.Scroll, Target: c.ID, Text: way},
				})
			}
		}
		scroll(c.MoreBelow, "down")
		scroll(c.MoreAbove, "up")
	}
	const screenOfText = 1500
	isLong := len(p.Page.Text) > screenOfText || slices.ContainsFunc(p.controls, func(c *control) bool { return c.Offscreen })
	if p.hasNativeDialog() || !isLong && !p.interest.has("scroll") {
		return options
	}
	ways := []string{"down", "bottom"}
	if p.lastStep().Move.Operation == page.Scroll || p.interest.has("scroll") {
		ways = append(ways, "up", "top")
	}
	for _, way := range ways {
		options = append(options, option{key: way, description: "The whole page", move: page.Move{Operation: page.Scroll, Text: way}})
	}
	return options
}

func (v *view) hasNativeDialog() bool {
	return slices.ContainsFunc(v.Page.Overlays, func(o page.Overlay) bool { return o.Native != "" })
}

// mayGoBack withholds BACK after a form was sent, where models take it and loop.
func (v *view) mayGoBack() bool {
	if !v.Page.CanGoBack || v.hasNativeDialog() {
		return false
	}
	if v.Page.Status >= 400 || v.interest.has("back", "return", "previous") {
		return true
	}
	for _, past := range slices.Backward(v.History) {
		if past.Effect.Kind == page.Navigated || past.Effect.Kind == page.TabOpened {
			return past.Control.Role == "link"
		}
	}
	return false
}
