package jink_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/shop"
	"github.com/jink/jink/internal/testsite"
)

// routed runs a task, and returns its route as it would come back from a file.
func routed(t *testing.T, task jink.Task) (*jink.Result, *jink.Route) {
	t.Helper()
	session := newSession(t)
	result, err := session.Run(t.Context(), task)
	if err != nil {
		t.Fatal(err)
	}
	var route *jink.Route
	data := asJSON(t, session.Route())
	canary.Search(t, data)
	if err := json.Unmarshal([]byte(data), &route); err != nil {
		t.Fatal(err)
	}
	return result, route
}

func asJSON(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// decided returns the targets of the steps that were not replayed.
func decided(result *jink.Result) (targets []string) {
	for _, step := range result.Steps {
		if step.Decider != "replay" {
			targets = append(targets, step.Target)
		}
	}
	return targets
}

func wantDecided(t *testing.T, result *jink.Result, want ...string) {
	t.Helper()
	if got := decided(result); !slices.Equal(got, want) {
		t.Errorf("deciders chose %q, want %q; healed: %q", got, want, result.Healed)
	}
}

func TestARouteComparesRowsAgain(t *testing.T) {
	t.Parallel()
	hats := func(beret, bowler string) *testsite.Site {
		row := func(name, price string) string {
			return `<tr><td>` + name + `<td>` + price + `<td><form method=post action=/sent><button name=hat value=` + name + `>Choose</button></form>`
		}
		return testsite.Start(t, map[string]string{"/": `<table><tr><th>Hat<th>Price<th>` + row("Cap", "$30") + row("Beret", beret) + row("Bowler", bowler) + `</table>`})
	}
	before, after := hats("$10", "$50"), hats("$40", "$20")
	task := jink.Task{Goal: "Choose the cheapest hat", URL: before.URL, Expect: expectText("Received")}
	_, task.Route = routed(t, task)
	before.WantPosts(t, "hat=Beret")
	task.URL, task.Frozen = after.URL, true
	wantEnd(t, run(t, task), jink.Verified)
	after.WantPosts(t, "hat=Bowler")
}

func TestRouteHealsOnlyWhatTheShopChanged(t *testing.T) {
	t.Parallel()
	buy := func(t *testing.T, route *jink.Route, frozen bool, changes ...shop.Change) (*jink.Result, *jink.Route) {
		hats := shop.New(changes...)
		server := httptest.NewServer(http.Handler(hats))
		defer server.Close()
		result, route := routed(t, jink.Task{
			Goal: shop.Goal, URL: server.URL, Inputs: jink.Inputs{Values: shop.Values()}, Allow: []string{hats.OrderLabel()},
			Expect: jink.Checks{URL: []string{shop.ConfirmationPath}}, Route: route, Frozen: frozen,
		})
		wantEnd(t, result, jink.Verified)
		if orders := hats.Orders(); !slices.Equal(orders, []shop.Order{shop.Wanted()}) {
			t.Fatalf("the shop recorded %+v", orders)
		}
		return result, route
	}
	_, first := buy(t, nil, false)
	if _, again := buy(t, first, true); asJSON(t, again) != asJSON(t, first) {
		t.Errorf("a replay changed the route to %s", asJSON(t, again))
	}
	for _, change := range shop.Changes() {
		t.Run(string(change), func(t *testing.T) {
			result, healed := buy(t, first, false, change)
			t.Log(decided(result), result.Healed)
			added := slices.DeleteFunc(slices.Clone(result.Healed), func(line string) bool { return line[0] != '+' })
			if got := decided(result); len(got) > len(added) {
				t.Errorf("deciders chose %q, though only %q changed", got, result.Healed)
			}
			if result, _ = buy(t, healed, true, change); len(result.Healed) > 0 {
				t.Errorf("the healed route was healed again: %q", result.Healed)
			}
		})
	}
}

func TestRouteFollowsNewValues(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<form method=post action=/sent>
		<label>Title <input name=title></label> <label>City <input name=city></label> <label>Password <input type=password name=pw></label>
		<fieldset><legend>Size</legend><label><input type=radio name=size value=s>S</label><label><input type=radio name=size value=m>M</label></fieldset>
		<button>Save</button></form>`})
	task := func(title, city, size string) jink.Task {
		return jink.Task{Goal: `Type "` + title + `" into Title, fill in the rest and click Save`, URL: site.URL, Expect: jink.Checks{Text: []string{"Received"}},
			Inputs: jink.Inputs{Values: map[string]string{"city": city, "size": size}, Secrets: map[string]jink.Secret{"password": {Value: canary.Secret}}}}
	}
	result, route := routed(t, task("First note", "Leeds", "S"))
	wantEnd(t, result, jink.Verified)
	if text := asJSON(t, route); strings.Contains(text, "Leeds") || strings.Contains(text, "First note") {
		t.Errorf("the route holds a value: %s", text)
	}
	next := task("Second", "York", "M")
	next.Route, next.Frozen = route, true
	result, _ = routed(t, next)
	wantEnd(t, result, jink.Verified)
	site.WantPosts(t, "city=Leeds pw="+canary.Secret+" size=s title=First note", "city=York pw="+canary.Secret+" size=m title=Second")
}

func TestRouteIsNotUsedForAnotherTask(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<form method=post action=/sent><label><input type=checkbox name=news>Newsletter</label><button>Save</button></form>`})
	task := jink.Task{Goal: "Save the form", URL: site.URL, Inputs: jink.Inputs{Values: map[string]string{"newsletter": "yes"}}, Expect: jink.Checks{Text: []string{"Received"}}}
	_, task.Route = routed(t, task)
	task.Values, task.Frozen = map[string]string{"newsletter": "no"}, true
	result, _ := routed(t, task)
	wantEnd(t, result, jink.Blocked)
	task.Frozen = false
	result, _ = routed(t, task)
	wantEnd(t, result, jink.Verified)
	site.WantPosts(t, "news=on", "")
}

