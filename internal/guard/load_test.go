package guard

import (
	"context"
	"errors"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/jink/jink/internal/page"
)

type fakeResolver struct{ lookups atomic.Int32 }

func (r *fakeResolver) LookupNetIP(_ context.Context, _, host string) ([]netip.Addr, error) {
	r.lookups.Add(1)
	public, private := netip.MustParseAddr("203.0.113.7"), netip.MustParseAddr("10.0.0.7")
	switch {
	case strings.HasSuffix(host, ".corp.example"):
		return []netip.Addr{private}, nil
	case host == "both.example":
		return []netip.Addr{public, private}, nil
	case host == "gone.example":
		return nil, errors.New("no such host")
	default:
		return []netip.Addr{public}, nil
	}
}

func expectLoads(t *testing.T, g *Guard, from, allowed, denied string) {
	t.Helper()
	for want, addresses := range map[page.Reason]string{"": allowed, page.OriginDenied: denied} {
		for to := range strings.FieldsSeq(addresses) {
			if err := g.AllowLoad(t.Context(), from, to); reasonOf(err) != want {
				t.Errorf("%q to %q: %v, want %q", from, to, err, want)
			}
		}
	}
}

func TestPublicPagesStayOffPrivateAddresses(t *testing.T) {
	g := newGuard(t, Policy{})
	expectLoads(t, g, home,
		"https://other.example/100% http://203.0.113.7 http://[2001:db8::1] http://gone.example about:blank about:srcdoc data:text/html,x blob:https://a.example/1",
		`http://localhost http://LOCALHOST. http://a.localhost http://127.0.0.1 http://127.1 http://2130706433 http://0x7f000001
		http://0177.0.0.1 http://%31%32%37.0.0.1 http://１２７。０。０。１ http://0 http://0.1.2.3 http://10.1.2.3 http://172.16.0.1 http://192.168.1.1
		http://169.254.1.1 http://100.64.0.1 http://[::1] http://[::] http://[::ffff:10.0.0.1] http://[fd00::1] http://[fe80::1]
		http://[64:ff9b::a00:1] http://[2002:a00:1::] http://other.example@127.0.0.1 http:127.0.0.1 http://wiki.corp.example http://both.example
		file:///tmp/a chrome://settings about:version view-source:https://a.example devtools://a javascript:1 http://1.2.3.4.5 nonsense`)
	expectLoads(t, g, "http://both.example", "", "http://10.0.0.1")
	expectLoads(t, g, "about:blank", home, "http://10.0.0.1")
	expectLoads(t, g, "http://wiki.corp.example", "http://git.corp.example http://127.0.0.1", "file:///tmp/a")
	expectLoads(t, g, "", "http://127.0.0.1", "chrome://settings")
}

func TestAllowedOrigins(t *testing.T) {
	g := newGuard(t, Policy{AllowOrigins: []string{"*.cdn.example", "http://127.0.0.1:81", "*.corp.example"}})
	expectLoads(t, g, home, home+"a https://a.cdn.example http://127.0.0.1:81 about:blank",
		"https://other.example https://eu.shop.example http://www.shop.example http://127.0.0.1:82 http://wiki.corp.example")
	expectLoads(t, newGuard(t, Policy{AllowOrigins: []string{"*"}}), home, "https://other.example", "http://127.0.0.1 file:///a")
	if err := g.AllowLoad(t.Context(), home, "https://ada:canary@other.example/canary?canary"); strings.Contains(err.Error(), "canary") {
		t.Errorf("the stop shows more than the origin: %v", err)
	}
}

func TestFilesStayUnderTheStartFolder(t *testing.T) {
	const start = "file:///site/index.html"
	g := newGuard(t, Policy{StartURL: start})
	expectLoads(t, g, "", start, "")
	expectLoads(t, g, start, "file:///site/a/b.html?x#y file:///site/ https://other.example",
		"file:///site/../a file:///site/%2e%2e/a file:///site2/a file:///site/..%5ca file://host/site/a file:///")
	expectLoads(t, g, "https://other.example", "", "file:///site/a.html")
}

func TestLookupsAreFew(t *testing.T) {
	resolver := &fakeResolver{}
	g := newGuard(t, Policy{Resolver: resolver})
	expectLoads(t, g, home, home+"a", "http://localhost")
	before := resolver.lookups.Load()
	expectLoads(t, g, "http://127.0.0.1", "https://a.example", "")
	expectLoads(t, g, "https://b.example", "https://b.example/next", "")
	expectLoads(t, g, home, "https://c.example", "")
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() { expectLoads(t, g, home, "https://c.example", "") })
	}
	all.Wait()
	expectLoads(t, newGuard(t, Policy{Resolver: resolver, ViaProxy: true}), home, "http://wiki.corp.example", "http://10.0.0.1 http://localhost")
	if got := resolver.lookups.Load() - before; got != 1 {
		t.Errorf("%d look-ups, want 1", got)
	}
}
