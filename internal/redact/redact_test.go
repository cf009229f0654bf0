package redact

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"net/url"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/jink/jink/internal/page"
)

const mark = "<secret>s</secret>"

func knowing(value string) *Redactor {
	r := New()
	r.Add("s", value)
	return r
}

func TestString(t *testing.T) {
	for _, test := range []struct{ secret, text, want string }{
		{"hunter2", "a hunter2, HUNTER2!", "a §, §!"},
		{"hunter2", "hunter3 hunt…ing", "hunter3 §…ing"},
		{"hunter2", "hunter and hun…", "hunter and hun…"},
		{"hunter2", "aHVudGVyMg== aHVudGVyMg", "§ §"},
		{"open  sesame\n", "say open\u00a0sesame now", "say § now"},
		{"straße", "STRASSE", "§"},
		{"p@ss w/rd", "?q=p%40ss+w%2frd&r=p%2540ss%2520w/rd", "?q=§&r=§"},
		{"p@ss w/rd", "/next?q=p%40ss%20w%2…", "/next?q=§…"},
		{`a<b>"c"`, `a&lt;b&#x3E;&quot;c&#34;`, "§"},
		{"100%41&lt;", "100%41&lt;", "§"},
		{"4242424242424242", "4242 4242-4242\u20114242.", "§."},
		{"1234-5678", "12345678", "§"},
		{"123", "1 2 3", "1 2 3"},
		{"pass", "help assist", "help assist"},
		{"hun\u200bter2", "hunter2", "§"},
		{"abab", "ababab", "§"},
		{"secret", "a secret", "a §"},
		{" ", "a b", "a b"},
	} {
		r, want := knowing(test.secret), strings.ReplaceAll(test.want, "§", mark)
		if got := r.String(test.text); got != want || r.String(got) != got {
			t.Errorf("secret %q in %q: got %q, then %q; want %q", test.secret, test.text, got, r.String(got), want)
		}
	}
}

func TestLongerSecretWins(t *testing.T) {
	r := New()
	r.Add("user", "ada")
	r.Add("email", "ada@example.test")
	if got, want := r.String("ada@example.test is Ada"), "<secret>email</secret> is <secret>user</secret>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func asJSON(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted[1 : len(quoted)-1])
}

func asUnicodeEscapes(s string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(s)) {
		fmt.Fprintf(&out, `\u%04x`, unit)
	}
	return out.String()
}

var (
	secretValues = rapid.StringMatching(`[a-z]{2}[a-zA-Z0-9 !-/:-@\\éЖ字😀]{4,24}[a-z]{2}`)
	escapers     = rapid.SampledFrom([]func(string) string{
		strings.Clone, url.QueryEscape, url.PathEscape, html.EscapeString, asJSON, asUnicodeEscapes,
	})
)

func TestEscapedEchoesAreHidden(t *testing.T) {
	for seed := range 1000 {
		value := secretValues.Example(seed)
		echo := escapers.Example(seed + 1)(value)
		echo = escapers.Example(seed + 2)(echo)
		if got := knowing(value).String("[ " + echo + " ]"); got != "[ "+mark+" ]" {
			t.Fatalf("seed %d: %q as %q became %q", seed, value, echo, got)
		}
	}
}

func TestBase64IsHiddenAtAnyAlignment(t *testing.T) {
	for seed := range 300 {
		value := secretValues.Example(seed)
		for _, encoding := range []*base64.Encoding{base64.StdEncoding, base64.RawURLEncoding} {
			for _, before := range []string{"", "a", "ab", "ada:"} {
				echo := escapers.Example(seed)(encoding.EncodeToString([]byte(before + value + "!")))
				rest := strings.Replace(knowing(value).String(echo), mark, "", 1)
				// What may stay: the neighbours' digits, padding and dashes at the edges.
				if left := len(view{text: rest}.rewrite(unescapeJSON).rewrite(unescapeURL).rewrite(pack).text); rest == echo || left > 11 {
					t.Fatalf("seed %d: %q as %q left %q", seed, value, echo, rest)
				}
			}
		}
	}
}