func TestRouteHealsAForm(t *testing.T) {
	t.Parallel()
	form := func(fields string) string {
		return `<form method=post action=/sent><label>Name <input name=name></label>` + fields + `<button>Save</button></form>`
	}
	for name, c := range map[string]struct {
		fields, posted string
		decided        []string
	}{
		"a field renamed":      {`<label>Telephone <input name=tel type=tel></label>`, "name=Ada tel=0123", []string{"Telephone"}},
		"found by its markup":  {`<label>Reach me on <input name=phone></label>`, "name=Ada phone=0123", nil},
		"a new required field": {`<label>Phone <input name=phone></label><label>City <input name=city required></label>`, "city=York name=Ada phone=0123", []string{"City"}},
	} {
		t.Run(name, func(t *testing.T) {
			before := testsite.Start(t, map[string]string{"/": form(`<label>Phone <input name=phone></label>`)})
			after := testsite.Start(t, map[string]string{"/": form(c.fields)})
			task := jink.Task{Goal: "Fill in the form and save", URL: before.URL, Expect: jink.Checks{Text: []string{"Received"}},
				Inputs: jink.Inputs{Values: map[string]string{"name": "Ada", "phone": "0123", "city": "York"}}}
			_, task.Route = routed(t, task)
			task.URL, task.Frozen = after.URL, true
			result, _ := routed(t, task)
			wantEnd(t, result, jink.Blocked)
			task.Frozen = false
			result, _ = routed(t, task)
			wantEnd(t, result, jink.Verified)
			wantDecided(t, result, c.decided...)
			if len(result.Healed) == 0 {
				t.Error("the healing was not reported")
			}
			after.WantPosts(t, c.posted)
		})
	}
}

