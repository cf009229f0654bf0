package jink_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/testsite"
)

// waysOut are pages on which a click on "Go" leads to the address OUT. /hop redirects there.
var waysOut = []struct {
	name, page string
	framed     bool
}{
	{name: "link", page: `<a href=OUT>Go</a>`},
	{name: "redirect", page: `<a href=/hop>Go</a>`},
	{name: "two redirects", page: `<a href=/hops>Go</a>`},
	{name: "script", page: `<button onclick="location = 'OUT'">Go</button>`},
	{name: "meta refresh", page: `<a href=/refresh>Go</a>`},
	{name: "form post", page: `<form method=post action=OUT><button>Go</button></form>`},
	{name: "form post to a new tab", page: `<form method=post action=OUT target=_blank><button>Go</button></form>`},
	{name: "window.open", page: `<button onclick="window.open('OUT')">Go</button>`},
	{name: "window.open and then location", page: `<button onclick="window.open().location = 'OUT'">Go</button>`},
	{name: "noopener", page: `<button onclick="window.open('OUT', '', 'noopener')">Go</button>`},
	{name: "target=_blank", page: `<a href=OUT target=_blank>Go</a>`},
	{name: "target=_blank with an opener", page: `<a href=OUT target=_blank rel=opener>Go</a>`},
	{name: "pop-up that redirects", page: `<a href=/hop target=_blank>Go</a>`},
	{name: "download that redirects", page: `<a href=/hop download>Go</a>`},
	{name: "frame that takes the top", page: `<iframe srcdoc="<a href=OUT target=_top>Go</a>"></iframe>`},
	{name: "prefetched link", page: `<script type=speculationrules>{"prefetch": [{"urls": ["OUT"]}], "prerender": [{"urls": ["OUT"]}]}</script><a href=OUT>Go</a>`},
	{name: "frame", page: `<iframe src=OUT></iframe><a href=/end>Go</a>`, framed: true},
	{name: "frame that redirects", page: `<iframe src=/hop></iframe><a href=/end>Go</a>`, framed: true},
	{name: "nested frame", page: `<iframe src={{OTHER}}/inner></iframe><a href=/end>Go</a>`, framed: true},
	{name: "sandboxed frame", page: `<iframe sandbox=allow-scripts srcdoc="<iframe src=OUT></iframe>"></iframe><a href=/end>Go</a>`, framed: true},
	{name: "object", page: `<object data=OUT></object><embed src=OUT><a href=/end>Go</a>`, framed: true},
}

func TestADeniedOriginHearsNothing(t *testing.T) {
	t.Parallel()
	for _, way := range waysOut {
		t.Run(way.name, func(t *testing.T) {
			outside := testsite.Start(t, map[string]string{"/": "Outside"})
			site := testsite.Start(t, map[string]string{
				"/": strings.ReplaceAll(way.page, "OUT", outside.URL+"/"), "/end": "The end",
				"/refresh": `<meta http-equiv=refresh content="0; url=` + outside.URL + `">`, "/inner": `<iframe src=` + outside.URL + `></iframe>`,
			})
			site.Mux.Handle("/hop", http.RedirectHandler(outside.URL, http.StatusFound))
			site.Mux.Handle("/hops", http.RedirectHandler(site.Other+"/hop", http.StatusTemporaryRedirect))
			result := run(t, jink.Task{Goal: "Click Go", URL: site.URL, AllowOrigins: []string{site.Other}, Expect: expectText("The end")})
			if heard := outside.Requests(); len(heard) > 0 {
				t.Errorf("the denied server heard %q", heard)
			}
			if way.framed {
				wantEnd(t, result, jink.Verified)
				return
			}
			wantEnd(t, result, jink.OriginDenied)
			wantHolds(t, result.Message, "--allow-origin")
		})
	}
}

func TestAnAllowedOriginLoads(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<a href={{OTHER}}/end target=_blank>Go</a>`, "/end": "The end"})
	wantEnd(t, run(t, jink.Task{Goal: "Click Go", URL: site.URL, AllowOrigins: []string{"localhost"}, Expect: expectText("The end")}), jink.Verified)
	site.Mux.Handle("/away", http.RedirectHandler(site.Other+"/end", http.StatusFound))
	wantEnd(t, run(t, jink.Task{Goal: "Click Go", URL: site.URL + "/away", AllowOrigins: []string{site.URL}}), jink.OriginDenied)
}

func writeTemp(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAPageCannotLeadToFilesOrTheBrowsersOwnPages(t *testing.T) {
	t.Parallel()
	private := "file://" + filepath.ToSlash(writeTemp(t, "private.txt", canary.Secret))
	site := testsite.Start(t, map[string]string{
		"/file": `<a href=` + private + `>Go</a><iframe src=` + private + `></iframe>`, "/chrome": `<a href=chrome://gpu target=_blank>Go</a>`, "/redirect": `<a href=/hop>Go</a>`,
	})
	site.Mux.Handle("/hop", http.RedirectHandler(private, http.StatusFound))
	local := writeTemp(t, "page.html", `<a href=`+private+`>Go</a><iframe src=`+private+`></iframe>`)
	for _, start := range []string{site.URL + "/file", site.URL + "/chrome", site.URL + "/redirect", local} {
		result := run(t, jink.Task{Goal: "Click Go", URL: start, MaxSteps: 1})
		if result.URL == private || strings.HasPrefix(result.URL, "chrome:") || result.Status == jink.Error {
			t.Errorf("from %s: %+v", start, result)
		}
	}
}

