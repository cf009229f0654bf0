package jink

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jink/jink/internal/collect"
	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/redact"
)

// outputShape returns nil for a task that asks for no output.
func (t Task) outputShape() (*collect.Shape, error) {
	if len(t.OutputSchema) == 0 || string(t.OutputSchema) == "null" {
		return nil, nil
	}
	return collect.ParseSchema(t.OutputSchema)
}

// fillOutput reads what the task's schema asks for from the page that a run has ended on.
// The run has happened whatever comes of it, so a failure is only a warning.
func (s *Session) fillOutput(ctx context.Context, task Task, result *Result) {
	shape, _ := task.outputShape() // the task was checked before it ran
	if shape == nil || s.seen == nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(task.Timeout, defaultTimeout))
	defer cancel()
	warn := func(text string) {
		result.Warnings = append(result.Warnings, redact.Printable(s.redactor.String(text)))
	}
	begin := func() *collect.Extraction {
		return &collect.Extraction{Site: collect.Site{Tab: s.tab, Redactor: s.redactor}, Seen: s.seen}
	}

	var output any
	var usage decide.Usage
	extraction := begin()
	model, err := s.owner.ladder.TextModel(task.TextModel, false)
	if model != nil && task.MaxCost > 0 && result.Usage.CostUSD >= task.MaxCost {
		err = fmt.Errorf("models have cost $%.4f already", result.Usage.CostUSD)
	} else if model != nil {
		output, err = extraction.Write(ctx, shape, model, task.Goal, &usage)
	}
	if err != nil {
		warn(fmt.Sprint("output: it was copied from the page without the text model: ", err))
	}
	if model == nil || err != nil {
		extraction = begin()
		output, err = extraction.Copy(ctx, shape)
	}
	if err == nil {
		result.Output, err = collect.Encode(output)
	}
	if err != nil {
		result.Output = []byte("null")
		warn(fmt.Sprint("output: the page could not be read: ", err))
	}
	for _, warning := range extraction.Warnings {
		warn(warning)
	}
	result.Usage.TextRequests += usage.TextRequests
	result.Usage.InputTokens += usage.InputTokens
	result.Usage.CostUSD += usage.CostUSD
}
