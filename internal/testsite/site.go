// Package testsite serves fixture pages on loopback and records what they
// send, so that tests judge by what the server received. It is for tests only.
package testsite

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// prelude starts every page. send(fields) posts them to the server; $ finds by selector.
const prelude = `<!doctype html><meta charset=utf-8><script>
const send = fields => fetch('/record', {method: 'POST', body: new URLSearchParams(fields), keepalive: true})
const $ = (selector, root = document) => root.querySelector(selector)
</script>`

// Site is one server under two host names, which browsers take for two sites.
type Site struct {
	// URL is on 127.0.0.1 and Other on localhost. Pages say {{URL}} and {{OTHER}} for them.
	URL, Other string
	// Mux takes handlers of the test's own. They come before the pages.
	Mux *http.ServeMux

	mu       sync.Mutex
	posts    []url.Values
	requests []string
	changed  chan struct{}
}

// Start serves pages by path until the test ends. Every POST is recorded, and
// answered with the page at its path or else with "Received". A query of
// delay=300ms holds a response back.
func Start(t testing.TB, pages map[string]string) *Site {
	s := &Site{Mux: http.NewServeMux(), changed: make(chan struct{})}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.record(r)
		delay, _ := time.ParseDuration(r.URL.Query().Get("delay"))
		select {
		case <-time.After(delay):
		case <-r.Context().Done():
			return
		}
		if handler, pattern := s.Mux.Handler(r); pattern != "" {
			handler.ServeHTTP(w, r)
			return
		}
		html, known := pages[r.URL.Path]
		if !known && r.Method != http.MethodPost {
			http.NotFound(w, r)
			return
		}
		if !known {
			html = "<title>Received</title><h1>Received</h1>"
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, prelude+strings.NewReplacer("{{URL}}", s.URL, "{{OTHER}}", s.Other).Replace(html))
	}))
	s.URL = "http://" + server.Listener.Addr().String()
	s.Other = strings.Replace(s.URL, "127.0.0.1", "localhost", 1)
	server.Start()
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return s
}

func (s *Site) record(r *http.Request) {
	var fields url.Values
	if r.Method == http.MethodPost {
		_ = r.ParseMultipartForm(1 << 20) // it parses a plain form too, and then says that it was one
		fields = url.Values{}
		maps.Copy(fields, r.PostForm)
		if r.MultipartForm != nil {
			for name, files := range r.MultipartForm.File {
				for _, file := range files {
					fields.Add(name, fmt.Sprintf("%s:%d", file.Filename, file.Size))
				}
			}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, r.Method+" "+r.Host+r.URL.RequestURI())
	if fields != nil {
		s.posts = append(s.posts, fields)
		close(s.changed)
		s.changed = make(chan struct{})
	}
}

// Requests lists every request so far as "GET host:port/path?query".
func (s *Site) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Posts returns each POST so far as "a=1 b=x,y", sorted by name. An upload reads "name:size".
func (s *Site) Posts() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	var posts []string
	for _, fields := range s.posts {
		var pairs []string
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			pairs = append(pairs, name+"="+strings.Join(fields[name], ","))
		}
		posts = append(posts, strings.Join(pairs, " "))
	}
	return posts
}

// WantPosts waits for as many POSTs as are wanted, and fails the test unless they are exactly those.
func (s *Site) WantPosts(t testing.TB, want ...string) {
	t.Helper()
	expired := time.After(30 * time.Second)
	for waiting := true; waiting; {
		s.mu.Lock()
		count, changed := len(s.posts), s.changed
		s.mu.Unlock()
		if count >= len(want) {
			break
		}
		select {
		case <-changed:
		case <-expired:
			waiting = false
		}
	}
	if got := s.Posts(); !slices.Equal(got, want) {
		t.Errorf("the server received\n  %q\nwant\n  %q", got, want)
	}
}
