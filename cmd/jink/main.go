// Command jink pursues goals, given in plain words, in a real browser.
// Results go to stdout; progress, questions and errors go to stderr.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/redact"
)

type commands struct {
	Run       runCommand       `cmd:"" help:"Pursue one goal."`
	Demo      demoCommand      `cmd:"" help:"Buy a hat in the bundled shop, with no key and no network."`
	Test      testCommand      `cmd:"" help:"Run journey files: replay what is recorded, decide only what changed."`
	Observe   observeCommand   `cmd:"" help:"Print a page's controls, and how it measures against a model's limits."`
	Ask       askCommand       `cmd:"" help:"Put yes-or-no, choice and score questions to pages."`
	Collect   collectCommand   `cmd:"" help:"Walk a result list, and print a row for each item."`
	Trace     traceCommand     `cmd:"" help:"Open a run in the inspector."`
	Calibrate calibrateCommand `cmd:"" help:"Fit thresholds to the steps that you marked in the inspector."`
	MCP       mcpCommand       `cmd:"" name:"mcp" help:"Serve an LLM agent over the Model Context Protocol."`
	Serve     serveCommand     `cmd:"" help:"Run tasks for HTTP callers, with a web page and Anchor's API."`
	Worker    workerCommand    `cmd:"" help:"Run a server's tasks, from a shared Postgres."`
	Doctor    doctorCommand    `cmd:"" help:"Check the browser, keys and endpoints, and say how to fix each."`
	Browser   struct {
		Install installCommand `cmd:"" help:"Get a browser, unless there is one."`
	} `cmd:"" help:"Manage the browser."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
	Completion completionCommand `cmd:"" help:"Print the script that completes commands in a shell."`
	Complete   completeCommand   `cmd:"" hidden:""`
}

// exitCode is the error of a command that has said all there is to say.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprint("exit status ", int(c)) }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	ctx, stop := signalContext()
	defer stop()
	parser := kong.Must(&commands{}, kong.Name("jink"), kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Description("A fast browser agent that proves what it did. Try `jink demo`."))
	if len(args) == 0 {
		args = []string{"--help"}
	} else if args[0] == "--version" {
		args[0] = "version"
	}
	command, err := parser.Parse(args)
	switch {
	case err == nil:
		err = command.Run()
	case args[0] == "run" && strings.HasPrefix(err.Error(), "unexpected argument"):
		// The parser would quote it, and it may be a secret.
		err = errors.New("there is one argument too many; put the goal in quotes, and write values and secrets with their names")
	default:
		err = fmt.Errorf("%w; see `jink --help`", err)
	}
	var code exitCode
	if err == nil || errors.As(err, &code) {
		return int(code)
	}
	say("jink: %v\n", err)
	if slices.Contains(args, "--json") {
		result, _ := jink.Failed(ctx, err)
		_ = printJSON(result) // the error is on stderr already
	}
	return 1
}

// signalContext is cancelled by Ctrl-C and interrupted by SIGTERM. A second signal ends the process at once.
func signalContext() (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		defer signal.Stop(signals)
		select {
		case received := <-signals:
			if received != os.Interrupt {
				cancel(page.ErrInterrupted)
			}
			cancel(nil)
		case <-ctx.Done():
		}
	}()
	return ctx, func() { cancel(nil) }
}

// say writes to stderr. Like all output for a person, it cannot drive the terminal.
func say(format string, args ...any) {
	_, _ = io.WriteString(os.Stderr, redact.Printable(fmt.Sprintf(format, args...)))
}

func printText(format string, args ...any) error {
	_, err := io.WriteString(os.Stdout, redact.Printable(fmt.Sprintf(format, args...)))
	return err
}

func printJSON(value any) error {
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
