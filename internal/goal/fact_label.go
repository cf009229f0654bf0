package goal

import (
	"slices"
	"strings"
)

// valueEnd returns the index of the word between a value and its label, or -1.
func valueEnd(p phrase, s style) int {
	if i := slices.IndexFunc(p, token.isLiteral); i >= 0 && p.at(i+1).in("into in as for from to under on inside") {
		return i + 1
	}
	if i := p.find("into"); i > 0 {
		return i
	}
	if i := p.findLast("with using on"); i > 0 && p.last().in("slider picker selector dropdown") {
		return i
	}
	if i := p.findLast("as"); i > 0 {
		return i
	}
	if p[1:].hasLiteral() && p.last().kind != quote && !p.last().in(fieldNouns) {
		return -1
	}
	if s == choosing {
		return p.find("from in for under")
	}
	return p.findLast("in for")
}

// labelEnd returns the index of the word between a label and its value, or -1.
func labelEnd(p phrase, s style) int {
	between := "to as with"
	if s == filling {
		between = "with as"
	}
	if last := len(p) - 1; p.last().isLiteral() && p.at(last-1).in(between) {
		return last - 1
	}
	if i := p.find("to"); i > 0 && s == setting {
		if p.at(i+1).is("to") && !p[i+1].isCapital() {
			return i + 1 // "Assigned to to Ann"
		}
		if verbAt(p, i+1).kind != Unread && !p[i+1].isCapital() {
			return p.findLast("to") // "rows to show to 50"
		}
		return i
	}
	return p.find(between)
}

// valueThenLabel reads `"Ada" into the Name field`, where p[i] is the word between them.
func valueThenLabel(p phrase, i int, s style) []Fact {
	value, label := p[:i], p[i+1:]
	var places []Fact
	if end := label.find(fieldNouns); end >= 0 && label.at(end+1).in(prepositions) {
		label, places = label[:end+1], readDetails(label[end+1:])
	}
	// In `the password "x" into both fields` the words before the value label it.
	if last := len(value) - 1; value.last().isLiteral() {
		if own := labelText(value[:last]); own != "" && !listed("text word words phrase number", own) && labelText(label) == "" {
			label = slices.Concat(label[:label.find("both all each every")+1], value[:last])
		}
		value = value[last:]
	}
	if s == choosing {
		value = value.trimLeft("the").trimRight("option")
	}
	return append(labelled(label, value, p[i].fold), places...)
}

// labelled makes a fact of a label and its value, and more of what trails a literal value.
func labelled(label, value phrase, cue string) []Fact {
	if value = value.trimLeft(""); len(value) > 1 && value.last().is("instead") {
		value = value[:len(value)-1]
	}
	if i := value.find("instead rather"); i > 0 && value.at(i+1).in("of than") {
		value = value[:i]
	}
	if value.at(0).in("be say read") && len(value) > 1 {
		value = value[1:]
	}
	f := Fact{Cue: cue, Value: value.String()}
	if label = label.trimLeft(articles + " with"); len(label) == 1 && label[0].is("it") && cue == "" && !value.at(0).isLiteral() {
		return []Fact{f} // "set it to Resolved"
	}
	if n := ordinalOf(label.at(0)); n != 0 && labelText(label[1:]) == "" {
		f.Ordinal, label = n, label[1:]
	}
	if label.at(0).in("both all each every") {
		f.All, label = true, label[1:]
	}
	f.Label = labelText(label)
	if len(value) == 0 || !value[0].isLiteral() || value[0].kind == word && len(value) > 1 && !value[1].in(cues) {
		f.Exact = f.Label == "" && cue != "from" && !value.at(0).in("the my a an")
		return []Fact{f}
	}
	f.setLiteral(value[0])
	return append([]Fact{f}, readDetails(value[1:])...)
}

// labelText returns a label without the words around it: "Name" for "the Name field".
func labelText(p phrase) string {
	if q := p.findKind(quote); q >= 0 {
		return p[q].text
	}
	p = p.trimLeft(articles + " of").trimRight(connectors + " set")
	if p.last().in("type enter write put") && p.at(len(p)-2).in(fieldNouns) && !p.last().isCapital() {
		p = p[:len(p)-1].trimLeft("in the")
	}
	if i := p.find(naming); i > 0 && p[i-1].in(fieldNouns) {
		p = p[i+1:]
	}
	name := p.trimRight(fieldNouns)
	if len(name) == 2 && name[1].is("line") {
		name = name[:1]
	}
	if len(name) < len(p) && len(name) > 0 && len(name.trim("big large main text")) == 0 && name[0].in("big large main") ||
		p.last().in("area textarea editor") && len(name.trimRight("text")) == 0 {
		return "text"
	}
	if len(name) < len(p) && len(name) == 1 && name[0].is("text") {
		return ""
	}
	if len(name) < len(p) && len(name) > 1 {
		name = name.trimRight("text")
	}
	return name.String()
}

func labelOfNaming(w string) string {
	switch {
	case strings.HasSuffix(w, "titled"):
		return "title"
	case strings.HasPrefix(w, "label"):
		return "label"
	case w == "containing":
		return "content"
	case w == "named" || w == "called":
		return "name"
	}
	return "message"
}
