package jink_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
)

const loginForm = `<h1>Sign in</h1><form method=post action=/session><label>Username <input name=user></label>
	<label>Password <input name=pw type=password></label><button>Sign in</button></form>`

func credentials(scopes ...string) jink.Inputs {
	return jink.Inputs{Values: map[string]string{"username": "ada"}, Secrets: map[string]jink.Secret{"password": {Value: canary.Secret, Scopes: scopes}}}
}

func TestASecretIsScopedToTheFrameThatHoldsTheField(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, page string
		scopes     []string
		typed      bool
	}{
		{"own page", loginForm, nil, true},
		{"own frame", `<iframe src=/login></iframe>`, nil, true},
		{"own blank frame", `<iframe srcdoc="` + loginForm + `"></iframe>`, nil, true},
		{"foreign frame", `<iframe src={{OTHER}}/login></iframe>`, nil, false},
		{"blank frame in a foreign one", `<iframe src={{OTHER}}/blank height=300></iframe>`, nil, false},
		{"frame with no origin", `<iframe src="data:text/html,` + strings.ReplaceAll(loginForm, "\n", "") + `"></iframe>`, nil, false},
		{"redirect", `<script>location = '{{OTHER}}/login'</script>`, nil, false},
		{"foreign frame in scope", `<iframe src={{OTHER}}/login></iframe>`, []string{"localhost"}, true},
		{"own page out of scope", loginForm, []string{"localhost"}, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := testsite.Start(t, map[string]string{"/": c.page, "/login": loginForm, "/blank": `<iframe srcdoc="` + loginForm + `"></iframe>`})
			result := run(t, jink.Task{Goal: "Log in", URL: site.URL, Inputs: credentials(c.scopes...)})
			if c.typed {
				site.WantPosts(t, "pw="+canary.Secret+" user=ada")
				return
			}
			wantEnd(t, result, jink.OriginDenied)
			site.WantPosts(t)
		})
	}
}

