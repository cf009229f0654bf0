package goal

import "strings"

// readJourney reads "book the cheapest flight from Oslo to Rome on May 3".
func readJourney(v verb, p phrase) *Direct {
	from := p.find("from")
	if from <= 0 || !listed("book reserve buy purchase", v.text) && v.text != "get me" {
		return nil
	}
	target := readTarget(p[:from])
	origin, rest := cutAt(p[from+1:], p[from+1:].find("to"))
	d := &Direct{Deed: Journey, Target: target}
	if rest.last().shape == Date {
		d.Parts, rest = []Part{{Control: Marks{Name: "date"}, Value: rest.last().text}}, rest[:len(rest)-1].trimRight("on for leaving departing")
	}
	if target.Rank == 0 || len(rest) == 0 || rest.has(cues) {
		return nil
	}
	d.Parts = append(d.Parts,
		Part{Control: Marks{Name: "from"}, Value: origin.trim("").String()},
		Part{Control: Marks{Name: "to"}, Value: rest.trim("").String()},
	)
	return d
}

// readQuery reads "mystery books written by Sayers in 1931".
func readQuery(v verb, p phrase) *Direct {
	if v.kind != Search && v.text != "find" || p.hasLiteral() {
		return nil
	}
	p = p.trimLeft("for me all " + articles)
	d, start, lead := &Direct{Deed: Query}, 0, ""
	for i := 1; i <= len(p); i++ {
		if i < len(p) && (!p[i].in("by in from near about") || p[i].isCapital()) {
			continue
		}
		value, next := p[min(start, i):i].trim("and"), p.at(i).fold
		if last := value.last(); i < len(p) && len(value) > 1 && !last.isCapital() && isParticiple(last) {
			value, next = value[:len(value)-1].trimRight("and that were was"), last.fold+" "+next
		}
		if last := value.last(); start == 0 && len(value) > 1 && !last.isCapital() && last.isPlural() {
			value = value[:len(value)-1] // the form is for things of that sort
		}
		if value = value.trimLeft("the year"); isYear(value.at(0)) {
			lead = "year"
		}
		d.Parts = append(d.Parts, Part{Control: Marks{Name: lead}, Value: value.String()})
		start, lead = i+1, next
	}
	if len(d.Parts) < 2 {
		return nil
	}
	return d
}

func isParticiple(t token) bool {
	return strings.HasSuffix(t.fold, "ed") || t.in("written made sung built sold sent")
}
