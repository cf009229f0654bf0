package main

import (
	"errors"
	"fmt"
	"os/exec"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/shop"
)

// hatRaces starts the name of each race that the chart shows.
const hatRaces = "Buying the hat"

// hatShop is the demo shop, being served.
type hatShop struct {
	*shop.Shop
	url string
}

func (l *lab) openShop() hatShop {
	hats := shop.New()
	return hatShop{hats, l.serve(hats)}
}

func (s hatShop) task() jink.Task {
	return jink.Task{
		Goal: shop.Goal, URL: s.url, Inputs: jink.Inputs{Values: shop.Values()}, Allow: []string{s.OrderLabel()},
		Expect: jink.Checks{URL: []string{shop.ConfirmationPath}, Text: []string{shop.ConfirmationText}},
	}
}

// sold counts the orders, and fails if any is wrong.
func (s hatShop) sold() (int, error) {
	orders := s.Orders()
	for _, order := range orders {
		if order != shop.Wanted() {
			return 0, fmt.Errorf("the shop recorded %+v", order)
		}
	}
	return len(orders), nil
}

func (s hatShop) enter(name string, m measure) *entrant { return enter(name, witnessed(s.sold, m)) }

// jinkRun is the command line for the shop's task.
func (l *lab) jinkRun(env []string, s hatShop) *exec.Cmd {
	task := s.task()
	args := []string{
		"run", task.Goal, "--url", task.URL, "--allow", task.Allow[0], "--expect-url", task.Expect.URL[0], "--expect-text", task.Expect.Text[0],
		"--decider", "builtin", "--browser", l.results.Path, "--no-sandbox",
	}
	for name, value := range task.Values {
		args = append(args, "--value", name+"="+value)
	}
	return l.command(env, l.tools.jink, args...)
}

// warmHat has each entrant keep its browser, page and cookies from round to round.
func warmHat(l *lab) error {
	hats := l.openShop()
	session, jinkErr := l.session(jink.Options{})
	playwright, playwrightErr := l.startPlaywright()
	chromedp, chromedpErr := l.startPeer(nil, l.tools.chromedp)
	agent, agentErr := l.startAgentBrowser()
	if err := errors.Join(jinkErr, playwrightErr, chromedpErr, agentErr); err != nil {
		return err
	}
	buy := job{Name: "hat", URL: hats.url}
	ours := hats.enter("jink, builtin", l.timeTask(session, hats.task()))
	err := l.race(hatRaces+" in an open browser",
		hats.enter("Playwright script", playwright.time(buy)),
		hats.enter("agent-browser script", timed(func() error { return agent.buyHat(hats.url) })),
		hats.enter("chromedp script", chromedp.time(buy)),
		ours)
	if err == nil {
		l.atMost(0.5, "Warm hat journey, builtin", ours.Ratio, "x Playwright")
	}
	return err
}

// coldHat times a new process, with its browser, until it exits.
func coldHat(l *lab) error {
	hats := l.openShop()
	env, err := l.environment()
	if err != nil {
		return err
	}
	process := func(command func() *exec.Cmd) measure {
		return timed(func() error {
			_, err := output(command())
			return err
		})
	}
	ours := hats.enter("jink run, builtin", process(func() *exec.Cmd { return l.jinkRun(env, hats) }))
	script := hats.enter("Playwright script", process(func() *exec.Cmd {
		return l.command(env, l.tools.python, l.script("hat.py"), l.results.Path, hats.url)
	}))
	if err = l.race(hatRaces+" from a cold process", script, ours); err == nil {
		l.atMost(0.5, "Cold hat journey, builtin", ours.Ratio, "x Playwright")
	}
	return err
}
