package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
)

// With AS_JINK set, the test binary is the command.
func TestMain(m *testing.M) {
	if os.Getenv("AS_JINK") != "" {
		main()
	}
	m.Run()
}

// invocation is one run of the command, in a folder of its own, with the canary in $PW.
type invocation struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr bytes.Buffer
}

func command(t *testing.T, args ...string) *invocation {
	self, _ := os.Executable()
	c := &invocation{Cmd: exec.CommandContext(t.Context(), self, args...), t: t}
	c.Dir, c.Stdout, c.Stderr = t.TempDir(), &c.stdout, &c.stderr
	return c.with(os.Environ()...).with("AS_JINK=1", "TYPESAFE_API_KEY=", "PW="+canary.Secret)
}

func (c *invocation) with(environment ...string) *invocation {
	c.Env = append(c.Env, environment...)
	return c
}

// want runs the command, or waits for it, and checks its exit code and its output against regular expressions.
func (c *invocation) want(code int, stdout, stderr string) *invocation {
	c.t.Helper()
	if c.Process == nil {
		c.start()
	}
	_ = c.Wait()
	canary.Search(c.t, c.stdout.String(), c.stderr.String())
	if c.ProcessState.ExitCode() != code || !regexp.MustCompile(stdout).Match(c.stdout.Bytes()) || !regexp.MustCompile(stderr).Match(c.stderr.Bytes()) {
		c.t.Errorf("jink %.300q: %v, want %d\nstdout, want %s:\n%s\nstderr, want %s:\n%s", c.Args[1:], c.ProcessState, code, stdout, &c.stdout, stderr, &c.stderr)
	}
	return c
}

func (c *invocation) start() *invocation {
	if err := c.Start(); err != nil {
		c.t.Fatal(err)
	}
	return c
}

// wantKeys checks the keys of the object at a path in the JSON on stdout. A list stands for its first item.
func (c *invocation) wantKeys(path, keys string) *invocation {
	c.t.Helper()
	var object map[string]any
	if err := json.Unmarshal(c.stdout.Bytes(), &object); err != nil {
		c.t.Fatalf("%v in %s", err, &c.stdout)
	}
	if list, _ := object[path].([]any); len(list) > 0 {
		object, _ = list[0].(map[string]any)
	} else if path != "" {
		object, _ = object[path].(map[string]any)
	}
	for key := range strings.FieldsSeq(keys) {
		if object[key] == nil {
			c.t.Errorf("%q has no %q, only %q", path, key, slices.Sorted(maps.Keys(object)))
		}
	}
	return c
}

var pages = map[string]string{
	"/":       `<title>Home</title><h1>Home</h1><a href=/order>Order form</a>`,
	"/order":  `<title>Order</title><form method=post action=/thanks><label>Note <input name=note required></label><button>Place order</button></form>`,
	"/thanks": `<h1>Thank you</h1>`,
	"/login": `<form method=post action=/thanks><label>Username <input name=user></label><label>Password <input name=pw type=password></label>
		<button>Log in</button></form>`,
	"/files": `<form method=post enctype=multipart/form-data action=/thanks><label>Photo <input type=file name=photo></label><button>Save</button></form>
		<a href=/thanks download=terms.txt>Terms</a>`,
	"/escapes": `<body><script>document.title = document.body.appendChild(document.createElement('button')).textContent = 'Go\x1b[2J\x9b1m\x07\u202e'</script>`,
}

func TestStatusesAndExitCodes(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, pages)
	open := []string{"run", "Click Order form", "--url", site.URL}
	command(t, append(open, "--expect-url", "*/order", "--expect-text", "note", "--expect-js", "[1, 2].length")...).
		want(0, `^Done at http://\S+/order after 1 steps\.\n\nNote`, `^ 1  CLICK "Order form" +builtin 0\.\d\d +\d+ ms  navigated`)
	command(t, open...).want(3, `^Done at `, "Nothing proves this")
	command(t, append(open, "--dry-run")...).want(2, `^Stopped \(cancelled\) at .* after 0 steps: dry run.*CLICK "Order form"`, "")
	command(t, append(open, "--expect-text", "Shipped", "--json")...).want(2, `"reason":"check_failed"`, "")
	command(t, append(open, "--json", "--browser", "/bin/false")...).want(1, `^{"status":"error"`, "did not start").wantKeys("", "message steps usage ms")
}

