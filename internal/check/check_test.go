package check

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jink/jink/internal/page"
)

func evidence(t *testing.T) *Evidence {
	dir := t.TempDir()
	for name, text := range map[string]string{"report (2).csv": "sku,size\r\nCAP,M/L", "empty.pdf": ""} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return &Evidence{
		Covered: func(context.Context, string) (bool, error) { return false, nil },
		Page: &page.Observation{
			URL: "https://shop.example/order/7?hat=caf%C3%A9", Title: "Order 7 · Brim", Text: "IT’S\nYOURS.\nOrder total:\u00a0$24",
			Controls: []page.Control{
				{Role: "textbox", Name: "Postcode *", Value: "01234"}, {Role: "checkbox", Name: "Gift"},
				{Role: "radio", Name: "S", Group: "Size"}, {Role: "radio", Name: "M", Group: "Size", Checked: true},
				{Role: "button", Name: "Remove"}, {Role: "button", Name: "Remove all"},
			},
		},
		Activity: page.Activity{
			Requests: []page.Request{
				{Method: "POST", URL: "https://shop.example/checkout", Status: 303, Type: "document"},
				{Method: "PUT", URL: "https://shop.example/stock?key=1", Status: 500, Type: "fetch"},
			},
			Console: []page.Message{{Level: "warning", Text: "slow"}, {Level: "error", Text: "Tracker is down"}},
		},
		Downloads: []string{filepath.Join(dir, "report (2).csv"), filepath.Join(dir, "empty.pdf")},
		Holds:     func(_ context.Context, expression string) (bool, error) { return expression == "true", nil },
		Count:     func(context.Context, string) (int, error) { return 3, nil },
		Fetch: func(_ context.Context, endpoint JSON) ([]byte, error) {
			if endpoint.URL == "/login" {
				return []byte("<h1>Log in</h1>"), nil
			}
			return []byte(`{"orders": [{"id": 9007199254740993}, {"zip": "01234", "n": 1234, "total": 38.50, "paid": true, "note": null}]}`), nil
		},
	}
}

func wantJSON(path, value string) Checks {
	return Checks{JSON: []JSON{{URL: "/api?key=1", Want: map[string]string{path: value}}}}
}

