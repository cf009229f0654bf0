package systemone_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/systemone"
)

func connect(t *testing.T, vendor, key, url string) *systemone.Client {
	t.Helper()
	client, err := systemone.New(systemone.Config{Vendor: vendor, APIKey: key, BaseURL: url, Account: standin.Account})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func standIn(t *testing.T, config standin.Config) (*systemone.Client, *standin.Server) {
	t.Helper()
	server := standin.Start(t, config)
	return connect(t, config.Vendor, standin.Key, server.URL), server
}

func options(n int) (numbered systemone.Object) {
	for i := range n {
		numbered = numbered.With(strconv.Itoa(i), fmt.Sprintf("link 'Item %d'", i))
	}
	return numbered
}

func pngOf(width, height int) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)))
	return file.Bytes()
}

var lamp = systemone.Request{State: "The lamp is on.", Questions: []systemone.Question{systemone.Noul("q", "Is it?")}}

// The request has each thing that some vendor refuses.
func TestEveryVendorAnswersEveryKindOfQuestion(t *testing.T) {
	halfDescribed := systemone.Noul("half", nil)
	halfDescribed.True = systemone.Object{}.With("when", "it is lit")
	req := systemone.Request{State: systemone.Object{}.With("lamp", "on"), Questions: []systemone.Question{
		systemone.Choice("one", "Which?", options(1)),
		systemone.Choice("structured", nil, systemone.Object{}.With("a", systemone.Object{}.With("role", "link")).With("b", nil)),
		systemone.Choice("many", systemone.Object{}.With("ask", "Which?"), options(systemone.MaxOptions)),
		systemone.Score("level", "How bright?", "dark", []string{"dim", "dusky"}, "bright"),
		halfDescribed,
	}}
	for i := range 410 {
		req.Questions = append(req.Questions, systemone.Noul("n"+strconv.Itoa(i), "Is it?"))
	}
	perToken := map[string]float64{"jev": 0.042e-6, "netlify": 0.042e-6, "vercel": 0.042e-6, "cloudflare": 0.042e-6, "openai": 0.1e-6}
	for _, vendor := range systemone.Vendors() {
		client, server := standIn(t, standin.Config{Vendor: vendor})
		resp, err := client.Ask(t.Context(), req)
		if err != nil || len(resp.Answers) != len(req.Questions) || len(resp.Answers["many"].Probabilities) != systemone.MaxOptions {
			t.Errorf("%s: %d answers, %v", vendor, len(resp.Answers), err)
			continue
		}
		if a := resp.Answers; a["one"].Choice != "0" || a["level"].Probabilities["0"] < 0.9 || a["half"].Noul == 0 || a["many"].Probabilities[a["many"].Choice] < 0.9 {
			t.Errorf("%s: %+v %+v %+v", vendor, a["one"], a["level"], a["half"])
		}
		cost := perToken[vendor] * float64(server.Tokens())
		if vendor == "openrouter" {
			cost = 0.001
		}
		if resp.Attempts != len(server.Requests()) || resp.Usage.InputTokens != server.Tokens() || math.Abs(resp.Usage.CostUSD-cost) > 1e-12 {
			t.Errorf("%s: %d attempts for %d requests, %+v", vendor, resp.Attempts, len(server.Requests()), resp.Usage)
		}
	}
}

func TestEveryOptionCanWinThroughRounds(t *testing.T) {
	for _, tc := range []struct {
		vendor          string
		options, winner int
	}{{"ollama", 27, 26}, {"ollama", 255, 0}, {"vllm", 255, 131}, {"laya", 255, 254}, {"llamacpp", 53, 26}} {
		client, server := standIn(t, standin.Config{Vendor: tc.vendor, Policy: standin.Script(standin.On("", standin.Click(fmt.Sprint("Item ", tc.winner))))})
		resp, err := client.Ask(t.Context(), systemone.Request{State: systemone.Object{}, Questions: []systemone.Question{
			systemone.Choice("click_target", "Which?", options(tc.options)), systemone.Noul("click_target_heat1", "A name that a heat would take?"),
		}})
		if got := resp.Answers["click_target"]; err != nil || got.Choice != strconv.Itoa(tc.winner) || len(server.Requests()) != 2 || len(resp.Answers) != 2 {
			t.Errorf("%+v: chose %q in %d requests, %v", tc, got.Choice, len(server.Requests()), err)
		}
	}
}

