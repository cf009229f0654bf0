package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/mcp"
	"github.com/jink/jink/internal/testsite"
)

type client struct {
	*sdk.ClientSession
	t *testing.T
	// shutDown is as SIGTERM.
	shutDown func()
}

type args = map[string]any

func connect(t *testing.T, config mcp.Config, options *sdk.ClientOptions) client {
	t.Parallel()
	config.Browser.Models.Deciders, config.Task.Timeout = []string{"builtin"}, time.Hour
	config.Warn = func(err error) { t.Error(err) }
	if config.Idle == 0 {
		config.Idle = time.Hour
	}
	ours, theirs := sdk.NewInMemoryTransports()
	served := make(chan error, 1)
	ctx, shutDown := context.WithCancel(t.Context())
	go func() { served <- mcp.Serve(ctx, config, ours) }()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, options).Connect(t.Context(), theirs, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = session.Close()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return client{session, t, shutDown}
}

// call returns a tool's reply as text, after "error: " if it is one.
func (c client) call(tool string, in args) string {
	c.t.Helper()
	params := &sdk.CallToolParams{Name: tool, Arguments: in}
	params.SetProgressToken("steps")
	result, err := c.CallTool(c.t.Context(), params)
	if err != nil {
		return "error: " + err.Error()
	}
	canary.Search(c.t, result)
	if image, ok := result.Content[0].(*sdk.ImageContent); ok {
		return http.DetectContentType(image.Data)
	}
	if result.IsError {
		return "error: " + result.Content[0].(*sdk.TextContent).Text
	}
	return result.Content[0].(*sdk.TextContent).Text
}

func (c client) want(tool string, in args, pattern string) []string {
	c.t.Helper()
	text := c.call(tool, in)
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		c.t.Fatalf("%s %v: want %s in %s", tool, in, pattern, text)
	}
	return found
}

const order = `<form method=post action=/sent><label>City <input name=city required></label><button>Place order</button></form>`

func TestOnlyThePersonApproves(t *testing.T) {
	var asked, steps atomic.Int32
	progressed := make(chan struct{})
	c := connect(t, mcp.Config{}, &sdk.ClientOptions{
		ElicitationHandler: func(_ context.Context, req *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			if !strings.Contains(req.Params.Message, `"Place order" looks irreversible. Go ahead`) {
				t.Errorf("the person was asked %q", req.Params.Message)
			}
			return &sdk.ElicitResult{Action: map[int32]string{1: "decline", 2: "accept"}[asked.Add(1)]}, nil
		},
		ProgressNotificationHandler: func(context.Context, *sdk.ProgressNotificationClientRequest) {
			if steps.Add(1) == 2 {
				close(progressed)
			}
		},
	})
	site := testsite.Start(t, map[string]string{"/": order})
	c.want("run", args{"goal": "Place the order", "url": site.URL, "expect_text": []string{"Received"}}, `needs_input.*; resume with it in values"`)
	c.want("resume", args{"approve": true}, `^error: .*approve`)
	c.want("resume", args{"values": args{"City": "York"}}, `the person did not approve`)
	site.WantPosts(t)
	c.want("resume", nil, `"status":"verified"`)
	site.WantPosts(t, "city=York")
	<-progressed
}

func TestAnApprovalCannotBeForged(t *testing.T) {
	c := connect(t, mcp.Config{}, nil)
	site := testsite.Start(t, map[string]string{"/": order})
	c.want("run", args{"goal": "Place the order", "url": site.URL, "values": args{"city": "York"}}, `irreversible; only the person can approve`)
	c.want("resume", args{"choose": 1}, `needs_approval`)
	number, _ := strconv.Atoi(c.want("observe", nil, `(\d+) button`)[1])
	c.want("act", args{"control": number}, `needs_approval`)
	result, err := c.CallTool(t.Context(), &sdk.CallToolParams{Name: "resume", RequestState: "guess", InputResponses: sdk.InputResponseMap{"approval": &sdk.ElicitResult{Action: "accept"}}})
	if err == nil && !result.IsError {
		t.Errorf("a made-up answer was taken: %+v", result)
	}
	site.WantPosts(t)
}

