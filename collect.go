package jink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/collect"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/ladder"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/redact"
)

// Row is an item's fields, which Get returns by name. It encodes as a JSON object.
type Row = collect.Row

// Collection says which list to read, and what to keep of it, in the forms of docs/collect.md.
type Collection struct {
	URL          string
	List         string        // words of its heading or columns; unset, the main list
	Fields       []string      // in plain words; unset, all that are found
	Where, Sort  []string      // such as "price < 300" and "date desc"
	Questions    []Question    // put to a decision model about each item
	Limit        int           // the most rows, after sorting
	MaxPages     int           // default 1,000
	Timeout      time.Duration // this and the next two are as in a Task
	MaxCost      float64
	AllowOrigins []string
	OnRow        func(Row) error // given each row, in place of keeping it; an error ends the collection
}

// Collected is the outcome of a collection, with the rows so far whatever ended it.
type Collected struct {
	Status     Status   `json:"status"`
	Reason     Reason   `json:"reason,omitempty"`
	Message    string   `json:"message,omitempty"`
	Complete   bool     `json:"complete"` // the list ended, and Limit held no row back
	Rows       []Row    `json:"rows,omitempty"`
	Fields     []string `json:"fields"`     // of all rows; an early row may lack some
	Count      int      `json:"count"`      // rows given
	Items      int      `json:"items"`      // items read
	Duplicates int      `json:"duplicates"` // items that a later page showed again
	Pages      int      `json:"pages"`
	Warnings   []string `json:"warnings,omitempty"`
	Usage      Usage    `json:"usage"`
}

const defaultMaxPages = 1000

// Validate reports what is wrong with it, or that no model can answer.
func (c Collection) Validate(models Models) error {
	_, err := c.collector(models)
	return err
}

func (c Collection) collector(models Models) (*collect.Collector, error) {
	if c.Limit < 0 || c.MaxPages < 0 || c.Timeout < 0 || !(c.MaxCost >= 0) {
		return nil, errors.New("the row, page, time and cost limits cannot be negative")
	}
	if len(c.Questions) > 0 {
		if _, err := ladder.Config(models).DecisionModel(); err != nil {
			return nil, fmt.Errorf("cannot judge the items: %w", err)
		}
	}
	return collect.New(collect.Config{
		List: c.List, Fields: c.Fields, Where: c.Where, Sort: c.Sort, Questions: c.Questions,
		Limit: c.Limit, MaxPages: cmp.Or(c.MaxPages, defaultMaxPages), MaxCost: c.MaxCost, Emit: c.OnRow,
	})
}

// Collect reads a list through its pages. Only Questions need a model.
func (s *Session) Collect(ctx context.Context, c Collection) (*Collected, error) {
	result := &Collected{Status: Done}
	if c.OnRow == nil {
		c.OnRow = func(row Row) error { result.Rows = append(result.Rows, row); return nil }
	}
	timeout := cmp.Or(c.Timeout, defaultTimeout)
	timed, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := s.redactor.Error(s.collect(timed, c, result))

	var stop *page.Stop
	switch {
	case err == nil:
		result.Complete = true
		return result, nil
	case errors.Is(err, collect.ErrLimit):
		result.Message = fmt.Sprintf("the list has more than the %d rows that were asked for", c.Limit)
		return result, nil
	case errors.As(err, &stop):
	case ctx.Err() != nil:
		stop = agent.CutShort(ctx)
	case timed.Err() != nil:
		stop = &page.Stop{Reason: Timeout, Message: fmt.Sprintf("the list had not ended after %s; raise --timeout to read more", timeout)}
	default:
		result.Status, result.Message = Error, redact.Printable(err.Error())
		return result, err
	}
	result.Status, result.Reason, result.Message = Stopped, stop.Reason, redact.Printable(stop.Message)
	return result, nil
}

func (s *Session) collect(ctx context.Context, c Collection, result *Collected) error {
	collector, err := c.collector(Models(s.owner.ladder.Config))
	if err != nil {
		return err
	}
	site, start, err := s.site(c.URL, c.AllowOrigins)
	if err != nil {
		return err
	}
	judge := s.judge(c.Questions)
	err = collector.Run(ctx, site, start, judge)
	result.Count, result.Items, result.Duplicates, result.Pages = collector.Rows, collector.Items, collector.Duplicates, collector.Pages
	for _, warning := range collector.Warnings {
		result.Warnings = append(result.Warnings, s.redactor.String(warning))
	}
	result.Fields, result.Usage = collector.Fields(), usageOf(judge)
	return err
}

// site readies the session to read from address, which it returns in full, or from the open page.
func (s *Session) site(address string, allowOrigins []string) (site collect.Site, start string, err error) {
	policy := s.policy()
	if address != "" {
		if start, err = fullURL(address); err != nil {
			return site, "", err
		}
	} else if s.start == "" {
		return site, "", errors.New("no page is open; give a URL")
	}
	policy.StartURL, policy.AllowOrigins = cmp.Or(start, s.start), allowOrigins
	g, err := guard.New(policy)
	if err != nil {
		return site, "", err
	}
	s.tab.Guard(g.AllowLoad)
	s.startAt(start)
	s.stopped = nil
	return collect.Site{Tab: s.tab, Guard: g, Redactor: s.redactor}, start, nil
}