func TestRouteNeverDeletesALookAlike(t *testing.T) {
	t.Parallel()
	list := func(label string, names ...string) map[string]string {
		html := "<table>"
		for _, name := range names {
			html += `<tr><td>` + name + `<td>3 minutes ago<td><form method=post action=/sent><button name=gone value="` + name + `">` + label + `</button></form>`
		}
		return map[string]string{"/": html}
	}
	task := jink.Task{Goal: "Delete Budget 2026", URL: testsite.Start(t, list("Delete", "Budget 2026")).URL, AllowRisky: true, Expect: jink.Checks{Text: []string{"Received"}}}
	_, task.Route = routed(t, task)
	for name, pages := range map[string]map[string]string{
		"another row":   list("Delete", "Budget 2025"),
		"a longer name": list("Delete", "Budget 2026 copy"),
		"another deed":  list("Delete with all versions", "Budget 2026"),
	} {
		t.Run(name, func(t *testing.T) {
			site, task := testsite.Start(t, pages), task
			task.URL = site.URL
			result, _ := routed(t, task)
			wantEnd(t, result, jink.Stopped)
			site.WantPosts(t)
		})
	}
	moved := testsite.Start(t, list("Delete", "Budget 2026 copy", "Notes", "Budget 2026"))
	task.URL, task.Frozen = moved.URL, true
	result, _ := routed(t, task)
	wantEnd(t, result, jink.Verified)
	moved.WantPosts(t, "gone=Budget 2026")
}

func TestRouteDoesNotOrderAgainWhenChecksFail(t *testing.T) {
	t.Parallel()
	order := `<form method=post action=/sent><button>Place order</button></form>`
	task := jink.Task{Goal: "Place the order", URL: testsite.Start(t, map[string]string{"/": order}).URL, AllowRisky: true, Expect: jink.Checks{Text: []string{"Received"}}}
	_, task.Route = routed(t, task)
	site := testsite.Start(t, map[string]string{"/": order, "/sent": "<h1>Your basket</h1>" + order})
	task.URL = site.URL
	result, route := routed(t, task)
	wantEnd(t, result, jink.CheckFailed)
	site.WantPosts(t, "")
	if route != nil {
		t.Error("a failed run gave a route")
	}
}

func TestRouteClosesItsPopupOnlyWhenItShows(t *testing.T) {
	t.Parallel()
	form := `<form method=post action=/sent><button>Save</button></form>`
	popup := `<dialog id=d><p>Subscribe to our newsletter for 10% off!</p><button onclick="d.close()">No thanks</button></dialog><script>d.showModal()</script>`
	task := jink.Task{Goal: "Click Save", URL: testsite.Start(t, map[string]string{"/": form + popup}).URL, Expect: jink.Checks{Text: []string{"Received"}}}
	_, task.Route = routed(t, task)
	for html, steps := range map[string]int{form: 1, form + popup: 2} {
		task.URL, task.Frozen = testsite.Start(t, map[string]string{"/": html}).URL, true
		result, _ := routed(t, task)
		if wantEnd(t, result, jink.Verified); len(result.Steps) != steps || len(result.Healed) > 0 {
			t.Errorf("got %+v, healed %q", result.Steps, result.Healed)
		}
	}
}

func TestActMakesOneGuardedMove(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<form method=post action=/sent><label>Password <input type=password name=pw></label><button>Delete account</button></form>`})
	session := newSession(t)
	page, err := session.Observe(t.Context(), site.URL)
	if err != nil {
		t.Fatal(err)
	}
	task := jink.Task{Inputs: jink.Inputs{Secrets: map[string]jink.Secret{"pw": {Value: canary.Secret}}}}
	result, _ := session.Act(t.Context(), jink.Move{Control: page.Controls[0].ID, Value: "pw"}, task)
	wantEnd(t, result, jink.Done)
	result, _ = session.Act(t.Context(), jink.Move{Control: 9999}, task)
	wantEnd(t, result, jink.Error)
	result, _ = session.Act(t.Context(), jink.Move{Control: page.Controls[1].ID}, task)
	wantEnd(t, result, jink.NeedsApproval)
	site.WantPosts(t)
	result, _ = session.Resume(t.Context(), jink.Answer{Approve: true})
	wantEnd(t, result, jink.Done)
	site.WantPosts(t, "pw="+canary.Secret)
}