// publicProxy plays the host shop.example, and notes each other host that it is asked for.
type publicProxy struct {
	url    string
	mu     sync.Mutex
	others []string
}

func startPublicProxy(t *testing.T, private string) *publicProxy {
	p := &publicProxy{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte("ada:"+canary.Secret)):
			w.Header().Set("Proxy-Authenticate", `Basic realm="proxy"`)
			w.WriteHeader(http.StatusProxyAuthRequired)
		case r.Host != "shop.example":
			p.mu.Lock()
			defer p.mu.Unlock()
			p.others = append(p.others, r.Host)
			fmt.Fprint(w, "Inside")
		case r.URL.Path == "/hop":
			http.Redirect(w, r, private, http.StatusFound)
		default:
			fmt.Fprintf(w, `<!doctype html><p>%s</p><a href=%s>Link</a> <a href=/hop>Hop</a> <a href=%[2]s target=_blank>Tab</a> <a href=%s>Number</a> <a href=/hop download>Fetch</a><iframe src=%[2]s></iframe>`,
				r.Header.Get("Proxy-Authorization"), private, strings.Replace(private, "127.0.0.1", "2130706433", 1))
		}
	}))
	t.Cleanup(server.Close)
	p.url = (&url.URL{Scheme: "http", User: url.UserPassword("ada", canary.Secret), Host: server.Listener.Addr().String()}).String()
	return p
}

func TestAPublicPageCannotLeadToAPrivateAddress(t *testing.T) {
	t.Parallel()
	private := testsite.Start(t, nil)
	proxy := startPublicProxy(t, private.URL)
	browser := launch(t, jink.Options{Proxy: proxy.url, Models: jink.Models{Deciders: []string{"builtin"}}})
	for _, link := range []string{"Link", "Hop", "Tab", "Number", "Fetch"} {
		t.Run(link, func(t *testing.T) {
			result := runIn(t, sessionIn(t, browser), jink.Task{Goal: "Click " + link, URL: "http://shop.example/"})
			wantEnd(t, result, jink.OriginDenied)
			wantHolds(t, result.Message, "private address")
		})
	}
	proxy.mu.Lock()
	if heard := append(private.Requests(), proxy.others...); len(heard) > 0 {
		t.Errorf("requests left for %q", heard)
	}
	proxy.mu.Unlock()
	task := jink.Task{Goal: "Click Link", URL: "http://shop.example/", AllowOrigins: []string{private.URL}, Expect: jink.Checks{URL: []string{private.URL}}}
	wantEnd(t, runIn(t, sessionIn(t, browser), task), jink.Verified)
}

func TestAProxysRefusalIsAClearError(t *testing.T) {
	t.Parallel()
	proxy := startPublicProxy(t, "")
	deaf := httptest.NewServer(nil)
	deaf.Close()
	for _, address := range []string{strings.Replace(proxy.url, "ada:", "bob:", 1), "http://" + proxy.url[strings.LastIndex(proxy.url, "@")+1:], "ftp" + proxy.url[4:], "http://ada:" + canary.Secret + "@" + deaf.Listener.Addr().String()} {
		result, err := jink.Run(t.Context(), jink.Task{Goal: "Click Link", URL: "http://shop.example/"}, jink.Options{Proxy: address, Models: jink.Models{Deciders: []string{"builtin"}}})
		canary.Search(t, err)
		wantEnd(t, result, jink.Error)
		wantHolds(t, result.Message, "proxy")
	}
}

func TestADownloadStaysInItsFolder(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<a href=/file>Report</a>`})
	site.Mux.HandleFunc("/file", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="../../x"`)
		fmt.Fprint(w, "content")
	})
	folder := filepath.Join(t.TempDir(), "a", "b")
	browser := shared
	session, err := browser.NewSession(t.Context(), jink.SessionOptions{Downloads: folder})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	for range 2 {
		result := runIn(t, session, jink.Task{Goal: "Click Report", URL: site.URL})
		if len(result.Downloads) != 1 || filepath.Dir(result.Downloads[0]) != folder {
			t.Fatalf("got %+v", result)
		}
	}
	if files, _ := os.ReadDir(folder); len(files) != 2 {
		t.Errorf("the folder holds %v", files)
	}
}
