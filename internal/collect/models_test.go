package collect_test

import (
	"encoding/json"
	"html"
	"strings"
	"testing"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
	"github.com/jink/jink/systemone"
)

var rubric = []jink.Question{
	{Name: "relevant", Type: "noul", Text: "Is it about sleep?"},
	{Name: "method", Type: "choice", Text: "What kind of study is it?", Options: []string{"trial", "survey"}},
	{Name: "rigour", Type: "score", Text: "How rigorous is it?", Options: []string{"weak", "fair", "strong"}},
}

func withModel(t *testing.T, config standin.Config) (*jink.Session, *standin.Server) {
	model := standin.Start(t, config)
	return newSession(t, jink.Models{Deciders: []string{"jev"}, Vendors: map[string]systemone.Config{"jev": {BaseURL: model.URL, APIKey: standin.Key}}}), model
}

func TestAsk(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": "<title>Naps</title><p>A trial of naps.", "/long": each(1, 6000, "<p>Paragraph # of a long paper.")})
	session, model := withModel(t, standin.Config{Habit: standin.FirstOption, Nouls: map[string]float64{"relevant": 0.83}})
	answers, err := session.Ask(t.Context(), jink.Inquiry{URL: site.URL, Questions: rubric})
	if err != nil {
		t.Fatal(err)
	}
	if a := answers.Answers; a["relevant"].Noul != 0.83 || a["method"].Choice != "trial" || a["rigour"].Type != "score" || answers.Title != "Naps" || answers.Truncated {
		t.Errorf("%+v", answers)
	}
	if requests := model.Requests(); len(requests) != 1 || !strings.Contains(string(requests[0].Body), "A trial of naps.") {
		t.Errorf("want one request with the page's text, got %d", len(requests))
	}
	if answers, err = session.Ask(t.Context(), jink.Inquiry{URL: site.URL + "/long", Questions: rubric}); err != nil || !answers.Truncated || len(model.Requests()) != 2 {
		t.Errorf("a long page: %+v, %v", answers, err)
	}
	if _, err = session.Ask(t.Context(), jink.Inquiry{URL: site.URL + "/gone", Questions: rubric}); err == nil || !strings.Contains(err.Error(), "404") || len(model.Requests()) != 2 {
		t.Errorf("a missing page: %v", err)
	}
	if _, err = newSession(t).Ask(t.Context(), jink.Inquiry{URL: site.URL, Questions: rubric}); err == nil || !strings.Contains(err.Error(), "hosted or served") {
		t.Errorf("with no model: %v", err)
	}
}

// The stand-in's answers are fixed, so this proves the batching and the bookkeeping, and nothing of a model's accuracy.
func TestResearch(t *testing.T) {
	t.Parallel()
	const paper = `<li><a href="/abs/#">Paper #</a><p>Submitted 3 May 19#</p><p>We measured the sleep of # people over several months.</p></li>`
	site := testsite.Start(t, map[string]string{"/": framed(`<ol>` + each(10, 39, paper) + `</ol><a href="/2">Next</a>`), "/2": framed(`<ol>` + each(40, 59, paper) + `</ol>`)})
	session, model := withModel(t, standin.Config{Habit: standin.Flat, Nouls: map[string]float64{"item_2_q1": 0.9, "item_25_q1": 0.95}})
	result := collectAt(t, session, site, jink.Collection{
		Fields: []string{"title"}, Questions: rubric, Where: []string{"date since 1920", "relevant > 0.8"}, Sort: []string{"relevant desc"},
	})
	wantRows(t, result, "title|relevant|method", "Paper 44|0.95|trial", "Paper 21|0.9|trial", "Paper 46|0.9|trial")
	if requests := model.Requests(); len(requests) != 2 || result.Usage.DecisionRequests != 2 || strings.Contains(string(requests[0].Body), "Paper 19") {
		t.Errorf("40 items that pass the filter took %d requests", len(requests))
	}
}

