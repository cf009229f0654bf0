package jink_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/testsite"
)

func wantFailure(t *testing.T, result *jink.Result, actual string) {
	t.Helper()
	if wantEnd(t, result, jink.Stopped); len(result.Failures) == 0 || !strings.Contains(result.Failures[0].Actual, actual) {
		t.Errorf("the failures are %+v, want %s: %s", result.Failures, actual, result.Message)
	}
}

func TestWhatMustNotBeThereDoesNotPassEarly(t *testing.T) {
	t.Parallel()
	absent, clean := jink.Checks{Absent: []string{"Declined"}}, jink.Checks{Text: []string{"Saving"}, NoConsoleErrors: true}
	for name, c := range map[string]struct {
		click  string
		checks jink.Checks
		actual string
	}{
		"text after a slow answer":     {`fetch('/?delay=1200ms').then(() => out.textContent = 'Declined')`, absent, "Declined"},
		"text that a new page loads":   {`location = '/late'`, absent, "Declined"},
		"an error page":                {`location = '/gone'`, absent, "404"},
		"a blank page":                 {`location = '/blank'`, absent, "blank"},
		"a login wall":                 {`location = '/wall'`, absent, "login form"},
		"an error after a timer":       {`setTimeout(() => console.error('Lost ' + pw.value), 300)`, clean, "Lost <secret>"},
		"a rejection after an answer":  {`fetch('/?delay=1200ms').then(r => r.json())`, clean, "SyntaxError"},
		"an error in another's frame":  {`out.after(Object.assign(document.createElement('iframe'), {src: '{{OTHER}}/throws'}))`, clean, "nothing"},
		"an error on a page passed by": {`location = '/passes'`, jink.Checks{URL: []string{"/end"}, NoConsoleErrors: true}, "on the way"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := testsite.Start(t, map[string]string{
				"/":       `<label>Password <input type=password id=pw></label><p id=out></p><button onclick="out.textContent = 'Saving'; ` + c.click + `">Save</button>`,
				"/late":   `<h1>Card</h1><script>fetch('/?delay=1200ms').then(() => document.body.append('Declined'))</script>`,
				"/wall":   `<h1>Sign in</h1><form><label>Email <input></label><label>Password <input type=password></label><button>Sign in</button></form>`,
				"/throws": `<script>nothing()</script>`, "/blank": "", "/end": "End",
				"/passes": `<script>console.error('on the way'); location = '/end'</script>`,
			})
			task := jink.Task{Goal: "Click Save", URL: site.URL, Expect: c.checks}
			if strings.Contains(c.click, "pw") {
				task.Goal, task.Secrets = "Type <secret>pw</secret> into Password and click Save", map[string]jink.Secret{"pw": {Value: canary.Secret}}
			}
			wantFailure(t, run(t, task), c.actual)
		})
	}
}

func TestTextThatIsPaintedOverDoesNotShow(t *testing.T) {
	t.Parallel()
	const (
		text  = `<p>It’s <b>paid</b> in full</p>`
		patch = `<div style="position:absolute;inset:0;background:#eee;%s"></div>`
		sheet = `<div style="position:fixed;inset:0;z-index:5;%s">Our brand</div>`
		gap   = `<div style="height:3000px"></div>`
	)
	under := func(inner, style string) string {
		return `<div style="position:relative">` + inner + fmt.Sprintf(patch, style) + `</div>`
	}
	for shows, pages := range map[bool]map[string]string{
		false: {
			"a patch":                      under(text, ""),
			"a patch that takes no clicks": under(text, "pointer-events:none"),
			"a patch far down":             gap + under(text, ""),
			"a patch in a scrolling box":   `<div style="height:100px;overflow:auto">` + gap + under(text, "") + `</div>`,
			"a patch in a shadow root":     `<div><template shadowrootmode=open>` + under("<slot></slot>", "") + `</template>It's paid in full</div>`,
			"a patch on a frame":           under(`<iframe src="{{OTHER}}/inner"></iframe>`, ""),
			"its own parent":               `<div style="background:#eee"><div style="position:relative;z-index:-1">` + text + `</div></div>`,
			"a sheet":                      gap + text + fmt.Sprintf(sheet, "background:white"),
			"a sheet over an inert page":   `<div inert>` + text + `</div>` + fmt.Sprintf(sheet, "background:oklch(0.9 0 0)"),
			"nothing, for screen readers":  `<div style="position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)">` + text + `</div>Hello`,
		},
		true: {
			"a patch, and in the open too": under(text, "") + text,
			"a faint patch":                under(text, "opacity:.5"),
			"a patch that is behind":       gap + under(`<div style="position:relative;z-index:1">`+text+`</div>`, ""),
			"a patch that is cut off":      `<div style="height:9px;overflow:hidden"><div style="position:relative;height:900px;background:#eee"></div></div>` + text,
			"a backdrop":                   text + fmt.Sprintf(sheet, "background:rgb(0 0 0 / .5)"),
			"a background":                 `<div style="position:fixed;inset:0;z-index:-1;background:#eee"></div>` + gap + text,
			"a dialog":                     text + `<dialog id=d style="margin:0;width:500px;height:200px">Welcome</dialog><script>d.showModal()</script>`,
			"a sticky header":              `<div style="position:sticky;top:0;height:200px;background:#eee"></div>` + text + gap + `<script>scrollTo(0, 150)</script>`,
			"a toast":                      text + `<div style="position:fixed;top:0;width:500px;height:200px;background:#eee">Hello</div>`,
			"nothing, in a frame":          `<iframe src="{{OTHER}}/inner"></iframe>`,
		},
	} {
		for name, html := range pages {
			t.Run("under "+name, func(t *testing.T) {
				site := testsite.Start(t, map[string]string{"/": html + `<script>const startY = scrollY</script>`, "/inner": text})
				checks := jink.Checks{Text: []string{"it's paid in FULL"}, JS: []string{"scrollY == startY"}}
				result := run(t, jink.Task{Goal: "Check", URL: site.URL, Expect: checks, Route: &jink.Route{}, Frozen: true})
				switch {
				case shows:
					wantEnd(t, result, jink.Verified)
				case strings.HasPrefix(name, "nothing"):
					wantFailure(t, result, "Hello")
				default:
					wantFailure(t, result, "something opaque covers it")
				}
			})
		}
	}
}

