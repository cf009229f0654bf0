package goal

import (
	"slices"
	"strings"
)

// maxSpans keeps the choice of values short enough to put to a model.
const maxSpans = 40

// Spans returns the parts of a goal that might be a value to type or choose,
// each once, the surest first: quoted text exactly, then emails, dates and
// numbers, then the phrases that its wording marks. Secrets are not among them.
func Spans(text string) []string {
	var spans []string
	add := func(s string) {
		if s != "" && len(spans) < maxSpans && strings.Contains(text, s) && !slices.Contains(spans, s) {
			spans = append(spans, s)
		}
	}
	tokens := lex(text)
	for _, t := range tokens {
		if t.kind == quote {
			add(t.text)
		}
	}
	for _, t := range tokens {
		if t.shape != Text {
			add(t.text)
		}
	}
	for _, it := range parseByGrammar(lexGoal(text)).Items {
		if it.Kind == Search {
			add(it.Argument)
		}
		for _, f := range it.Facts {
			if f.Toggle {
				continue
			}
			add(f.Value)
			if p := lex(f.Value); f.IsLoose() && len(p) > 1 && !p[0].isCapital() && p[0].shape == Text {
				add(withoutLabel(p).String())
			}
		}
		if it.Kind == Open || it.Kind == AddToCart || it.Kind == Task {
			add(it.Target.Name)
		}
	}
	for _, name := range properNames(tokens) {
		add(name)
	}
	return spans
}

// withoutLabel guesses where the value of "full name Ada Byron" starts.
func withoutLabel(p phrase) phrase {
	start := slices.IndexFunc(p, func(t token) bool { return t.isCapital() || countDigits(t.fold) > 0 })
	return p[max(start, 1):]
}

// properNames returns the runs of capitalised words that open no sentence.
func properNames(p phrase) []string {
	var names []string
	for i := 0; i < len(p); i++ {
		start := i
		for p.at(i).isCapital() && p.at(i-1).kind < fullStop {
			i++
		}
		if i > start {
			names = append(names, p[start:i].String())
		}
	}
	return names
}
