package goal

// readToggle reads what follows "tick", "untick" or "leave".
func readToggle(p phrase, s style) []Fact {
	p = p.trimLeft("to of that")
	f := Fact{Toggle: true, Off: s == unticking}
	if s == leaving {
		state := p.last()
		switch rest := p[:max(len(p)-1, 0)].trimRight("is are stays remains turned switched"); {
		case state.in("blank empty"):
			return []Fact{{Label: labelText(rest), Exact: true}}
		case rest.last().is("not") && !state.in(offStates+" "+onStates):
			f.Off, p = true, p[len(p)-1:] // "the project is not public"
		case state.in(offStates) || state.in(onStates):
			f.Off, p = state.in(offStates) != rest.last().is("not"), rest.trimRight("not is are")
		case p.has("alone unchanged untouched default") || state.is("is", "are"):
			return nil
		case p.find("as at on is") > 0:
			i := p.findLast("as at on is")
			return labelled(p[:i], p[i+1:].trimLeft("set to"), "")
		default:
			return []Fact{readFact(p)}
		}
	}
	if p = p.trimLeft(articles); p.at(0).in("all every each both everything") && !p[0].isCapital() {
		f.All, p = true, p[1:]
	} else if n := ordinalOf(p.at(0)); n != 0 && labelText(p[1:]) == "" {
		f.Ordinal, p = n, p[1:]
	}
	if row := readTarget(p); row.Name == "" && len(row.Within) == 1 && !f.All {
		f.Value = row.Within[0] // "the box next to Ada"
		return []Fact{f}
	}
	var places []Fact
	if q := p.findKind(quote); q >= 0 && p[q+1:].trimLeft(fieldNouns).at(0).in(prepositions) {
		p, places = p[:q+1], readDetails(p[q+1:].trimLeft(fieldNouns))
	} else if i := placeStart(p); i > 0 {
		p, places = p[:i], readDetails(p[i:])
	}
	f.Value, f.Exact = labelText(p), p.hasKind(quote) || f.All || f.Ordinal != 0
	return append([]Fact{f}, places...)
}
