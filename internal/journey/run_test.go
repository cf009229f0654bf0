package journey

import (
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/shop"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
	"github.com/jink/jink/internal/trace"
	"github.com/jink/jink/systemone"
)

// trial is one jink test of a folder.
type trial struct {
	Options
	dir, url         string
	parallel, repeat int
}

// run also searches all that the trial wrote for the canary.
func (tr trial) run(t *testing.T) *Report {
	t.Helper()
	suite, err := Load([]string{tr.dir}, Filter{}, environment(tr.url))
	if err != nil {
		t.Fatal(err)
	}
	if tr.Output = filepath.Join(tr.dir, "results"); tr.Browser.Models.Deciders == nil {
		tr.Browser.Models.Deciders = []string{"builtin"}
	}
	runner, err := NewRunner(tr.Options)
	if err != nil {
		t.Fatal(err)
	}
	report := runner.RunAll(t.Context(), suite.Journeys, cmp.Or(tr.parallel, 1), cmp.Or(tr.repeat, 1))
	if err := runner.Close(); err != nil {
		t.Error(err)
	}
	canary.Search(t, report, report.Journeys, report.Annotations(""))
	_ = filepath.WalkDir(tr.dir, func(path string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			canary.Search(t, contents(t, path))
		}
		return nil
	})
	return report
}

func (tr trial) one(t *testing.T) *Outcome {
	t.Helper()
	return tr.run(t).Journeys[0]
}

func openShop(t *testing.T, changes ...shop.Change) (*shop.Shop, string) {
	hats := shop.New(changes...)
	server := httptest.NewServer(hats)
	t.Cleanup(server.Close)
	return hats, server.URL
}

// recordedBuy makes a folder with the hat's journey and its route, in the format's first version.
func recordedBuy(t *testing.T) string {
	return folder(t, map[string]string{"buy.yaml": contents(t, "testdata", "buy.yaml"), "buy.route.json": contents(t, "testdata", "buy.route.json")})
}

func wantPass(t *testing.T, o *Outcome, use RouteUse) {
	t.Helper()
	if !o.Passed() || o.Route != use {
		t.Fatalf("want a pass with the route %s, got\n%s", use, o)
	}
}

func decided(o *Outcome) (targets []string) {
	for _, step := range o.Steps {
		if step.Decider != "replay" {
			targets = append(targets, step.Target)
		}
	}
	return targets
}

func TestARouteIsSavedOnceAndReusedForNewValues(t *testing.T) {
	t.Parallel()
	journey := contents(t, "testdata", "buy.yaml")
	dir := folder(t, map[string]string{"buy.yaml": journey})
	hats, url := openShop(t)
	if o := (trial{Options{Frozen: true}, dir, url, 0, 0}).one(t); o.Passed() || len(o.Steps) > 0 {
		t.Errorf("a frozen run with no route gave\n%s", o)
	}
	wantPass(t, trial{dir: dir, url: url}.one(t), Recorded)

	// A checkout on Windows changes the line ends, and a rewrite would show.
	route := strings.ReplaceAll(contents(t, dir, "buy.route.json"), "\n", "\r\n")
	dir = folder(t, map[string]string{"buy.yaml": strings.Replace(journey, "01234", "00501", 1), "buy.route.json": route})
	o := trial{dir: dir, url: url}.one(t)
	if wantPass(t, o, Replayed); len(decided(o)) > 0 || contents(t, dir, "buy.route.json") != route {
		t.Errorf("deciders chose %q, or the route was written again", decided(o))
	}
	if orders := hats.Orders(); len(orders) != 2 || orders[0] != shop.Wanted() || orders[1].Postcode != "00501" {
		t.Errorf("the shop recorded %+v", orders)
	}
	if left, _ := os.ReadDir(dir); len(left) != 2 {
		t.Errorf("a pass left %v", left)
	}
}

func TestHealingAsksTheModelOnlyForWhatChanged(t *testing.T) {
	t.Parallel()
	hats, url := openShop(t, shop.Popup)
	model := standin.Start(t, standin.Config{Policy: standin.Shop(hats)})
	tr := trial{dir: recordedBuy(t), url: url}
	tr.Browser.Models.Deciders, tr.Browser.Models.Vendors = []string{"jev"}, map[string]systemone.Config{"jev": {APIKey: standin.Key, BaseURL: model.URL}}
	before := contents(t, tr.dir, "buy.route.json")

	tr.Frozen = true
	if o := tr.one(t); o.Passed() || len(model.Requests())+len(hats.Orders()) > 0 || contents(t, tr.dir, "buy.route.json") != before {
		t.Fatalf("a frozen run went on:\n%s", o)
	}
	tr.Frozen = false
	report := tr.run(t)
	o := report.Journeys[0]
	if wantPass(t, o, Healed); !slices.Equal(decided(o), []string{"No thanks"}) || len(model.Requests()) != 1 || o.Usage.DecisionRequests != 1 {
		t.Errorf("the model chose %q in %d requests", decided(o), len(model.Requests()))
	}
	if diff := `+ CLICK button "No thanks"`; !strings.Contains(o.String(), diff) || !strings.HasPrefix(report.Annotations(tr.dir), "::warning file=buy.yaml,line=3,") {
		t.Errorf("the healing is not shown:\n%s%s", o, report.Annotations(tr.dir))
	}
	if wantPass(t, tr.one(t), Replayed); len(model.Requests()) != 1 || !slices.Equal(hats.Orders(), []shop.Order{shop.Wanted(), shop.Wanted()}) {
		t.Errorf("%d requests, and the shop recorded %+v", len(model.Requests()), hats.Orders())
	}
}

