package builtin

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

// The property draws the same cases on every run, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func link(name, href string) page.Control {
	return page.Control{Role: "link", Name: name, Href: href, Operations: []page.Operation{page.Click}}
}

func button(name string) page.Control {
	return page.Control{Role: "button", Name: name, Operations: []page.Operation{page.Click}}
}

func submit(name string) page.Control {
	c := button(name)
	c.Form, c.Submits, c.Posts = 900, true, true
	return c
}

func textbox(name, value string) page.Control {
	return page.Control{Role: "textbox", Name: name, Value: value, Form: 900, Operations: []page.Operation{page.TypeText}}
}

func dropdown(name, value string, options ...string) page.Control {
	return page.Control{Role: "combobox", Type: "select", Name: name, Value: value, Options: options, Form: 900, Operations: []page.Operation{page.Select}}
}

func checkbox(name string) page.Control {
	return page.Control{Role: "checkbox", Name: name, Form: 900, Operations: []page.Operation{page.Check}}
}

func inRow(row string, c page.Control) page.Control {
	c.Row = row
	return c
}

func pageOf(title string, controls ...page.Control) *page.Observation {
	for i := range controls {
		controls[i].ID = i + 1
	}
	return &page.Observation{URL: "http://site.test/here", Title: title, Headings: []string{title}, Controls: controls}
}

// did is a past move for the goal's first item.
func did(op page.Operation, c page.Control, text string, effect page.EffectKind, completes bool) decide.Past {
	return decide.Past{
		Step:     page.Step{Move: page.Move{Operation: op, Target: c.ID, Text: text}, Control: c, Effect: page.Effect{Kind: effect}},
		Progress: decide.Progress{Item: 1, Completes: completes},
	}
}

func best(t testing.TB, req *decide.Request) decide.Candidate {
	decision, err := New().Decide(context.Background(), req)
	if err != nil {
		t.Fatal(err)
	}
	return decision.Candidates[0]
}

// verdict prints the best move, or "unsure" if it is not one to act on.
func verdict(t testing.TB, req *decide.Request) string {
	c := best(t, req)
	switch target := req.Page.Control(c.Move.Target); {
	case c.Probability < sure:
		return "unsure"
	case c.Stop != nil:
		return strings.TrimSpace(fmt.Sprint(c.Stop.Reason, " ", c.Stop.Subject))
	case target != nil:
		return strings.Join(strings.Fields(fmt.Sprint(c.Move.Operation, " ", target.Name, " ", target.Row, " ", c.Move.Text, c.Move.Value)), " ")
	}
	return string(c.Move.Operation)
}

func TestFirstMove(t *testing.T) {
	twins := pageOf("People", inRow("Mary Ann Lee", button("Edit")), inRow("Ann Lee", button("Edit")))
	hats := pageOf("Hats", inRow("Cap | $30", link("Cap", "/1")), inRow("Beret | $1,200.00", link("Beret", "/2")), inRow("Fez | $9.50", link("Fez", "/3")))
	for _, tc := range []struct {
		goal string
		page *page.Observation
		want string
	}{
		{"Click Edit for Ann Lee", twins, "CLICK Edit Ann Lee"},
		{"Click Edit", twins, "unsure"},
		{"Click Edit for Bob", twins, "unsure"},
		{"Edit Bob", twins, "unsure"},
		{"Open the cheapest hat", hats, "CLICK Fez Fez | $9.50"},
		{"Open the most expensive hat under $100", hats, "CLICK Cap Cap | $30"},
		{"Click the last item", hats, "CLICK Fez Fez | $9.50"},
		{"Sign out", pageOf("Home", link("Sign in", "/in"), link("Log off", "/out")), "CLICK Log off"},
		{"Open my account", pageOf("Home", button("Delete account")), "unsure"},
		{"Go to Settings", pageOf("Home", link("Cookie settings", "/c")), "unsure"},
		{"Go to Pricing", pageOf("Pricing"), "DONE"},
		{"What does the Fez cost?", hats, "unsure"},
		{"", hats, "unsure"},
		{`Set the nickname to "Al"`, pageOf("Profile", textbox("Email", "")), "unsure"},
		{`Set the address to "1 Elm St"`, pageOf("Profile", textbox("Email address", "")), "unsure"},
		{"Type my email into the Email field", pageOf("Profile", textbox("Email", "")), "needs_input Email"},
		{"Select Austria from Country", pageOf("Profile", dropdown("Country", "", "Australia", "Peru")), "needs_input Country"},
		{"Add the Cap in size M to the bag", pageOf("Cap", dropdown("Size", "M/L", "M/L", "M"), submit("Add to bag")), "SELECT Size M"},
		{"Add the Cap in size M to the bag", pageOf("Cap", submit("Add to bag")), "unsure"},
		{"Add the Cap to the bag", pageOf("Cap", dropdown("Size", "Choose…", "Choose…", "S", "M"), submit("Add to bag")), "needs_input Size"},
		{"Book a table with a high chair", pageOf("Book a table", textbox("Name", "Ada"), submit("Book")), "unsure"},
		{"Book a table with a high chair", pageOf("Book a table", checkbox("High chair"), submit("Book")), "CHECK High chair"},
	} {
		if got := verdict(t, &decide.Request{Goal: tc.goal, Page: tc.page}); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.goal, got, tc.want)
		}
	}
}

