package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/decide/hosted"
	"github.com/jink/jink/systemone"
)

type observeCommand struct {
	URL     string        `arg:"" help:"The page to look at."`
	JSON    bool          `help:"Print the whole observation as one object."`
	Timeout time.Duration `default:"1m" help:"Give up after this long."`

	browserFlags `group:"Browser"`
}

func (*observeCommand) Help() string { return "Example:\n\n  jink observe example.com/login" }

func (c *observeCommand) Run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	browser, session, err := c.open(ctx, noModels, "")
	if err != nil {
		return err
	}
	defer closeBrowser(browser)
	page, err := session.Observe(ctx, c.URL)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("the page did not load within %s; raise --timeout to allow more", c.Timeout)
	}
	if err != nil {
		return err
	}
	size := hosted.Measure(page.Observation)
	if c.JSON {
		return printJSON(struct {
			*jink.Page
			Size hosted.Measurement `json:"size"`
		}{page, size})
	}
	if page.Text == "" && len(page.Controls) == 0 {
		say("The page shows no text or controls. If it is not blank, it draws itself on a canvas or as a picture.\n")
	}
	return printText("%s\n%s\n\n%s\n%d controls, read in %.1f ms.\nFor Jev: %d offered; the largest choice has %d options (limit %d a question); about %d tokens (limit %d); %d request(s) a step at most.\n",
		page.Title, page.URL, controlTable(page), len(page.Controls), page.Ms.Observe,
		size.Offered, size.Options, systemone.MaxOptions, size.Tokens, systemone.MaxTokens, size.Requests)
}

func controlTable(page *jink.Page) string {
	var table strings.Builder
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(columns, "ID\tROLE\tNAME\tOPERATIONS\tNOTES")
	notes := page.Notes()
	for i, c := range page.Controls {
		_, _ = fmt.Fprintf(columns, "%d\t%s\t%.50s\t%s\t%s\n", c.ID, c.Role, c.Name, strings.Trim(fmt.Sprint(c.Operations), "[]"), notes[i])
	}
	_ = columns.Flush() // a Builder takes every write
	return table.String()
}
