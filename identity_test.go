package jink_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
)

// memberSite shows its login form, with a 200, to a visitor who has no session cookie.
func memberSite(t *testing.T) *testsite.Site {
	site := testsite.Start(t, nil)
	site.Mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		_, missing := r.Cookie("session")
		switch {
		case r.URL.Path == "/session" && r.FormValue("pw") == canary.Secret:
			http.SetCookie(w, &http.Cookie{Name: "session", Value: "1", Path: "/", HttpOnly: true})
			fmt.Fprint(w, `<!doctype html><script>localStorage.theme = 'dark'</script><h1>Welcome back</h1><a href=/logout>Log out</a>`)
		case missing != nil:
			fmt.Fprint(w, "<!doctype html>"+loginForm)
		case r.URL.Path == "/reports":
			fmt.Fprint(w, `<!doctype html><script>document.write('Figures in ' + localStorage.theme)</script>`)
		default:
			fmt.Fprint(w, `<!doctype html><a href=/reports>Reports</a> <button onclick="alert('Hello')">Greet</button>`)
		}
	})
	return site
}

func logIn(site *testsite.Site) jink.Task {
	return jink.Task{Goal: "Log in", URL: site.URL, Inputs: credentials(), Expect: expectText("Welcome back")}
}

func readReports(site *testsite.Site) jink.Task {
	return jink.Task{Goal: "Open Reports", URL: site.URL, Expect: expectText("Figures in dark")}
}

func TestAProfileKeepsALogin(t *testing.T) {
	t.Parallel()
	site, opts := memberSite(t), jink.Options{Profile: filepath.Join(t.TempDir(), "profile"), Models: jink.Models{Deciders: []string{"builtin"}}}
	for _, task := range []jink.Task{logIn(site), readReports(site)} {
		result, _ := jink.Run(t.Context(), task, opts)
		wantEnd(t, result, jink.Verified)
	}
	holder := launch(t, opts)
	result, _ := jink.Run(t.Context(), readReports(site), opts)
	wantHolds(t, result.Message, "another browser is using that profile")
	for range 2 {
		session := sessionIn(t, holder)
		wantEnd(t, runIn(t, session, readReports(site)), jink.Verified)
		session.Close()
	}
}

func TestStorageStateCarriesALogin(t *testing.T) {
	t.Parallel()
	site, path := memberSite(t), filepath.Join(t.TempDir(), "state.json")
	first := newSession(t)
	wantEnd(t, runIn(t, first, logIn(site)), jink.Verified)
	// An open dialog blocks its page's scripts, and must not block the save.
	runIn(t, first, jink.Task{Goal: "Click Greet, then click Reports", URL: site.URL, MaxSteps: 1})
	if err := first.SaveState(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %v", info.Mode())
	}
	var saved any
	if data, _ := os.ReadFile(path); json.Unmarshal(data, &saved) != nil {
		t.Fatalf("not JSON: %s", data)
	}
	want := `{"cookies":[{"domain":"127.0.0.1","expires":-1,"httpOnly":true,"name":"session","path":"/","sameSite":"Lax","secure":false,"value":"1"}],` +
		`"origins":[{"localStorage":[{"name":"theme","value":"dark"}],"origin":"` + site.URL + `"}]}`
	if got, _ := json.Marshal(saved); string(got) != want {
		t.Errorf("saved %s\nwant  %s", got, want)
	}

	browser := shared
	second, err := browser.NewSession(t.Context(), jink.SessionOptions{StorageState: writeTemp(t, "state.json", "\ufeff"+want)})
	if err != nil {
		t.Fatal(err)
	}
	defer second.Close()
	wantEnd(t, runIn(t, second, readReports(site)), jink.Verified)
	wantEnd(t, run(t, readReports(site)), jink.LoginRequired)
}

func TestALapsedSessionIsNoSuccess(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{
		"/": `<a href=/reports>Reports</a> <a href=/alerts>Turn off alerts</a>`, "/reports": "<p>Reports are for members.</p>" + loginForm, "/alerts": loginForm,
	})
	session, _ := modelSession(t, standin.Config{Policy: standin.Script(standin.On("Password", standin.Done()), standin.On("", standin.Click("Reports")))})
	for name, task := range map[string]jink.Task{
		"no check":   {Goal: "Open Reports"},
		"URL":        {Goal: "Open Reports", Expect: jink.Checks{URL: []string{"/reports"}}},
		"text":       {Goal: "Open Reports", Expect: expectText("Figures")},
		"own words":  {Goal: "Open Reports", Expect: expectText("Reports")},
		"turned off": {Goal: "Click Turn off alerts"},
	} {
		t.Run(name, func(t *testing.T) {
			task.URL = site.URL
			wantEnd(t, run(t, task), jink.LoginRequired)
			wantEnd(t, runIn(t, session, task), jink.LoginRequired)
		})
	}
	wantEnd(t, runIn(t, session, jink.Task{Goal: "Open Reports", URL: site.URL, Expect: expectText("Sign in")}), jink.Verified)
	wantEnd(t, run(t, jink.Task{Goal: "Open Reports", URL: site.URL, Expect: expectText("Sign in")}), jink.Verified)
}

func TestCredentialsInTheStartURL(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, nil)
	site.Mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != canary.Secret {
			w.Header().Set("WWW-Authenticate", `Basic realm="members"`)
			http.Error(w, "Members only", http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, "<!doctype html><a href=/more>More</a> Hello, ", r.Header.Get("Authorization"))
	})
	start, _ := url.Parse(site.URL)
	start.User = url.UserPassword("ada", canary.Secret)
	session, _ := modelSession(t, alwaysMove(standin.Done()))
	wantHolds(t, runIn(t, session, jink.Task{Goal: "Look", URL: start.String()}).Text, "Hello")
	if result := run(t, jink.Task{Goal: "Open Reports", URL: site.URL}); result.Reason != jink.LoginRequired {
		wantHolds(t, result.Message, "user name and password") // full Chromium shows no page
	}
}

func TestAWrongPasswordIsTriedOnce(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": loginForm, "/session": loginForm})
	wantEnd(t, run(t, jink.Task{Goal: "Log in", URL: site.URL, Inputs: credentials()}), jink.Stopped)
	site.WantPosts(t, "pw="+canary.Secret+" user=ada")
}

const challengePage = `<title>Just a moment...</title><h1>Verify you are human</h1><label><input type=checkbox onclick="send({solved: 1})"> I am not a robot</label>`

func TestAChallengeIsLeftToAPerson(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<a href=/reports>Reports</a>`, "/reports": challengePage})
	wantEnd(t, run(t, jink.Task{Goal: "Open Reports", URL: site.URL, Expect: jink.Checks{URL: []string{"/reports"}}}), jink.Challenge)
	site.WantPosts(t)
}