func TestRun(t *testing.T) {
	e := evidence(t)
	for _, c := range []struct {
		checks Checks
		want   string
	}{
		{Checks{Text: []string{"it's yours.", "TOTAL:  $24"}, URL: []string{"/order/7", "*/order/*", "hat=café"}, JS: []string{"true"}}, ""},
		{Checks{Title: []string{"order 7", "Order * Brim"}, Absent: []string{"Error"}}, ""},
		{Checks{URL: []string{"order/*"}}, `expected URL "order/*", but it is "https://shop.example/order/7?hat=caf%C3%A9"`},
		{Checks{Title: []string{"Order 8"}}, `expected title "Order 8", but it is "Order 7 · Brim"`},
		{Checks{Text: []string{"Total: $25"}}, `expected text "Total: $25", but the nearest line is "Order total: $24"`},
		{Checks{Text: []string{"Total: $2"}}, `the nearest line is "Order total: $24"`},
		{Checks{Text: []string{"24"}, Absent: []string{"4", "$2"}}, ""},
		{Checks{Text: []string{"zebra"}}, `the page begins "IT’S YOURS. Order total: $24"`},
		{Checks{Absent: []string{"TOTAL"}}, `expected no text "TOTAL", but the page says "Order total: $24"`},
		{Checks{JS: []string{"false"}}, `expected "false" to be true, but it is false`},

		{Checks{Fields: []Field{{"postcode", "01234"}, {"Gift", "no"}, {"Size", "M"}, {"M", "checked"}}}, ""},
		{Checks{Fields: []Field{{"Postcode", "1234"}}}, `expected the field "Postcode" to be "1234", but it is "01234"`},
		{Checks{Fields: []Field{{"Gift", "true"}}}, `it is "unchecked"`},
		{Checks{Fields: []Field{{"Post", ""}}}, `there is no such field, only "Postcode *", "Gift", "S", "Size", "M"`},

		{Checks{Counts: []Count{{Selector: "li", Min: 3, Max: 3}, {Name: "remove", Min: 1, Max: 1}, {Role: "button", Name: "Remove*", Min: 2, Max: -1}, {Text: "hat"}}}, ""},
		{Checks{Counts: []Count{{Selector: "li", Max: 2}}}, `expected at most 2 of the selector "li", but the count is 3`},
		{Checks{Counts: []Count{{Text: "total", Min: 2, Max: 2}}}, `expected 2 of the text "total", but the count is 1`},

		{Checks{Requests: []Request{{"post", "/checkout", ""}, {"", "*/stock*", "5xx"}, {"PUT", "/stock", "500"}}}, ""},
		{Checks{Requests: []Request{{URL: "/stock"}}}, `expected a request /stock with status below 400, but its status was 500`},
		{Checks{Requests: []Request{{"GET", "/checkout", "303"}}}, `there was none; the latest were PUT /stock, POST /checkout`},

		{Checks{NoConsoleErrors: true, IgnoreConsole: []string{"tracker"}}, ""},
		{Checks{NoConsoleErrors: true}, `expected no console errors, but the page logged "Tracker is down"`},

		{Checks{Downloads: []Download{{"report.csv", "size\nCAP"}, {"*.csv", ""}}}, ""},
		{Checks{Downloads: []Download{{"*.csv", "S/M"}}}, `the file begins "sku,size CAP,M/L"`},
		{Checks{Downloads: []Download{{"*.pdf", ""}}}, `the file is empty`},
		{Checks{Downloads: []Download{{"report", ""}}}, `there was only "report (2).csv", "empty.pdf"`},

		{wantJSON("$.orders[-1].zip", "01234"), ""},
		{wantJSON("orders.1.total", "38.5"), ""},
		{wantJSON(`orders[1]["paid"]`, "true"), ""},
		{wantJSON("orders[1].note", "null"), ""},
		{wantJSON("orders.length", "2"), ""},
		{wantJSON("orders[1].zip", "1234"), `expected orders[1].zip at /api to be "1234", but it is "01234"`},
		{wantJSON("orders[1].n", "01234"), `it is 1234`},
		{wantJSON("orders[0].id", "9007199254740992"), `it is 9007199254740993`},
		{wantJSON("orders[0].note", "null"), `there is no "note" in ["id"]`},
		{wantJSON("orders[-3].id", "1"), `the list has 2 items`},
		{Checks{JSON: []JSON{{URL: "/login", Want: map[string]string{"": "1"}}}}, `expected JSON from /login, but the answer is "<h1>Log in</h1>"`},
	} {
		verdict, err := c.checks.Run(t.Context(), e)
		var got string
		for _, failure := range verdict.Failures {
			got += failure.String()
		}
		if err = errors.Join(err, c.checks.Validate()); err != nil || !strings.HasSuffix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v: %v\ngot  %s\nwant %s", c.checks, err, got, c.want)
		}
	}
}

func TestARoundTripWaitsForTheCheaperChecks(t *testing.T) {
	asked := errors.New("asked")
	e := evidence(t)
	e.Fetch = func(context.Context, JSON) ([]byte, error) { return nil, asked }
	checks := wantJSON("a", "1")
	checks.Text, checks.JS = []string{"zebra"}, []string{"false"}
	for thorough, want := range map[bool]int{false: 1, true: 2} {
		e.Thorough = thorough
		if verdict, err := checks.Run(t.Context(), e); err != nil || len(verdict.Failures) != want {
			t.Errorf("thorough %t: %+v, %v", thorough, verdict, err)
		}
	}
	checks.Text, checks.JS = []string{"yours"}, []string{"true"}
	if _, err := checks.Run(t.Context(), e); !errors.Is(err, asked) {
		t.Errorf("Run = %v", err)
	}
}

