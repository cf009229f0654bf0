package main

import (
	"bufio"
	"context"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/jink/jink"
)

// askPerson puts a stop to the person at the terminal. It reports false if
// there is none, the stop is not one that they can answer, or they decline.
func askPerson(ctx context.Context, stopped *jink.Result) (jink.Answer, bool) {
	if stopped.Status != jink.Stopped || !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stderr.Fd())) {
		return jink.Answer{}, false
	}
	switch {
	case stopped.Reason == jink.NeedsApproval:
		say("\nAt %s, %s.\nGo ahead this once? [y/N] ", stopped.URL, stopped.Message)
		reply := strings.ToLower(strings.TrimSpace(readLine(ctx, false)))
		return jink.Answer{Approve: true}, reply == "y" || reply == "yes"

	case stopped.Reason == jink.NeedsInput && stopped.Subject != "":
		say("\n%s\n%s (empty to stop): ", stopped.Message, stopped.Subject)
		reply := readLine(ctx, stopped.Sensitive)
		if stopped.Sensitive {
			return jink.Answer{Inputs: jink.Inputs{Secrets: map[string]jink.Secret{stopped.Subject: {Value: reply}}}}, reply != ""
		}
		return jink.Answer{Inputs: jink.Inputs{Values: map[string]string{stopped.Subject: reply}}}, reply != ""

	case stopped.Reason == jink.Unsure && len(stopped.Candidates) > 0:
		say("\nNot sure how to go on at %s:\n", stopped.URL)
		for i, candidate := range stopped.Candidates {
			say("%2d  %.2f  %s\n", i+1, candidate.Probability, describe(candidate))
		}
		say("Which move (empty to stop)? ")
		number, _ := strconv.Atoi(strings.TrimSpace(readLine(ctx, false)))
		return jink.Answer{Choose: number}, number >= 1 && number <= len(stopped.Candidates)
	}
	return jink.Answer{}, false
}

// readLine returns "" at the end of input or on Ctrl-C.
func readLine(ctx context.Context, hidden bool) string {
	stdin := int(os.Stdin.Fd())
	if state, err := term.GetState(stdin); err == nil {
		defer func() { _ = term.Restore(stdin, state) }() // Ctrl-C would leave the echo off
	}
	lines := make(chan string, 1)
	go func() {
		if hidden {
			line, _ := term.ReadPassword(stdin)
			say("\n")
			lines <- string(line)
			return
		}
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		lines <- strings.TrimRight(line, "\r\n")
	}()
	select {
	case line := <-lines:
		return line
	case <-ctx.Done():
		return ""
	}
}
