package jink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jink/jink/internal/collect"
	"github.com/jink/jink/internal/ladder"
	"github.com/jink/jink/internal/redact"
	"github.com/jink/jink/systemone"
)

// Question is put to a decision model. It has a Name, a Text and a Type: "noul" for yes or no,
// "choice" among its Options, or "score" on them as levels from the lowest.
type Question = collect.Question

// Inquiry is questions about one page.
type Inquiry struct {
	// URL may be empty, to ask about the page that is open.
	URL       string
	Questions []Question
	// AllowOrigins, if set, are the only origins beside URL's that may be loaded.
	AllowOrigins []string
	// Timeout defaults to five minutes.
	Timeout time.Duration
}

// Answers are a decision model's, about one page.
type Answers struct {
	// URL and Title are those of the page that was read, after any redirect.
	URL   string `json:"url"`
	Title string `json:"title"`
	// Answers has one for each question, by its name.
	Answers map[string]systemone.Answer `json:"answers"`
	// Truncated says that the page was too long for the model, which saw only its start.
	Truncated bool  `json:"truncated,omitempty"`
	Usage     Usage `json:"usage"`
}

// Validate reports what is wrong with the inquiry, or that the models have none to answer it. It needs no browser.
func (q Inquiry) Validate(models Models) error {
	if len(q.Questions) == 0 {
		return errors.New("there is no question to ask")
	}
	if err := collect.CheckQuestions(q.Questions); err != nil {
		return err
	}
	_, err := ladder.Config(models).DecisionModel()
	return err
}

// Ask puts all the questions in one request to the first hosted or served decider.
// A page that the site sent in place of the one asked for, such as an error or a bot check, is an error.
func (s *Session) Ask(ctx context.Context, inquiry Inquiry) (*Answers, error) {
	timeout := cmp.Or(inquiry.Timeout, defaultTimeout)
	timed, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	answers, err := s.ask(timed, inquiry)
	if err != nil && timed.Err() != nil && ctx.Err() == nil {
		err = fmt.Errorf("no answer within %s; raise --timeout to allow more: %w", timeout, timed.Err())
	}
	return answers, s.redactor.Error(err)
}

func (s *Session) ask(ctx context.Context, inquiry Inquiry) (*Answers, error) {
	if err := inquiry.Validate(Models(s.owner.ladder.Config)); err != nil {
		return nil, err
	}
	site, start, err := s.site(inquiry.URL, inquiry.AllowOrigins)
	if err != nil {
		return nil, err
	}
	operator, err := site.Load(ctx, start)
	if err != nil {
		return nil, err
	}
	s.seen = s.redactor.Observation(operator.View.Observation, false)
	if err := collect.Wall(s.seen); err != nil {
		return nil, err
	}
	judge := s.judge(inquiry.Questions)
	answers, err := judge.Page(ctx, s.seen)
	if err != nil {
		return nil, err
	}
	return &Answers{URL: redact.WithoutUser(s.seen.URL), Title: s.seen.Title, Answers: answers, Truncated: judge.Truncated, Usage: usageOf(judge)}, nil
}

// judge returns nil if there is no question, or no model to ask.
func (s *Session) judge(questions []Question) *collect.Judge {
	client := s.owner.ladder.Judge()
	if client == nil || len(questions) == 0 {
		return nil
	}
	return &collect.Judge{Client: client, Questions: questions, Hide: s.redactor.String}
}

func usageOf(judge *collect.Judge) Usage {
	if judge == nil {
		return Usage{}
	}
	return Usage{DecisionRequests: judge.Usage.Requests, InputTokens: judge.Usage.InputTokens, CostUSD: judge.Usage.CostUSD}
}