const login = `<form method=post action=/sent><label>Password <input type=password name=pw></label><button>Log in</button></form>`

func withSecret(name string, scopes ...string) mcp.Config {
	return mcp.Config{Task: jink.Task{Inputs: jink.Inputs{Secrets: map[string]jink.Secret{name: {Value: canary.Secret, Scopes: scopes}}}}}
}

func TestThePersonSaysWhereASecretWithNoScopeGoes(t *testing.T) {
	site := testsite.Start(t, map[string]string{"/": login})
	var asked atomic.Int32
	c := connect(t, withSecret("password"), &sdk.ClientOptions{
		ElicitationHandler: func(_ context.Context, req *sdk.ElicitRequest) (*sdk.ElicitResult, error) {
			if asked.Add(1); strings.Contains(req.Params.Message, fmt.Sprintf(`the secret "password" on %q`, site.URL)) {
				return &sdk.ElicitResult{Action: "accept"}, nil
			}
			return &sdk.ElicitResult{Action: "decline"}, nil
		},
	})
	c.want("run", args{"goal": "Log in with the password", "url": site.Other}, `^error: the person did not allow`)
	for range 2 {
		c.want("run", args{"goal": "Log in", "url": site.URL, "secrets": []string{"password"}, "expect_text": []string{"Received"}}, `verified`)
	}
	number, _ := strconv.Atoi(c.want("observe", args{"url": site.Other, "tab": "other"}, `(\d+) textbox`)[1])
	c.want("act", args{"tab": "other", "control": number, "secret": "password"}, `^error: the person did not allow`)
	site.WantPosts(t, "pw="+canary.Secret, "pw="+canary.Secret)
	if asked.Load() != 3 {
		t.Errorf("the person was asked %d times, want once for the site and twice for the other", asked.Load())
	}
}

func TestASecretWithNoScopeIsNotTypedUnasked(t *testing.T) {
	c := connect(t, withSecret("password"), nil)
	site := testsite.Start(t, map[string]string{"/": login})
	c.want("run", args{"goal": "Log in", "url": site.URL, "secrets": []string{"pin"}}, `^error: .*it has \["password"\]`)
	c.want("run", args{"goal": "Log in with <secret>password</secret>", "url": site.URL}, `"status":"stopped"`)
	c.want("resume", args{"secrets": []string{"password"}}, `^error: .*--secret-scope password=`+site.URL)
	site.WantPosts(t)
}

func TestASecretStaysInItsScope(t *testing.T) {
	c := connect(t, withSecret("password", "127.0.0.1"), nil)
	site := testsite.Start(t, map[string]string{"/": login})
	c.want("run", args{"goal": "Log in", "url": site.Other, "secrets": []string{"password"}}, `origin_denied`)
	c.want("run", args{"goal": "Log in", "url": site.URL, "secrets": []string{"password"}, "expect_text": []string{"Received"}}, `verified`)
	site.WantPosts(t, "pw="+canary.Secret)
}

func TestTheAgentCannotOpenFilesOrOtherOrigins(t *testing.T) {
	site := testsite.Start(t, map[string]string{"/": `<iframe src="{{OTHER}}/inner"></iframe>Outer`, "/inner": "Inner"})
	c := connect(t, mcp.Config{Task: jink.Task{AllowOrigins: []string{site.URL}}}, nil)
	for _, address := range []string{"mcp_test.go", "file:///" + t.TempDir(), site.Other} {
		c.want("observe", args{"url": address}, `^error`)
	}
	c.want("observe", args{"url": strings.TrimPrefix(site.URL, "http://")}, `Outer`)
	if requests := strings.Join(site.Requests(), " "); strings.Contains(requests, "localhost") {
		t.Errorf("the server saw %s", requests)
	}
}

