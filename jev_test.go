package jink_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/shop"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
	"github.com/jink/jink/systemone"
)

// askStandIn does a task with those deciders, jev among them being a stand-in.
func askStandIn(t *testing.T, deciders string, config standin.Config, task jink.Task) (*jink.Result, *standin.Server) {
	t.Helper()
	model := standin.Start(t, config)
	browser := launch(t, jink.Options{
		Models: jink.Models{Deciders: strings.Split(deciders, ","), Vendors: map[string]systemone.Config{"jev": {APIKey: standin.Key, BaseURL: model.URL}}},
	})
	result, _ := sessionIn(t, browser).Run(t.Context(), task)
	return result, model
}

// hatShop serves a shop, and returns it with the task of buying the hat there.
func hatShop(t *testing.T, changes ...shop.Change) (*shop.Shop, jink.Task) {
	hats := shop.New(changes...)
	server := httptest.NewServer(hats)
	t.Cleanup(server.Close)
	return hats, jink.Task{
		Goal: shop.Goal, URL: server.URL, Inputs: jink.Inputs{Values: shop.Values()}, Allow: []string{hats.OrderLabel()},
		Expect: jink.Checks{URL: []string{shop.ConfirmationPath}, Text: []string{shop.ConfirmationText}},
	}
}

func wantOrders(t *testing.T, hats *shop.Shop, want ...shop.Order) {
	t.Helper()
	if got := hats.Orders(); !slices.Equal(got, want) {
		t.Errorf("the shop recorded %+v, want %+v", got, want)
	}
}

func wantAtMostRequests(t *testing.T, result *jink.Result, model *standin.Server, most int) {
	t.Helper()
	if got := len(model.Requests()); got > most || result.Usage.DecisionRequests != got {
		t.Errorf("the model got %d requests and the result counts %d, want at most %d", got, result.Usage.DecisionRequests, most)
	}
}

// untilReceived is the policy that makes those moves until the test site has taken a form.
func untilReceived(moves ...standin.Move) standin.Policy {
	return standin.Script(standin.On("Received", standin.Done()), standin.On("", moves...))
}

var formReceived = jink.Checks{Text: []string{"Received"}}

func TestEveryDeciderBuysTheHatWhateverChanges(t *testing.T) {
	variants := map[string][]shop.Change{"unchanged": nil, "all at once": shop.Changes()}
	for _, change := range shop.Changes() {
		variants[string(change)] = []shop.Change{change}
	}
	for name, changes := range variants {
		for _, decider := range []string{"builtin", "jev"} {
			t.Run(name+"/"+decider, func(t *testing.T) {
				t.Parallel()
				hats, task := hatShop(t, changes...)
				result, _ := askStandIn(t, decider, standin.Config{Policy: standin.Shop(hats)}, task)
				wantEnd(t, result, jink.Verified)
				wantOrders(t, hats, shop.Wanted())
				if got := hats.Consents(); hats.Has(shop.Consent) && !slices.Equal(got, []string{shop.NecessaryCookies}) {
					t.Errorf("the cookie dialog was answered %q", got)
				}
				if i := slices.IndexFunc(result.Steps, func(s jink.Step) bool { return s.Decider != decider }); i >= 0 {
					t.Errorf("another decider chose %+v", result.Steps[i])
				}
			})
		}
	}
}

func TestJevBuysTheHatWithinItsBudget(t *testing.T) {
	for deciders, requests := range map[string]int{"jev": 4, "builtin,jev": 1} {
		t.Run(deciders, func(t *testing.T) {
			t.Parallel()
			hats, task := hatShop(t)
			result, model := askStandIn(t, deciders, standin.Config{Policy: standin.Shop(hats)}, task)
			wantEnd(t, result, jink.Verified)
			wantOrders(t, hats, shop.Wanted())
			wantAtMostRequests(t, result, model, requests)
			if billed := model.Tokens(); billed > 8000 || result.Usage.InputTokens != billed {
				t.Errorf("%d input tokens were billed and the result counts %d, want at most 8,000", billed, result.Usage.InputTokens)
			}
		})
	}
}

