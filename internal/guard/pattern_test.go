package guard

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func matches(t *testing.T, text, address string) bool {
	t.Helper()
	p, err := parsePattern(text)
	if err != nil {
		t.Fatalf("%q %v", text, err)
	}
	return p.match(locate(address))
}

func TestPatterns(t *testing.T) {
	for _, test := range []struct{ pattern, yes, no string }{
		{"shop.example", "http://shop.example:81/ https://WWW.shop.example./100%", "https://a.shop.example https://myshop.example"},
		{"*.shop.example", "https://shop.example https://a.b.shop.example", `https://myshop.example https://other.example\.shop.example`},
		{"https://*.shop.example", "https://a.shop.example:443", "http://a.shop.example https://a.shop.example:8443"},
		{"https://shop.example:*/", "https://shop.example:8443", "http://shop.example"},
		{"localhost:8080", "http://localhost:8080 https://localhost:8080", "http://localhost http://127.0.0.1:8080"},
		{"http://[::1]:81", "http://[0:0::1]:81", "http://[::1]"},
		{"bücher.example", "https://xn--bcher-kva.example", "https://bucher.example"},
		{"*", "https://any.example", "file:///a null about:blank"},
	} {
		for want, addresses := range map[bool]string{true: test.yes, false: test.no} {
			for address := range strings.FieldsSeq(addresses) {
				if got := matches(t, test.pattern, address); got != want {
					t.Errorf("%q on %q = %v, want %v", test.pattern, address, got, want)
				}
			}
		}
	}
	for _, text := range []string{"", "shop.*", "*shop.example", "*.com", "*.co.uk", "a b", "a,b", "a:", "a:70000", "ftp://a", "a/b", "*.10.0.0.1", "a..b"} {
		if _, err := parsePattern(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestPatternsNeverMatchLookalikes(t *testing.T) {
	label := rapid.StringMatching(`[a-v][a-z0-9]{0,8}`)
	for seed := range 300 {
		host, other := label.Example(2*seed)+".example", label.Example(2*seed+1)
		if !matches(t, host, "https://"+strings.ToUpper(host)+"/"+other) || !matches(t, "*."+host, "https://"+other+"."+host) {
			t.Fatalf("%s does not match itself", host)
		}
		for _, address := range []string{
			other + host, host + "." + other, host + "@" + other, other + "/" + host,
			other + "?." + host, other + "#." + host, other + `\.` + host, other + "/@" + host,
		} {
			if matches(t, host, "https://"+address) || matches(t, "*."+host, "https://"+address) {
				t.Fatalf("%s matches %s", host, address)
			}
		}
	}
}

func FuzzPattern(f *testing.F) {
	f.Add("https://*.shop.example:8443", "https://a.shop.example:8443/x")
	f.Add("[::ffff:7f00:1]", "http://0x7f.1")
	f.Fuzz(func(t *testing.T, text, address string) {
		l := locate(address)
		if l.web() && (locate(l.String()) != l || !matches(t, l.String(), address)) {
			t.Errorf("%q is not matched by its own origin %s", address, l)
		}
		if p, err := parsePattern(text); err == nil && p.match(l) && !strings.HasSuffix("."+l.host, "."+p.host) && p.host != "" {
			t.Errorf("%q matches the foreign host %q", text, l.host)
		}
	})
}