func TestReadingAPage(t *testing.T) {
	c := connect(t, mcp.Config{}, nil)
	var list strings.Builder
	for i := range 500 {
		list.WriteString("<tr><td><a href=/hat>Hat " + strconv.Itoa(i) + "</a><td>$" + strconv.Itoa(1000-i))
	}
	site := testsite.Start(t, map[string]string{"/": "<table><tr><th>Name<th>Price" + list.String()})
	if text := c.want("observe", args{"url": site.URL}, `.*part 1 of 7.*`)[0]; len(text) > 10_000 {
		t.Errorf("the reply has %d bytes", len(text))
	}
	c.want("observe", args{"page": 7}, `Hat 499`)
	c.want("observe", args{"find": "hat 321"}, `"controls":\["\d+ link \\"Hat 321\\"[^,]*\]`)
	c.want("screenshot", nil, `image/jpeg`)
	var collected struct{ Rows []map[string]any }
	if err := json.Unmarshal([]byte(c.call("collect", args{"sort": []string{"price"}, "limit": 1})), &collected); err != nil || len(collected.Rows) != 1 || collected.Rows[0]["name"] != "Hat 499" {
		t.Errorf("collected %+v: %v", collected, err)
	}
	c.want("ask", args{"questions": []args{{"name": "hats", "type": "noul", "question": "Hats?"}}}, `^error: .*model`)
	c.want("close", nil, `main`)
	c.want("observe", nil, `^error: no tab`)
}

func TestAnIdleTabCloses(t *testing.T) {
	c := connect(t, mcp.Config{Idle: time.Nanosecond}, nil)
	site := testsite.Start(t, map[string]string{"/": "Here"})
	c.want("observe", args{"url": site.URL}, `Here`)
	for !strings.HasPrefix(c.call("observe", nil), "error: no tab") {
		continue
	}
	c.want("observe", args{"url": site.URL}, `Here`)
}

func TestAShutdownEndsTheCallInProgress(t *testing.T) {
	c := connect(t, mcp.Config{}, nil)
	site := testsite.Start(t, map[string]string{"/": `<a href=/slow>Next</a>`})
	abandoned := make(chan struct{})
	site.Mux.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) {
		c.shutDown()
		<-r.Context().Done()
		close(abandoned)
	})
	go c.call("run", args{"goal": "Click Next", "url": site.URL})
	select {
	case <-abandoned:
	case <-time.After(25 * time.Second):
		t.Error("the run went on")
	}
}

func TestKeysUncoverNoSecret(t *testing.T) {
	c := connect(t, withSecret("pin", "127.0.0.1"), nil)
	site := testsite.Start(t, map[string]string{"/": `<label>Note <input></label>`})
	field := func(in args) int {
		number, _ := strconv.Atoi(c.want("observe", in, `(\d+) textbox`)[1])
		return number
	}
	c.want("act", args{"control": field(args{"url": site.URL}), "secret": "pin"}, `value_set`)
	for _, keys := range []string{"ArrowLeft", "x", "Backspace", "Control+x"} {
		c.want("act", args{"operation": "PRESS", "text": keys}, `holds a secret`)
	}
	c.want("act", args{"operation": "PRESS", "text": "Tab"}, `PRESS`)
	site.Mux.HandleFunc("/echo", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<html><label>Search <input value="%s"></label>`, html.EscapeString(canary.Secret))
	})
	c.want("act", args{"control": field(args{"url": site.URL + "/echo"}), "operation": "PRESS", "text": "Delete"}, `holds a secret`)
	other := field(args{"url": site.Other, "tab": "other"})
	for _, keys := range []string{"Control+v", "ctrl+shift+V", "Shift+Insert"} {
		c.want("act", args{"tab": "other", "control": other, "operation": "PRESS", "text": keys}, `does not paste`)
	}
	c.want("observe", args{"tab": "other"}, `\[TYPE_TEXT\]"`)
}
