package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jink/jink"
)

// relayCommand, as the first argument, makes this program stand between jink and its browser.
const relayCommand = "relay"

// relay runs the browser, and adds to the log the method of each call on its way
// there. Replies go straight back on descriptor 4. It returns when jink hangs up.
func relay(logPath, browser string, args []string) error {
	calls, err := os.Create(logPath)
	if err != nil {
		return err
	}
	browserIn, toBrowser, err := os.Pipe()
	if err != nil {
		return err
	}
	cmd := exec.Command(browser, args...)
	cmd.ExtraFiles, cmd.Stderr = []*os.File{browserIn, os.NewFile(4, "replies")}, os.Stderr
	if err := cmd.Start(); err != nil {
		return err
	}
	err = logCalls(os.NewFile(3, "calls"), toBrowser, calls)
	_ = toBrowser.Close() // the browser takes this as the order to quit
	return cmp.Or(cmd.Wait(), err)
}

// logCalls logs each call before passing it on, so the log is whole once its reply is in.
func logCalls(from io.Reader, to, log io.Writer) error {
	for messages := bufio.NewReader(from); ; {
		message, err := messages.ReadBytes(0)
		if err != nil {
			return err
		}
		var call struct{ Method string }
		if err := json.Unmarshal(message[:len(message)-1], &call); err != nil {
			return err
		}
		if _, err := fmt.Fprintln(log, call.Method); err != nil {
			return err
		}
		if _, err := to.Write(message); err != nil {
			return err
		}
	}
}

// relayedBrowser returns a program to give jink as its browser, and a func that lists the calls so far.
func (l *lab) relayedBrowser() (string, func() ([]string, error), error) {
	self, err := os.Executable()
	if err != nil {
		return "", nil, err
	}
	dir, err := l.tempDir()
	if err != nil {
		return "", nil, err
	}
	program, logPath := filepath.Join(dir, "browser"), filepath.Join(dir, "calls")
	script := "#!/bin/sh\nexec"
	for _, word := range []string{self, relayCommand, logPath, l.results.Path} {
		script += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return program, func() ([]string, error) {
		calls, err := os.ReadFile(logPath)
		return strings.Fields(string(calls)), err
	}, os.WriteFile(program, []byte(script+" \"$@\"\n"), 0o700)
}

// protocolCalls charges every call of a warm hat journey to its actions, the first load and the last look included.
func protocolCalls(l *lab) error {
	hats := l.openShop()
	program, callsSoFar, err := l.relayedBrowser()
	if err != nil {
		return err
	}
	session, err := l.session(jink.Options{Browser: program})
	if err != nil {
		return err
	}
	var journey []string
	perAction, err := l.median(witnessed(hats.sold, func() (float64, error) {
		before, err := callsSoFar()
		if err != nil {
			return 0, err
		}
		result, err := l.pursue(session, hats.task())
		if err != nil {
			return 0, err
		}
		after, err := callsSoFar()
		if err != nil {
			return 0, err
		}
		journey = after[len(before):]
		return float64(len(journey)) / float64(len(result.Steps)), nil
	}))
	if err == nil {
		l.atMost(6, "Protocol calls, hat journey", perAction, "an action", commonestFirst(journey)...)
	}
	return err
}

func commonestFirst(methods []string) (lines []string) {
	counts := map[string]int{}
	for _, method := range methods {
		counts[method]++
	}
	for _, method := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		lines = append(lines, fmt.Sprintf("%d %s", counts[method], method))
	}
	return lines
}
