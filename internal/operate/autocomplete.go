package operate

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jink/jink/internal/browser"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/words"
)

// complete types into an autocomplete and takes the suggestion, or suggestions, that the text names.
func (o *Operator) complete(ctx context.Context, action Action, field *page.Control, manner browser.Manner) error {
	p := &picker{o, action, field, o.View.Observation}
	if manner.Keys == "" {
		manner.Keys = browser.LastKey
	}
	text, parts := action.Text, splitList(action.Text)
	if len(parts) > 1 && (field.Multiple || manner.TakesTags) {
		return p.completeEach(ctx, parts, manner)
	}
	queries := []string{text}
	if first, _, more := strings.Cut(text, " "); more && field.Role == "combobox" && len(parts) > 0 {
		// A list filters by its own wording, so a shorter query may bring the option up.
		queries = slices.Compact([]string{text, parts[0], strings.TrimRight(first, ","), text})
	}
	for _, query := range queries {
		if err := p.suggest(ctx, query, text, manner); err != nil {
			return err
		}
		if len(wantedOptions(text, namesOf(p.options()), false)) > 1 {
			return p.completeEach(ctx, parts, manner)
		}
		options := p.suggestions(text)
		label, err := p.choose(ctx, action, options, text, partial)
		if err != nil {
			return err
		}
		if label != "" {
			return p.finish(ctx, []string{label})
		}
		if query == text && slices.ContainsFunc(options, func(c *page.Control) bool { return contains(c.Name, text) }) {
			break
		}
	}
	return p.keepTyped(ctx, text, manner)
}

// suggestions are the options that could be the thing that text names. Unlike a
// select's, they need not include it: "York" is not "New York", and it is
// "York Haven" only if nothing else on offer begins that way.
func (p *picker) suggestions(text string) []*page.Control {
	options, text := p.options(), words.Fold(text)
	completions := 0
	for _, c := range options {
		if strings.HasPrefix(words.Fold(c.Name), text) {
			completions++
		}
	}
	return slices.DeleteFunc(options, func(c *page.Control) bool {
		before, after, _ := strings.Cut(words.Fold(c.Name), text)
		previous, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(before, " "))
		following, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, " "))
		offersNew := strings.HasPrefix(before, "create") || strings.HasPrefix(before, "add")
		preceded := strings.HasSuffix(before, " ") && unicode.IsLetter(previous) && !offersNew
		return preceded || (completions > 1 && unicode.IsLetter(following)) || len(words.Tokens(c.Name)) < len(words.Tokens(text))
	})
}

func (p *picker) suggest(ctx context.Context, query, wanted string, manner browser.Manner) error {
	if err := p.retype(ctx, p.field, query, manner.Keys); err != nil {
		return err
	}
	return p.awaitOptions(ctx, wanted)
}

// completeEach adds several values to one field, as suggestions where they are offered and else as new tags.
func (p *picker) completeEach(ctx context.Context, parts []string, manner browser.Manner) error {
	manner.Keys = browser.LastKey // typing key by key starts with a Backspace, which takes a tag out
	labels := make([]string, len(parts))
	for i, part := range parts {
		err := p.suggest(ctx, part, part, manner)
		if err == nil {
			labels[i], err = p.choose(ctx, p.action, p.suggestions(part), part, partial)
		}
		if err == nil && labels[i] == "" {
			if !manner.TakesTags {
				return p.close(ctx, noSuchOption(part, namesOf(p.options())))
			}
			labels[i], err = part, p.commitTag(ctx, p.field)
		}
		if err != nil {
			return err
		}
	}
	return p.finish(ctx, labels)
}

// keepTyped leaves text that no suggestion matched, if the field takes free text.
func (p *picker) keepTyped(ctx context.Context, text string, manner browser.Manner) error {
	names := namesOf(p.options())
	if slices.ContainsFunc(names, func(name string) bool { return contains(name, text) }) && !manner.TakesTags {
		return noSuchOption(text, names) // the list stays open for a decider to choose from
	}
	if manner.TakesTags {
		if err := p.commitTag(ctx, p.field); err != nil {
			return err
		}
		return p.finish(ctx, []string{text})
	}
	// A field that wants one of its options drops other text when it loses the focus.
	if p.field.Role == "combobox" && !p.movedOn() {
		if err := p.input(ctx, p.tab.Blur(ctx, p.field.ID)); err != nil {
			return err
		}
		if !sameText(text, p.View.Read) {
			return noSuchOption(text, names)
		}
	}
	return p.confirm(ctx, p.field, func(read string) bool { return sameText(text, read) })
}

// commitTag presses Enter in a field, without letting it send the form.
func (o *Operator) commitTag(ctx context.Context, field *page.Control) error {
	if _, err := o.focus(ctx, field.ID, browser.FocusOptions{NoSubmit: true}); err != nil {
		return err
	}
	return o.input(ctx, o.tab.Press(ctx, "Enter", 1))
}

// addTags enters each part of text as a tag. It reports false for a field that turns out to make none.
func (o *Operator) addTags(ctx context.Context, field *page.Control, text string) (bool, error) {
	for _, tag := range splitList(text) {
		if err := o.retype(ctx, field, tag, browser.LastKey); err != nil {
			return false, err
		}
		typed := o.View.Observation
		if err := o.commitTag(ctx, field); err != nil {
			return false, err
		}
		if !o.movedOn() && strings.Count(words.Fold(o.View.Text), words.Fold(tag)) <= strings.Count(words.Fold(typed.Text), words.Fold(tag)) {
			return false, nil
		}
	}
	return true, nil
}
