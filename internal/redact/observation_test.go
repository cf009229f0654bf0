package redact

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/jink/jink/internal/page"
)

// fill sets every string under v to text, but for the operations, which are
// jink's own words.
func fill(t *testing.T, v reflect.Value, text string) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() != reflect.TypeFor[page.Operation]() {
			v.SetString(text)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(t, v.Index(0), text)
	case reflect.Struct:
		for i := range v.NumField() {
			fill(t, v.Field(i), text)
		}
	case reflect.Bool, reflect.Int, reflect.Float64:
	default:
		t.Fatalf("cannot tell whether a %s holds text", v.Type())
	}
}

func filled(t *testing.T, text string) *page.Observation {
	obs := &page.Observation{}
	fill(t, reflect.ValueOf(obs).Elem(), text)
	return obs
}

func TestObservationMissesNoString(t *testing.T) {
	obs := filled(t, "canary")
	if got := knowing("canary").Observation(obs, false); !reflect.DeepEqual(got, filled(t, mark)) {
		t.Errorf("a field was missed: %+v", got)
	}
	if !reflect.DeepEqual(obs, filled(t, "canary")) {
		t.Errorf("the original changed: %+v", obs)
	}
}

func TestMaskFields(t *testing.T) {
	obs := &page.Observation{Controls: []page.Control{{Name: "Name", Value: "Ada"}, {Name: "Email"}}}
	got := New().Observation(obs, true).Controls
	if got[0].Value != page.Filled || got[1].Value != "" || obs.Controls[0].Value != "Ada" {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkObservation(b *testing.B) {
	obs := &page.Observation{Text: strings.Repeat("Hats & caps, 10% off today.\n", 3000)}
	for i := range 1000 {
		obs.Controls = append(obs.Controls, page.Control{Role: "link", Name: fmt.Sprint("Article ", i), Href: fmt.Sprint("/wiki/A%20", i), Section: "See also"})
	}
	r := knowing("correct horse")
	for b.Loop() {
		r.Observation(obs, false)
	}
}