func FuzzString(f *testing.F) {
	f.Add("hunter2", "a hunt… %68unter2 \\u0068unter2 <secret>s</secret>")
	f.Add("secret", "&#115;ecret aHVudGVyMg==")
	f.Fuzz(func(t *testing.T, value, text string) {
		r := knowing(value)
		got := r.String(text)
		if again := r.String(got); again != got {
			t.Errorf("%q became %q, then %q", text, got, again)
		}
		if plain := Printable(value); plain == value && strings.Trim(value, " \n\ufffd") == value && strings.TrimSpace(value) != "" {
			for piece := range strings.SplitSeq(got, mark) {
				if strings.Contains(piece, value) {
					t.Errorf("%q is still in %q", value, got)
				}
			}
		}
	})
}

func TestNoSecretsCostNothing(t *testing.T) {
	r := New()
	if allocs := testing.AllocsPerRun(10, func() { r.String("a %41 &amp; …") }); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestConcurrentUse(t *testing.T) {
	r := New()
	var all sync.WaitGroup
	for i := range 8 {
		all.Go(func() {
			value := fmt.Sprintf("canary-%d", i)
			r.Add("s", value)
			if got := r.String(value); got != mark {
				t.Errorf("got %q", got)
			}
		})
	}
	all.Wait()
}

func TestError(t *testing.T) {
	r := knowing("hunter2")
	stop := &page.Stop{Reason: page.NeedsApproval, Message: "Send hunter2", Subject: "hunter2"}
	err := r.Error(fmt.Errorf("typing hunter2: %w: %w", fs.ErrClosed, stop))
	found, ok := errors.AsType[*page.Stop](err)
	if !ok || found.Reason != stop.Reason || !errors.Is(err, fs.ErrClosed) || errors.Is(err, fs.ErrExist) {
		t.Fatalf("%v lost its causes", err)
	}
	if shown := fmt.Sprintf("%v %+v %#v %v %#v", err, err, err, errors.Unwrap(err), found); strings.Contains(shown, "hunter2") {
		t.Errorf("the secret shows in %s", shown)
	}
	if stop.Subject != "hunter2" || r.Error(nil) != nil {
		t.Error("the original changed, or nil did not stay nil")
	}
}

func TestURL(t *testing.T) {
	for raw, want := range map[string]string{
		"http://ada:pw@proxy.example:3128":          "http://proxy.example:3128",
		"wss://cdp.example?apiKey=pw":               "wss://cdp.example",
		"ws://127.0.0.1:9222/devtools/browser/pw":   "ws://127.0.0.1:9222",
		"postgres://ada:p%zz@w@[::1]/db?password=x": "postgres://[::1]",
		"ada:pw@proxy.example:3128":                 "proxy.example:3128",
		"http://ada:12/pw@proxy.example":            "http://…",
		"wss://cdp.example?token=a@pw":              "wss://…",
		"http://ada:pw":                             "http://…",
		"host=db password=pw":                       "…",
		"password=pw":                               "…",
		"":                                          "",
	} {
		if got := URL(raw); got != want {
			t.Errorf("URL(%q) = %q, want %q", raw, got, want)
		}
	}
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"a\x1b[2J\a\r\u009bb\nc\td":          "a[2Jb\nc d",
		"a\u202eb\u2066c\u200bd\ufeff\u3164": "abcd",
		"a\U000e0041\U000e0100b\u200dc":      "abc",
		"a\xffb":                             "a\ufffdb",
		"می\u200c\u200cخواهم":                "می\u200cخواهم",
		"👩\u200d💻 ❤\ufe0f\u200d🔥":            "👩\u200d💻 ❤\ufe0f\u200d🔥",
	} {
		if got := Printable(text); got != want {
			t.Errorf("Printable(%+q) = %+q, want %+q", text, got, want)
		}
	}
}
