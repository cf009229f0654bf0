package browser

import (
	"cmp"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/jink/jink/internal/browser/protocol"
	"github.com/jink/jink/internal/page"
)

// snapshot is the observer's report on one document, and those of its frames by their elements' numbers.
type snapshot struct {
	page.Observation
	Outcome
	Packed   packed  `json:"packed"`
	Suspects int     `json:"suspects"`
	TooLarge string  `json:"tooLarge"`
	WalkMs   float64 `json:"walkMs"`

	document *document
	children map[int]*snapshot
	// working is the time spent on the page and in decoding, as against waiting.
	working time.Duration
}

// packed are a document's controls as script/src/observer/pack.ts lays them out.
type packed struct {
	Shapes []page.Control `json:"shapes"`
	Rows   string         `json:"rows"`
	ID     []int          `json:"id"`
	Shape  []int          `json:"shape"`
	Row    []int          `json:"row"`
	Form   []int          `json:"form"`
	Name   string         `json:"name"`
	Value  string         `json:"value"`
	Href   string         `json:"href"`
}

// separator joins the texts of a packed list.
const separator = "\x7f"

// readReport decodes the observer's report on a document.
func readReport(d *document, report string) (*snapshot, error) {
	began := time.Now()
	shot := &snapshot{document: d}
	if err := protocol.Decode([]byte(report), shot); err != nil {
		return nil, fmt.Errorf("cannot read the page's report: %w", err)
	}
	if shot.TooLarge != "" {
		return nil, fmt.Errorf("the page is too large: %s", shot.TooLarge)
	}
	p := &shot.Packed
	rows, names, values, hrefs := strings.Split(p.Rows, separator), strings.Split(p.Name, separator), strings.Split(p.Value, separator), strings.Split(p.Href, separator)
	shot.Controls = make([]page.Control, len(p.ID))
	for i := range shot.Controls {
		c := &shot.Controls[i]
		*c = p.Shapes[p.Shape[i]]
		c.ID, c.Form, c.Row = p.ID[i], p.Form[i], rows[p.Row[i]]
		c.Name, c.Value, c.Href = names[i], values[i], hrefs[i]
	}
	shot.Packed = packed{}
	shot.working = time.Since(began) + time.Duration(shot.WalkMs*float64(time.Millisecond))
	return shot, nil
}

// flatten joins a tree of reports into one observation, with the tab's own ids.
func (t *Tab) flatten(shot *snapshot, outcome *Outcome) *page.Observation {
	d, whole := shot.document, &shot.Observation
	t.documents = append(t.documents, d)
	outcome.merge(shot.Outcome)
	if d.ids == nil {
		d.ids = make(map[int]int, len(shot.Controls))
	}
	hasFrames := false
	for i := range whole.Controls {
		if c := &whole.Controls[i]; c.Role == frameRole {
			hasFrames = true
		} else {
			c.ID = t.id(d, c.ID)
		}
	}
	for i := range whole.Controls {
		c := &whole.Controls[i]
		c.Form, c.Overlay, c.CoveredBy = t.id(d, c.Form), t.id(d, c.Overlay), t.id(d, c.CoveredBy)
	}
	for i := range whole.Overlays {
		whole.Overlays[i].ID = t.id(d, whole.Overlays[i].ID)
	}
	if !hasFrames {
		return whole
	}
	own := whole.Controls
	whole.Controls = nil
	for _, c := range own {
		if c.Role != frameRole {
			whole.Controls = append(whole.Controls, c)
		} else if child := shot.children[c.ID]; child != nil {
			embed(whole, &c, t.flatten(child, outcome))
		}
	}
	return whole
}

// embed adds a frame's contents to its parent's, in the place and circumstances of its element.
func embed(whole *page.Observation, place *page.Control, inner *page.Observation) {
	origin := originOf(inner.URL)
	for _, c := range inner.Controls {
		c.Origin = cmp.Or(c.Origin, origin)
		c.Overlay, c.CoveredBy = cmp.Or(c.Overlay, place.Overlay), cmp.Or(c.CoveredBy, place.CoveredBy)
		c.Form, c.Section, c.Landmark = cmp.Or(c.Form, place.Form), cmp.Or(c.Section, place.Section), cmp.Or(place.Landmark, c.Landmark)
		c.Offscreen, c.Sponsored = c.Offscreen || place.Offscreen, c.Sponsored || place.Sponsored
		if c.Type == "editor" && len(inner.Controls) == 1 {
			c.Name, c.Form = cmp.Or(place.Name, c.Name), place.Form
		}
		c.Name = cmp.Or(c.Name, place.Name)
		whole.Controls = append(whole.Controls, c)
	}
	if overlay := whole.Overlay(place.Overlay); overlay != nil && len(overlay.Text) < 600 {
		overlay.Text = strings.TrimSpace(overlay.Text + " " + page.Clip(strings.ReplaceAll(inner.Text, "\n", " "), 600-len(overlay.Text)))
	}
	for _, overlay := range inner.Overlays {
		overlay.Modal = false // it blocks its own frame only
		whole.Overlays = append(whole.Overlays, overlay)
	}
	if inner.Text != "" && !place.Sponsored {
		whole.Text = strings.TrimPrefix(whole.Text+"\n"+inner.Text, "\n")
	}
	whole.Headings = append(whole.Headings, inner.Headings...)
	whole.Alerts = append(whole.Alerts, inner.Alerts...)
	whole.Ticking = append(whole.Ticking, inner.Ticking...)
	whole.Challenge = whole.Challenge || inner.Challenge
	whole.Pending = whole.Pending || (inner.Pending && !place.Sponsored)
	whole.Busy = whole.Busy || inner.Busy
}

// originOf is empty for a frame that takes its parent's origin, and "null" for one with none.
func originOf(address string) string {
	parsed, err := url.Parse(strings.TrimPrefix(address, "blob:"))
	switch {
	case err == nil && parsed.Scheme == "about":
		return ""
	case err != nil || parsed.Opaque != "":
		return "null"
	}
	return parsed.Scheme + "://" + parsed.Host
}