func TestDoneNeedsAnEffectAndNoError(t *testing.T) {
	here := pageOf("Report", submit("Publish"))
	after := func(effect page.EffectKind, alerts ...string) string {
		past := did(page.Click, here.Controls[0], "", effect, true)
		now := *here
		now.Alerts, past.Before = alerts, here.Fingerprint()
		return verdict(t, &decide.Request{Goal: "Click Publish", Page: &now, History: []decide.Past{past}})
	}
	for want, got := range map[string]string{
		"DONE":    after(page.Changed, "Published"),
		"blocked": after(page.Changed, "Sorry, publishing failed"),
		"unsure":  after(page.Nothing),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAValueIsNotSpentByAnotherInItsField(t *testing.T) {
	here := pageOf("Tags", textbox("Tag", "red"))
	typed := did(page.TypeText, here.Controls[0], "red", page.ValueSet, false)
	if got := verdict(t, &decide.Request{Goal: `Enter "red" and "blue"`, Page: here, History: []decide.Past{typed}}); got == "DONE" {
		t.Error("done with one value of two")
	}
}

func TestAChangeIsNotDoneInAFormThatCannotSave(t *testing.T) {
	here := pageOf("People", textbox("Email", "a@b.test"), submit("Delete selected"))
	typed := did(page.TypeText, here.Controls[0], "a@b.test", page.ValueSet, false)
	if got := verdict(t, &decide.Request{Goal: "Change the email to a@b.test", Page: here, History: []decide.Past{typed}}); got != "unsure" {
		t.Errorf("got %s", got)
	}
}

func TestTheLoginPasswordGoesIntoNoOtherForm(t *testing.T) {
	password := textbox("Password", "")
	password.Type, password.Sensitive = "password", true
	login := pageOf("Log in", password, submit("Log in"))
	typed := did(page.TypeText, login.Controls[0], "", page.ValueSet, false)
	typed.Move.Value = "password"
	got := verdict(t, &decide.Request{
		Goal:    "Change the email to a@b.test",
		Values:  []decide.Value{{Name: "password", Kind: decide.Secret}},
		Page:    pageOf("Edit user", textbox("Name", "Bob"), textbox("Town", "Leeds"), password, textbox("Email", ""), submit("Save")),
		History: []decide.Past{typed, did(page.Click, login.Controls[1], "", page.Navigated, false)},
	})
	if got != "TYPE_TEXT Email a@b.test" {
		t.Errorf("got %s", got)
	}
}

func TestALoginFillsNoFieldBesideItsOwn(t *testing.T) {
	password := textbox("Password", "")
	password.Type, password.Sensitive = "password", true
	got := verdict(t, &decide.Request{
		Goal:   "Log in",
		Values: []decide.Value{{Name: "username", Text: "ada"}, {Name: "password", Kind: decide.Secret}, {Name: "email", Text: "jo@x.test"}},
		Page:   pageOf("Log in", textbox("Server", ""), textbox("Username", ""), password, submit("Log in")),
	})
	if got != "TYPE_TEXT Username username" {
		t.Errorf("got %s", got)
	}
}

func TestOtherDecidersMovesCount(t *testing.T) {
	here := pageOf("Reports", link("Reports", "/r"), button("Export"))
	foreign := did(page.Click, here.Controls[0], "", page.Navigated, false)
	foreign.Progress = decide.Progress{}
	if got := verdict(t, &decide.Request{Goal: "Click Reports, then click Export", Page: here, History: []decide.Past{foreign}}); got != "CLICK Export" {
		t.Errorf("got %s", got)
	}
	// The other decider may have added it already, under another label.
	product := pageOf("Cap", submit("Add to bag"), button("Grab it"))
	foreign.Control, foreign.Move.Target = product.Controls[1], 2
	if got := verdict(t, &decide.Request{Goal: "Add the Cap to my bag", Page: product, History: []decide.Past{foreign}}); got != "unsure" {
		t.Errorf("got %s", got)
	}
}

func TestChallengeStopsASubmit(t *testing.T) {
	here := pageOf("Vote", submit("Vote"))
	here.Challenge = true
	if got := verdict(t, &decide.Request{Goal: "Click Vote", Page: here}); got != "challenge" {
		t.Errorf("got %s", got)
	}
}

// Whatever the goal, page and history, there is an answer, and it is on offer.
func TestAnswersAreAlwaysOnOffer(t *testing.T) {
	word := rapid.SampledFrom(strings.Fields(`click open buy add create delete edit set select type log in search sort upload drag close submit the to
		and then with for "Cap" Cap M size email password first all 2 cart cookies Save Next , . : > not <secret>pw</secret> × 保存`))
	text := rapid.Map(rapid.SliceOfN(word, 0, 2), func(ws []string) string { return strings.Join(ws, " ") })
	control := rapid.Custom(func(t *rapid.T) page.Control {
		name := text.Draw(t, "name")
		password := textbox(name, "")
		password.Type, password.Sensitive = "password", true
		radio := checkbox(name)
		radio.Role = "radio"
		c := rapid.SampledFrom([]page.Control{link(name, "/x"), button(name), submit(name), textbox(name, ""), password, radio, dropdown(name, "", "M", "Cap"), checkbox(name)}).Draw(t, "control")
		c.Row, c.Overlay = rapid.SampledFrom([]string{"", "Cap | $2"}).Draw(t, "row"), rapid.SampledFrom([]int{0, 0, 800}).Draw(t, "overlay")
		return c
	})
	rapid.Check(t, func(rt *rapid.T) {
		req := &decide.Request{
			Goal:   strings.Join(rapid.SliceOfN(word, 0, 9).Draw(rt, "goal"), " "),
			Values: []decide.Value{{Name: "email", Text: "a@b.test"}, {Name: "password", Kind: decide.Secret}}[:rapid.IntRange(0, 2).Draw(rt, "values")],
		}
		for range 6 {
			req.Page = pageOf(text.Draw(rt, "title"), rapid.SliceOfN(control, 0, 6).Draw(rt, "controls")...)
			req.Page.Overlays = []page.Overlay{{ID: 800, Text: text.Draw(rt, "overlay"), Modal: true}}[:rapid.IntRange(0, 3).Draw(rt, "overlays")/3]
			c := best(t, req)
			past := decide.Past{Step: page.Step{Move: c.Move}, Progress: c.Progress}
			if target := req.Page.Control(c.Move.Target); target != nil {
				if past.Control = *target; !target.Offers(c.Move.Operation) && c.Move.Operation != page.Press {
					rt.Fatalf("%+v is not on offer", c.Move)
				}
			}
			if c.Probability <= 0 || c.Probability > 1 || (c.Move.Operation == page.Blocked) != (c.Stop != nil) {
				rt.Fatalf("bad candidate %+v", c)
			}
			past.Effect.Kind = rapid.SampledFrom([]page.EffectKind{page.Navigated, page.ValueSet, page.DialogOpened, page.Nothing}).Draw(rt, "effect")
			req.History = append(req.History, past)
		}
	})
}

func BenchmarkDecide(b *testing.B) {
	form := []page.Control{textbox("Full name", ""), textbox("Email", ""), dropdown("Country", "", "Peru", "Japan"), checkbox("Newsletter"), submit("Register")}
	var table []page.Control
	for i := range 250 {
		name := fmt.Sprintf("Customer number %d", i)
		row := name + " | someone@example.test | Active since March 2021 | $120.00"
		pick := checkbox("Select")
		pick.Form = 901
		table = append(table, inRow(row, pick), inRow(row, link(name, fmt.Sprint("/c/", i))), inRow(row, button("Edit")), inRow(row, button("Delete")))
	}
	const register = "Register as Ada Byron with email ada@example.test and country Peru"
	for _, bc := range []struct {
		name, goal string
		controls   []page.Control
	}{
		{"form", register, form},
		{"1000/form", register, append(table[:995:995], form...)},
		{"1000/link", "Open Customer number 212", table},
		{"1000/row", "Delete Customer number 212", table},
		{"1000/absent", "Change the phone of Ada Byron to 555-0100", table},
	} {
		req := &decide.Request{Goal: bc.goal, Page: pageOf("Customers", bc.controls...)}
		b.Run(bc.name, func(b *testing.B) {
			for b.Loop() {
				best(b, req)
			}
		})
	}
}
