package main

import (
	"context"
	"fmt"
	"time"

	"github.com/jink/jink/internal/chromium"
	"github.com/jink/jink/internal/ladder"
)

type doctorCommand struct {
	deciderFlags `group:"Models"`
	launchFlags  `group:"Browser"`
}

func (*doctorCommand) Help() string {
	return "Example:\n\n  jink doctor --decider jev,llm --provider anthropic\n\nEach model that is named, but for jev, is asked a question of a few tokens."
}

func (c *doctorCommand) Run(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	finding, err := c.checkBrowser(ctx)
	var code exitCode
	for _, part := range append([]ladder.Check{{Name: "browser", Finding: finding, Err: err}}, ladder.Config(c.models()).Check(ctx)...) {
		verdict := "ok"
		if part.Err != nil {
			verdict, part.Finding, code = "FAIL", part.Err.Error(), 1
		}
		if err := printText("%-4s  %-10s  %s\n", verdict, part.Name, part.Finding); err != nil {
			return err
		}
	}
	return code
}

func (c *doctorCommand) checkBrowser(ctx context.Context) (string, error) {
	flags := browserFlags{launchFlags: c.launchFlags}
	if flags.Browser == "" && !flags.Headed && flags.CDP == nil && flags.Cloud == nil {
		var err error
		if flags.Browser, err = chromium.Find(); err != nil {
			return "", err
		}
	}
	began := time.Now()
	browser, _, err := flags.open(ctx, noModels, "")
	if err != nil {
		return "", err
	}
	defer closeBrowser(browser)
	return fmt.Sprintf("%s opened a tab in %d ms %s", browser.Version(), time.Since(began).Milliseconds(), flags.Browser), nil
}