func TestATransitionBetweenPagesIsSkippedWithNoError(t *testing.T) {
	t.Parallel()
	const head = `<style>@view-transition { navigation: auto }</style><script>onpageswap = e => sessionStorage.held = !!e.viewTransition</script>`
	site := testsite.Start(t, map[string]string{"/": head + `<a href=/next>Next</a>`, "/next": head + `<script>document.write('Held: ' + sessionStorage.held)</script>`})
	wantEnd(t, run(t, jink.Task{Goal: "Click Next", URL: site.URL, Expect: jink.Checks{Text: []string{"Held: false"}, NoConsoleErrors: true}}), jink.Verified)
}

func TestWaitingForRestDoesNotLoseAToast(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<p id=out></p>
		<button onclick="out.textContent = 'Stored'; fetch('/held').then(() => out.textContent = '')">Save</button>`})
	// The toast goes as soon as the checks have seen it.
	seen := make(chan struct{})
	site.Mux.HandleFunc("/seen", func(http.ResponseWriter, *http.Request) { close(seen) })
	site.Mux.HandleFunc("/held", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-seen:
		case <-r.Context().Done():
		}
	})
	checks := jink.Checks{Text: []string{"Stored"}, JS: []string{`out.textContent && (window.told ??= fetch('/seen'))`}, NoConsoleErrors: true}
	wantEnd(t, run(t, jink.Task{Goal: "Click Save", URL: site.URL, Expect: checks}), jink.Verified)
}

func TestASlowRequestIsWaitedFor(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<p id=out></p><button onclick="out.textContent = 'Stored'; fetch('/gone?delay=1500ms')">Save</button>`})
	wantEnd(t, run(t, jink.Task{Goal: "Click Save", URL: site.URL, Expect: jink.Checks{Requests: []jink.RequestCheck{{URL: "/gone", Status: "404"}}}}), jink.Verified)
}

func TestTextThatGoesAwayOnTheWayDoesNotEndARun(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{
		"/":     `<h1>Drafts</h1><a href=/edit>Old plan</a>`,
		"/edit": `<h1>Editing</h1><form method=post action=/sent><button name=do value=archive>Archive</button></form>`,
	})
	wantEnd(t, run(t, jink.Task{Goal: "Open Old plan, then click Archive", URL: site.URL, AllowRisky: true, Expect: jink.Checks{Absent: []string{"Old plan"}}}), jink.Verified)
	site.WantPosts(t, "do=archive")
}