const receipt = `<!doctype html><html lang=en><meta charset=utf-8><title>Thanks</title><h1>Thank you</h1><p>Your order number is <b>A-1042</b>. We wrote to ada@example.test.
	<dl><dt>Delivery date<dd>5 March 2027<dt>Coupon<dd></dd><dt>Status<dd>Paid<dt>Gift wrap<dd>No<dt>Token<dd>TOKEN</dl><label>Nickname <input></label><p>Saved.<p>In stock<p>SKU: B1
	<table><tr><th>Product<th>Qty<th>Price<tr><td><a href=/cap>Cap</a><td>2<td>$1,200.00<tr><td><a href=/pin>Pin</a><td>1<td>$4.50</table>
	<div><span>Subtotal</span><span>$2,404.50</span></div><div><span>Total</span><span>$2,409.50</span></div><p>Questions? Call <a href="tel:1">555-123-4567</a>`

func outputOf(t *testing.T, schema string, text jink.TextModel) *jink.Result {
	t.Helper()
	site := testsite.Start(t, map[string]string{"/": `<a href="/receipt">Receipt</a>`, "/receipt": strings.Replace(receipt, "TOKEN", html.EscapeString(canary.Secret), 1)})
	result, err := newSession(t).Run(t.Context(), jink.Task{
		Goal: "Open the receipt", URL: site.URL, Expect: jink.Checks{Text: []string{"Thank you"}}, OutputSchema: json.RawMessage(schema), TextModel: text,
		Inputs: jink.Inputs{Secrets: map[string]jink.Secret{"token": {Value: canary.Secret}}},
	})
	if canary.Search(t, result, err); err != nil || result.Status != jink.Verified {
		t.Fatalf("%+v, %v", result, err)
	}
	return result
}

func TestOutputIsCopied(t *testing.T) {
	t.Parallel()
	result := outputOf(t, `{"$defs": {"Line": {"properties": {"name": {"type": "string"}, "quantity": {"type": "integer"}, "price": {"type": "number"}, "colour": {}}}},
		"properties": {"orderNumber": {"type": "string"}, "total": {"anyOf": [{"type": "number"}, {"type": "null"}]}, "email": {}, "delivery_date": {"type": "string", "format": "date"},
		"status": {"enum": ["paid", "due"]}, "gift_wrap": {"type": "boolean"}, "token": {}, "coupon": {}, "nickname": {}, "shipping_cost": {"type": "number"}, "tracking_number": {},
		"customer_phone": {}, "availability": {}, "in_stock": {"type": "boolean"}, "price": {}, "items": {"type": "array", "items": {"$ref": "#/$defs/Line"}}, "reviews": {"type": "array", "items": {"type": "string"}}}}`, jink.TextModel{})
	const want = `{"orderNumber":"A-1042","total":2409.5,"email":"ada@example.test","delivery_date":"2027-03-05","status":"paid","gift_wrap":false,"token":"<secret>token</secret>",` +
		`"coupon":null,"nickname":null,"shipping_cost":null,"tracking_number":null,"customer_phone":null,"availability":"In stock","in_stock":true,"price":null,` +
		`"items":[{"name":"Cap","quantity":2,"price":1200,"colour":null},{"name":"Pin","quantity":1,"price":4.5,"colour":null}],"reviews":null}`
	if string(result.Output) != want {
		t.Errorf(" got %s\nwant %s\n%q", result.Output, want, result.Warnings)
	}
}

func TestOutputIsCheckedAgainstThePage(t *testing.T) {
	t.Parallel()
	model := standin.StartText(t, func(standin.Prompt) string {
		return `{"order": "a-1042", "partial": "A-104", "sum": "€4.50", "total": 2409.5, "shipping": 5.01, "due": "2027-03-05", "extra": 1, "products": ["Cap", "Scarf"],
			"paid": {"quote": "Status Paid", "value": true}, "shipped": {"quote": "It has shipped", "value": true}}`
	})
	result := outputOf(t, `{"properties": {"order": {}, "partial": {}, "sum": {}, "total": {"type": "number"}, "shipping": {"type": "number"}, "due": {},
		"products": {"type": "array"}, "paid": {"type": "boolean"}, "shipped": {"type": "boolean"}}}`, jink.TextModel{Provider: model.URL + "/v1", Model: "small", APIKey: standin.Key})
	const want = `{"order":"a-1042","partial":null,"sum":null,"total":2409.5,"shipping":null,"due":"2027-03-05","products":["Cap"],"paid":true,"shipped":null}`
	if canary.Search(t, model.Prompts()); string(result.Output) != want || len(result.Warnings) != 5 || result.Usage.TextRequests != 1 {
		t.Errorf(" got %s\nwant %s\n%q", result.Output, want, result.Warnings)
	}
}
