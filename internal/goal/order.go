package goal

import "slices"

// inOrderDone rewrites each sentence that names a step by its gerund, "click Save
// after entering X", as plain commands in the order in which they are done.
func inOrderDone(p phrase) phrase {
	var ordered phrase
	start := 0
	for i := range len(p) + 1 {
		if i < len(p) && p[i].kind < fullStop && !p[i].is("then") {
			continue
		}
		ordered = append(ordered, reorder(p[start:i])...)
		ordered = append(ordered, p[i:min(i+1, len(p))]...)
		start = i + 1
	}
	return ordered
}

var thenToken = token{text: "then", fold: "then", gap: " "}

func reorder(p phrase) phrase {
	at := 0
	for at < len(p) && !startsGerundStep(p, at) {
		at++
	}
	if at == len(p) {
		return p
	}
	// The gerund's step runs to the next command. The one that it qualifies is
	// the command before it, or else that next one.
	end := at + 2
	for end < len(p) && !joinsClauses(p, end) {
		end++
	}
	start := max(at-2, 0)
	for start > 0 && !joinsClauses(p, start) {
		start--
	}
	step, lead, main, rest := asCommands(p[at+1:end]), p[:start], dropOpeners(p[start:at]), p[end:]
	if len(dropOpeners(p[:at])) == 0 || p[at-1].is("and") {
		lead, main, rest = p[:at], rest, nil
	}
	switch {
	case p[at].is("after"):
		main, step = step, main
	case p[at].is("by"):
		main, step = withMeans(main, step)
	}
	then := phrase{thenToken}
	return slices.Concat(lead, then, main, then, step, reorder(rest))
}

func isJoint(t token) bool { return t.kind == comma || t.is("and") }

func joinsClauses(p phrase, i int) bool { return isJoint(p[i]) && startsClause(p, i+1) }

func startsGerundStep(p phrase, i int) bool {
	base := verbOfGerund(p.at(i + 1))
	if base == "" || p[i+1].isCapital() || p.at(i-1).is("stop") {
		return false
	}
	kind := verbs()[base].kind
	return p[i].in("after before") || p[i].is("by") && (kind == Click || kind == Fill || kind == Open)
}

// asCommands turns "entering X and clicking Y" into "enter X and click Y".
func asCommands(p phrase) phrase {
	p = slices.Clone(p)
	for i, t := range p {
		if base := verbOfGerund(t); base != "" && !t.isCapital() && (i == 0 || isJoint(p[i-1])) {
			p[i].text, p[i].fold = base, base
		}
	}
	return p
}

// withMeans returns what is to be done of "DEED by MEANS". The means stand in for
// the deed, unless only the deed has the values or says what it is done to.
func withMeans(deed, means phrase) (first, second phrase) {
	v := verbAt(deed, 0)
	if len(deed) == 0 || v.kind == Submit || v.kind == Open || v.kind == Click || slices.ContainsFunc(means[1:], token.isLiteral) && verbAt(means, 0).kind == Fill {
		return nil, means
	}
	if verbAt(means, 0).kind == Click && (v.kind == LogIn || v.kind == Fill || v.kind == Change) {
		return deed, means
	}
	if len(deed) <= v.length+2 && !slices.ContainsFunc(deed[1:], func(t token) bool { return t.isCapital() || t.isLiteral() }) && v.kind != Search {
		return nil, means
	}
	return deed, nil
}
