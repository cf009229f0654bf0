package goal

import (
	"slices"
	"strconv"
	"strings"

	"github.com/jink/jink/internal/words"
)

// pointers say that a value stands on the page.
const pointers = "value values shown displayed listed above below table page screen"

// The values that stand for a slider's ends.
const (
	Least = "minimum"
	Most  = "maximum"
)

func isCopying(v verb) bool { return listed("copy retype transcribe transfer", v.text) }

// readCopy reads the clauses that take text from the page and name no single field for it.
func readCopy(v verb, p phrase) *Direct {
	switch {
	case listed("find read note", v.text) || v.text == "look up":
		return &Direct{Deed: Copy, Parts: []Part{{Source: readSource(p, v)}}}
	case !isCopying(v) && v.style != typing && v.style != filling && v.text != "complete", p.hasLiteral():
		return nil
	case p.has("each every values details information data") &&
		p.has("corresponding corresponds matching matches shown displayed listed above below table"):
		return &Direct{Deed: Transcribe}
	case isCopying(v) && v.text != "retype" && destinationAt(p, v) < 0:
		return &Direct{Deed: Copy, Parts: []Part{{Source: readSource(p, v)}}}
	}
	return nil
}

// destinationAt returns the index of the word between a value and its field, or -1.
func destinationAt(p phrase, v verb) int {
	switch {
	case p.has("into"):
		return p.findLast("into")
	case isCopying(v):
		return p.findLast("to")
	}
	if at := p.findLast("with using on from for"); at > p.findLast("in as") && (p[at:].find(fieldNouns+" spinner stepper") > 0 || p[0].isLiteral()) {
		return at
	}
	return p.findLast("in as")
}

// readSource reads where on the page a value stands: "Ann's phone", "the code shown above".
func readSource(p phrase, v verb) *Source {
	s := &Source{IsSaid: isCopying(v) || v.text == "paste" || p.has(pointers)}
	s.IsEarlier = len(p.trim("it that this the text value")) == 0 && (v.text == "paste" || p.has("it that"))
	if of := p.find("of"); of > 0 && p[0].is("the") && !p[of-1].isCapital() {
		s.IsSaid = true // "the name of ..." is never the text itself
	}
	if i := slices.IndexFunc(p, isPossessive); i >= 0 && !p[i].is("what's") {
		s.Owner, p = placeText(p[:i+1]), p[i+1:]
	} else if i := p.findLast("of for"); i > 0 && p.at(i+1).isProper() && !p[i-1].is("value") && !p[i-1].isCapital() {
		s.Owner, p = p[i+1:].trimRight(pointers+" in the from").String(), p[:i]
	}
	p = slices.DeleteFunc(slices.Clone(p), func(t token) bool {
		return !t.isCapital() && t.in(pointers+" from it text content contents exactly you see written for")
	})
	s.Marks = readMarks(p)
	if s.Sort == "" && len(s.Places) == 0 && s.Side == "" {
		s.Marks = Marks{Name: p.trim(articles + " of in on what is").String()} // its words are a label: "colour", "order number"
	}
	return s
}

// readEnter reads values for fields, where a field has no label or a value is on the page.
func readEnter(v verb, p phrase) *Direct {
	fieldFirst := v.style == setting || v.style == filling || v.text == "move" || v.kind == Drag
	if !fieldFirst && v.style != typing && v.style != choosing && !isCopying(v) {
		return nil
	}
	d, isDirect := &Direct{Deed: Enter}, false
	for _, segment := range splitList(p) {
		value, field := cutAt(segment, destinationAt(segment, v))
		if fieldFirst {
			field, value = cutAt(segment, segment.findLast("to with at"))
		}
		if len(value) == 0 || value.hasKind(secret) {
			return nil
		}
		part := Part{Control: readMarks(field), Value: value.String()}
		if n := len(d.Parts); n > 0 && part.Control.Sort+part.Control.Name == "" {
			part.Control.Sort = d.Parts[n-1].Control.Sort // "and the last one"
		}
		isNumber := value.last().shape == Number && len(value[:len(value)-1].trim("the number value")) == 0
		switch m := &part.Control; {
		case m.Sort == "slider" && value.last().in("right max maximum end left min minimum start"):
			part.Value = either(value.last().in("right max maximum end"), Most, Least)
			m.All, m.Name, isDirect = m.All && !field.has("way"), strings.TrimSpace(strings.TrimSuffix(m.Name, "way")), true
		case value.last().isLiteral() || isNumber:
			part.Value = value.last().text
			isDirect = isDirect || isNumber && fieldFirst // its field may have only buttons
		case v.style != choosing && (isCopying(v) || value[0].is("the", "what", "it") || slices.ContainsFunc(value, isPossessive)):
			part.Source, isDirect = readSource(value, v), true
			continueLabel(m, field)
		case v.style == choosing && len(field) == 0:
			return nil
		}
		m := &part.Control
		isDirect = isDirect || m.Describes() || m.Name == "" && listed("slider spinner textarea", m.Sort)
		d.Parts = append(d.Parts, part)
	}
	if !isDirect {
		return nil
	}
	return d
}

// continueLabel gives m back the words of a label that read as idle ones: the "name" of "the name field".
func continueLabel(m *Marks, field phrase) {
	if !m.Describes() {
		m.Name = strings.TrimPrefix(labelText(field.trimRight("above below")), "text")
	}
}

// readSpread reads "set the sliders to 4, 15 and 9" and "enter 1, 2, 3 in the boxes".
func readSpread(v verb, p phrase) *Direct {
	var values []Part
	var rest phrase
	for _, t := range p {
		numbers := strings.Split(strings.Trim(t.text, "[]{},"), ",")
		switch {
		case t.kind == quote:
			values = append(values, Part{Value: t.text})
		case t.kind == word && !slices.ContainsFunc(numbers, func(s string) bool { _, err := strconv.ParseFloat(s, 64); return err != nil }):
			for _, n := range numbers {
				values = append(values, Part{Value: n})
			}
		default:
			rest = append(rest, t)
		}
	}
	at := rest.find("sliders spinners fields boxes inputs textboxes dropdowns")
	if v.kind != Fill && v.kind != Change && v.text != "move" || v.style.toggles() || at < 0 || len(values) < 2 ||
		slices.ContainsFunc(rest, func(t token) bool { return t.isCapital() || t.in("username password email name both") }) {
		return nil
	}
	for i := range values {
		values[i].Control.Sort = headOf(controlSorts, rest[at])
	}
	return &Direct{Deed: Spread, Parts: values}
}

// readNudge reads "increase the quantity by 2".
func readNudge(v verb, p phrase) *Direct {
	field, amount := cutAt(p, p.findLast("by"))
	n, ok := words.Number(amount.at(0).fold)
	if !ok || len(amount) != 1 || strings.HasSuffix(amount[0].text, "%") || !listed("increase raise increment decrease lower reduce decrement", v.text) {
		return nil
	}
	if !listed("increase raise increment", v.text) {
		n = -n
	}
	return &Direct{Deed: Nudge, Parts: []Part{{Control: readMarks(field), Value: strconv.FormatFloat(n, 'f', -1, 64)}}}
}
