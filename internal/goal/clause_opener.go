package goal

// headings introduce the steps of a test case or a note.
const headings = "test action precondition steps task goal todo scenario"

// dropOpeners strips what politeness and narration put before the verb.
func dropOpeners(p phrase) phrase {
	for {
		if len(p) == 2 && p[0].in(headings) && p[1].kind == colon {
			return nil
		}
		p = p.trimRight("and please")
		n := openerLength(p)
		if n == 0 {
			return p
		}
		p = p[n:]
	}
}

// openerLength returns how many tokens at the start of p are one opener.
func openerLength(p phrase) int {
	first, second := p.at(0), p.at(1)
	switch {
	case len(p) == 0 || first.is("first") && second.is("name"):
		return 0
	case first.kind >= comma || first.in(openers+" let's"):
		return 1
	case first.in(headings) && second.kind == colon && verbAt(p, 2).kind != Unread && !p[2].isCapital():
		return 2
	case first.is("go") && second.is("ahead"), first.is("remember", "sure") && second.is("to"), first.is("from") && second.is("there", "here"),
		first.is("once", "when") && second.is("there", "done", "finished"):
		return 2
	case first.in("don't dont") && second.is("forget") && p.at(2).is("to"):
		return 3
	case first.is("do") && second.is("not") && p.at(2).is("forget") && p.at(3).is("to"):
		return 4
	case first.is("make", "be") && second.is("sure") && p.at(2).is("to", "you"):
		return 3
	case first.is("after") && second.is("that", "this"), first.is("can", "could", "would") && second.is("you"),
		first.is("help") && second.is("me"), first.is("try") && second.is("to"), first.is("you") && second.is("should", "must"):
		return 2
	case first.in("i i'd we you"):
		if to := p.head(5).find("to"); to > 0 && p[to-1].in("want like need wish have you") {
			return to + 1
		}
	}
	return 0
}
