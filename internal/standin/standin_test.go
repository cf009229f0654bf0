package standin_test

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/systemone"
)

func post(s *standin.Server, key, body string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodPost, "/v1/systemone", strings.NewReader(body))
	r.Header.Set("Content-Type", "application/json")
	if key != "" {
		r.Header.Set("Authorization", "Bearer "+key)
	}
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func TestRefusesWhatTheServiceRefuses(t *testing.T) {
	request := func(state, question string) string {
		return `{"model":"jev-latest","state":` + state + `,"questions":{"q":` + question + `}}`
	}
	const noul = `{"type":"noul","instructions":"?"}`
	fine := request(`"s"`, noul)
	var options []string
	for i := range 256 {
		options = append(options, fmt.Sprintf(`"%d":null`, i))
	}
	choice := func(n int) string {
		return request(`"s"`, `{"type":"choice","criteria":{`+strings.Join(options[:n], ",")+`}}`)
	}
	long := func(bytes int) string { return request(`"`+strings.Repeat("x", bytes)+`"`, noul) }
	for _, tc := range []struct {
		key, body string
		status    int
		says      string
	}{
		{standin.Key, fine, 200, `"jev-1.14.0"`},
		{"", fine, 403, "authentication_error"},
		{"wrong", fine, 401, "authentication_error"},
		{standin.Key, `{"state":"echoed"}`, 422, "echoed"},
		{standin.Key, "\ufeff" + fine, 422, "JSON"},
		{standin.Key, request("null", noul), 422, "state"},
		{standin.Key, request(`"s"`, `{"type":"noul"}`), 422, "questions"},
		{standin.Key, request(`"s"`, `{"type":"riddle"}`), 400, "api_usage_error"},
		{standin.Key, strings.Replace(fine, "jev-latest", "x", 1), 400, "Unknown model"},
		{standin.Key, choice(0), 422, "questions"},
		{standin.Key, choice(255), 200, "probabilities"},
		{standin.Key, choice(256), 400, "at most 255"},
		{standin.Key, long(76_000), 200, "input_tokens"},
		{standin.Key, long(77_000), 400, `{"error_type":"max_tokens_exceeded"}`},
	} {
		w := post(standin.New(standin.Config{}), tc.key, tc.body)
		if w.Code != tc.status || !strings.Contains(w.Body.String(), tc.says) {
			t.Errorf("%.80s: %d %.200s", tc.body, w.Code, w.Body)
		}
	}
}

func TestItsQuirksPassTheClientsValidation(t *testing.T) {
	s := standin.Start(t, standin.Config{Unsure: []string{"tie"}, Faults: []standin.Fault{standin.RateLimited, standin.Overloaded}})
	client, _ := systemone.New(systemone.Config{APIKey: standin.Key, BaseURL: s.URL})
	var options systemone.Object
	for i := range 14 {
		options = options.With(strconv.Itoa(i), nil)
	}
	short, billed := 0, 0
	for range 20 {
		resp, err := client.Ask(t.Context(), systemone.Request{State: "s", Questions: []systemone.Question{
			systemone.Choice("sure", "?", options), systemone.Choice("tie", "?", options), systemone.Score("score", "?", "a", "b", "c"),
		}})
		if err != nil {
			t.Fatal(err)
		}
		if tie := resp.Answers["tie"]; math.Abs(tie.Probabilities[tie.Choice]-0.49) > 1e-9 {
			t.Errorf("tie = %+v", tie)
		}
		var sum float64
		for _, p := range resp.Answers["sure"].Probabilities {
			sum += p
		}
		if sum < 0.995 {
			short++
		}
		billed += resp.Usage.InputTokens
	}
	if short == 0 || len(s.Requests()) != 22 || s.Tokens() != billed {
		t.Errorf("%d sums of 0.99, %d requests, %d of %d tokens", short, len(s.Requests()), s.Tokens(), billed)
	}
}

const plainRequest = `{"model":"jev-latest",
 "state":{"page":{"url":"http://a.test/"},"elements":[
  {"index":"1","label":"City","value":"Oslo"},{"index":"2","label":"Class"},{"index":"3","label":"Flexible"},{"index":"4","label":"Search"}]},
 "questions":{
  "operation":{"type":"choice","criteria":{"CLICK":null,"SELECT":null,"TYPE_TEXT":null,"SCROLL_DOWN":null,"DONE":null}},
  "click_target":{"type":"choice","criteria":{"3":{"element":"[3] Flexible"},"4":{"element":"[4] Search"}}},
  "type_text_target":{"type":"choice","criteria":{"1":{"element":"[1] City"}}},
  "select_target":{"type":"choice","criteria":{"2:1":{"element":"[2] Class → Economy"},"2:2":{"element":"[2] Class → First"}}}}}`

func TestAnswersAPlainClient(t *testing.T) {
	filled := standin.Move{Operation: page.TypeText, Target: "City", Text: "Oslo"}
	for want, move := range map[string]standin.Move{
		"CLICK 4":      standin.Click("Search"),
		"CLICK 3":      {Operation: page.Check, Target: "Flexible"},
		"SELECT 2:2":   {Operation: page.Select, Target: "Class", Text: "First"},
		"TYPE_TEXT 1":  {Operation: page.TypeText, Target: "City", Text: "Bergen"},
		"SCROLL_DOWN ": {Operation: page.Scroll, Text: "down"},
	} {
		s := standin.New(standin.Config{Policy: standin.Script(standin.On("a.test", filled, move))})
		var resp struct {
			Answers map[string]struct{ Choice string }
		}
		_ = json.Unmarshal(post(s, standin.Key, plainRequest).Body.Bytes(), &resp)
		operation := resp.Answers["operation"].Choice
		if got := operation + " " + resp.Answers[strings.ToLower(operation)+"_target"].Choice; got != want || s.Err() != nil {
			t.Errorf("got %q, %v; want %q", got, s.Err(), want)
		}
	}
}

func TestFailsWhenTheRightMoveIsNotOffered(t *testing.T) {
	for _, scene := range []standin.Scene{
		standin.On("", standin.Click("Sear")),
		standin.On("", standin.Click("City")),
		standin.On("", standin.Move{Operation: page.Click, Target: "Search", Row: "Hotels"}),
		standin.On("", standin.Move{Operation: page.Select, Target: "Class", Text: "Business"}),
		standin.On("", standin.Move{Operation: page.Back}),
		standin.On("another page", standin.Done()),
	} {
		s := standin.New(standin.Config{Policy: standin.Script(scene)})
		if w := post(s, standin.Key, plainRequest); w.Code == http.StatusOK || s.Err() == nil {
			t.Errorf("%+v was answered", scene)
		}
	}
}
