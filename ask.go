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

// Question has a Name, a Text and a Type: "noul" (yes or no), or "choice" or "score" with Options.
type Question = collect.Question

// Inquiry is questions about one page. Its other fields are as in a Task.
type Inquiry struct {
	URL          string
	Questions    []Question
	AllowOrigins []string
	Timeout      time.Duration
}

// Answers are a decision model's, about one page.
type Answers struct {
	URL       string                      `json:"url"`
	Title     string                      `json:"title"`
	Answers   map[string]systemone.Answer `json:"answers"`             // by the question's name
	Truncated bool                        `json:"truncated,omitempty"` // the model saw only the page's start
	Usage     Usage                       `json:"usage"`
}

// Validate reports what is wrong with it, or that no model can answer.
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

// Ask puts the questions to the first hosted or served decider. An error page or a bot check is an error.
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