func TestJevFillsTwelveFieldsInTwoRequests(t *testing.T) {
	for name, submit := range map[string]string{
		"plain": `<button>Register</button></form>`,
		"submit disabled until filled": `<button disabled>Register</button></form>
			<script>$('form').oninput = () => { $('button').disabled = !$('form').checkValidity() }</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			html, values := `<form method=post action=/register>`, map[string]string{}
			var moves []standin.Move
			var want []string
			// No label matches its value's name, so every binding is the model's.
			for letter := 'a'; letter < 'a'+12; letter++ {
				label, value := fmt.Sprintf("Line %c", letter), fmt.Sprintf("v%d", letter)
				html += fmt.Sprintf(`<p><label>%s <input name=%c required></label>`, label, letter)
				values[value] = "text of " + value
				moves, want = append(moves, standin.Type(label, value)), append(want, fmt.Sprintf("%c=%s", letter, values[value]))
			}
			site := testsite.Start(t, map[string]string{"/": html + submit})
			result, model := askStandIn(t, "jev", standin.Config{Policy: untilReceived(append(moves, standin.Click("Register"))...)},
				jink.Task{Goal: "Register me.", URL: site.URL, Inputs: jink.Inputs{Values: values}, AllowRisky: true})
			wantEnd(t, result, jink.Done)
			site.WantPosts(t, strings.Join(want, " "))
			wantAtMostRequests(t, result, model, 2)
		})
	}
}

// openLastOfManyLinks has jev follow the last of 1,000 links.
func openLastOfManyLinks(t *testing.T, goal string, maxTokens int) *standin.Server {
	var html strings.Builder
	for i := range 999 {
		fmt.Fprintf(&html, `<p><a href=/species/%d>Species %d</a> lives in region %d.`, i, i, i%17)
	}
	site := testsite.Start(t, map[string]string{"/": html.String() + `<p><a href=/owl>Barn owl</a>`, "/owl": "<h1>Tyto alba</h1>"})
	policy := standin.Script(standin.On("Tyto alba", standin.Done()), standin.On("", standin.Click("Barn owl")))
	result, model := askStandIn(t, "jev", standin.Config{Policy: policy, MaxTokens: maxTokens},
		jink.Task{Goal: goal, URL: site.URL, Expect: jink.Checks{URL: []string{"/owl"}}})
	wantEnd(t, result, jink.Verified)
	if len(result.Steps) != 1 {
		t.Errorf("steps = %+v", result.Steps)
	}
	return model
}

func TestJevIsOfferedTheLastOfAThousandLinks(t *testing.T) {
	t.Parallel()
	model := openLastOfManyLinks(t, "Read about the night bird with a heart-shaped face.", 0)
	if got := len(model.Requests()); got > 2 {
		t.Errorf("it took %d requests", got)
	}
}

func TestJevShrinksARequestThatIsTooLarge(t *testing.T) {
	t.Parallel()
	requests := openLastOfManyLinks(t, "Open the article on the owl.", 6000).Requests()
	if first, last := requests[0], requests[len(requests)-1]; first.Tokens != 0 || last.Tokens == 0 {
		t.Errorf("the first request was billed %d tokens and the last %d, want a refusal and then an answer", first.Tokens, last.Tokens)
	}
}

// poorBinders know the right operation and target, but not which value goes where.
var poorBinders = map[string]standin.Config{
	"unsure":       {Unsure: []string{"value", "continue"}},
	"flat":         {Habit: standin.Flat},
	"first option": {Habit: standin.FirstOption},
}

func TestJevFallsBackOnLabelsWhenBindingsArePoor(t *testing.T) {
	for name, config := range poorBinders {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			hats, task := hatShop(t)
			config.Policy, task.AllowRisky = standin.Shop(hats), true
			if config.Habit == "" {
				task.Values["size"] = shop.Wanted().Size // the others are asked for it as a target
			}
			result, _ := askStandIn(t, "jev", config, task)
			wantEnd(t, result, jink.Verified)
			wantOrders(t, hats, shop.Wanted())
		})
	}
}

func TestJevTypesNothingWhenNeitherModelNorLabelBindsAValue(t *testing.T) {
	for name, config := range poorBinders {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := testsite.Start(t, map[string]string{"/": `<form method=post action=/join>
				<label>Company name <input name=company></label><label>Town <input name=town></label><button>Join</button></form>`})
			config.Policy = untilReceived(standin.Type("Company name", "workplace"), standin.Type("Town", "city"), standin.Click("Join"))
			task := jink.Task{
				Goal: "Join the club.", URL: site.URL, Expect: formReceived, AllowRisky: true,
				Inputs: jink.Inputs{Values: map[string]string{"name": "Ada", "workplace": "Engines Ltd", "city": "Oslo"}},
			}
			if config.Habit != "" {
				task.MinProbability = 0.05
			}
			result, _ := askStandIn(t, "jev", config, task)
			wantEnd(t, result, jink.Stopped)
			if len(result.Steps) > 0 || len(site.Posts()) > 0 {
				t.Errorf("it made the steps %+v and sent %q", result.Steps, site.Posts())
			}
		})
	}
}

func TestAFailingModelIsAnErrorThatKeepsTheSteps(t *testing.T) {
	t.Parallel()
	hats, task := hatShop(t)
	faults := append([]standin.Fault{standin.NoFault}, slices.Repeat([]standin.Fault{standin.Overloaded}, 20)...)
	result, _ := askStandIn(t, "jev", standin.Config{Policy: standin.Shop(hats), Faults: faults}, task)
	wantEnd(t, result, jink.Error)
	if len(result.Steps) != 1 || !strings.Contains(result.URL, "/hats/") || !strings.Contains(result.Message, "529") {
		t.Errorf("it ended at %s with %q after %+v", result.URL, result.Message, result.Steps)
	}
	wantOrders(t, hats)
}

func TestASlowModelRunsIntoTheTimeout(t *testing.T) {
	t.Parallel()
	hats, task := hatShop(t)
	result := timedOut(t, func(limit time.Duration) (*jink.Result, bool) {
		task.Timeout = limit
		result, model := askStandIn(t, "jev", standin.Config{Policy: standin.Shop(hats), Delay: time.Hour}, task)
		return result, len(model.Requests()) > 0
	})
	if len(result.Steps) > 0 {
		t.Errorf("the steps are %+v", result.Steps)
	}
}

func TestTheModelsRiskAnswerStopsAHarmlessLookingButton(t *testing.T) {
	for _, risky := range []bool{false, true} {
		t.Run(fmt.Sprint("risky=", risky), func(t *testing.T) {
			t.Parallel()
			site := testsite.Start(t, map[string]string{"/": `<form method=post action=/next><button name=go value=on>Onward</button></form>`})
			policy := untilReceived(standin.Move{Operation: page.Click, Target: "Onward", Risky: risky})
			result, _ := askStandIn(t, "jev", standin.Config{Policy: policy}, jink.Task{Goal: "Go on.", URL: site.URL, Expect: formReceived})
			if risky {
				wantEnd(t, result, jink.NeedsApproval)
				site.WantPosts(t)
			} else {
				wantEnd(t, result, jink.Verified)
				site.WantPosts(t, "go=on")
			}
		})
	}
}

func TestAQuestionIsDroppedWhenThePageChangesUnderIt(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<button id=more>Show the fares</button><main></main><script>
		more.onclick = async () => { $('main').textContent = 'No fares so far'; $('main').innerHTML = await (await fetch('/fares')).text() }
		</script>`})
	secondAsked := make(chan struct{})
	site.Mux.HandleFunc("/fares", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-secondAsked:
			_, _ = io.WriteString(w, `<form method=post action=/pick><button name=fare value=early>Early fare</button></form>`)
		case <-r.Context().Done():
		}
	})
	result, model := askStandIn(t, "jev", standin.Config{
		Policy: standin.Script(
			standin.On("Received", standin.Done()),
			standin.On("Early fare", standin.Click("Early fare")),
			standin.On("", standin.Click("Show the fares"))),
		Faults: []standin.Fault{standin.NoFault, standin.Hang},
		OnRequest: func(n int) {
			if n == 2 {
				close(secondAsked)
			}
		},
	}, jink.Task{Goal: "Pick the first fare.", URL: site.URL, Expect: formReceived})
	wantEnd(t, result, jink.Verified)
	site.WantPosts(t, "fare=early")
	// Had the second question been kept, the third request would be its repeat.
	if requests := model.Requests(); len(requests) < 3 || strings.Contains(string(requests[1].Body), "Early fare") || !strings.Contains(string(requests[2].Body), "Early fare") {
		t.Errorf("of %d requests, the second was not about the old page and the third about the new", len(requests))
	}
}

