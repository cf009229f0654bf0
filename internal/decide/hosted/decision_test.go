package hosted

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/systemone"
)

type odds = map[string]float64

// answered returns a poll with answers that the stand-in would not give.
func answered(req *decide.Request, choices map[string]odds, nouls odds) *poll {
	var p *poll
	for full := range budgets {
		p = newPoll(newView(req), full)
		break
	}
	p.opening()
	for id, probabilities := range choices {
		p.answers[id] = systemone.Answer{Probabilities: probabilities}
	}
	for id, yes := range nouls {
		p.answers[id] = systemone.Answer{Noul: yes}
	}
	return p
}

func TestOnlyEquivalentLinksArePooled(t *testing.T) {
	split := map[string]odds{"operation": {"CLICK": 1}, "click_target": {"1": 0.4, "2": 0.5, "3": 0.1}}
	for hrefs, want := range map[[2]string]string{
		{"/owl", "/owl"}:           "CLICK Owl",
		{"/owl?id=1", "/owl?id=2"}: "CLICK Owl (unsure)",
		{"/here#", "/here#"}:       "CLICK Owl (unsure)",
		{"/here", "/here"}:         "CLICK Owl (unsure)",
	} {
		req := request("Open the owl", link("Picture", hrefs[0]), link("Owl", hrefs[1]), link("Home", "/"))
		wantMoves(t, req, answered(req, split, nil).decision(), want)
	}
}

func TestTheOrderOfFillingIsNoDoubt(t *testing.T) {
	req := request("Register", textbox("Name"), textbox("City"), dropdown("Plan", "Free", "Paid"))
	req.Values = []decide.Value{{Name: "name", Text: "Ada"}, {Name: "city", Text: "Oslo"}, {Name: "town", Text: "Oslo"}}
	p := answered(req, map[string]odds{
		"operation":        {"TYPE_TEXT": 0.6, "SELECT": 0.4},
		"type_text_target": {"1": 0.55, "2": 0.45},
		"select_target":    {"3": 1},
		"value_1":          {"values.name": 1},
		"value_2":          {"values.city": 0.5, "values.town": 0.45, "keep": 0.05},
		"value_3":          {"text_1": 0.9, "keep": 0.1},
	}, nil)
	wantMoves(t, req, p.decision(), "TYPE_TEXT Name $name", "TYPE_TEXT City $city", "SELECT Plan =Free")
}

func TestARequiredFieldLeftEmptyHoldsTheForm(t *testing.T) {
	for _, required := range []bool{false, true} {
		req := request(`Search for "owls"`, textbox("Query"), textbox("Region"), submit("Go"))
		req.Page.Controls[1].Required = required
		decision := answered(req, map[string]odds{
			"operation": {"TYPE_TEXT": 1}, "type_text_target": {"1": 1},
			"value_1": {"text_1": 1}, "value_2": {"keep": 1}, "continue_1": {"3": 1},
		}, nil).decision()
		if sent := len(decision.Then) == 1; sent == required {
			t.Errorf("required %v: then = %+v", required, decision.Then)
		}
	}
}

func TestDoneWeighsBothAnswers(t *testing.T) {
	for _, tc := range []struct {
		operation, asked float64
		notDone          string
		want             float64
	}{{0.9, 0.1, "", 0.5}, {0.3, 0.9, "", 0.9}, {0.3, 0.9, "the text is absent", 0.3}, {0.9, 0.7, "", 0.8}} {
		req := request("Finish")
		req.NotDone = tc.notDone
		candidates := answered(req, map[string]odds{"operation": {"DONE": tc.operation}}, odds{isDone: tc.asked}).decision().Candidates
		if best := candidates[0]; best.Move.Operation != page.Done || math.Abs(best.Probability-tc.want) > 1e-9 {
			t.Errorf("%+v: %+v", tc, best)
		}
	}
}

func TestCoveredAndFruitlessMovesGiveWay(t *testing.T) {
	choices := map[string]odds{"operation": {"CLICK": 1}, "click_target": {"1": 0.6, "2": 0.4}}
	covered := request("Go on", button("Next"), button("Close"))
	covered.Page.Controls[0].CoveredBy = 9
	wantMoves(t, covered, answered(covered, choices, odds{isOverlay: 0.9}).decision(), "CLICK Close (unsure)")

	repeated := request("Go on", button("Next"), button("Close"))
	repeated.History = []decide.Past{{Step: page.Step{Move: page.Move{Operation: page.Click, Target: 101}, Effect: page.Effect{Kind: page.Nothing}}}}
	wantMoves(t, repeated, answered(repeated, choices, odds{isStuck: 0.9}).decision(), "CLICK Close (unsure)")
}

func TestRivalPartsGoToARunOff(t *testing.T) {
	req := article("Find it", 400)
	p := answered(req, map[string]odds{
		"operation": {"CLICK": 1}, "click_target": {"7": 0.9, "none": 0.1}, "click_target_2": {"398": 0.9, "none": 0.1},
	}, nil)
	questions := p.followUp()
	if len(questions) != 1 || len(questions[0].Options) != 3 {
		t.Fatalf("follow-up = %+v", questions)
	}
	p.answers[questions[0].ID] = systemone.Answer{Probabilities: odds{"398": 0.9, "7": 0.1}}
	wantMoves(t, req, p.decision(), "CLICK Barn owl")
	if more := p.followUp(); more != nil {
		t.Errorf("then asked %+v", more)
	}
}

func TestRareOperationsAreWithheld(t *testing.T) {
	req := request("Sign in", textbox("User"), submit("Sign in"))
	req.Page.CanGoBack = true
	req.History = []decide.Past{{Step: page.Step{Control: submit("Next"), Effect: page.Effect{Kind: page.Navigated}}}}
	p := answered(req, nil, nil)
	var offered []string
	for _, o := range slices.Concat(p.operation.options, p.targets[page.Click].options) {
		offered = append(offered, o.key)
	}
	if got := strings.Join(offered, " "); got != "CLICK TYPE_TEXT WAIT DONE BLOCKED 2" {
		t.Errorf("offered %s", got)
	}
}

func TestControlsCarryTheirMarks(t *testing.T) {
	req := request("", button("Buy"), button("Buy"))
	twin := &req.Page.Controls[1]
	twin.Row, twin.Offscreen, twin.CoveredBy, twin.Sponsored = "Kettle | $20", true, 9, true
	if got := describe(newView(req).controls[1]); got != "button 'Buy' in Kettle | $20 (off screen, covered, sponsored)" {
		t.Error(got)
	}
}