func TestABrokenShopFailsAndHealingNeverHidesIt(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		changes []shop.Change
		orders  int
		says    string
	}{
		{[]shop.Change{shop.WrongSize}, 1, "buy.yaml:10: a check failed\n        expected  orders[0].size at /api/orders to be \"M/L\"\n        actual    it is \"L/XL\""},
		{[]shop.Change{shop.WrongPrice, shop.Redesign}, 1, "to be 3800\n        actual    it is 4300"},
		{[]shop.Change{shop.WrongSize, shop.Wording}, 1, `it is "L/XL"`},
		{[]shop.Change{shop.LostProduct}, 0, "FAIL"},
		{[]shop.Change{shop.LostProduct, shop.Redesign}, 0, "FAIL"},
	} {
		t.Run(fmt.Sprint(c.changes), func(t *testing.T) {
			t.Parallel()
			hats, url := openShop(t, c.changes...)
			tr := trial{dir: recordedBuy(t), url: url}
			o := tr.one(t)
			if o.Status != jink.Stopped || len(hats.Orders()) != c.orders || !strings.Contains(o.String(), c.says) {
				t.Errorf("the shop recorded %+v, and the run gave\n%s", hats.Orders(), o)
			}
			if contents(t, tr.dir, "buy.route.json") != contents(t, "testdata", "buy.route.json") {
				t.Error("a failed run changed the route")
			}
			if !strings.Contains(contents(t, o.Trace, trace.FileName), `"status":"stopped"`) {
				t.Error("the trace has no end")
			}
		})
	}
}

// club is a site with a login, whose members' page echoes the password.
func club(t *testing.T) (site *testsite.Site, visits *atomic.Int32) {
	site, visits = testsite.Start(t, map[string]string{
		"/login": `<form method=post action=/session><label>Password <input type=password name=pw></label><button>Log in</button></form>`,
	}), new(atomic.Int32)
	site.Mux.HandleFunc("POST /session", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "member", Value: "yes"})
		http.Redirect(w, r, "/home", http.StatusSeeOther)
	})
	site.Mux.HandleFunc("/home", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/plain")
		if _, err := r.Cookie("member"); err != nil {
			fmt.Fprint(w, "Members only")
			return
		}
		fmt.Fprint(w, "Welcome back, ", canary.Secret)
	})
	site.Mux.HandleFunc("/mark", func(w http.ResponseWriter, r *http.Request) {
		_, err := r.Cookie("marked")
		http.SetCookie(w, &http.Cookie{Name: "marked", Value: "yes"})
		fmt.Fprintf(w, "first visit: %t, lucky: %t", err != nil, visits.Add(1) != 2)
	})
	return site, visits
}

const logIn = "url: ${SHOP_URL}/login\ngoal: Log in\nsecrets: {password: env:SHOP_PASSWORD}\nexpect: {text: Welcome back}"

func TestSetupLogsInOnceAndRunsAreIsolated(t *testing.T) {
	t.Parallel()
	site, _ := club(t)
	report := trial{Options: Options{KeepTraces: true}, url: site.URL, parallel: 3, repeat: 3, dir: folder(t, map[string]string{
		"member.yaml":   "setup: z/login.yaml\nurl: ${SHOP_URL}/home\nexpect: {text: Welcome back}",
		"marks.yaml":    "setup: z/login.yaml\nurl: ${SHOP_URL}/mark\nexpect: {text: ['first visit: true', 'lucky: true']}",
		"stranger.yaml": "url: ${SHOP_URL}/home\nexpect: {text: Members only}",
		"z/login.yaml":  logIn,
	})}.run(t)
	site.WantPosts(t, "pw="+canary.Secret)
	want := "marks: 2 of 3 passed (66%)\nmember: 3 of 3 passed (100%)\nstranger: 3 of 3 passed (100%)\n9 of 10 passed (90%)"
	if !strings.HasPrefix(report.String(), want) || report.Status() != jink.Stopped {
		t.Errorf("got %s%s", report, report.Journeys)
	}
}