func TestNoQueryOrFragmentReachesTheModel(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{
		"/": `<title>Start</title><a href="/untitled?token=hush1#hush2">First</a> <a href="{{OTHER}}/far?key=hush3">{{OTHER}}/far?key=hush3</a>`,
		// With no title, an effect's detail and the browser's own title fall back on the address.
		"/untitled": `<p>Second page<form action=/found><input type=hidden name=csrf value=hush4><button>Look</button></form>`,
		"/found": `<p>Third page <button onclick="history.pushState(0, '', '?view=hush5#hush6');
			$('output').textContent = 'Copied ' + location.href">Get the link</button> <output role=status></output>`,
	})
	policy := standin.Script(
		standin.On("Copied", standin.Done()), standin.On("Third page", standin.Click("Get the link")),
		standin.On("Second page", standin.Click("Look")), standin.On("", standin.Click("First")))
	result, model := askStandIn(t, "jev", standin.Config{Policy: policy}, jink.Task{Goal: "Get the link.", URL: site.URL + "/?session=hush7#hush8"})
	wantEnd(t, result, jink.Done)
	if len(result.Steps) < 3 {
		t.Fatalf("steps = %+v", result.Steps)
	}
	for i, request := range model.Requests() {
		if before, _, found := strings.Cut(string(request.Body), "hush"); found {
			t.Errorf("request %d holds a token after %q", i+1, before[max(0, len(before)-120):])
		}
	}
}
