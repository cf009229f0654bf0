package collect_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/collect"
)

func TestAddresses(t *testing.T) {
	want := []string{"https://a.test/x?q=1", "http://b.test/Cat_(pet)"}
	for _, text := range []string{
		"https://a.test/x?q=1\nhttp://b.test/Cat_(pet)",
		"# mine\r\n\r\n  https://a.test/x?q=1 \r\n\thttp://b.test/Cat_(pet)\r\n",
		"Pages to check\n\nname,url,note\nA,https://a.test/x?q=1,\"see, later\"\n,,\nB,\"http://b.test/Cat_(pet)\",\n",
		"sep=;\nurl;name\nhttps://a.test/x?q=1;A\nhttp://b.test/Cat_(pet);B",
		"name,logo,url\nNode.js,https://c.test/1.png,https://a.test/x?q=1\nB,,http://b.test/Cat_(pet)",
		"name\tURL\nNode.js\thttps://a.test/x?q=1\n\thttp://b.test/Cat_(pet)",
		"https://a.test/x?q=1 http://b.test/Cat_(pet)",
		"https://a.test/x?q=1,First\nhttp://b.test/Cat_(pet),Second",
		"```\n- [A](https://a.test/x?q=1)\n- <http://b.test/Cat_(pet)>\n```",
		`["https://a.test/x?q=1", "http://b.test/Cat_(pet)"]`,
	} {
		if got, err := collect.ParseAddresses(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
	want = []string{"example.com/a", "localhost:8080", "https://c.test/Paris,_Texas", "https://c.test/@1.5,2.5?ids=a,b"}
	if got, err := collect.ParseAddresses(strings.Join(want, "\n")); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := collect.ParseAddresses("a.test\nb test\n"); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("a line with no address: %v", err)
	}
}

func TestQuestionFiles(t *testing.T) {
	want := []jink.Question{{Name: "open", Type: "noul", Text: "Is it open?"}, {Name: "size", Type: "score", Text: "How big?", Options: []string{"small", "big"}}}
	for _, text := range []string{
		"open: Is it open?\nsize:\n  question: How big?\n  levels: [small, big]",
		"open: “Is it open?”\nsize:\n\tquestion: How big?\n\tlevels: [“small”, “big”]",
		`{"model": "m", "questions": {"open": {"type": "noul", "instructions": "Is it open?"}, "size": {"type": "score", "instructions": "How big?", "criteria": ["small", "big"]}}}`,
		`[{"name": "open", "type": "noul", "question": "Is it open?"}, {"name": "size", "type": "score", "question": "How big?", "options": ["small", "big"]}]`,
	} {
		if got, err := collect.ParseQuestions([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gave %+v, %v", text, got, err)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	where := func(filter string) error { return jink.Collection{Where: []string{filter}}.Validate(jink.Models{}) }
	schema := func(text string) error { _, err := collect.ParseSchema([]byte(text)); return err }
	questions := func(text string) error { _, err := collect.ParseQuestions([]byte(text)); return err }
	for want, err := range map[string]error{
		"a field, an operator":                   where("cheap"),
		"not a number":                           where("price < low"),
		"the day or the month":                   where("date > 01/02/2027"),
		"line 2":                                 schema("{\n,}"),
		"asks for nothing":                       schema("```json\n{\"total\": \"number\"}\n```\n"),
		"refers to itself":                       schema(`{"$ref": "#/$defs/a", "$defs": {"a": {"properties": {"b": {"$ref": "#/$defs/a"}}}}}`),
		"not among its own":                      schema(`{"properties": {"a": {"$ref": "https://example.test/a.json"}}}`),
		`has the type "text"`:                    schema(`{"properties": {"a": {"type": "text"}}}`),
		"needs 2 to 255 options":                 questions("a: {type: choice, question: Which}"),
		"line 1: this is not valid YAML; remove": questions("```yaml\na: Open?\n```"),
		`has no "opts"`:                          questions("a: {opts: [x]}"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want an error with %q, got %v", want, err)
		}
	}
}

func TestCSVStaysText(t *testing.T) {
	var out strings.Builder
	write := collect.NewCSV(&out, true).Write
	for _, value := range []any{"=1+1", " @sum", "-5.5", "-2+3", "a;=b", "say \"hi\", twice", nil, 0.25} {
		if err := write(jink.Row{{Name: "+name", Value: value}, {Name: "ad", Value: false}}); err != nil {
			t.Fatal(err)
		}
	}
	const want = "'+name,ad\n'=1+1,false\n' @sum,false\n-5.5,false\n'-2+3,false\na;'=b,false\n\"say \"\"hi\"\", twice\",false\n,false\n0.25,false\n"
	if out.String() != want {
		t.Errorf(" got %q\nwant %q", out.String(), want)
	}
}
