package shop_test

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/jink/jink/internal/shop"
)

type visitor struct {
	t      *testing.T
	base   string
	client http.Client
}

func open(t *testing.T, changes ...shop.Change) (*shop.Shop, func() *visitor) {
	s := shop.New(changes...)
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	return s, func() *visitor {
		jar, _ := cookiejar.New(nil)
		return &visitor{t, server.URL, http.Client{Jar: jar}}
	}
}

// see gets path, or posts form to it, and checks the text of the page it ends on.
func (v *visitor) see(path string, form url.Values, want string) string {
	v.t.Helper()
	get := v.client.Get
	if form != nil {
		get = func(url string) (*http.Response, error) { return v.client.PostForm(url, form) }
	}
	resp, err := get(v.base + path)
	if err != nil {
		v.t.Error(err)
		return ""
	}
	defer func() { _ = resp.Body.Close() }()
	body, _ := io.ReadAll(resp.Body)
	text := html.UnescapeString(string(body))
	if !strings.Contains(text, want) {
		v.t.Errorf("%s led to %s (%s), which lacks %q", path, resp.Request.URL.Path, resp.Status, want)
	}
	return text
}

func details() url.Values {
	form := url.Values{}
	for name, text := range shop.Values() {
		form.Set(name, text)
	}
	return form
}

func (v *visitor) buy(labels shop.Labels) {
	v.see("/", nil, "/hats/afterimage-cap")
	v.see("/hats/afterimage-cap", nil, labels.AddToBag)
	v.see("/bag", url.Values{"hat": {"afterimage-cap"}, "size": {"M/L"}}, labels.Checkout)
	v.see("/checkout", nil, labels.PlaceOrder)
	v.see("/checkout", details(), shop.ConfirmationText)
}

func TestEachVisitorBuysFromTheirOwnBag(t *testing.T) {
	for _, changes := range [][]shop.Change{nil, shop.Changes()} {
		s, arrive := open(t, changes...)
		var visitors sync.WaitGroup
		for range 8 {
			visitors.Go(func() { arrive().buy(s.Labels()) })
		}
		visitors.Wait()
		if want := slices.Repeat([]shop.Order{shop.Wanted()}, 8); !slices.Equal(s.Orders(), want) {
			t.Errorf("with %v the orders are %v", changes, s.Orders())
		}
	}
}

func TestIncompleteOrdersAreNotRecorded(t *testing.T) {
	s, arrive := open(t)
	v := arrive()
	v.see("/checkout", details(), "Nothing here yet")
	v.see(shop.ConfirmationPath, nil, "Six good hats")
	v.see("/bag", url.Values{"hat": {"field-cap"}, "size": {"XXS"}}, "choose a size")
	v.see("/bag", url.Values{"hat": {"field-cap"}, "size": {"S/M"}}, "Field Cap")
	v.see("/checkout", url.Values{"name": {"Ada"}, "email": {"ada"}, "postcode": {"1"}}, "does not look right")
	v.see("/bag/remove", url.Values{"line": {"0"}}, "Nothing here yet")
	if orders := s.Orders(); len(orders) != 0 {
		t.Errorf("orders = %v", orders)
	}
}

func TestQuickCheckoutBuysTheWrongSize(t *testing.T) {
	s, arrive := open(t, shop.QuickCheckout)
	form := details()
	form.Set("quick", "afterimage-cap")
	arrive().see("/checkout", form, shop.ConfirmationText)
	want := shop.Wanted()
	want.Size = "S/M"
	if !slices.Equal(s.Orders(), []shop.Order{want}) {
		t.Errorf("orders = %v", s.Orders())
	}
}

func TestConsentIsAskedOnceAndRecorded(t *testing.T) {
	s, arrive := open(t, shop.Consent)
	v := arrive()
	v.see("/", nil, s.Labels().RefuseCookies)
	after := v.see("/consent", url.Values{"cookies": {shop.NecessaryCookies}}, "Six good hats")
	if strings.Contains(after, s.Labels().RefuseCookies) || !slices.Equal(s.Consents(), []string{shop.NecessaryCookies}) {
		t.Errorf("the dialog stayed, or the choice was lost: %v", s.Consents())
	}
}