func TestAMaskedFieldIsNotQuoted(t *testing.T) {
	e := evidence(t)
	e.Masked = true
	if verdict, _ := (Checks{Fields: []Field{{"Postcode", "1"}}}).Run(t.Context(), e); verdict.Failures[0].Actual != "it holds something else" {
		t.Errorf("%+v", verdict)
	}
}

func TestAGlobForThePath(t *testing.T) {
	for pattern, want := range map[string]bool{"/orders/*": true, "/*/7": true, "/orders/*?tab=*": true, "/7*": false, "/shop*": false} {
		if got := matchURL(pattern, "http://shop.test/orders/7?tab=all"); got != want {
			t.Errorf("%s gives %v", pattern, got)
		}
	}
}

func TestGlob(t *testing.T) {
	for pattern, want := range map[string]bool{"*": true, "a*c": true, "a**b*": true, "ab*bc": false, "*b": false, "b*": false, "a?*": false} {
		if got := matchURL(pattern, "abc"); got != want {
			t.Errorf("%q = %v, want %v", pattern, got, want)
		}
	}
}

func TestValidate(t *testing.T) {
	for _, c := range []Checks{{Text: []string{"a", " "}}, {URL: []string{""}}, {JS: []string{"\n"}}, {Absent: []string{""}}, {NoConsoleErrors: true, IgnoreConsole: []string{""}}, {Counts: []Count{{Min: 1, Max: 1}}}, wantJSON("a[", "1")} {
		if c.Empty() || c.Validate() == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
	if !(Checks{}).Empty() || (Checks{Text: []string{"a"}}).Validate() != nil {
		t.Error("sound checks were refused")
	}
}

func TestOnlyEchoed(t *testing.T) {
	link := page.Control{Role: "link", Name: "Ada Lovelace"}
	search := page.Control{Role: "searchbox", Value: "ada lovelace", Operations: []page.Operation{page.TypeText}}
	for name, test := range map[string]struct {
		obs  page.Observation
		want bool
	}{
		"absent":              {page.Observation{Text: "Home"}, false},
		"in plain text":       {page.Observation{Text: "Ada Lovelace wrote it"}, false},
		"in a link":           {page.Observation{Text: "See Ada Lovelace", Controls: []page.Control{link}}, true},
		"in a link and text":  {page.Observation{Text: "Ada Lovelace\nAda Lovelace wrote it", Controls: []page.Control{link}}, false},
		"in an unseen name":   {page.Observation{Text: "Ada Lovelace wrote it", Controls: []page.Control{{Role: "button", Name: "Print Ada Lovelace"}}}, false},
		"in a search echo":    {page.Observation{Text: "Results for Ada Lovelace\nAda Lovelace", Controls: []page.Control{search, link}}, true},
		"as the page heading": {page.Observation{Text: "Ada Lovelace", Headings: []string{"Ada Lovelace"}, Controls: []page.Control{search}}, false},
	} {
		if got := (Checks{Text: []string{"Ada Lovelace"}}).OnlyEchoed(&test.obs); got != test.want {
			t.Errorf("%s: %v, want %v", name, got, test.want)
		}
	}
}

func TestChecksThatAskForARefusal(t *testing.T) {
	obs := &page.Observation{Controls: []page.Control{{Error: "Pflichtfeld"}}}
	for _, c := range []struct {
		checks Checks
		want   bool
	}{
		{Checks{Text: []string{"Enter a valid email address"}}, true}, {Checks{Text: []string{"Name can’t be blank"}}, true}, {Checks{Text: []string{"pflichtfeld"}}, true},
		{Checks{JS: []string{"!document.forms[0].checkValidity()"}}, true}, {Checks{JS: []string{"email.validity.typeMismatch"}}, true}, {Checks{Requests: []Request{{Status: "4xx"}}}, true},
		{Checks{Text: []string{"Note saved"}}, false}, {Checks{JS: []string{"document.forms[0].checkValidity()"}}, false}, {Checks{Requests: []Request{{Status: "303"}, {}}}, false},
	} {
		if got := c.checks.AskForRefusal(obs); got != c.want {
			t.Errorf("%+v gives %v", c.checks, got)
		}
	}
}
