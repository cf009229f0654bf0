package journey

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
)

// folder makes one with these files.
func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func contents(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func environment(url string) func(string) string {
	return func(name string) string {
		return map[string]string{"SHOP_URL": url, "SHOP_PASSWORD": canary.Secret, "API_TOKEN": "token-of-the-api"}[name]
	}
}

func readString(t *testing.T, text string) *Journey {
	t.Helper()
	dir := folder(t, map[string]string{"j.yaml": text, "login.yaml": "", "data/cv.pdf": "pdf", "data/key.txt": "\ufeffkey-of-the-file\r\n"})
	return read(filepath.Join(dir, "j.yaml"), environment("http://shop.test/en/"))
}

func tasksOf(t *testing.T, text string) (tasks []jink.Task) {
	t.Helper()
	j := readString(t, text)
	if len(j.Mistakes) > 0 {
		t.Fatalf("%v in\n%s", j.Mistakes, text)
	}
	for _, step := range j.Steps {
		step.Task.Allow = append(step.Task.Allow, j.allow...)
		tasks = append(tasks, step.Task)
	}
	return tasks
}

func TestEveryKeyIsRead(t *testing.T) {
	tasks := tasksOf(t, contents(t, "testdata", "everything.yaml"))
	first, last := tasks[0], tasks[2]
	if got := []string{first.URL, tasks[1].URL, last.URL}; !slices.Equal(got, []string{"http://shop.test/en/", "", "http://shop.test/en/bag"}) {
		t.Errorf("the URLs are %q", got)
	}
	if want := map[string]string{"postcode": "01234", "version": "1.10", "gift": "no", "note": "${literal} none", "empty": "", "date": "2027-01-02"}; !reflect.DeepEqual(first.Values, want) {
		t.Errorf("the values are %q", first.Values)
	}
	if first.Secrets["password"].Value != canary.Secret || !reflect.DeepEqual(first.Secrets["key"], jink.Secret{Value: "key-of-the-file", Scopes: []string{"id.test"}}) {
		t.Error("the secrets were misread")
	}
	if tasks[1].Values["gift"] != "yes" || last.Values["gift"] != "no" || tasks[1].Timeout != 5*time.Second || last.Timeout != 90*time.Second || last.MaxSteps != 20 {
		t.Errorf("a step's settings are not its own: %+v", tasks)
	}
	if !reflect.DeepEqual(first.Expect, jink.Checks{NoConsoleErrors: true, IgnoreConsole: []string{"analytics"}}) {
		t.Errorf("the first step expects %+v", first.Expect)
	}
	want := jink.Checks{
		Text: []string{"One", "Two"}, Absent: []string{"Error"}, URL: []string{"*/bag"}, Title: []string{"Bag"}, JS: []string{"window.ready"},
		Fields:   []jink.FieldCheck{{Label: "Postcode", Value: "01234"}},
		Counts:   []jink.CountCheck{{Selector: "li", Min: 2, Max: 2}, {Role: "link", Name: "View", Min: 1, Max: -1}, {Text: "Cap", Max: 3}},
		Requests: []jink.RequestCheck{{Method: "POST", URL: "/bag", Status: "303"}, {URL: "/api", Status: "2xx"}},
		JSON: []jink.JSONCheck{{URL: "/api/orders", Headers: map[string]string{"Authorization": "Bearer <secret>key</secret>"}, Want: map[string]string{
			"orders[-1].size": "M/L", "orders[-1].tags.length": "1", "orders[-1].tags[0]": "new", `orders[-1]["a.b"]`: "null",
		}}},
		Downloads:       []jink.DownloadCheck{{Name: "*.pdf"}, {Name: "*", Contains: "Total"}},
		NoConsoleErrors: true, IgnoreConsole: []string{"analytics"},
	}
	if !reflect.DeepEqual(last.Expect, want) {
		t.Errorf("the last step expects\n%+v, want\n%+v", last.Expect, want)
	}
}

func TestARequestOnOneLine(t *testing.T) {
	got := tasksOf(t, plain+"  - request: [MKCOL /dav 201, post orders, orders 4xx]")[0].Expect.Requests
	if want := []jink.RequestCheck{{Method: "MKCOL", URL: "/dav", Status: "201"}, {Method: "post", URL: "orders"}, {URL: "orders", Status: "4xx"}}; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

const plain = `name: Café
url: ${SHOP_URL}
goal: Buy a hat.
values:
  postcode: "01234"
secrets:
  password: env:SHOP_PASSWORD
allow:
  - Place order
max_steps: 9
expect:
  - text: Merci à vous
  - url: /done
`

func TestFilesAsPeopleSaveAndTypeThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, "\n", "\r\n"))
	changed := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	for name, text := range map[string]string{
		"BOM and CRLF":     "\ufeff" + changed("\n", "\r\n"),
		"UTF-16":           wide,
		"tabs":             changed("\n  ", "\n\t"),
		"trailing blanks":  changed("\n", " \t\n\n"),
		"document markers": "---\n" + plain + "---\n",
		"unquoted digits":  changed(`"01234"`, "01234"),
		"keys in any case": changed("url:", "URL:", "max_steps", "Max-Steps", "goal:", "Goal :"),
		"no lists":         changed("allow:\n  -", "allow:", "  - text", "  text", "  - url", "  url"),
		"curly quotes":     changed(`"01234"`, "“01234”", "Merci à vous", "‘Merci à vous’", "Buy a hat.", "„Buy a hat.“"),
		"a folded goal":    changed("Buy a hat.", ">\n  Buy\n  a hat."),
		"a merge key":      changed(`postcode: "01234"`, `<<: {postcode: 01234}`),
		"a secret by ${}":  changed("env:SHOP_PASSWORD", "${SHOP_PASSWORD}"),
	} {
		if got, want := tasksOf(t, text), tasksOf(t, plain); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestAMistakeGetsItsLineAndFix(t *testing.T) {
	const head = "url: http://shop.test\ngoal: Buy\n"
	bomb := head + "expect:\n  json:\n    url: /a\n    equals:\n      a0: &a0 [1, 1]\n"
	for i := 1; i < 40; i++ {
		bomb += fmt.Sprintf("      a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for text, want := range map[string]string{
		"":                                  `1: the file is empty`,
		"just words":                        `1: write this as "name: …"`,
		"goal: Buy":                         `1: there is no page to start from; add`,
		"url: http://shop.test":             `1: there is nothing to do; add`,
		"url: ftp://shop.test\ngoal: Buy":   `2: the start URL is not a web address`,
		"goal: Buy\nurl: ${NOWHERE}":        `2: the environment variable NOWHERE is not set`,
		"url: http://a.test\ngoal: Buy: it": `2: .*put text that holds ": " in quotes`,

		head + "expcet: []":                                 `3: a journey has no key "expcet"; did you mean "expect"\?`,
		head + "assert: []":                                 `3: .*did you mean "expect"\?`,
		head + "values:\n  a: b\n\tc: d":                    `5: .*tabs and spaces`,
		head + "goal: Sell":                                 `3: "goal" is on line 2 already`,
		head + "steps: [Pay]":                               `2: a journey has a goal or steps, not both`,
		head + "timeout: 30":                                `3: write a time with its unit`,
		head + "setup: gone.yaml":                           `3: there is no file .*gone.yaml`,
		head + "---\n" + head:                               `3: a file holds one journey`,
		head + "name: Caf\xe9":                              `3: .*save the file as UTF-8`,
		head + "values: {name: Byron, Ada}":                 `3: a value is missing; put text that holds ","`,
		head + "allow: [“Yes, delete”]":                     `3: .*replace the curly quotes`,
		head + "name: “Shop: hats”":                         `3: .*replace the curly quotes`,
		head + "values: {name:Ada}":                         `3: .*space after the colon`,
		head + "values: {name: ${SHOP_URL}}":                `3: .*put "\${NAME}" in quotes`,
		head + "values:\n  colour: #ee0701\n  a: b":         `4: a value is missing`,
		head + "files:\n  cv: \"C:\\Users\\cv.pdf\"":        `4: .*single quotes`,
		head + "secrets:\n  pw: '" + canary.Secret + "'":    `4: a secret does not belong in the file`,
		head + "secrets:\n  pw: *kq7zv3x9tb2m":              `4: .*in quotes`,
		head + "secrets:\n  pw: env:UNSET":                  `4: .*UNSET is not set`,
		head + "expect:\n  - Thanks":                        `4: write this as "text: …"`,
		head + "expect:\n  - text: a\n  - url: */done*":     `5: .*begins with a sign such as \* in quotes`,
		head + "expect:\n  - text: Order #12":               `4: " #" begins a comment`,
		head + "expect:\n  - text: \"Thanks\n  - url: /a":   `4: .*close the quote`,
		head + "expect:\n  - text: a\n - url: b":            `5: .*line it up`,
		head + "expect:\n  - text: ' '":                     `4: an expected text is empty`,
		head + "expect:\n  - no_text: Error":                `4: .*did you mean "absent"\?`,
		head + "expect:\n  - count: {selector: li}":         `4: a count with no limit would prove nothing`,
		head + "expect:\n  - field: {label: Name}":          `4: "value:" is missing`,
		head + "expect:\n  - request: POST /a ok":           `4: "ok" is not a status`,
		head + "expect:\n  - json: {url: /a, equals: {}}":   `4: {} would match any object`,
		head + "expect:\n  - json: &a {url: /, equals: *a}": `4: `,
		bomb: `\d+: `,
	} {
		j := readString(t, text)
		canary.Search(t, j.Mistakes)
		if len(j.Mistakes) == 0 || !regexp.MustCompile(`j\.yaml:`+want).MatchString(j.Mistakes[0].Error()) {
			t.Errorf("%.200s\ngot %v\nwant %s", text, j.Mistakes, want)
		}
	}
}

func TestThePublishedSchemaIsThatOfTheReader(t *testing.T) {
	made, err := Schema()
	if published := contents(t, "..", "..", "docs", "journey.schema.json"); err != nil || published != string(made) {
		t.Fatalf("the schema is stale; run: go run ./cmd/jink test --schema > docs/journey.schema.json (%v)", err)
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(made, &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	samples := map[string]bool{
		plain: true, contents(t, "testdata", "everything.yaml"): true,
		plain + "expcet: []": false, plain + "  - txet: a": false, plain + "  - field: {label: Name}": false, plain + "steps: [Pay]": false, "goal: Buy": false,
	}
	for _, example := range regexp.MustCompile("(?s)```yaml\n(# yaml-language.*?|name: .*?)```").FindAllStringSubmatch(contents(t, "..", "..", "docs", "journeys.md"), -1) {
		samples[example[1]] = true
	}
	for text, valid := range samples {
		var document any
		if err := yaml.Load([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		if err, mistakes := resolved.Validate(document), readString(t, text).Mistakes; (err == nil) != valid || (len(mistakes) == 0) != valid {
			t.Errorf("%s\nthe schema says %v, and the reader %v", text, err, mistakes)
		}
	}
}

func TestLoadChoosesJourneysWithTheirSetups(t *testing.T) {
	const rest = "url: http://shop.test\ngoal: Go\n"
	dir := folder(t, map[string]string{
		"buy.yaml": rest + "tags: [smoke]\nsetup: shared\\login.yml", "sell.yaml": rest + "name: Sell a hat\ntags: [smoke, slow]", "shared/login.yml": rest,
		"compose.yaml": "name: app\nservices: {}", ".github/ci.yaml": "steps: 1", "buy.route.json": "{}",
	})
	for want, filter := range map[string]Filter{
		"login, buy, Sell a hat": {},
		"login, buy":             {Tags: []string{"Smoke"}, SkipTags: []string{"slow"}},
		"Sell a hat":             {Grep: regexp.MustCompile("a hat")},
	} {
		suite, err := Load([]string{dir, filepath.Join(dir, "*.yaml")}, filter, os.Getenv)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		for _, j := range suite.Journeys {
			names = append(names, j.Name+strings.Repeat("!", len(j.Mistakes)))
		}
		if got := strings.Join(names, ", "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, paths := range [][]string{{t.TempDir()}, {dir, filepath.Join(dir, "gone.yaml")}} {
		if _, err := Load(paths, Filter{}, os.Getenv); err == nil {
			t.Errorf("%q were accepted", paths)
		}
	}
	if _, err := Load([]string{dir}, Filter{Tags: []string{"none"}}, os.Getenv); err == nil {
		t.Error("a suite of no journeys would pass")
	}
	circle, err := Load([]string{folder(t, map[string]string{"a.yaml": rest + "setup: b.yaml", "b.yaml": rest + "setup: a.yaml"})}, Filter{}, os.Getenv)
	if err != nil || !strings.Contains(fmt.Sprint(circle.Journeys[0].Mistakes), "a.yaml:3: this set-up leads back") {
		t.Errorf("a circle of set-ups gave %+v, %v", circle, err)
	}
}

func TestGlobsLeaveNoJourneyOut(t *testing.T) {
	const journey = "url: example.test\nexpect: {text: Hats}"
	dir := folder(t, map[string]string{"a.yaml": journey, "b/c.yaml": journey, "b/d/e.yaml": journey, "b/f.yml": journey, "notes.txt": ""})
	for glob, want := range map[string]int{"**/*.yaml": 3, "**": 4, "*": 4, "b/**/e.*": 1, "*.yaml": 1} {
		if suite, err := Load([]string{filepath.Join(dir, glob)}, Filter{}, environment("")); err != nil || len(suite.Journeys) != want {
			t.Errorf("%s gave %v, %v; want %d journeys", glob, suite, err, want)
		}
	}
}