func TestAModelWithNoPreferenceFavoursNoFinalist(t *testing.T) {
	client, _ := standIn(t, standin.Config{Vendor: "ollama", Habit: standin.Flat})
	resp, err := client.Ask(t.Context(), systemone.Request{State: "s", Questions: []systemone.Question{systemone.Choice("q", "?", options(100))}})
	if got := resp.Answers["q"]; err != nil || got.Probabilities[got.Choice] != 0.01 {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestARefusalLeavesTheOtherAnswers(t *testing.T) {
	client, _ := standIn(t, standin.Config{Vendor: "openai", Refuses: []string{"rude"}})
	resp, err := client.Ask(t.Context(), systemone.Request{State: "s", Questions: []systemone.Question{
		systemone.Choice("rude", "?", options(2)), systemone.Noul("fine", "?"),
	}})
	if a := resp.Answers; err != nil || !a["rude"].Refused || a["rude"].Choice != "" || a["fine"].Refused || a["fine"].Noul == 0 {
		t.Errorf("%+v, %v", resp, err)
	}
}

func TestImagesGoInEachVendorsOwnWay(t *testing.T) {
	takers := []string{"jev", "openai", "onejev", "vev", "llamacpp", "ollama"}
	for _, vendor := range systemone.Vendors() {
		for _, state := range []any{"text with <image:1> in it", systemone.Object{}, systemone.Object{}.With("a", 1)} {
			client, server := standIn(t, standin.Config{Vendor: vendor})
			req := lamp
			req.State, req.Image = state, pngOf(300, 280)
			_, err := client.Ask(t.Context(), req)
			sent := server.Requests()
			if !slices.Contains(takers, vendor) {
				if !errors.Is(err, systemone.ErrInvalid) || len(sent) > 0 || client.TakesImages() {
					t.Errorf("%s: %v after %d requests", vendor, err, len(sent))
				}
			} else if err != nil || sent[0].Image == nil || vendor == "onejev" && bytes.Count(sent[0].Body, []byte("<image:1>")) != 1 {
				t.Errorf("%s with %v: %v", vendor, state, err)
			}
		}
	}
}

func TestABoxIsAskedOfJevAlone(t *testing.T) {
	req := systemone.Request{State: "s", Image: pngOf(400, 400), Questions: []systemone.Question{systemone.Box("q", "The cart")}}
	jev, _ := standIn(t, standin.Config{Point: func(image.Image) image.Rectangle { return image.Rect(40, 80, 100, 200) }})
	if resp, err := jev.Ask(t.Context(), req); err != nil || resp.Answers["q"].Box != (systemone.Area{Top: 0.2, Bottom: 0.5, Left: 0.1, Right: 0.25}) {
		t.Errorf("%+v, %v", resp, err)
	}
	vev, _ := standIn(t, standin.Config{Vendor: "vev"})
	_, otherVendor := vev.Ask(t.Context(), req)
	req.Image = pngOf(279, 400)
	_, tooSmall := jev.Ask(t.Context(), req)
	if !errors.Is(otherVendor, systemone.ErrInvalid) || !errors.Is(tooSmall, systemone.ErrInvalid) {
		t.Error(otherVendor, tooSmall)
	}
}

func TestEachVendorsFailuresAreRead(t *testing.T) {
	const yes = `"answers":{"q":{"type":"noul","noul":0.9}}`
	for _, tc := range []struct {
		vendor string
		status int
		body   string
		kind   error
		says   string
	}{
		{"vercel", 401, `{"message":"Bad token","error_type":"authentication_error"}`, systemone.ErrAuth, "Bad token; check AI_GATEWAY_API_KEY"},
		{"vercel", 400, `{"detail":{"error_type":"max_tokens_exceeded"}}`, systemone.ErrTooLarge, "400"},
		{"openrouter", 402, `{"error":{"code":402,"message":"Insufficient credits"}}`, nil, "Insufficient credits; check the account's credit"},
		{"openrouter", 524, `{"error":{"code":524,"message":"Timed out"}}`, systemone.ErrUnavailable, "Timed out"},
		{"openrouter", 200, `{"error":{"code":502,"message":"Provider failed"}}`, nil, "Provider failed"},
		{"cloudflare", 401, `{"success":false,"errors":[{"code":10000,"message":"Authentication error"}]}`, systemone.ErrAuth, "check CLOUDFLARE_API_TOKEN"},
		{"cloudflare", 200, `{"success":false,"errors":[{"code":2021,"message":"No balance"}],"result":{` + yes + `}}`, nil, "No balance"},
		{"cloudflare", 200, `{"success":true,"errors":[],"result":{"state":"Queued"}}`, systemone.ErrMalformed, "not the JSON of a decision"},
		{"openai", 400, `{"error":{"message":"Too long.","type":"invalid_request_error","code":"context_length_exceeded"}}`, systemone.ErrTooLarge, "Too long"},
		{"openai", 429, `{"error":{"message":"Quota spent.","type":"insufficient_quota","code":"insufficient_quota"}}`, nil, "credit"},
		{"openai", 429, `{"error":{"message":"Slow down.","code":"rate_limit_exceeded"}}`, systemone.ErrRateLimited, "Slow down"},
		{"openai", 200, `{"answers":[]}`, systemone.ErrMalformed, "decision"},
		{"openai", 200, `{"answers":[{"type":"predicate","name":"other","probability":1}]}`, systemone.ErrMalformed, "decision"},
		{"openai", 200, `{"answers":[{"type":"predicate","name":null,"probability":1.5}]}`, systemone.ErrMalformed, `"q"`},
		{"laya", 413, `{"detail":"state exceeds 50000 characters"}`, systemone.ErrTooLarge, "50000"},
		{"laya", 503, `{"detail":"busy"}`, systemone.ErrUnavailable, "busy"},
		{"laya", 200, `{` + yes + `,"usage":{"input_tokens":80,"truncated":true}}`, systemone.ErrTruncated, "only part"},
		{"laya", 200, `{` + yes + `,"usage":{"truncated":false,"options":{"q":{"total":9,"distinct":1}}}}`, systemone.ErrTruncated, "only part"},
		{"systemone", 200, `{` + yes + `,"usage":{"input_tokens":512}}`, systemone.ErrTruncated, "only part"},
		{"llamacpp", 501, `{"error":{"code":501,"message":"Not a decision model","type":"not_supported_error"}}`, systemone.ErrInvalid, "Not a decision model"},
		{"llamacpp", 400, `{"error":{"code":400,"message":"No room","type":"exceed_context_size_error"}}`, systemone.ErrTooLarge, "No room"},
		{"ollama", 404, `{"error":"model \"nimble\" not found"}`, nil, "not found; check the model's name and OLLAMA_BASE_URL"},
		{"vllm", 400, `{"error":{"message":"This model's maximum context length is 4096 tokens.","code":400}}`, systemone.ErrTooLarge, "4096"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(tc.status)
			_, _ = io.WriteString(w, tc.body)
		}))
		req := lamp
		req.State = strings.Repeat("The lamp is on. ", 500)
		resp, err := connect(t, tc.vendor, "key-1", server.URL).Ask(t.Context(), req)
		server.Close()
		isRetried := errors.Is(err, systemone.ErrUnavailable) || errors.Is(err, systemone.ErrRateLimited)
		if err == nil || tc.kind != nil && !errors.Is(err, tc.kind) || !strings.Contains(err.Error(), tc.says) || isRetried != (resp.Attempts > 1) || tc.kind == nil && isRetried {
			t.Errorf("%s %d %s: %v after %d attempts", tc.vendor, tc.status, tc.body, err, resp.Attempts)
		}
	}
}

