package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
)

func TestCollect(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{
		"/":     `<ul><li><h2>Mug</h2><p><span>$4</span><li><h2>=Pot</h2><p><span>$9</span></ul><a href=/2>Next</a>`,
		"/2":    `<ul><li><h2>Jug</h2><p><del>$8</del> <span>$7</span><li><h2>Cup</h2><p><span>$2</span></ul>`,
		"/none": `<p>No results`,
	})
	command(t, "collect", site.URL, "--csv").
		want(0, `^title,original_price,price,url,text,sponsored,source_url\nMug,,\$4,.*\n'=Pot,.*\nJug,\$8,\$7,.*/2\nCup,.*\n$`, `^4 row.* 2 page.*the whole list`)
	command(t, "collect", site.URL, "--fields", "name", "--where", "price < 5", "--max-pages", "1").
		want(2, `^{"name":"Mug","sponsored":false,"source_url":"http\S+"}\n$`, `^Stopped \(max_steps\)`)
	command(t, "collect", site.URL+"/none", "--fields", "name", "--csv").want(0, `^name,sponsored,source_url\n$`, `"No results"`)
	command(t, "collect", site.URL, "--where", "cheap").want(1, `^$`, "a field, an operator and a value")
	command(t, "collect", site.URL, "--noul", "Is it red?").want(1, `^$`, "hosted or served")
}

func TestAskAboutAList(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/first": "<title>First</title>A lamp."})
	// The slow page is sent only once the one after it has been asked for.
	overtaken := make(chan struct{})
	site.Mux.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-overtaken:
			fmt.Fprint(w, "<html><title>Slow</title>A mug.")
		case <-r.Context().Done():
		}
	})
	site.Mux.HandleFunc("/gone", func(w http.ResponseWriter, r *http.Request) { close(overtaken); http.NotFound(w, r) })
	list := filepath.Join(t.TempDir(), "pages.csv")
	if err := os.WriteFile(list, []byte(strings.ReplaceAll("name;url\r\nCaf\xe9;@/first\r\nB;@/slow\r\nC;@/gone\r\n", "@", site.URL)), 0o600); err != nil {
		t.Fatal(err)
	}
	model := standin.Start(t, standin.Config{Habit: standin.FirstOption, Nouls: map[string]float64{"lit": 0.83}})
	ask := func(key string, args ...string) *invocation {
		return command(t, append([]string{"ask", "--urls", list, "--noul", "lit=Is it lit?"}, args...)...).with("TYPESAFE_BASE_URL="+model.URL, "TYPESAFE_API_KEY="+key)
	}
	ask(standin.Key, "--csv").want(1, `^url,page_title,lit,error\n\S+/first,First,0.83,\n\S+/slow,Slow,0.83,\n\S+/gone,,,.*404.*\n$`, "/gone: .*404")
	ask(standin.Key, "--max-cost", "1e-12").want(2, `^\S+/first\n  lit: yes \(0.83\)\n$`, "stopped after 1 of 3 pages")
	ask("wrong").want(1, `^$`, `^[^\n]*TYPESAFE_API_KEY[^\n]*\n$`)
	ask("").want(1, `^$`, "hosted or served")
}
