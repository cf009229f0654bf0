package builtin

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/jink/jink/internal/page"
)

// control is a page's control with its words. Most are dismissed on their name
// alone, so the rest is worked out on demand.
type control struct {
	*page.Control
	name            terms
	markup, context lazyTerms
	row             *row
}

type lazyTerms struct {
	terms terms
	known bool
}

func (l *lazyTerms) get(text func() string) terms {
	if !l.known {
		l.terms, l.known = termsOf(text()), true
	}
	return l.terms
}

func newControl(c *page.Control) *control {
	name := c.Name
	if n := len(name) - len("[e]"); n >= 0 && name[n] == '[' && name[n+2] == ']' && !isNumeral(name[n+1:]) {
		name = name[:n] // an access key
	}
	ts := termsOf(name)
	if half := len(ts) / 2; half > 0 && slices.Equal(ts[:half], ts[half:]) {
		ts = ts[:half] // an icon's alternative text repeats the label
	}
	if deed := iconDeed(name, ts); deed != nil && !c.IsField() {
		return &control{Control: c, row: &row{text: c.Row}, name: deed, markup: lazyTerms{slices.Concat(ts, termsOf(c.Hint)), true}}
	}
	return &control{Control: c, row: &row{text: c.Row}, name: ts}
}

// controlNamed lets any text be scored as a control's name.
func controlNamed(name string) *control { return newControl(&page.Control{Name: name}) }

// markupTerms are the words that the page's author, not its reader, sees.
func (c *control) markupTerms() terms {
	return c.markup.get(func() string { return c.Hint + " " + c.Placeholder })
}

// contextTerms are the words around c.
func (c *control) contextTerms() terms {
	if !c.context.known {
		c.context = lazyTerms{slices.Concat(c.row.terms(), termsOf(c.Group+" "+c.Section+" "+landmarkWords(c.Landmark))), true}
	}
	return c.context.terms
}

func (c *control) nameAndContext() terms { return slices.Concat(c.name, c.contextTerms()) }

func landmarkWords(landmark string) string {
	switch landmark {
	case "navigation":
		return "navigation nav navbar menu sidebar bar top"
	case "banner":
		return "header top bar"
	case "contentinfo":
		return "footer bottom"
	case "complementary":
		return "sidebar side"
	}
	return ""
}

// says reports whether c's name has a word of v, or failing a readable name its markup.
func (c *control) says(v *vocabulary) bool {
	return v.in(c.name) || c.isIcon() && v.in(c.markupTerms())
}

func (c *control) isIcon() bool {
	return len(c.name) == 0 || len(c.name) == 1 && len([]rune(c.name[0])) == 1
}

// isChrome reports whether c belongs to the site around the page's own content.
func (c *control) isChrome() bool { return c.Overlay == 0 && c.Landmark != "" && c.Landmark != "main" }

func (c *control) isLink() bool {
	return (c.Role == "link" || c.Role == "menuitem") && leadsAway(c.Href)
}

// goesSomewhere reports whether c is a link, or one that is dressed as a button.
func (c *control) goesSomewhere() bool {
	return c.isLink() || c.Role == "button" && !c.Submits && strings.HasPrefix(c.Href, "/")
}

func leadsAway(href string) bool {
	return href != "" && !strings.HasSuffix(href, "#") && !strings.HasPrefix(href, "javascript:")
}

// isPressable reports whether c is for pressing rather than for holding a value.
func (c *control) isPressable() bool {
	return c.Offers(page.Click) && (c.Role == "button" && c.Type != "file" || !c.IsField())
}

func (c *control) isButton() bool {
	return c.Submits || c.Role == "button" && c.Type != "file" || c.Role == "clickable" || c.Role == "link" && !c.isLink()
}

func (c *control) isToggle() bool {
	return c.Offers(page.Check) || c.Offers(page.Uncheck) || c.isRadio()
}

func (c *control) mightSend() bool {
	return c.Submits || commitWords.starts(c.name) || advanceWords.starts(c.name)
}

// unfolds reports whether c shows hidden controls, and does nothing else.
func (c *control) unfolds() bool {
	if c.Reveals == "" || c.Expanded || c.Submits {
		return false
	}
	isHandle := len(c.name) <= 6 || c.Landmark == "navigation" || c.Row != "" || c.Collapsed
	return isHandle && !retreatWords.is(c.name) && !c.Offers(page.TypeText)
}

func (c *control) isRadio() bool { return c.Role == "radio" || c.Role == "menuitemradio" }

func (c *control) isProse() bool { return c.Type == "textarea" || c.Type == "editor" }

// sameAs reports whether c is other, or its like on a page that was loaded again.
func (c *control) sameAs(other *page.Control) bool {
	if c.ID == other.ID {
		return c.Row == other.Row || c.Name == other.Name && c.IsField()
	}
	return c.Name == other.Name && c.Role == other.Role && c.Href == other.Href && c.Row == other.Row && c.Hint == other.Hint && c.Group == other.Group
}

// isLocalTo reports whether c leads to another part of what the page at address is
// about, as a project's "Settings" does and the site's does not.
func (c *control) isLocalTo(address string) bool {
	if !c.isLink() || c.Href[0] != '/' {
		return false
	}
	here := address[min(len("https://"), len(address)):]
	here = here[max(strings.IndexByte(here, '/'), 0):]
	section := c.Href[:strings.LastIndexByte(c.Href, '/')]
	// A script's name is in every address of its site.
	return len(section) > 1 && strings.HasPrefix(here, section) && path.Ext(section) != ".php" && path.Ext(section) != ".cgi"
}

// leadsHere reports whether c links to the page at address.
func (c *control) leadsHere(address string) bool {
	if !c.isLink() || len(c.Href) > 1 && !strings.Contains(address, c.Href) {
		return false // most links, with no parsing
	}
	here, err := url.Parse(address)
	return err == nil && (c.Href == here.RequestURI() || c.Href == address)
}

// isTally reports whether c leads to a list that it counts, as "Trash (3)" does.
func (c *control) isTally() bool {
	return c.isLink() && len(c.name) > 1 && isNumeral(c.name[len(c.name)-1]) && strings.HasSuffix(c.Name, ")")
}

// opensMenu reports whether pressing c only shows more to choose from.
func (c *control) opensMenu() bool { return c.Collapsed || c.unfolds() && !c.isLink() && c.Row == "" }

// sortsTable reports whether c is a column's header, which puts the rows in another order.
func (c *control) sortsTable() bool {
	if c.row.isHeader && (c.isLink() || c.Role == "clickable") {
		return true
	}
	_, query, _ := strings.Cut(c.Href, "?")
	if query == "" || len(c.name) > 3 || len(c.row.cells()) < 3 || hasDigit(c.Row) {
		return false
	}
	values, _ := url.ParseQuery(query)
	return slices.ContainsFunc([]string{"sort", "order", "orderby", "o", "sort_by", "order_by"}, values.Has)
}

func offering(op page.Operation) func(*control) bool {
	return func(c *control) bool { return c.Offers(op) }
}

func takesText(c *control) bool { return c.Offers(page.TypeText) || c.Offers(page.Select) }

// holdsText is takesText, or a field that only shows its value.
func holdsText(c *control) bool { return takesText(c) || c.Role == "textbox" || c.Role == "spinbutton" }

// isBare reports whether c is a shape or a picture, with no words.
func isBare(c *control) bool { return c.Looks.Shape != "" }

func pathOf(address string) string {
	path, _, _ := strings.Cut(address, "?")
	return path
}