func TestARequestCountsOnlyInItsOwnRun(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<p id=out></p>
		<button onclick="send({a: 1}); out.textContent = 'One'">Send</button> <button onclick="out.textContent = 'Two'">Pretend</button>`})
	session := newSession(t)
	task := jink.Task{Goal: "Click Send", URL: site.URL, AllowRisky: true, Expect: jink.Checks{Requests: []jink.RequestCheck{{Method: "POST", URL: "/record", Status: "200"}}}}
	result, _ := session.Run(t.Context(), task)
	wantEnd(t, result, jink.Verified)
	task.Goal, task.URL = "Click Pretend", ""
	result, _ = session.Run(t.Context(), task)
	wantFailure(t, result, "there was none")
}

func TestAnEndpointIsAskedAsTheVisitorOnceThePageIsRight(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{
		"/":     `<script>document.cookie = 'visit=7'</script><a href=/form>Notes</a>`,
		"/form": `<form method=post action=/sent><button>Save</button></form>`,
	})
	var asked atomic.Int32
	site.Mux.HandleFunc("/api", func(w http.ResponseWriter, r *http.Request) {
		// The first two answers lag, as a server with a queue does.
		fmt.Fprintf(w, `{"saved": %t, "cookie": %q, "key": %q, "posts": %d}`, asked.Add(1) > 2, r.Header.Get("Cookie"), r.Header.Get("X-Key"), len(site.Posts()))
	})
	site.Mux.Handle("/away", http.RedirectHandler(site.Other+"/api", http.StatusFound))
	endpoint := jink.JSONCheck{URL: "/api", Headers: map[string]string{"X-Key": "<secret>key</secret>"}, Want: map[string]string{"saved": "true", "cookie": "visit=7", "key": canary.Secret}}
	ask := func() *jink.Result {
		return run(t, jink.Task{
			Goal: "Open Notes and click Save", URL: site.URL, Inputs: jink.Inputs{Secrets: map[string]jink.Secret{"key": {Value: canary.Secret}}},
			Expect: jink.Checks{Text: []string{"Received"}, JSON: []jink.JSONCheck{endpoint}},
		})
	}
	if wantEnd(t, ask(), jink.Verified); asked.Load() != 3 {
		t.Errorf("the endpoint was asked %d times: %q", asked.Load(), site.Requests())
	}
	endpoint.URL = "/away"
	if wantFailure(t, ask(), "302"); asked.Load() != 3 {
		t.Error("the key was taken to another origin")
	}
}

func TestFieldsCountsAndDownloadsInARealPage(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<title>Export</title><label>Code: <input value=01234 disabled></label>
		<label>Kind <select><option>PDF<option selected>CSV</select></label><ul><li>a<li>b</ul><a href=/file download=rows.csv>Download</a>`, "/file": "sku,size"})
	task := jink.Task{Goal: "Click Download", URL: site.URL, Expect: jink.Checks{
		Fields: []jink.FieldCheck{{Label: "Code", Value: "01234"}, {Label: "Kind", Value: "CSV"}}, Counts: []jink.CountCheck{{Selector: "ul > li", Min: 2, Max: 2}},
		Downloads: []jink.DownloadCheck{{Name: "rows.*", Contains: "sku,size"}},
	}}
	wantEnd(t, run(t, task), jink.Verified)
	task.Expect.Counts[0].Selector = "ul >> li"
	if result := run(t, task); result.Status != jink.Error || len(result.Steps) > 0 || !strings.Contains(result.Message, "not a CSS selector") {
		t.Errorf("a faulty selector gave %+v", result)
	}
}

func TestARefusalCanBeWhatIsTested(t *testing.T) {
	t.Parallel()
	const form = `<h1>Sign in</h1><p id=out role=alert>%s</p><form method=post %s><label>Username <input name=u></label><label>Password <input type=password name=p></label><button>Sign in</button></form>`
	for name, c := range map[string]struct {
		status   int
		scripted bool
		says     string
		checks   jink.Checks
		want     jink.Status
	}{
		"on a new page":        {200, false, "Wrong password", jink.Checks{Text: []string{"Wrong password"}}, jink.Verified},
		"on an error page":     {401, false, "Wrong password", jink.Checks{Text: []string{"Wrong password"}}, jink.Verified},
		"by script":            {401, true, "Wrong password", jink.Checks{Text: []string{"Wrong password"}}, jink.Verified},
		"by its status":        {401, true, "Falsch", jink.Checks{Requests: []jink.RequestCheck{{URL: "/in", Status: "401"}}}, jink.Verified},
		"not a hopeful page":   {500, true, "Welcome", jink.Checks{Text: []string{"Welcome"}}, jink.Stopped},
		"not a word within it": {200, false, "Wrong password for the Dashboard", jink.Checks{Text: []string{"Dashboard"}}, jink.Stopped},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			how := "action=/in"
			if c.scripted {
				how = fmt.Sprintf(`onsubmit="fetch('/in', {method: 'POST'}).then(() => out.textContent = '%s'); return false"`, c.says)
			}
			site := testsite.Start(t, map[string]string{"/": fmt.Sprintf(form, "", how)})
			var tries atomic.Int32
			site.Mux.HandleFunc("/in", func(w http.ResponseWriter, _ *http.Request) {
				tries.Add(1)
				w.WriteHeader(c.status)
				fmt.Fprintf(w, form, c.says, how)
			})
			result := run(t, jink.Task{Goal: "Log in", URL: site.URL, Inputs: jink.Inputs{Values: map[string]string{"username": "ada", "password": "x"}}, Expect: c.checks})
			if wantEnd(t, result, c.want); tries.Load() != 1 {
				t.Errorf("the form was sent %d times", tries.Load())
			}
		})
	}
}
