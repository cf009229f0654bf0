package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strings"
)

var nouns = strings.Fields(`harbour meadow lantern granite orchard compass thistle furnace estuary saddle
	quarry willow anchor barley cobalt dune ember fjord glacier heron island juniper kestrel lagoon marble`)

// lastControl ends every generated page, so that a reader which stops early is caught.
const lastControl = "End of the page"

func document(title, body string) string {
	return `<!doctype html><html lang=en><meta charset=utf-8><link rel=icon href="data:,"><title>` + title + `</title>
<style>body{font:16px/1.5 sans-serif;margin:0}header,main,footer{max-width:60em;margin:auto;padding:1em}
nav{display:flex;gap:1em}td,th{padding:.2em .6em;border-bottom:1px solid #ddd}iframe{width:18em;height:9em}</style>
<header><nav><a href=/>Home</a><a href=/help>Help</a></nav></header><main><h1>` + title + `</h1>` + body +
		`</main><footer><a href=/end>` + lastControl + `</a></footer>`
}

// writer makes up the same words on every run.
type writer struct {
	strings.Builder
	random *rand.Rand
}

func newWriter() *writer { return &writer{random: rand.New(rand.NewPCG(1, 1))} }

func (w *writer) words(n int) string {
	picked := make([]string, n)
	for i := range picked {
		picked[i] = nouns[w.random.IntN(len(nouns))]
	}
	return strings.Join(picked, " ")
}

// article is prose under headings, five links to a paragraph, as in an encyclopaedia.
func article(links int) string {
	w := newWriter()
	for i := range links {
		if i%40 == 0 {
			fmt.Fprintf(w, "<h2>%s</h2>", w.words(3))
		}
		if i%5 == 0 {
			w.WriteString("<p>")
		}
		fmt.Fprintf(w, `The %s of <a href="/wiki/%d">%s</a> and <em>%s</em>. `, w.words(6), i, w.words(2), w.words(1))
	}
	return document("An article", w.String())
}

// table is an administrator's list, with five controls in each row.
func table(controls int) string {
	w := newWriter()
	w.WriteString("<table><thead><tr><th><th>Product<th>Price<th>Stock<th>Actions<tbody>")
	for row := range controls / 5 {
		fmt.Fprintf(w, `<tr><td><input type=checkbox aria-label="Select %[1]d"><td><a href="/item/%[1]d">%[2]s</a><td>$%[3]d.00`+
			`<td><input aria-label=Stock size=4 value=%[4]d><td><button>Edit</button> <button>Archive</button>`,
			row, w.words(3), w.random.IntN(200), w.random.IntN(50))
	}
	return document("Products", w.String()+"</table>")
}

func prose(paragraphs int) string {
	w := newWriter()
	for range paragraphs {
		fmt.Fprintf(w, "<p>The %s <em>%s</em> %s.", w.words(30), w.words(2), w.words(35))
	}
	return document("A long read", w.String())
}

// dashboard has a small form in each of its frames.
func dashboard(frames int) string {
	w := newWriter()
	for range frames {
		fmt.Fprintf(w, `<iframe title="%[1]s" srcdoc="<h2>%[1]s</h2><p>%[2]s<form><label>Filter <input></label><button>Apply</button></form>"></iframe>`, w.words(2), w.words(12))
	}
	return document("Dashboard", w.String())
}

// servePage returns the address of html.
func (l *lab) servePage(html string) string {
	return l.serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, html) })) + "/"
}
