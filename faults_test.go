//go:build linux

package jink_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/chromium"
	"github.com/jink/jink/internal/leftovers"
	"github.com/jink/jink/internal/shop"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
)

// With RELAY_FAULT set, the test binary is a browser: it runs the real one and spoils one call to it.
func init() {
	if fault := os.Getenv("RELAY_FAULT"); fault != "" {
		relay(fault)
		os.Exit(0)
	}
}

// The faults of a relay. Its call is refused, passed on just before the pipe drops, the
// last that is read, or replaced by an order to crash the page.
const refuse, drop, freeze, crash = "refuse", "drop", "freeze", "crash"

func relay(fault string) {
	fromJink, toJink := os.NewFile(3, ""), os.NewFile(4, "")
	theirIn, toBrowser, _ := os.Pipe()
	fromBrowser, theirOut, _ := os.Pipe()
	path, _ := chromium.Find()
	browser := exec.Command(path, os.Args[1:]...)
	browser.ExtraFiles = []*os.File{theirIn, theirOut}
	if browser.Start() != nil {
		return
	}
	// Each message is one Write, and a File does not interleave those.
	go func() {
		for replies := bufio.NewReader(fromBrowser); ; {
			message, _ := replies.ReadBytes(0)
			_, _ = toJink.Write(message)
		}
	}()
	calls := bufio.NewReader(fromJink)
	for at := os.Getenv("RELAY_AT"); ; {
		message, err := calls.ReadBytes(0)
		var call struct {
			ID                int
			Method, SessionID string
		}
		if err != nil || json.Unmarshal(message[:len(message)-1], &call) != nil {
			return
		}
		if at != strconv.Itoa(call.ID) && at != call.Method {
			_, _ = toBrowser.Write(message)
			continue
		}
		at, _ = "", os.WriteFile(os.Getenv("RELAY_NOTE"), []byte(call.Method), 0o600)
		switch fault {
		case refuse:
			fmt.Fprintf(toJink, `{"id":%d,"error":{"code":-32000,"message":"made to fail"}}`+"\x00", call.ID)
		case crash:
			_, _ = toBrowser.Write(bytes.Replace(message, []byte(call.Method), []byte("Page.crash"), 1))
		case freeze:
			time.Sleep(time.Hour)
		case drop:
			_, _ = toBrowser.Write(message)
			return
		}
	}
}

// faultyBrowser returns the path of a relay that spoils the call with that number or method, and a
// func that names the call if it came to it. The test fails if a process or a file is left behind.
func faultyBrowser(t *testing.T, fault string, at any) (path string, spoiled func() string) {
	self, _ := os.Executable()
	note := filepath.Join(t.TempDir(), "note")
	// A script that this process wrote itself could be busy in another test's fork.
	path = note + ".sh"
	script := fmt.Sprintf("#!/bin/sh\necho \"$TMPDIR\" >'%s.dir'\nRELAY_FAULT=%s RELAY_AT=%v RELAY_NOTE='%[1]s' exec '%[4]s' \"$@\"\n", note, fault, at, self)
	if err := exec.Command("sh", "-c", `printf %s "$1" >"$0" && chmod +x "$0"`, path, script).Run(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		folder, _ := os.ReadFile(note + ".dir")
		leftovers.WantNone(t, strings.TrimSpace(string(folder)))
	})
	return path, func() string { method, _ := os.ReadFile(note); return string(method) }
}

func buyHat(ctx context.Context, browser string, timeout time.Duration) (*jink.Result, []shop.Order) {
	hats := shop.New()
	server := httptest.NewServer(hats)
	result, _ := jink.Run(ctx, jink.Task{
		Goal: shop.Goal, URL: server.URL, Inputs: jink.Inputs{Values: shop.Values()}, Expect: expectText(shop.ConfirmationText), AllowRisky: true, Timeout: timeout,
	}, jink.Options{Browser: browser, Models: jink.Models{Deciders: []string{"builtin"}}})
	server.Close()
	return result, hats.Orders()
}

// failCalls spoils every stride-th call of the demo journey, until the journey is over before the call comes.
func failCalls(t *testing.T, fault string, first, stride int) {
	n := first
	for reached := true; reached; n += stride {
		t.Run(fmt.Sprint(fault, n), func(t *testing.T) {
			reached = false
			defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
			browser, spoiled := faultyBrowser(t, fault, n)
			result, orders := buyHat(t.Context(), browser, time.Minute)
			reached = spoiled() != ""
			bought := len(orders) == 1 && orders[0] == shop.Wanted()
			truthful := (result.Status == jink.Error && result.Message != "" && reached) || (result.Status == jink.Verified && bought)
			if (len(orders) > 0 && !bought) || !truthful {
				t.Errorf("after a fault in %q the shop has %+v, and the result is %+v", spoiled(), orders, result)
			}
			if bought && (len(result.Steps) == 0 || result.Steps[len(result.Steps)-1].Target != "Place order") {
				t.Errorf("the order is not among the steps: %+v", result.Steps)
			}
		})
	}
	if n < 40 {
		t.Errorf("the journey ended by call %d", n)
	}
}

func TestFailingSomeProtocolCalls(t *testing.T) {
	failCalls(t, refuse, 3, 17)
	failCalls(t, drop, 1, 17)
}