func TestApprovalByFlag(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, pages)
	order := []string{"run", "Fill in the note and place the order", "--url", site.URL + "/order", "--value", "note=a=b, c", "--expect-text", "Thank you"}
	command(t, append(order, "--json")...).want(2, `"reason":"needs_approval","message":"\\"Place order\\" looks irreversible; pass --allow \\"Place order\\""`, "TYPE_TEXT").
		wantKeys("", "status reason message url title text steps candidates downloads usage ms").
		wantKeys("steps", "operation target decider probability effect ms").wantKeys("candidates", "operation target probability").
		wantKeys("usage", "decision_requests text_requests input_tokens cost_usd").wantKeys("ms", "total browser_start observe decide act settle")
	command(t, append(order, "--allow-risky", "--max-steps", "1")...).want(2, `^Stopped \(max_steps\)`, "")
	command(t, append(order, "--allow", "Place order")...).want(0, "Thank you", "")
	site.WantPosts(t, "note=a=b, c")
}

func write(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSecretsAndFiles(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, pages)
	login := []string{"run", "Log in as ada with <secret>pw</secret>", "--url", site.URL + "/login", "--expect-text", "Thank you"}
	command(t, append(login, "--secret", "pw=env:PW")...).want(0, "", "← pw")
	command(t, append(login, "--secret", "pw=file:"+write(t, "pw.txt", "\ufeff"+canary.Secret+"\r\n  \r\n"))...).want(0, "", "")
	command(t, append(login, "--secret", "pw=env:PW", "--secret-scope", "pw=localhost")...).want(2, `origin_denied.*--secret-scope`, "")
	command(t, "run", "Upload the photo and save", "--url", site.URL+"/files", "--file", "photo="+write(t, "me.png", "12345")).want(3, "", "")
	sent := "pw=" + canary.Secret + " user=ada"
	site.WantPosts(t, sent, sent, "photo=me.png:5")
	c := command(t, "run", "Click Terms", "--url", site.URL+"/files", "--downloads", "here").want(3, "", `Saved .*terms\.txt`)
	if _, err := os.Stat(filepath.Join(c.Dir, "here", "terms.txt")); err != nil {
		t.Error(err)
	}
}

func TestBadInput(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"--value", "nameless"}, "NAME=TEXT"},
		{[]string{"--value", "a=1", "--value", "a=2"}, "given twice"},
		{[]string{"--value", "a=1", "--secret", "a=env:PW"}, "given twice"},
		{[]string{"--secret", "pw=" + canary.Secret}, "env:VAR"},
		{[]string{"--secret", canary.Secret}, "needs a name"},
		{[]string{"--secret", "pw=env:" + canary.Secret}, "not set"},
		{[]string{"--secret", "pw", canary.Secret}, "one argument too many"},
		{[]string{"--secret", "pw=env:NO_SUCH_VARIABLE"}, "NO_SUCH_VARIABLE is not set"},
		{[]string{"--secret", "pw=file:missing"}, "no such file"},
		{[]string{"--secret", "pw=file:" + write(t, "pw.txt", canary.Secret+" \r\n")}, "ends with a space"},
		{[]string{"--secret", "pw=file:" + write(t, "pw.txt", "\n")}, "is empty"},
		{[]string{"--secret", "totp_seed=env:PW"}, "base32"},
		{[]string{"--secret-scope", "pw=example.com"}, "name of a --secret"},
		{[]string{"--file", "a=missing"}, "no such file"},
		{[]string{"--expect-text", ""}, "prove nothing"},
		{[]string{"--allow-origin", "*.com"}, "allowed origin"},
		{[]string{"--min-probability", "75"}, "between 0 and 1"},
		{[]string{"--max-steps", "0"}, "above zero"},
		{[]string{"--timeout", "30"}, "--timeout"},
		{[]string{"--decider", "oracle"}, "choose from builtin, llm, jev"},
		{[]string{"--decider", "jev"}, "TYPESAFE_API_KEY"},
		{[]string{"--browser", "missing"}, "--browser"},
		{[]string{"--proxy", "ftp://ada:" + canary.Secret + "@localhost"}, "proxy"},
		{[]string{"--url", "./missing.html"}, "names no file that exists"},
		{[]string{"--url", ":9"}, "not a web address"},
		{[]string{"--url", "javascript:alert(1)"}, "not a web address"},
		{[]string{"--storage-state", write(t, "state.json", `{"cookies": "`+canary.Secret)}, "not a storage state: its JSON breaks at line 1"},
		{[]string{"--storage-state", write(t, "state.json", "{\"cookies\": [\n{\"expires\": \"1\"}]}")}, "on line 2, cookies.expires cannot be a JSON string"},
		{[]string{"--storage-state", write(t, "state.json", "\r\n")}, "it is empty"},
		{[]string{"--output-schema", write(t, "schema.json", "{\n\"title\": \"Caf\xe9\"}")}, "line 2: .* save the file as UTF-8"},
		{[]string{"--secret", "pw=file:" + write(t, "pw.txt", "caf\xe9")}, "save the file as UTF-8"},
		{[]string{"--expect"}, "unknown flag"},
	} {
		command(t, append([]string{"run", "Look", "--url", "127.0.0.1:9"}, c.args...)...).want(1, "^$", "^jink: .*"+c.want)
	}
	command(t, "run", " ", "--url", "127.0.0.1:9", "--json").want(1, `^{"status":"error","message":"the goal is empty`, "")
	command(t, "run", "Look").want(1, "^$", "--url")
	command(t).want(0, "(?s)run.*demo.*observe.*doctor", "^$")
}

