package goal

import (
	"slices"

	"github.com/jink/jink/internal/words"
)

// readPoint reads "click the red circle" and "tick the first two boxes".
func readPoint(v verb, p phrase) *Direct {
	m := readMarks(p)
	points := slices.Contains([]Kind{Click, DoubleClick, RightClick, Hover}, v.kind) || v.style == choosing || v.style.toggles()
	if !points && (v.style != typing || !m.HasPattern()) {
		return nil
	}
	parts, d := splitList(p), &Direct{Deed: Point}
	for _, part := range parts {
		each := readMarks(part)
		if each.HasLooks() && (each.Shape != "" || part.at(0).is("the")) || v.kind == Click && part[0].isProper() && isName(part) {
			d.Parts = append(d.Parts, Part{Control: each})
		}
	}
	switch {
	case len(parts) > 1 && len(d.Parts) == len(parts):
		return d
	case m.Describes():
		return &Direct{Deed: Point, Parts: []Part{{Control: m}}}
	}
	return nil
}

// readSeveral reads "select Red, Green and Blue".
func readSeveral(v verb, p phrase) *Direct {
	if at := p.findLast("in from"); at > 0 && p.at(at+1).is("the") {
		p = p[:at]
	}
	d := &Direct{Deed: Several}
	for _, name := range splitList(p) {
		d.Parts = append(d.Parts, Part{Value: name.String()})
	}
	if v.style != choosing || len(d.Parts) < 2 {
		return nil
	}
	return d
}

// readLimit reads "three posts by Ann", and "the Like button on all posts by Ann".
func readLimit(v verb, p phrase) *Direct {
	d := &Direct{Deed: Limit}
	if at := p.find("on for"); v.kind == Click && at > 0 {
		d.Parts, p = []Part{{Control: Marks{Name: readTarget(p[:at]).Name}}}, p[at+1:]
	} else if v.kind != Task && v.kind != Unread {
		return nil
	}
	n, ok := words.Number(p.at(0).fold)
	if d.Parts != nil && p.at(0).in("all every each") {
		n, ok = maxCount, true
	}
	if !ok || n < 1 || n > maxCount || !p[1:].hasSort() {
		return nil
	}
	d.Count, d.Target = int(n), readTarget(slices.Concat(lex("all"), p[1:]))
	d.Target.All = n == maxCount || d.Parts == nil
	return d
}
