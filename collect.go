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

// Row is an item's fields in order, ending with "sponsored" and "source_url". Get returns one by its name.
// It encodes as one JSON object.
type Row = collect.Row

// Collection says which list to read, and what to keep of it. docs/collect.md has the forms that its texts take.
type Collection struct {
	// URL may be empty, to read the page that is open.
	URL string
	// List is words of the list's heading or columns, where the page has several. Unset, it is the main one.
	List string
	// Fields are in plain words, such as "name" and "departure time". Unset, they are all that is found.
	Fields []string
	// Where are filters that must all hold, such as "price < 300". Sort are keys, such as "price" or "date desc".
	Where, Sort []string
	// Questions are put to a decision model about each item. Filters and sorts may name their answers.
	Questions []Question

	// Limit is the most rows to give. With a Sort, they are the first of the whole list.
	Limit int
	// MaxPages and Timeout default to 1,000 and five minutes. Each load of a growing list is a page.
	MaxPages int
	Timeout  time.Duration
	// MaxCost, in US dollars, stops the judging once it has cost that much.
	MaxCost float64
	// AllowOrigins, if set, are the only origins beside URL's that may be loaded.
	AllowOrigins []string
	// OnRow, if set, is given each row as it is ready, and none is kept. Its error ends the collection.
	OnRow func(Row) error
}

// Collected is the outcome of a collection. Whatever ended it, the rows so far have been given.
type Collected struct {
	// Status is Done, Stopped with a Reason, or Error.
	Status  Status `json:"status"`
	Reason  Reason `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
	// Complete says that the list was read to its end, and that no row was held back by the Limit.
	Complete bool `json:"complete"`
	// Rows are kept only when there is no OnRow.
	Rows []Row `json:"rows,omitempty"`
	// Fields are the names of all the rows' fields. A row lacks those that first showed on a later page.
	Fields []string `json:"fields"`
	// Count is the rows given, of the Items read. Duplicates are items that a later page showed again.
	Count      int `json:"count"`
	Items      int `json:"items"`
	Duplicates int `json:"duplicates"`
	Pages      int `json:"pages"`
	// Warnings name the fields that no item had, and the values that could not be compared.
	Warnings []string `json:"warnings,omitempty"`
	Usage    Usage    `json:"usage"`
}

const defaultMaxPages = 1000

// Validate reports what is wrong with the collection, or that the models have none for its questions. It needs no browser.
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

// Collect reads a list through its pages, under the same guards as a run. Only Questions need a model.
// A stop is no error; an error is also in the result.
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
