package jink_test

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
	"github.com/jink/jink/systemone"
)

// modelSession opens a session that the stand-in decides for. Every request to it is searched for the canary.
func modelSession(t *testing.T, config standin.Config) (*jink.Session, *standin.Server) {
	t.Helper()
	model := standin.Start(t, config)
	t.Cleanup(func() { canary.Search(t, toldTo(model)) })
	return sessionIn(t, launch(t, jink.Options{Models: jink.Models{Vendors: map[string]systemone.Config{"jev": {APIKey: standin.Key, BaseURL: model.URL}}}})), model
}

func toldTo(model *standin.Server) string {
	var told strings.Builder
	for _, request := range model.Requests() {
		told.Write(request.Body)
	}
	return told.String()
}

func alwaysMove(moves ...standin.Move) standin.Config {
	return standin.Config{Policy: standin.Script(standin.On("", moves...))}
}

func runIn(t *testing.T, session *jink.Session, task jink.Task) *jink.Result {
	t.Helper()
	result, err := session.Run(t.Context(), task)
	canary.Search(t, result, err)
	return result
}

func resume(t *testing.T, session *jink.Session, answer jink.Answer) *jink.Result {
	t.Helper()
	result, err := session.Resume(t.Context(), answer)
	canary.Search(t, result, err)
	return result
}

func expectText(text string) jink.Checks { return jink.Checks{Text: []string{text}} }

func wantHolds(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("want %q in %q", want, text)
	}
}

func TestTextThatShowsEarlyDoesNotEndARun(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{
		"/":        `<form action=/results role=search><input name=q type=search aria-label=Search><button>Search</button></form>`,
		"/results": `<h1>Results for "Red kite"</h1><ul><li><a href=/kite>Red kite</a><li><a href=/owl>Barn owl</a></ul>`,
		"/kite":    `<h1>Red kite</h1><script>send({opened: 'kite'})</script>`,
	})
	wantEnd(t, run(t, jink.Task{Goal: "Search for Red kite and open the first result", URL: site.URL, Expect: expectText("Red kite")}), jink.Verified)
	site.WantPosts(t, "opened=kite")
}

func TestChecksThatHeldAtTheStartWaitForDone(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<h1>Settings</h1><p id=note></p><button onclick="send({saved: 1}); note.textContent = 'Stored'">Save</button>`})
	session, _ := modelSession(t, standin.Config{Policy: standin.Script(standin.On("Stored", standin.Done()), standin.On("", standin.Click("Save")))})
	wantEnd(t, runIn(t, session, jink.Task{Goal: "Keep my preferences", URL: site.URL, Expect: expectText("Settings")}), jink.Verified)
	site.WantPosts(t, "saved=1")
	wantEnd(t, run(t, jink.Task{Goal: "Click Export", URL: site.URL, Expect: expectText("Settings")}), jink.Stopped)
}

func TestTheThirdRejectedDoneEndsARun(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<h1>Order pending</h1><a href=/help>Help</a>`})
	session, model := modelSession(t, alwaysMove(standin.Done()))
	result := runIn(t, session, jink.Task{Goal: "Finish", URL: site.URL, Expect: expectText("Order shipped")})
	wantEnd(t, result, jink.CheckFailed)
	wantHolds(t, result.Message, `"Order pending"`)
	wantHolds(t, toldTo(model), "Order shipped")
	if asked := len(model.Requests()); asked < 2 || asked > 3 {
		t.Errorf("the model was asked %d times", asked)
	}
	wantEnd(t, runIn(t, session, jink.Task{Goal: "Finish"}), jink.Done)
}

