package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/jink/jink"
)

// defaultRows and maxRows keep a list from filling the agent's context.
const defaultRows, maxRows = 50, 1000

type runInput struct {
	Goal string `json:"goal"`
	atURL
	given
	ExpectText   []string       `json:"expect_text,omitempty" jsonschema:"text that must show at the end"`
	ExpectURL    string         `json:"expect_url,omitempty" jsonschema:"a substring of the final URL, or a glob"`
	OutputSchema map[string]any `json:"output_schema,omitempty" jsonschema:"a JSON Schema to fill from the last page"`
}

func (s *server) run(ctx context.Context, c call, in runInput) (any, error) {
	task, err := s.task(c, in.given, in.Goal)
	if err != nil {
		return nil, err
	}
	task.Goal, task.URL, task.Expect.Text = in.Goal, in.address(), in.ExpectText
	if in.ExpectURL != "" {
		task.Expect.URL = []string{in.ExpectURL}
	}
	if in.OutputSchema != nil {
		if task.OutputSchema, err = json.Marshal(in.OutputSchema); err != nil {
			return nil, err
		}
	}
	result, _ := c.Run(ctx, task) // an error is in the result too
	return s.outcome(ctx, c, result)
}

// task is the server's, with a call's inputs.
func (s *server) task(c call, in given, text string) (task jink.Task, err error) {
	task, c.told = s.Task, 0
	values := map[string]string{}
	maps.Copy(values, s.Task.Values)
	maps.Copy(values, in.Values)
	in.Values = values
	task.OnStep = func(step jink.Step) { c.report(step.String()) }
	task.Inputs, err = s.inputs(c, in, text)
	return task, err
}

type moveInput struct {
	Control   int    `json:"control,omitempty" jsonschema:"the control's number"`
	Operation string `json:"operation,omitempty" jsonschema:"one that the control lists (default: its first), HOVER, PRESS, SCROLL or BACK"`
	Text      string `json:"text,omitempty" jsonschema:"what to type or choose, the key to press, or up or down"`
	Secret    string `json:"secret,omitempty" jsonschema:"the name of a secret to type or a file to upload"`
	Onto      int    `json:"onto,omitempty" jsonschema:"for DRAG, the control to drop on"`
}

// with returns the move, and adds its secret to what is given.
func (m moveInput) with(in *given) jink.Move {
	if m.Secret != "" {
		in.Secrets = append(in.Secrets, m.Secret)
	}
	return jink.Move{Operation: m.Operation, Control: m.Control, Onto: m.Onto, Text: m.Text, Value: m.Secret}
}

type resumeInput struct {
	inTab
	given
	Choose int        `json:"choose,omitempty" jsonschema:"the number of the candidate to take"`
	Move   *moveInput `json:"move,omitempty" jsonschema:"a move to make first, as for act"`
}

func (s *server) resume(ctx context.Context, c call, in resumeInput) (_ any, err error) {
	answer := jink.Answer{Choose: in.Choose}
	if in.Move != nil {
		answer.Move = new(in.Move.with(&in.given))
	}
	if answer.Inputs, err = s.inputs(c, in.given, ""); err != nil {
		return nil, err
	}
	result, _ := c.Resume(ctx, answer)
	return s.outcome(ctx, c, result)
}

type actInput struct {
	inTab
	moveInput
}

func (s *server) act(ctx context.Context, c call, in actInput) (any, error) {
	var named given
	move := in.with(&named)
	task, err := s.task(c, named, "")
	if err != nil {
		return nil, err
	}
	result, _ := c.Act(ctx, move, task)
	return s.outcome(ctx, c, result)
}

type observeInput struct {
	atURL
	Find string `json:"find,omitempty" jsonschema:"list only the controls and lines of text that hold this"`
	Page int    `json:"page,omitempty" jsonschema:"which part of a long page, from 1"`
}

func (s *server) observe(ctx context.Context, c call, in observeInput) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, s.Task.Timeout)
	defer cancel()
	seen, err := c.Observe(ctx, in.address(), s.Task.AllowOrigins...)
	if err != nil {
		return nil, err
	}
	return viewOf(seen, in.Find, max(in.Page, 1)), nil
}

type askInput struct {
	atURL
	Questions []jink.Question `json:"questions" jsonschema:"type is noul (yes or no), choice or score; options are the choices, or the levels from the lowest"`
}

func (s *server) ask(ctx context.Context, c call, in askInput) (any, error) {
	return c.Ask(ctx, jink.Inquiry{URL: in.address(), Questions: in.Questions, AllowOrigins: s.Task.AllowOrigins, Timeout: s.Task.Timeout})
}

type collectInput struct {
	atURL
	List      string          `json:"list,omitempty" jsonschema:"words of the list's heading, if the page has several"`
	Fields    []string        `json:"fields,omitempty" jsonschema:"in plain words. Default: all that are found"`
	Where     []string        `json:"where,omitempty" jsonschema:"filters, such as: price < 300"`
	Sort      []string        `json:"sort,omitempty" jsonschema:"keys, such as: date desc"`
	Questions []jink.Question `json:"questions,omitempty" jsonschema:"put to the decision model about each item, as for ask"`
	Limit     int             `json:"limit,omitempty" jsonschema:"the most rows. Default: 50"`
	MaxPages  int             `json:"max_pages,omitempty"`
}

func (s *server) collect(ctx context.Context, c call, in collectInput) (any, error) {
	if in.Limit > maxRows {
		return nil, fmt.Errorf("the limit is at most %d here; `jink collect` has none", maxRows)
	}
	var rows []jink.Row
	collected, err := c.Collect(ctx, jink.Collection{
		URL: in.address(), List: in.List, Fields: in.Fields, Where: in.Where, Sort: in.Sort, Questions: in.Questions, Limit: cmp.Or(in.Limit, defaultRows),
		MaxPages: in.MaxPages, Timeout: s.Task.Timeout, MaxCost: s.Task.MaxCost, AllowOrigins: s.Task.AllowOrigins,
		OnRow: func(row jink.Row) error {
			if rows = append(rows, row); len(rows)%defaultRows == 0 {
				c.report(fmt.Sprint(len(rows), " rows"))
			}
			return nil
		},
	})
	if len(rows) == 0 && err != nil {
		return nil, err
	}
	collected.Rows, collected.Message = rows, terms.Reword(collected.Message)
	return collected, nil
}

func (s *server) screenshot(ctx context.Context, c call, _ inTab) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, s.Task.Timeout)
	defer cancel()
	if _, err := c.Observe(ctx, ""); err != nil {
		return nil, err
	}
	picture, err := c.Screenshot(ctx, jink.ScreenshotOptions{Numbered: true})
	if err != nil {
		return nil, err
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.ImageContent{Data: picture.JPEG, MIMEType: "image/jpeg"}}}, nil
}
