package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/collect"
	"github.com/jink/jink/internal/survey"
	"github.com/jink/jink/internal/textfile"
	"github.com/jink/jink/systemone"
)

// questionFlags are for a decision model, about a page or about each item of a list.
type questionFlags struct {
	Noul      []string `sep:"none" placeholder:"[NAME=]QUESTION" help:"A yes-or-no question. The answer is the probability of yes."`
	Choice    []string `sep:"none" placeholder:"[NAME=]QUESTION|A|B" help:"A question and its options, with | between them."`
	Score     []string `sep:"none" placeholder:"[NAME=]QUESTION|LOW|HIGH" help:"A question and 2 to 10 levels, lowest first. The answer is a level, from 0."`
	Questions string   `placeholder:"FILE" help:"Questions in YAML or JSON: for each name a type, a question, and options or levels."`
	Decider   []string `placeholder:"NAME" help:"The hosted or served model that answers, as for jink run. Default: jev, if TYPESAFE_API_KEY is set."`
}

func (f *questionFlags) questions() (questions []jink.Question, err error) {
	if f.Questions != "" {
		data, err := readText(f.Questions)
		if err == nil {
			questions, err = collect.ParseQuestions(data)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot use the questions in %s: %w", f.Questions, err)
		}
	}
	add := func(kind systemone.Type, flags []string) {
		for _, flag := range flags {
			questions = append(questions, collect.ParseQuestion(kind, flag, len(questions)+1))
		}
	}
	add(systemone.NoulType, f.Noul)
	add(systemone.ChoiceType, f.Choice)
	add(systemone.ScoreType, f.Score)
	return questions, nil
}

// readText reads a list of pages, questions or a schema. The path - is standard input.
func readText(path string) ([]byte, error) {
	const megabytes = 16
	if path == "-" {
		return textfile.ReadFrom(os.Stdin, megabytes)
	}
	return textfile.Read(path, megabytes)
}

// readSchema takes a JSON Schema itself, or the path of one.
func readSchema(flag string) ([]byte, error) {
	if flag == "" || strings.HasPrefix(strings.TrimSpace(flag), "{") {
		return []byte(flag), nil
	}
	data, err := readText(flag)
	if err == nil && len(data) == 0 {
		err = errors.New("it is empty")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the output schema %s: %w", flag, err)
	}
	return data, nil
}

type askCommand struct {
	URL  []string `arg:"" optional:"" sep:"none" help:"The pages to ask about."`
	URLs string   `name:"urls" placeholder:"FILE" help:"More pages: a text or CSV file with an address on each line, or - for standard input."`

	questionFlags `group:"Questions"`

	JSON        bool          `xor:"format" help:"Print an object a line for each page, with every probability."`
	CSV         bool          `xor:"format" help:"Print a row for each page."`
	AllowOrigin []string      `placeholder:"PATTERN" help:"Load only these origins, and each page's own."`
	MaxCost     float64       `placeholder:"USD" help:"Stop once the model has cost this much."`
	Timeout     time.Duration `default:"1m" help:"Give up on a page after this long."`

	browserFlags `group:"Browser"`
}

func (*askCommand) Help() string {
	return `Example:

  jink ask example.com/pricing --noul "trial=Is there a free trial?" --choice "for=Who is it for?|individuals|teams|enterprises"

It needs a hosted or served decision model. All the questions about a page go in one request.
Exits 0 when every page was answered, 1 on an error or if a page failed, and 2 when stopped.`
}

func (c *askCommand) pages() ([]string, error) {
	if c.URLs == "" {
		return c.URL, nil
	}
	data, err := readText(c.URLs)
	var listed []string
	// A spreadsheet's other columns may be in any encoding.
	if _, isForeign := errors.AsType[*textfile.LineError](err); err == nil || isForeign && !bytes.Contains(data, []byte{0}) {
		listed, err = collect.ParseAddresses(string(data))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the addresses in %s: %w", c.URLs, err)
	}
	return append(c.URL, listed...), nil
}

func (c *askCommand) Run(ctx context.Context) error {
	questions, err := c.questions()
	pages, pagesErr := c.pages()
	models := jink.Models{Deciders: c.Decider}
	inquiry := jink.Inquiry{Questions: questions, AllowOrigins: c.AllowOrigin, Timeout: c.Timeout}
	switch {
	case err != nil || pagesErr != nil:
		return cmp.Or(err, pagesErr)
	case len(pages) == 0:
		return errors.New("there is no page to ask about; give a URL, or --urls FILE")
	case c.Timeout <= 0 || !(c.MaxCost >= 0):
		return errors.New("--timeout must be above zero, and --max-cost cannot be negative")
	case len(questions) == 0:
		return errors.New(`there is no question; add one such as --noul "Is it in stock?"`)
	}
	if err := inquiry.Validate(models); err != nil {
		return err
	}
	launch, opts, err := c.all(models, "")
	if err != nil {
		return err
	}
	browser, err := jink.Launch(ctx, launch)
	if err != nil {
		return err
	}
	defer closeBrowser(browser)

	var code exitCode
	var cost float64
	var asked int
	sheet := collect.NewCSV(os.Stdout, true)
	plan := survey.Plan{URLs: pages, Inquiry: inquiry, MaxCost: c.MaxCost, Session: opts, OneAtATime: launch.Remote != nil}
	for answers, failure := range plan.Answers(ctx, browser) {
		switch {
		case answers == nil:
			return failure
		case failure != nil:
			code = 1
			say("jink: %s: %v\n", answers.URL, failure)
		case answers.Truncated:
			say("jink: %s is too long for the model, which saw only its start\n", answers.URL)
		}
		asked, cost = asked+1, cost+answers.Usage.CostUSD
		if err := c.print(answers, failure, questions, sheet.Write); err != nil {
			return err
		}
	}
	if asked < len(pages) {
		say("jink: stopped after %d of %d pages, which cost $%.4f\n", asked, len(pages), cost)
		return exitCode(2)
	}
	return code
}

func (c *askCommand) print(answers *jink.Answers, failure error, questions []jink.Question, writeRow func(jink.Row) error) error {
	var fault string
	if failure != nil {
		fault = failure.Error()
	}
	switch {
	case c.JSON:
		return printJSON(struct {
			*jink.Answers
			Error string `json:"error,omitempty"`
		}{answers, fault})
	case c.CSV:
		row := jink.Row{{Name: "url", Value: answers.URL}, {Name: "page_title", Value: answers.Title}}
		for _, q := range questions {
			row = append(row, collect.AnswerFields(q, answers.Answers[q.Name])...)
		}
		return writeRow(append(row, collect.Field{Name: "error", Value: fault}))
	case failure != nil:
		return nil
	}
	text := answers.URL + "\n"
	for _, q := range questions {
		text += fmt.Sprintf("  %s: %s\n", q.Name, worded(q, answers.Answers[q.Name]))
	}
	return printText("%s", text)
}

func worded(q jink.Question, answer systemone.Answer) string {
	switch {
	case answer.Refused:
		return "the model declined to answer"
	case q.Type == systemone.ChoiceType:
		return fmt.Sprintf("%s (%.2f)", answer.Choice, answer.Probabilities[answer.Choice])
	case q.Type == systemone.ScoreType:
		return fmt.Sprintf("%s (%.2f of 0 to %d)", q.Options[min(max(int(answer.Score+0.5), 0), len(q.Options)-1)], answer.Score, len(q.Options)-1)
	case answer.Noul >= 0.5:
		return fmt.Sprintf("yes (%.2f)", answer.Noul)
	}
	return fmt.Sprintf("no (%.2f for yes)", answer.Noul)
}
