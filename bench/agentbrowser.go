package main

import (
	"fmt"
	"os/exec"
	"regexp"

	"github.com/jink/jink/internal/shop"
)

// agentBrowser drives that tool's daemon through its native binary, a process for each command.
type agentBrowser struct {
	lab *lab
	env []string
	// snapshot is the latest. Its refs hold until the page changes.
	snapshot string
}

func (l *lab) startAgentBrowser() (*agentBrowser, error) {
	env, err := l.environment()
	if err != nil {
		return nil, err
	}
	a := &agentBrowser{lab: l, env: append(env,
		"AGENT_BROWSER_EXECUTABLE_PATH="+l.results.Path,
		"AGENT_BROWSER_ARGS=--no-sandbox,--disable-background-networking,--disable-component-update")}
	l.onClose(func() error {
		closing := exec.Command(l.tools.agentBrowser, "close") // it must run after an interrupt too
		closing.Env = a.env
		_, err := output(closing)
		return err
	})
	_, err = a.run("open", "about:blank")
	return a, err
}

func (a *agentBrowser) run(args ...string) (string, error) {
	return output(a.lab.command(a.env, a.lab.tools.agentBrowser, args...))
}

// ref finds an element, taking a snapshot only when the last one lacks it. A
// click returns before the next page is there, so that may take several.
func (a *agentBrowser) ref(element string) (string, error) {
	pattern := regexp.MustCompile(regexp.QuoteMeta(element) + `.*\bref=(\w+)`)
	for range 50 {
		if match := pattern.FindStringSubmatch(a.snapshot); match != nil {
			return "@" + match[1], nil
		}
		var err error
		if a.snapshot, err = a.run("snapshot", "-i"); err != nil {
			return "", err
		}
	}
	return "", fmt.Errorf("there is no %s in\n%s", element, a.snapshot)
}

func (a *agentBrowser) buyHat(url string) error {
	a.snapshot = ""
	if _, err := a.run("open", url); err != nil {
		return err
	}
	want := shop.Wanted()
	for _, step := range [][]string{
		{"click", `link "Afterimage Cap"`},
		{"select", `combobox "Size"`, want.Size},
		{"click", `button "Add to bag"`},
		{"click", `link "Checkout"`},
		{"fill", `textbox "Name"`, want.Name},
		{"fill", `textbox "Email"`, want.Email},
		{"fill", `textbox "Postcode"`, want.Postcode},
		{"click", `button "Place order"`},
	} {
		var err error
		if step[1], err = a.ref(step[1]); err != nil {
			return err
		}
		if _, err := a.run(step...); err != nil {
			return err
		}
	}
	_, err := a.ref(`heading "` + shop.ConfirmationText + `"`)
	return err
}
