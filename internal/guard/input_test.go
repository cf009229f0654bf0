package guard

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

var inputs = []Input{
	{Name: "name", Text: "Ada"},
	{Name: "password", Kind: decide.Secret, Text: "hunter2"},
	{Name: "card", Kind: decide.Secret, Text: "4242", Scopes: []string{"pay.example"}},
	{Name: "cv", Kind: decide.File, Text: "/home/ada/cv.pdf"},
}

func use(op page.Operation, target int, name string) decide.Candidate {
	return decide.Candidate{Move: page.Move{Operation: op, Target: target, Value: name}}
}

func TestValuesHoldNoSecretOrPath(t *testing.T) {
	g := newGuard(t, Policy{Inputs: inputs})
	if err := g.Give(Input{Name: "name", Text: "Grace"}); err != nil {
		t.Fatal(err)
	}
	want := []decide.Value{
		{Name: "name", Text: "Grace"}, {Name: "password", Kind: decide.Secret},
		{Name: "card", Kind: decide.Secret}, {Name: "cv", Kind: decide.File, Text: "cv.pdf"},
	}
	if got := g.Values(); !slices.Equal(got, want) {
		t.Errorf("Values = %+v", got)
	}
}

func TestReviewResolvesInputs(t *testing.T) {
	obs := pageOf(field("text", "Here"),
		with(field("text", "Framed"), func(c *page.Control) { c.Origin = "https://pay.example" }),
		page.Control{Role: "button", Type: "file", Name: "CV", Operations: []page.Operation{page.Upload}},
		with(field("text", "Sandboxed"), func(c *page.Control) { c.Origin = "null" }))
	for _, test := range []struct {
		move   decide.Candidate
		text   string
		secret bool
		want   page.Reason
	}{
		{use(page.TypeText, 2, "name"), "Ada", false, ""},
		{use(page.TypeText, 1, "password"), "hunter2", true, ""},
		{use(page.TypeText, 2, "card"), "4242", true, ""},
		{use(page.Upload, 3, "cv"), "/home/ada/cv.pdf", false, ""},
		{do(page.TypeText, 1, "a <secret>password</secret> <secret>b"), "a hunter2 <secret>b", true, ""},
		{move: use(page.TypeText, 2, "password"), want: page.OriginDenied},
		{move: use(page.TypeText, 4, "password"), want: page.OriginDenied},
		{move: use(page.TypeText, 1, "card"), want: page.OriginDenied},
		{move: do(page.TypeText, 2, "<secret>password</secret>"), want: page.OriginDenied},
		{move: use(page.TypeText, 1, "phone"), want: page.NeedsInput},
		{move: do(page.TypeText, 1, "<secret>pin</secret>"), want: page.NeedsInput},
		{move: do(page.Upload, 3, "/home/ada/diary"), want: page.NeedsInput},
		{move: use(page.Upload, 3, "name"), want: "error"},
		{move: use(page.TypeText, 1, "cv"), want: "error"},
		{move: use(page.Press, 1, "password"), want: "error"},
	} {
		pass, err := newGuard(t, Policy{Inputs: inputs}).Review(obs, test.move)
		if reasonOf(err) != test.want || pass.Text != test.text || pass.Secret != test.secret {
			t.Errorf("%+v: %+v, %v", test.move.Move, pass, err)
		}
	}
}

func TestDefaultSecretScope(t *testing.T) {
	for _, test := range []struct {
		start, here string
		want        page.Reason
	}{
		{home, "https://login.shop.example/", ""},
		{home, "http://www.shop.example/", page.OriginDenied},
		{home, "https://shop.example.other.example/", page.OriginDenied},
		{home, "https://www.shop.example@other.example/", page.OriginDenied},
		{"https://ada.github.io/", "https://eve.github.io/", page.OriginDenied},
		{"http://127.0.0.1:1/", "http://127.0.0.1:2/", ""},
		{"http://127.0.0.1/", "http://127.1.0.1/", page.OriginDenied},
		{"http://127.0.0.1/", "http://localhost/", page.OriginDenied},
		{"file:///site/a.html", "file:///site/b.html", ""},
		{"about:blank", "about:blank", page.OriginDenied},
	} {
		t.Run(test.here, func(t *testing.T) {
			g := newGuard(t, Policy{StartURL: test.start, Inputs: inputs})
			try(t, g, at(test.here, "", pageOf(field("password", "Password"))), use(page.TypeText, 1, "password"), test.want)
		})
	}
}

func TestMovesNotOffered(t *testing.T) {
	obs := pageOf(button("Go"), page.Control{Role: "button", Name: "Off", Disabled: true})
	for _, move := range []decide.Candidate{
		click(0), click(2), click(9), do(page.TypeText, 1, "x"), do(page.Press, 2, "Enter"), do(page.Scroll, 1, "down"),
		do(page.Back, 0, ""), do(page.Drag, 1, ""), do(page.Drop, 1, ""), do("EVAL", 1, ""),
	} {
		if _, err := newGuard(t, Policy{}).Review(obs, move); !errors.Is(err, ErrNotOffered) {
			t.Errorf("%+v: %v", move.Move, err)
		}
	}
}

// The seed and the codes are the test vectors of RFC 6238.
const rfcSeed = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

func TestSeedsMakeCodes(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"site_bu_2fa_code", rfcSeed, "287082"},
		{"totp", "gezd gnbv gy3t qojq gezd gnbv gy3t qojq", "287082"},
		{"code", "otpauth://totp/Shop:ada?digits=8&secret=" + rfcSeed, "94287082"},
	} {
		s, err := parseSeed(test.name, test.text)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := s.code(time.Unix(59, 0)); got != test.want {
			t.Errorf("%s: code = %q, %v, want %q", test.name, got, err, test.want)
		}
	}
	g := newGuard(t, Policy{Inputs: []Input{{Name: "totp", Kind: decide.Secret, Text: rfcSeed}}})
	if pass, err := g.Review(pageOf(field("code", "Code")), use(page.TypeText, 1, "totp")); len(pass.Text) != 6 || !pass.Secret {
		t.Errorf("Review = %+v, %v", pass, err)
	}
}

func TestBadPoliciesAreRefusedWithoutTheSecret(t *testing.T) {
	secret := func(name, text string, scopes ...string) Policy {
		return Policy{Inputs: []Input{{Name: name, Kind: decide.Secret, Text: text, Scopes: scopes}}}
	}
	for i, policy := range []Policy{
		secret("bu_2fa_code", "canary!canary!canary!"), secret("code", "otpauth://totp/%zz?secret=canary"),
		secret("pin", "canary", "shop.example/login"), secret("pin", ""), secret("", "canary"),
		{Inputs: []Input{{Name: "a"}, {Name: "a"}}}, {Inputs: []Input{{Name: "a", Scopes: []string{"*"}}}},
		{AllowOrigins: []string{"https://ada:canary@shop.example"}}, {Allow: []string{" "}},
		{MinProbability: 1.5}, {MinProbability: math.NaN()},
	} {
		if _, err := New(policy); err == nil || strings.Contains(err.Error(), "canary") {
			t.Errorf("policy %d: %v", i, err)
		}
	}
}
