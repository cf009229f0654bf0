package goal

import (
	"slices"
	"strings"
)

// inOrderDone rewrites each sentence that names a step by its gerund, "click Save
// after entering X", as plain commands in the order in which they are done.
func inOrderDone(p phrase) phrase {
	p = withArrows(p)
	ordered := make(phrase, 0, len(p))
	start := 0
	for i := range len(p) + 1 {
		if i < len(p) && p[i].kind < fullStop && !p[i].is("then") {
			continue
		}
		for rest := inPlainWords(p[start:i]); len(rest) > 0; {
			var done phrase
			done, rest = reorder(rest)
			ordered = append(ordered, done...)
		}
		ordered = append(ordered, p[i:].head(1)...)
		start = i + 1
	}
	return ordered
}

var thenToken = token{text: "then", fold: "then", gap: " "}

// reorder puts in order the start of a sentence, up to the end of its first gerund's step.
func reorder(p phrase) (ordered, rest phrase) {
	at := 0
	for at < len(p) && !startsGerundStep(p, at) {
		at++
	}
	if at == len(p) {
		return p, nil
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
	return slices.Concat(lead, then, main, then, step), rest
}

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
	meansHaveValues := means[1:].hasLiteral() && verbAt(means, 0).kind == Fill
	if len(deed) == 0 || v.kind == Submit || v.kind == Open || v.kind == Click || meansHaveValues {
		return nil, means
	}
	if verbAt(means, 0).kind == Click && (v.kind == LogIn || v.kind == Fill || v.kind == Change) {
		return deed, means
	}
	if q := deed.findKind(quote); q == len(deed)-1 && deed[0].in("run execute evaluate") && verbAt(means, 0).kind == Click {
		return slices.Concat(lex("enter"), deed[q:]), means
	}
	if len(deed) <= v.length+2 && !slices.ContainsFunc(deed[1:], func(t token) bool { return t.isCapital() || t.isLiteral() }) && v.kind != Search {
		return nil, means
	}
	return deed, nil
}

// pathsFirst moves the way to a place before what is done there: "add a tag under
// Posts > Tags" becomes "Posts > Tags, then add a tag".
func pathsFirst(p phrase) phrase {
	for at := 0; at < len(p); at++ {
		if p[at].kind != arrow {
			continue
		}
		first, end := at, at
		for p.at(first-1).isCapital() || p.at(first-1).kind == quote {
			first--
		}
		for p.at(end).isCapital() || p.at(end).kind == quote || p.at(end).kind == arrow {
			end++
		}
		lead := p[:first].trimRight("the")
		start := len(lead)
		for start > 0 && p[start-1].kind < fullStop && !p[start-1].is("then") && !joinsClauses(p, start-1) {
			start--
		}
		command := dropOpeners(lead[start:])
		if kind := verbAt(command, 0).kind; lead.last().in("in on under from via at") && kind != Unread && kind != Open && len(command) > 2 {
			rest := p[end:]
			if rest.at(0).in("page screen tab menu section") {
				rest = rest[1:]
			}
			p = slices.Concat(p[:start], phrase{thenToken}, p[first:end], phrase{thenToken}, lead[start:len(lead)-1], rest)
		}
		at = end + 1
	}
	return p
}

// withArrows cuts a path that has no spaces, "File>Export", as one that has.
func withArrows(p phrase) phrase {
	cut := make(phrase, 0, len(p))
	for _, t := range p {
		if !isPath(t) {
			cut = append(cut, t)
			continue
		}
		path := lex(strings.ReplaceAll(t.text, ">", " > "))
		path[0].gap = t.gap
		cut = append(cut, path...)
	}
	return cut
}

func isPath(t token) bool {
	if t.kind != word || t.shape != Text || !strings.Contains(t.text, ">") {
		return false
	}
	return !slices.ContainsFunc(strings.Split(t.text, ">"), func(stop string) bool { return !token{text: stop}.isCapital() })
}