func TestWhatCannotBeProvedFails(t *testing.T) {
	t.Parallel()
	site, visits := club(t)
	const look = "url: ${SHOP_URL}/mark\nexpect: {text: visit}\n"
	dir := folder(t, map[string]string{
		"a.yaml": look + "setup: b.yaml", "b.yaml": strings.Replace(logIn, "Welcome back", "Hello", 1) + "\nname: '::b, <&> 100%'",
		"c.yaml": look + "gaol: Go", "d.yaml": "url: ${SHOP_URL}/login\ngoal: Log in\nsecrets: {password: env:SHOP_PASSWORD}",
		"e.yaml": look, "e.route.json": `{"version": 2, "routes": 1}`, "f.yaml": look, "f.route.json": "{\n<<<<<<< HEAD",
	})
	report := trial{dir: dir, url: site.URL, parallel: 2}.run(t)
	for i, want := range []string{`expected  text "Hello"`, "a.yaml:3: blocked: not run, because its set-up", `c.yaml:3: a journey has no key "gaol"`, "nothing proves it", "upgrade jink", "f.route.json:2: "} {
		if o := report.Journeys[i]; o.Passed() || !strings.Contains(o.String(), want) {
			t.Errorf("want %s in\n%s", want, o)
		}
	}
	if routes, _ := filepath.Glob(filepath.Join(dir, "[a-d].route.json")); len(routes) > 0 || visits.Load() > 0 {
		t.Errorf("failures saved %q, and made %d visits", routes, visits.Load())
	}
	if want := "::error file=b.yaml,line=4,title=%3A%3Ab%2C <&> 100%25::"; !strings.HasPrefix(report.Annotations(dir), want) || strings.Count(report.Annotations(dir), "\n") != 6 {
		t.Errorf("the annotations are\n%s", report.Annotations(dir))
	}
	var junit junitReport
	path := filepath.Join(dir, "new", "junit.xml")
	if err := cmp.Or(report.WriteJUnit(path), xml.Unmarshal([]byte(contents(t, path)), &junit)); err != nil {
		t.Fatal(err)
	}
	if first := junit.Suite.Cases[0]; junit.Tests != 6 || junit.Failures != 3 || junit.Errors != 3 || first.Name != "::b, <&> 100%" || first.Failure.Type != "check_failed" {
		t.Errorf("the JUnit file is\n%s", contents(t, path))
	}
}

func TestStepsShareASessionAndEachApproval(t *testing.T) {
	t.Parallel()
	form := `<form method=post action=/sent><label>Note <input name=note></label><button>Place order</button></form>`
	site := testsite.Start(t, map[string]string{"/": form, "/again": form})
	const steps = "url: ${SHOP_URL}\nallow: Place order\nsteps:\n  - Type \"red\" into Note\n  - goal: Click Place order\n    expect: {text: Received}\n"
	dir := folder(t, map[string]string{"j.yaml": steps})
	wantPass(t, trial{dir: dir, url: site.URL}.one(t), Recorded)

	more := strings.Replace(steps, "red", "blue", 1) + "  - url: /again\n    goal: Click Place order\n    expect: {text: Received}"
	o := trial{url: site.URL, dir: folder(t, map[string]string{"j.yaml": more, "j.route.json": contents(t, dir, "j.route.json")})}.one(t)
	if o.Reason != jink.NeedsApproval || o.FailedStep != 3 || o.Line != 7 || len(decided(o)) > 0 || !strings.Contains(o.Message, "add its label under allow") {
		t.Errorf("deciders chose %q, and the run gave\n%s", decided(o), o)
	}
	if goals := strings.Count(contents(t, o.Trace, trace.FileName), `"goal":`); goals != 3 {
		t.Errorf("the trace has %d goals", goals)
	}
	site.WantPosts(t, "note=red", "note=blue")
}

func TestACancelBetweenRepeatsIsNoPass(t *testing.T) {
	t.Parallel()
	site, _ := club(t)
	suite, _ := Load([]string{folder(t, map[string]string{"j.yaml": "url: ${SHOP_URL}/home\nexpect: {text: Members}"})}, Filter{}, environment(site.URL))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	runner, err := NewRunner(Options{Output: t.TempDir(), OnOutcome: func(*Outcome) { cancel() }})
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	if report := runner.RunAll(ctx, suite.Journeys, 1, 1000); report.Summary.Passed != 1 || report.Summary.Runs != 2 || report.Journeys[1].Reason != jink.Cancelled {
		t.Errorf("got %s", report.Journeys)
	}
}

func TestAPageCannotWriteWorkflowCommands(t *testing.T) {
	if got := Inert("a\n  ::stop-commands::x\r\nb ##[error]c::d"); got != "a\n  : :stop-commands::x\nb ## [error]c::d" {
		t.Errorf("got %q", got)
	}
}
