package jink_test

import (
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/ladder"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/shop"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
	"github.com/jink/jink/internal/textmodel"
	"github.com/jink/jink/systemone"
)

// served returns the models that have a stand-in as their one decider.
func served(t *testing.T, config standin.Config) (jink.Models, *standin.Server) {
	server := standin.Start(t, config)
	return jink.Models{
		Deciders: []string{config.Vendor},
		Vendors:  map[string]systemone.Config{config.Vendor: {APIKey: standin.Key, BaseURL: server.URL, Account: standin.Account}},
	}, server
}

func textModel(t *testing.T, answer func(standin.Prompt) string) (jink.TextModel, *standin.TextServer) {
	server := standin.StartText(t, answer)
	return jink.TextModel{Provider: "anthropic", BaseURL: server.URL, APIKey: standin.Key}, server
}

func runWith(t *testing.T, models jink.Models, task jink.Task) *jink.Result {
	t.Helper()
	result, _ := sessionIn(t, launch(t, jink.Options{Models: models})).Run(t.Context(), task)
	return result
}

// One vendor for each way of asking. The systemone package tries them all.
func TestVendorsBuyTheHat(t *testing.T) {
	for _, vendor := range []string{"openai", "ollama", "webjev"} {
		t.Run(vendor, func(t *testing.T) {
			t.Parallel()
			hats, task := hatShop(t, shop.Consent)
			models, server := served(t, standin.Config{Vendor: vendor, Policy: standin.Shop(hats)})
			result := runWith(t, models, task)
			wantEnd(t, result, jink.Verified)
			wantOrders(t, hats, shop.Wanted())
			if u := result.Usage; result.Steps[0].Decider != vendor || u.InputTokens == 0 || u.DecisionRequests < len(server.Requests()) || (u.CostUSD > 0) != (vendor == "openai") {
				t.Errorf("%+v by %s", u, result.Steps[0].Decider)
			}
		})
	}
}

func TestAVendorThatIsDownPassesTheStepOn(t *testing.T) {
	t.Parallel()
	var asked atomic.Int32
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		w.Header().Set("Retry-After", "50")
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer down.Close()
	hats, task := hatShop(t)
	result := runWith(t, jink.Models{Deciders: []string{"vllm=" + down.URL, "builtin"}}, task)
	wantEnd(t, result, jink.Verified)
	wantOrders(t, hats, shop.Wanted())
	if n := int(asked.Load()); n == 0 || n > len(result.Steps) || len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], "vllm was passed over: HTTP 503") {
		t.Errorf("%d requests for %d steps; warnings %q", n, len(result.Steps), result.Warnings)
	}
}

func TestTheLLMDeciderBuysTheHatUnderTheSameGuards(t *testing.T) {
	t.Parallel()
	hats, task := hatShop(t)
	text, server := textModel(t, standin.Follows(standin.Shop(hats)))
	session := sessionIn(t, launch(t, jink.Options{Models: jink.Models{Deciders: []string{"llm"}, Text: text}}))
	task.Allow, task.Instructions, task.TextModel.Model = nil, "Never pick gift wrap.", "another"
	result, _ := session.Run(t.Context(), task)
	wantEnd(t, result, jink.NeedsApproval)
	wantOrders(t, hats)
	result, _ = session.Resume(t.Context(), jink.Answer{Approve: true})
	wantEnd(t, result, jink.Verified)
	wantOrders(t, hats, shop.Wanted())
	prompts := server.Prompts()
	if result.Usage.TextRequests != len(prompts) || len(prompts) >= len(result.Steps) || prompts[0].Model != "another" || !strings.Contains(prompts[0].User, "gift wrap") {
		t.Errorf("%+v for %d prompts and %d steps; the first: %+v", result.Usage, len(prompts), len(result.Steps), prompts[0])
	}
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], "--price") {
		t.Errorf("the unknown price gave the warnings %q", result.Warnings)
	}
}

func TestTheCostLimitHoldsForTextModels(t *testing.T) {
	t.Parallel()
	hats, task := hatShop(t)
	text, server := textModel(t, standin.Follows(standin.Shop(hats)))
	session := sessionIn(t, launch(t, jink.Options{Models: jink.Models{Deciders: []string{"llm"}, Text: text}}))
	for i, override := range []jink.TextModel{{Price: textmodel.Price{Input: 20}}, {Model: "of unknown price"}} {
		task.MaxCost, task.TextModel = 0.01, override
		result, _ := session.Run(t.Context(), task)
		if wantEnd(t, result, jink.MaxCost); len(server.Prompts()) != i+1 {
			t.Errorf("%d prompts by run %d", len(server.Prompts()), i+1)
		}
	}
}

const enquiryForm = `<h1>Contact</h1><form method=post action=/send>
	<label>Name <input name=name required></label> <label>Message <textarea name=message required></textarea></label> <button>Send</button></form>`