func TestBrowserFaultsEndARunWithItsSteps(t *testing.T) {
	t.Parallel()
	for fault, want := range map[string]string{crash: "the page crashed", drop: "the browser closed or crashed", freeze: "not finished after"} {
		t.Run(fault, func(t *testing.T) {
			var orders []shop.Order
			attempt := func(limit time.Duration) (result *jink.Result, arrived bool) {
				browser, spoiled := faultyBrowser(t, fault, "Input.insertText")
				result, orders = buyHat(t.Context(), browser, limit)
				return result, spoiled() != "" && len(result.Steps) >= 4
			}
			var result *jink.Result
			if fault == freeze {
				result = timedOut(t, attempt)
			} else {
				result, _ = attempt(time.Minute)
			}
			wantHolds(t, result.Message, want)
			if len(result.Steps) < 4 || len(orders) > 0 || !strings.HasSuffix(result.URL, "/checkout") {
				t.Errorf("got %+v and the orders %+v", result, orders)
			}
		})
	}
}

// A frozen browser's pipe fills up long before this much is written.
func TestABrowserThatStopsReadingBlocksNobody(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<label>Notes <textarea></textarea></label>`})
	path, _ := faultyBrowser(t, freeze, "Page.navigate")
	session := sessionIn(t, launch(t, jink.Options{Browser: path, Models: jink.Models{Deciders: []string{"builtin"}}}))
	for range 3 {
		task := jink.Task{Goal: "Look", URL: site.URL + "/?" + strings.Repeat("x", 100_000), Timeout: 100 * time.Millisecond}
		wantEnd(t, runIn(t, session, task), jink.Timeout)
	}
}

// stuckPage waits in a script for an answer that never comes.
const stuckPage = `<button onclick="const r = new XMLHttpRequest; r.open('GET', '/never', false); r.send()">Go</button>`

func runStuck(ctx context.Context, t *testing.T, onStuck func()) *jink.Result {
	site := testsite.Start(t, map[string]string{"/": stuckPage})
	site.Mux.HandleFunc("/never", func(_ http.ResponseWriter, r *http.Request) { onStuck(); <-r.Context().Done() })
	result, _ := jink.Run(ctx, jink.Task{Goal: "Click Go", URL: site.URL}, jink.Options{Models: jink.Models{Deciders: []string{"builtin"}}})
	if len(result.Steps) != 1 {
		t.Errorf("the click is not among the steps: %+v", result)
	}
	return result
}

func TestAHungPageCanBeCancelled(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	wantEnd(t, runStuck(ctx, t, cancel), jink.Cancelled)
	result, _ := jink.Run(ctx, jink.Task{Goal: "Click Go", URL: "localhost"}, jink.Options{})
	wantEnd(t, result, jink.Cancelled)
}

func TestAServerThatDropsTheConnectionGetsNoSecondOrder(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<form method=post action=/order><button name=n value=1>Place order</button></form>`})
	site.Mux.HandleFunc("/order", func(w http.ResponseWriter, _ *http.Request) {
		conn, _, _ := http.NewResponseController(w).Hijack()
		_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\n")
		_ = conn.Close()
	})
	wantEnd(t, run(t, jink.Task{Goal: "Click Place order", URL: site.URL, AllowRisky: true}), jink.Stopped)
	site.WantPosts(t, "n=1")
}

func TestAnErrorPageIsNoSuccess(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<form method=post action=/saved><button>Save</button></form>`})
	site.Mux.HandleFunc("/saved", func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "Oops", http.StatusInternalServerError) })
	for _, checks := range []jink.Checks{{}, {URL: []string{"/saved"}}} {
		wantEnd(t, run(t, jink.Task{Goal: "Click Save", URL: site.URL, Expect: checks}), jink.Stopped)
	}
}

func TestAModelThatFailsOrHangs(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<a href=/next>Next</a>`})
	ctx, cancel := context.WithCancel(t.Context())
	session, _ := modelSession(t, standin.Config{
		Policy: alwaysMove(standin.Done()).Policy, Faults: []standin.Fault{standin.Hang, standin.Garbled, standin.Garbled, standin.Garbled}, OnRequest: func(int) { cancel() },
	})
	result, _ := session.Run(ctx, jink.Task{Goal: "Finish", URL: site.URL})
	wantEnd(t, result, jink.Cancelled)
	result = resume(t, session, jink.Answer{})
	wantEnd(t, result, jink.Error)
	wantHolds(t, result.Message, "jev could not decide")
}

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := syscall.Mount("tmpfs", folder, "tmpfs", 0, "size=4k"); err != nil {
		t.Skip("cannot make a small file system: ", err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(folder, syscall.MNT_DETACH) })
	state := filepath.Join(folder, "state.json")
	if err := os.WriteFile(state, []byte("good"), 0o600); err != nil {
		t.Fatal(err)
	}
	session := newSession(t)
	if err := session.SaveState(t.Context(), state); err == nil || !strings.Contains(err.Error(), "no space") {
		t.Errorf("saving gave %v", err)
	}
	if kept, _ := os.ReadFile(state); string(kept) != "good" {
		t.Errorf("the saved state is now %q", kept)
	}
}

func TestADownloadThatCannotBeWrittenIsNoSuccess(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<a href=/report download>Report</a>`, "/report": "Figures"})
	browser := shared
	session, err := browser.NewSession(t.Context(), jink.SessionOptions{Downloads: "/dev/full/downloads"})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	result := runIn(t, session, jink.Task{Goal: "Click Report", URL: site.URL})
	wantEnd(t, result, jink.Stopped)
	wantHolds(t, result.Steps[0].Detail, "full or not writable")
}