func TestObserve(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, pages)
	command(t, "observe", site.URL+"/order").want(0, `(?s)textbox +Note +TYPE_TEXT +required.*2 controls.*tokens`, "^$")
	command(t, "observe", site.URL+"/order", "--json").want(0, "", "^$").
		wantKeys("", "url title text controls").wantKeys("controls", "id role name value operations").wantKeys("ms", "observe")
	command(t, "observe", site.URL+"/order?delay=1h", "--timeout", "1s").want(1, "^$", "raise --timeout")
}

func TestAPageCannotDriveTheTerminal(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, pages)
	const inert = `^[^\x1b\x07\x9b\x{202e}]*$`
	throws := []string{"run", "Click Go", "--url", site.URL + "/escapes", "--expect-js", "(() => { throw new SyntaxError(document.title) })()"}
	command(t, "observe", site.URL+"/escapes").want(0, inert, inert)
	command(t, "observe", site.URL+"/escapes", "--json").want(0, inert, inert)
	command(t, append(throws, "--json")...).want(1, inert, inert)
}

func TestDemoAndDoctor(t *testing.T) {
	t.Parallel()
	command(t, "demo").want(0, "IT'S YOURS", "recorded CAP-AFTERIMAGE, size M/L, at 38.00")
	command(t, "doctor").want(0, `^ok +browser.*\nok +jev +no key`, "")
	model := standin.Start(t, standin.Config{})
	jev := "TYPESAFE_BASE_URL=" + model.URL
	command(t, "doctor").with(jev, "TYPESAFE_API_KEY="+standin.Key).want(0, `ok +jev .*takes the key`, "")
	command(t, "doctor", "--browser", "/bin/false").with(jev, "TYPESAFE_API_KEY=wrong").want(1, `(?s)^FAIL +browser.*FAIL +jev.*TYPESAFE_API_KEY`, "")
}

func TestStorageStateSurvivesALoginWall(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, pages)
	site.Mux.HandleFunc("/thanks", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "good"})
		fmt.Fprint(w, "Thank you")
	})
	site.Mux.HandleFunc("/lapsed", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("session"); err == nil {
			http.SetCookie(w, &http.Cookie{Name: "session", MaxAge: -1})
			http.Redirect(w, r, "/login", http.StatusFound)
		}
	})
	state := filepath.Join(t.TempDir(), "state.json")
	command(t, "run", "Log in as ada", "--url", site.URL+"/login", "--secret", "password=env:PW", "--storage-state", state).want(3, "", "does not exist yet")
	command(t, "run", "Open Reports", "--url", site.URL+"/lapsed", "--storage-state", state).want(2, `^Stopped \(login_required\)`, "")
	if saved, _ := os.ReadFile(state); !bytes.Contains(saved, []byte(`"good"`)) {
		t.Errorf("the state is now %s", saved)
	}
}