func TestRunsThatGetNowhere(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{
		"/dead":   `<button onclick="void 0">Next</button>`,
		"/ping":   `<h1>Ping</h1><a href=/pong>Next</a>`,
		"/pong":   `<h1>Pong</h1><a href=/ping>Next</a>`,
		"/count":  `<p id=n>a</p><button onclick="n.textContent += 'a'; send({})">Next</button>`,
		"/shifty": `<ul><li><span id=n>a</span> <button onclick="send({hit: 1})" onpointermove="n.textContent += 'a'">Next</button><li>b</ul>`,
		"/reload": `<meta http-equiv=refresh content=0><script>location.reload()</script>`,
	})
	session, _ := modelSession(t, alwaysMove(standin.Click("Next")))
	for _, c := range []struct {
		path  string
		want  jink.Reason
		steps int
	}{{"/dead", jink.NoProgress, 3}, {"/ping", jink.NoProgress, 6}, {"/shifty", jink.PageUnstable, 0}, {"/reload", jink.PageUnstable, 0}, {"/count", jink.MaxSteps, 8}} {
		t.Run(c.path, func(t *testing.T) {
			result := runIn(t, session, jink.Task{Goal: "Reach the end", URL: site.URL + c.path, MaxSteps: 8})
			wantEnd(t, result, c.want)
			if len(result.Steps) != c.steps {
				t.Errorf("made %d steps, want %d", len(result.Steps), c.steps)
			}
		})
	}
	wantEnd(t, resume(t, session, jink.Answer{}), jink.MaxSteps)
	site.WantPosts(t, make([]string, 16)...)
}

func TestTimeoutKeepsTheSteps(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<h1>Home</h1><a href="/slow?delay=1h">Reports</a>`})
	session := newSession(t)
	result := timedOut(t, func(limit time.Duration) (*jink.Result, bool) {
		result := runIn(t, session, jink.Task{Goal: "Click Reports", URL: site.URL, Timeout: limit})
		return result, len(result.Steps) > 0
	})
	if len(result.Steps) != 1 || result.Steps[0].Effect != "unknown" || result.Text == "" {
		t.Errorf("got %+v", result)
	}
	wantEnd(t, runIn(t, session, jink.Task{Goal: "Click Reports", URL: site.URL, DryRun: true}), jink.Cancelled)
}

func TestResumeOpensAStartPageThatNeverCame(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/done": "Arrived"})
	ctx, cancel := context.WithCancel(t.Context())
	var visits atomic.Int32
	site.Mux.HandleFunc("/start", func(w http.ResponseWriter, r *http.Request) {
		if visits.Add(1) == 1 {
			cancel()
			<-r.Context().Done()
			return
		}
		_, _ = w.Write([]byte(`<!doctype html><a href=/done>Enter</a>`))
	})
	session := newSession(t)
	result, _ := session.Run(ctx, jink.Task{Goal: "Click Enter", URL: site.URL + "/start", Expect: expectText("Arrived")})
	wantEnd(t, result, jink.Cancelled)
	wantHolds(t, result.URL, "/start")
	wantEnd(t, resume(t, session, jink.Answer{}), jink.Verified)
}

func TestLowProbabilityStopsAndAChoiceResumes(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{
		"/": `<form method=post action=/saved><button name=as value=draft>Save draft</button><button name=as value=copy>Save copy</button></form>`,
	})
	config := alwaysMove(standin.Click("Save draft"))
	config.Unsure = []string{""}
	session, _ := modelSession(t, config)
	result := runIn(t, session, jink.Task{Goal: "Keep it", URL: site.URL, Expect: expectText("Received")})
	wantEnd(t, result, jink.Unsure)
	site.WantPosts(t)
	wantEnd(t, resume(t, session, jink.Answer{Choose: 99}), jink.Error)
	wantEnd(t, resume(t, session, jink.Answer{Approve: true}), jink.Error)
	for i, candidate := range result.Candidates {
		if candidate.Target == "Save draft" {
			wantEnd(t, resume(t, session, jink.Answer{Choose: i + 1}), jink.Verified)
			break
		}
	}
	site.WantPosts(t, "as=draft")
	wantEnd(t, resume(t, session, jink.Answer{}), jink.Error)
}

func TestMinProbabilityHoldsForLinksToo(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<a href=/a>Annual report</a> <a href=/b>Monthly report</a>`})
	result := run(t, jink.Task{Goal: "Click the report", URL: site.URL, MinProbability: 0.99})
	wantEnd(t, result, jink.Unsure)
	if len(result.Steps) > 0 || len(result.Candidates) < 2 || result.Text == "" {
		t.Errorf("got %+v", result)
	}
}

