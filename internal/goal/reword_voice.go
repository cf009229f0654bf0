package goal

import "slices"

// inPlainWords rewrites a sentence's roundabout turns as commands.
func inPlainWords(p phrase) phrase {
	return withoutWhenDone(withoutSuggestion(withoutWay(inActiveVoice(withThen(p)))))
}

// withoutWhenDone drops the closing words of "submit when you are done", which the order of steps says already.
func withoutWhenDone(p phrase) phrase {
	if !p.last().in("done finished ready") || p.last().isCapital() {
		return p
	}
	if rest := p[:len(p)-1].trimRight("you you're you've are have all"); len(rest) > 1 && rest.last().in("when once after") {
		return rest[:len(rest)-1]
	}
	return p
}

// withoutSuggestion drops a closing "and take the suggestion", which typing does unasked.
func withoutSuggestion(p phrase) phrase {
	at := p.findLast("and")
	takesSuggestion := p.last().in("suggestion suggestions") && p.at(at+1).in("take pick choose select accept")
	if at > 0 && takesSuggestion && len(p[at+2:len(p)-1].trim("it from the that among matching")) == 0 {
		return p[:at]
	}
	return p
}

// withThen turns "click A, followed by B" into "click A then click B".
func withThen(p phrase) phrase {
	v := verbAt(p, 0)
	if v.kind != Click {
		return p
	}
	command, rest := p[:v.length], p[v.length:]
	var steps phrase
	for at := rest.find("followed"); at > 0 && rest.at(at+1).is("by"); at = rest.find("followed") {
		steps = append(steps, slices.Concat(command, rest[:at], phrase{thenToken})...)
		rest = rest[at+2:]
	}
	return slices.Concat(steps, command, rest)
}

// withoutWay turns "expand the folders until you find X" into "find X", since the way is found unasked.
func withoutWay(p phrase) phrase {
	at := p.find("find locate")
	if at > 2 && p[0].in("expand unfold browse switch look") && p[at-1].in("to you") && !p.at(at+1).is("and") && !p[1:at].hasProper() {
		return p[at:]
	}
	return p
}

// inActiveVoice turns "I'd like X assigned to Ann" and "X needs to be starred" into "assign X to Ann" and "star X".
func inActiveVoice(p phrase) phrase {
	start := 0
	if p.at(0).in("i i'd we we'd") {
		start = p.head(3).find("like want need") + 1
	}
	for i := start + 1; i < min(len(p), maxPart) && p[i].kind < comma; i++ {
		base := verbOfParticiple(p[i])
		if base == "" {
			continue
		}
		thing, isLast := slices.Clone(p[start:i].trimRight("needs need has must should to be")), len(p[i+1:].trim("please")) == 0
		isWish := start > 0 && !p[start].in("to a an") && (isLast || p.at(i+1).is("to"))
		isDuty := start == 0 && len(thing) < i-1 && p[i-1].is("be") && isLast
		if len(thing) > 0 && (isWish || isDuty) && verbAt(thing, 0).kind == Unread {
			thing[0].gap = " "
			return slices.Concat(lex(base), thing, p[i+1:])
		}
	}
	return p
}