func TestAHostedVendorsCountIsNoSignOfTruncation(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `{"answers":{"a":{"type":"noul","noul":1},"b":{"type":"noul","noul":0}},"usage":{"input_tokens":2040}}`)
	}))
	defer server.Close()
	req := systemone.Request{State: strings.Repeat("The lamp is on. ", 500), Questions: []systemone.Question{systemone.Noul("a", "On?"), systemone.Noul("b", "Off?")}}
	if resp, err := connect(t, "jev", "key-1", server.URL).Ask(t.Context(), req); err != nil || resp.Answers["a"].Noul != 1 {
		t.Errorf("got %+v, %v", resp, err)
	}
}

func TestSettingsAreThoseOfTheNamedVendor(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENROUTER_API_KEY", "OPENROUTER_BASE_URL", "TYPESAFE_BASE_URL", "SYSTEMONE_BASE_URL", "CLOUDFLARE_ACCOUNT_ID", "AI_GATEWAY_API_KEY", "OLLAMA_API_KEY"} {
		t.Setenv(name, "")
	}
	t.Setenv("TYPESAFE_API_KEY", "typesafe-key")
	t.Setenv("CLOUDFLARE_API_TOKEN", "token")
	t.Setenv("VERCEL_OIDC_TOKEN", " oidc\n")
	for vendor, lacks := range map[string]string{
		"openai": "OPENAI_API_KEY", "openrouter": "OPENROUTER_API_KEY", "netlify": "TYPESAFE_BASE_URL",
		"cloudflare": "CLOUDFLARE_ACCOUNT_ID", "systemone": "SYSTEMONE_BASE_URL", "gpt": "choose from jev",
	} {
		if _, err := systemone.New(systemone.ConfigFor(vendor)); err == nil || !strings.Contains(err.Error(), lacks) {
			t.Errorf("%s: %v", vendor, err)
		}
	}
	if ollama, vercel := systemone.ConfigFor("ollama"), systemone.ConfigFor("vercel"); ollama.APIKey != "" || vercel.APIKey != "oidc" {
		t.Errorf("keys: %q, %q", ollama.APIKey, vercel.APIKey)
	}
}

func TestABaseURLMayBeGivenAsPeopleCopyIt(t *testing.T) {
	server := standin.Start(t, standin.Config{Vendor: "openrouter"})
	for _, end := range []string{"", "/", "/v1", "/v1/", "/v1/systemone"} {
		if _, err := connect(t, "openrouter", standin.Key, server.URL+end).Ask(t.Context(), lamp); err != nil {
			t.Errorf("%q: %v", end, err)
		}
	}
}
