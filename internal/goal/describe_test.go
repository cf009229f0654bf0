package goal

import (
	"fmt"
	"strings"
)

// describe prints a ledger in one line, for tests to compare.
func describe(l Ledger) string {
	kinds := strings.Fields("unread click double right hover open fill change submit search login task " +
		"cart checkout dismiss press scroll drag upload back wait pick")
	var parts []string
	for _, it := range l.Items {
		s := kinds[it.Kind]
		if it.Kind == Task {
			s = it.Verb
		}
		s += when(it.Optional, "?") + when(it.Repeats > 0, fmt.Sprint("*", it.Repeats+1)) + when(it.Argument != "", " <"+it.Argument+">")
		s += describeTarget(it.Target) + describeTarget(it.Onto)
		for _, f := range it.Facts {
			s += " [" + when(f.Cue != "", f.Cue+"> ") + when(f.Off, "-") + when(f.Toggle && !f.Off, "+") + when(f.State, "~") +
				when(f.All, "all ") + when(f.Except, "but ") + when(f.Ordinal != 0, fmt.Sprint("#", f.Ordinal, " ")) +
				when(f.Label != "", f.Label+"=") + f.Value + when(f.Secret != "", "$"+f.Secret) + "]"
		}
		if len(it.Otherwise) > 0 {
			s += " or " + describe(Ledger{Items: it.Otherwise[:1]})
		}
		parts = append(parts, s)
	}
	for _, avoid := range l.Avoid {
		parts = append(parts, "avoid "+avoid)
	}
	return strings.Join(parts, "; ") + when(l.Until != "", "; until "+l.Until)
}

func describeTarget(t Target) string {
	s := when(t.All, " all") + when(t.Ordinal != 0, fmt.Sprint(" #", t.Ordinal)) +
		when(t.Rank == Lowest, " min:"+t.Measure) + when(t.Rank == Highest, " max:"+t.Measure)
	for _, b := range t.Bounds {
		s += " " + b.Measure + when(b.Above, ">") + when(!b.Above, "<") + when(b.Inclusive, "=") + b.Limit
	}
	s += when(t.Name != "", " '"+t.Name+"'") + when(t.Noun != "", " ("+t.Noun+")")
	for _, place := range t.Within {
		s += " @" + place
	}
	return s
}

func when(holds bool, s string) string {
	if holds {
		return s
	}
	return ""
}