func TestANewGoalDoesNotMoveASecretsScope(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<a href={{OTHER}}/login>Sign in</a>`, "/login": loginForm})
	session := newSession(t)
	runIn(t, session, jink.Task{Goal: "Click Sign in", URL: site.URL, Expect: jink.Checks{URL: []string{"/login"}}})
	wantEnd(t, runIn(t, session, jink.Task{Goal: "Log in", Inputs: credentials()}), jink.OriginDenied)
	site.WantPosts(t)
}

func TestASeedTypesTheCurrentCode(t *testing.T) {
	t.Parallel()
	const seed = "JBSWY3DPEHPK3PXPJBSWY3DP"
	site := testsite.Start(t, map[string]string{
		"/": `<form method=post action=/verify><label>Verification code <input name=code autocomplete=one-time-code></label><button>Verify</button></form>`,
	})
	site.Mux.HandleFunc("/verify", func(w http.ResponseWriter, r *http.Request) {
		code := r.FormValue("code")
		valid, _ := totp.ValidateCustom(code, seed, time.Now(), totp.ValidateOpts{Skew: 1, Digits: 6})
		fmt.Fprintf(w, "%s is valid: %t", code, valid)
	})
	result := run(t, jink.Task{
		Goal: "Enter <secret>totp_seed</secret> as the verification code and click Verify", URL: site.URL,
		Inputs: jink.Inputs{Secrets: map[string]jink.Secret{"totp_seed": {Value: seed}}}, Expect: expectText("valid: true"),
	})
	wantEnd(t, result, jink.Verified)
	wantHolds(t, result.Text, "<secret>totp_seed</secret> is valid")
}

// echoPage repeats what is typed in every place and spelling that it can.
const echoPage = `<label>API key <input id=key></label><button onclick="echo(key.value)">Test</button><div id=out></div><script>
function echo(s) {
	const html = s.replace(/[^\w ]/g, c => '&#' + c.charCodeAt(0) + ';')
	const spellings = [s, s.toUpperCase(), encodeURIComponent(s), new URLSearchParams({s}).toString(), html, JSON.stringify({s}), btoa(s), btoa('ada:' + s),
		btoa('a' + s), encodeURIComponent(JSON.stringify(s)), encodeURIComponent(btoa(s)), [...s].join('\u200d'), 'x'.repeat(180) + s, 'y'.repeat(100) + ' ' + s]
	for (const text of spellings)
		for (const tag of ['h2', 'button', 'option']) (tag == 'option' ? out.appendChild(document.createElement('select')) : out).appendChild(document.createElement(tag)).textContent = text
	out.appendChild(Object.assign(document.createElement('a'), {href: '/' + encodeURIComponent(s) + '?k=' + btoa(s), textContent: 'Share'}))
	out.appendChild(Object.assign(document.createElement('input'), {name: s, title: s, placeholder: s, value: s}))
	out.appendChild(Object.assign(document.createElement('a'), {href: 'data:,x', download: s + '.txt', textContent: 'Backup'})).onclick = () => setTimeout(() => out.append('Fetched'))
	document.title = 'Key ' + s
	history.pushState(0, '', '/' + encodeURIComponent(s) + '?key=' + s + '#' + s)
	alert('Tested ' + s)
	out.append('Closed')
	send({s})
}</script>`

func TestEchoesOfASecretAreHidden(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": echoPage})
	session, model := modelSession(t, standin.Config{Policy: standin.Script(
		standin.On("Fetched", standin.Done()), standin.On("Closed", standin.Click("Backup")), standin.On("Tested", standin.Click("OK")),
		standin.On("", standin.Type("API key", "key"), standin.Click("Test")),
	)})
	result := runIn(t, session, jink.Task{
		Goal: "Test the key " + canary.Secret + " and get a backup", URL: site.URL + "/?token=in-the-query#in-the-fragment",
		Inputs: jink.Inputs{Secrets: map[string]jink.Secret{"key": {Value: canary.Secret}}, Values: map[string]string{"language": "English"}},
		Expect: jink.Checks{Text: []string{"Key accepted"}, URL: []string{"/accepted"}, JS: []string{`key.value.length && missing[key.value]`, `null[key.value]`}},
		OnStep: func(step jink.Step) { canary.Search(t, step) },
	})
	wantEnd(t, result, jink.CheckFailed)
	site.WantPosts(t, "s="+canary.Secret)
	wantHolds(t, result.Title, "Key <secret>key</secret>")
	if len(result.Downloads) != 1 {
		t.Fatalf("downloads: %q", result.Downloads)
	}
	if _, err := os.Stat(result.Downloads[0]); err != nil {
		t.Error(err)
	}
	seen, err := session.Observe(t.Context(), "")
	canary.Search(t, seen, err)
	wantEnd(t, runIn(t, session, jink.Task{Goal: "Finish", Expect: jink.Checks{JS: []string{`document.querySelector('#' + key.value)`}}}), jink.Error)

	told := toldTo(model)
	wantHolds(t, told, "English")
	if strings.Contains(told, "in-the-") {
		t.Error("the model was told a query string or a fragment")
	}
}

func TestAFailedCheckTellsAModelNoQueryString(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<a href="/next?token=in-the-link">Next</a>`})
	session, model := modelSession(t, alwaysMove(standin.Done()))
	wantEnd(t, runIn(t, session, jink.Task{Goal: "Finish", URL: site.URL + "/?token=in-the-query", Expect: jink.Checks{URL: []string{"/end"}}}), jink.CheckFailed)
	if strings.Contains(toldTo(model), "in-the-") {
		t.Errorf("the model was told a query string: %s", toldTo(model))
	}
}

func TestSensitiveFieldsAreOnlyFilledOrEmpty(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<label>Password <input type=password value=kq7zv3></label>
		<label>Card number <input autocomplete=cc-number value=kq7zv3></label><label>CVV <input name=cvv value=kq7zv3></label>
		<label>Code <input autocomplete=one-time-code value=kq7zv3></label><label>City <input value=Paris></label>`})
	seen, err := newSession(t).Observe(t.Context(), site.URL)
	if err != nil {
		t.Fatal(err)
	}
	canary.Search(t, seen)
	if len(seen.Controls) != 5 || seen.Controls[0].Value != "(filled)" || seen.Controls[4].Value != "Paris" {
		t.Errorf("got %+v", seen.Controls)
	}
}

func TestMaskFields(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<form method=post><label>Phone <input name=phone value=private-1></label>
		<label>Email <input name=email type=email value=private-2></label><label>Notes <textarea name=notes>private-3</textarea></label>
		<label>City <input name=city></label><button>Save</button></form>`})
	wantMasked := func(output any) {
		t.Helper()
		if text := fmt.Sprintf("%+v", output); strings.Contains(text, "private-") {
			t.Errorf("a field's value shows in %s", text)
		}
	}
	result := run(t, jink.Task{Goal: `Type "private-4" into City and click Save`, URL: site.URL, MaskFields: true, OnStep: func(step jink.Step) { wantMasked(step) }})
	wantEnd(t, result, jink.Stopped)
	wantMasked(result)
	wantMasked(run(t, jink.Task{Goal: `Type "private-4" into City`, URL: site.URL, MaskFields: true, DryRun: true}))

	session, model := modelSession(t, alwaysMove(standin.Click("Save")))
	wantMasked(runIn(t, session, jink.Task{Goal: "Keep it", URL: site.URL, MaskFields: true, MaxSteps: 2}))
	wantMasked(toldTo(model))
}
