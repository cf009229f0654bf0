package builtin

import (
	"fmt"
	"slices"

	"github.com/jink/jink/internal/model"
)

// isLogin reports whether f asks who one is, and nothing else.
func (f *form) isLogin() bool {
	tokens := f.wallTokens()
	return tokens != nil && model.Wall.Classify(tokens).Of("login") >= 0.5
}

// wallTokens describe f to the classifier. They are nil for a form that no login could be.
func (f *form) wallTokens() []string {
	texts, passwords := 0, 0
	for _, field := range f.fields {
		texts += int(when(field.isText(), 1))
		passwords += int(when(field.kind.isPassword(), 1))
	}
	asksWho := passwords > 0 || texts == 1 && (f.has(usernameKind) || f.has(emailKind))
	setsPassword := passwords > 1 && slices.ContainsFunc(f.fields, (*field).repeats)
	if !asksWho || setsPassword || texts > 6 {
		return nil
	}
	shape := fmt.Sprintf("%d of %d", passwords, texts)
	tokens := []string{shape, fmt.Sprint("passwords:", passwords), fmt.Sprint("usual:", f.hasLoginShape())}
	add := func(place string, ts terms) {
		for _, term := range ts[:min(len(ts), 8)] {
			tokens = append(tokens, place+term)
		}
	}
	for _, field := range f.fields[:min(len(f.fields), 8)] {
		tokens = append(tokens, "kind:"+field.kind.name(), "autocomplete:"+field.Autocomplete)
		add("field:", field.label)
	}
	add("section:", termsOf(f.fields[0].Section))
	if sender := first(f.buttons, func(c *control) bool { return c.Submits }); sender != nil {
		add("sender:", slices.Concat(sender.name, sender.markupTerms()))
	}
	return bag(tokens)
}