func TestATextModelWritesOnlyWhatNobodyGave(t *testing.T) {
	for _, decider := range []string{"builtin", "jev"} {
		t.Run(decider, func(t *testing.T) {
			t.Parallel()
			var reply atomic.Value
			models, _ := served(t, standin.Config{Vendor: "jev", Policy: func(s standin.State) []standin.Move {
				message := standin.Move{Operation: page.TypeText, Target: "Message"}
				if slices.ContainsFunc(s.Elements, func(e standin.Element) bool { return e.Label == "Message" && e.Value != "" }) {
					message.Value = "any"
				} else if strings.HasSuffix(s.Page.URL, "/given") {
					message.Value = "message"
				}
				return untilReceived(standin.Type("Name", "name"), message, standin.Click("Send"))(s)
			}})
			var server *standin.TextServer
			models.Deciders = []string{decider}
			models.Text, server = textModel(t, func(standin.Prompt) string { return reply.Load().(string) })
			session := sessionIn(t, launch(t, jink.Options{Models: models}))
			site := testsite.Start(t, map[string]string{"/": enquiryForm, "/given": enquiryForm})
			task := jink.Task{
				Goal: "Fill in the contact form and send it.", Instructions: "The message asks after booking <secret>ref</secret>.", URL: site.URL,
				Inputs:     jink.Inputs{Values: map[string]string{"name": "Ada"}, Secrets: map[string]jink.Secret{"ref": {Value: canary.Secret}}},
				AllowRisky: true, Expect: formReceived,
			}

			reply.Store(`{"text":null}`)
			result, _ := session.Run(t.Context(), task)
			if wantEnd(t, result, jink.NeedsInput); result.Subject != "Message" || result.Usage.TextRequests != 1 || len(site.Posts()) > 0 {
				t.Errorf("stopped for %q after %+v", result.Subject, result.Usage)
			}

			reply.Store(`{"text":"Any news of <secret>ref</secret>?"}`)
			result, _ = session.Run(t.Context(), task)
			wantEnd(t, result, jink.Verified)

			task.URL, task.Values["message"] = site.URL+"/given", "Hello"
			result, _ = session.Run(t.Context(), task)
			wantEnd(t, result, jink.Verified)

			site.WantPosts(t, "message=Any news of "+canary.Secret+"? name=Ada", "message=Hello name=Ada")
			if canary.Search(t, server.Prompts()); len(server.Prompts()) != 2 {
				t.Errorf("the text model was asked %d times", len(server.Prompts()))
			}
		})
	}
}

// find returns the area of the pixels that are close to the colour.
func find(picture image.Image, want color.RGBA) (area image.Rectangle) {
	near := func(got uint32, want uint8) bool { return max(got>>8, uint32(want))-min(got>>8, uint32(want)) < 24 }
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); near(r, want.R) && near(g, want.G) && near(b, want.B) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

func TestJevPointsIntoACanvas(t *testing.T) {
	t.Parallel()
	// The seat map starts below the fold, and the PIN would show in yellow if it were not painted over.
	site := testsite.Start(t, map[string]string{"/": `<input type=password aria-label=PIN value=1234 style="position:fixed;right:0;background:#ff0;border:0;color:#000">
		<div style="height:1500px"></div><canvas aria-label="Seat map" width=600 height=300></canvas><p></p><script>
		const pen = $('canvas').getContext('2d')
		pen.fillStyle = '#0ff', pen.fillRect(450, 50, 50, 50)
		$('canvas').onclick = e => send({seat: [e.offsetX, e.offsetY].map(n => Math.floor(n / 50)).join('-')}).then(() => $('p').textContent = 'Received')
		</script>`})
	models, server := served(t, standin.Config{
		Vendor: "jev", Policy: untilReceived(standin.Click("Seat map")),
		Point: func(picture image.Image) image.Rectangle { return find(picture, color.RGBA{G: 255, B: 255}) },
	})
	models.Pictures = true
	result := runWith(t, models, jink.Task{Goal: "Pick the free seat.", URL: site.URL, Expect: formReceived})
	wantEnd(t, result, jink.Verified)
	site.WantPosts(t, "seat=9-1")
	for _, request := range server.Requests() {
		if request.Image == nil || !find(request.Image, color.RGBA{R: 255, G: 255}).Empty() {
			t.Error("a request had no picture, or one that shows the PIN field")
		}
	}
}

func TestModelsThatCannotWorkAreRefusedBeforeTheBrowserStarts(t *testing.T) {
	for says, models := range map[string]jink.Models{
		"choose from builtin, llm, jev": {Deciders: []string{"gpt"}},
		"needs a text model":            {Deciders: []string{"builtin", "llm"}},
		"needs --provider":              {Deciders: []string{"builtin"}, Text: jink.TextModel{Model: "gpt-6-luna"}},
		"--pictures needs":              {Deciders: []string{"builtin", "laya"}, Pictures: true},
		"must start with http":          {Deciders: []string{"ollama=gpu-box"}},
	} {
		if _, err := jink.Launch(t.Context(), jink.Options{Models: models}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", says, err)
		}
	}
}

func TestCheckTriesEachNamedModel(t *testing.T) {
	models, _ := served(t, standin.Config{Vendor: "cloudflare"})
	models.Deciders = append(models.Deciders, "builtin", standin.Start(t, standin.Config{Vendor: "systemone"}).URL+"/wrong")
	models.Text, _ = textModel(t, standin.Says(`{"text":"teal"}`))
	var got []string
	for _, check := range ladder.Config(models).Check(t.Context()) {
		got = append(got, check.Name+map[bool]string{true: " ok", false: " fails"}[check.Err == nil])
	}
	if want := []string{"cloudflare ok", "systemone fails", "text ok"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