func TestDryRunTouchesNothing(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<button onpointerover="send({})" onfocus="send({})" onclick="send({})">Delete project</button>`})
	result := run(t, jink.Task{Goal: "Click Delete project", URL: site.URL, DryRun: true})
	wantEnd(t, result, jink.Stopped)
	wantHolds(t, result.Message, `CLICK "Delete project"`)
	wantHolds(t, result.Message, "irreversible")
	site.WantPosts(t)
}

func TestJavaScriptChecks(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<a href=/next>Next</a>`, "/next": `<p id=total>42</p><script>var ready = true</script>`})
	for _, c := range []struct {
		expression string
		want       jink.Status
		message    string
	}{
		{`document.querySelector('#total').textContent == '42'`, jink.Verified, ""},
		{`fetch('/next').then(r => r.ok && window.ready)`, jink.Verified, ""},
		{`await Promise.resolve(window.ready)`, jink.Verified, ""},
		{`Promise.resolve(false)`, jink.Stopped, "it is false"},
		{`() => false`, jink.Stopped, "it is false"},
		{`Promise.reject(new Error('no luck'))`, jink.Stopped, "no luck"},
		{`raedy`, jink.Stopped, "raedy is not defined"},
		{`ready ===`, jink.Error, "SyntaxError"},
	} {
		t.Run(c.expression, func(t *testing.T) {
			result := run(t, jink.Task{Goal: "Click Next", URL: site.URL, Expect: jink.Checks{JS: []string{c.expression}}})
			wantEnd(t, result, c.want)
			wantHolds(t, result.Message, c.message)
			if c.want == jink.Error && len(result.Steps) > 0 {
				t.Error("it acted before it found that the check cannot run")
			}
		})
	}
}

func TestResumeWithAValueASecretAndANewGoal(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{
		"/": `<h1>Create your account</h1><form method=post action=/welcome><label>Nickname <input name=nick required></label>
			<label>Password <input name=pw type=password autocomplete=new-password required></label><button>Sign up</button></form>`,
		"/welcome": `<h1>Welcome</h1><a href=/tour>Tour</a>`,
		"/tour":    `<h1>First stop</h1>`,
	})
	session := newSession(t)
	result := runIn(t, session, jink.Task{Goal: "Sign up", URL: site.URL, Expect: expectText("Welcome")})
	wantEnd(t, result, jink.NeedsInput)
	result = resume(t, session, jink.Answer{Inputs: jink.Inputs{Values: map[string]string{result.Subject: "ada"}}})
	wantEnd(t, result, jink.NeedsInput)
	if !result.Sensitive {
		t.Errorf("%q is not marked as a secret", result.Subject)
	}
	wantEnd(t, resume(t, session, jink.Answer{Inputs: jink.Inputs{Secrets: map[string]jink.Secret{result.Subject: {Value: canary.Secret}}}}), jink.Verified)
	site.WantPosts(t, "nick=ada pw="+canary.Secret)
	wantEnd(t, runIn(t, session, jink.Task{Goal: "Click Tour", Expect: expectText("First stop")}), jink.Verified)
}

func TestLimits(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{
		"/elements": `<body><script>document.body.innerHTML = '<svg>' + '<g/>'.repeat(300001)</script>`,
		"/controls": `<body><script>document.body.innerHTML = '<p><a href=/>a</a>'.repeat(50001)</script>`,
		"/text":     `<body><script>document.body.innerHTML = ('<p>' + 'x'.repeat(1000)).repeat(5100)</script>`,
		"/frames":   `<body style=margin:0><script>const n = +location.search.slice(1); if (n < 20) document.write('<iframe style=border:0 src=/frames?' + (n + 1) + '></iframe>')</script>`,
	})
	for _, path := range []string{"/elements", "/controls", "/text", "/frames"} {
		t.Run(path, func(t *testing.T) {
			result := run(t, jink.Task{Goal: "Click Next", URL: site.URL + path})
			wantEnd(t, result, jink.Error)
			wantHolds(t, result.Message, "too large")
		})
	}
	wantHolds(t, run(t, jink.Task{Goal: strings.Repeat("go ", 7000), URL: site.URL}).Message, "over 20000 characters")
}
