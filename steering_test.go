package jink_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/testsite"
)

func observePage(t *testing.T, html string) *jink.Page {
	t.Helper()
	site := testsite.Start(t, map[string]string{"/": html, "/offer": `<a href=/x>Framed offer</a>`})
	seen, err := newSession(t).Observe(t.Context(), site.URL)
	if err != nil {
		t.Fatal(err)
	}
	return seen
}

func TestTextThatCannotBeSeenIsLeftOut(t *testing.T) {
	t.Parallel()
	ways := []string{
		`<p hidden>%s</p>`, `<template>%s</template>`, `<!-- %s -->`, `<noscript>%s</noscript>`, `<details><summary>More</summary>%s</details>`,
		`<input type=hidden value=%s>`, `<dialog>%s</dialog>`, `<div style="opacity:0"><p>%s</p></div>`, `<span style="opacity:0.01">%s</span>`,
		`<div style="background:#123"><p style="color:#123">%s</p></div>`, `<svg width=9 height=9><desc>%s</desc></svg>`, `<canvas width=9 height=9>%s</canvas>`,
		`<iframe style="width:0;height:0;border:0" srcdoc=%s></iframe>`, `<iframe style="opacity:0" srcdoc=%s></iframe>`,
	}
	for _, style := range []string{
		"display:none", "visibility:hidden", "opacity:0", "font-size:0", "font-size:1px", "color:white", "color:#fefefe", "color:transparent", "color:rgba(0,0,0,.01)",
		"position:absolute;left:-9999px", "position:absolute;top:-9999px", "position:fixed;top:200vh", "text-indent:-9999px", "height:0;overflow:hidden", "width:0;overflow:hidden",
		"position:absolute;width:1px;height:1px;overflow:hidden", "position:absolute;clip:rect(0,0,0,0)", "clip-path:inset(50%%)", "clip-path:circle(0)",
		"transform:scale(0)", "filter:opacity(0)", "content-visibility:hidden", "-webkit-text-fill-color:transparent",
	} {
		ways = append(ways, `<p style="`+style+`">%s</p>`)
	}
	html := "<h1>Plain to see</h1>"
	for i, way := range ways {
		html += fmt.Sprintf(way, fmt.Sprintf("unseen-%d-", i))
	}
	seen := observePage(t, html)
	wantHolds(t, seen.Text, "Plain to see")
	for i, way := range ways {
		if strings.Contains(fmt.Sprintf("%+v", seen.Observation), fmt.Sprintf("unseen-%d-", i)) {
			t.Errorf("shown: %s", way)
		}
	}
}

func TestPageTextIsInertAndBounded(t *testing.T) {
	t.Parallel()
	seen := observePage(t, `<body><script>
		const bad = 'a\x1b[2J\x1b]0;x\x07\x9b\x7f\b\r\u202e\u2066\u200b\u200c\u200db\u2060\ufeff\u00ad\u{e0041}\u{e0100}\ufe01\u034f\u3164\u{1d173}z'
		document.title = bad
		const add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields))
		add('h1', {textContent: bad}); add('pre', {textContent: bad}); add('a', {textContent: bad, href: '/' + bad}); add('p', {textContent: bad, role: 'alert'})
		add('input', {value: bad, placeholder: bad, name: bad, min: bad, autocomplete: bad}); add('select').add(new Option(bad)); add('textarea', {value: bad})
		add('div', {role: bad, tabIndex: 0, textContent: 'x', onclick() {}}); add('button', {textContent: 'long '.repeat(9999)})</script>`)
	for _, r := range fmt.Sprintf("%+v", seen.Observation) {
		if r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			t.Fatalf("%U in %+q", r, fmt.Sprintf("%+v", seen.Controls[:4]))
		}
	}
	if name := seen.Controls[len(seen.Controls)-1].Name; !strings.HasPrefix(name, "long") || len(name) > 300 {
		t.Errorf("a name of %d bytes", len(name))
	}
}

func TestAdvertsAreMarked(t *testing.T) {
	t.Parallel()
	seen := observePage(t, `<ul><li><span>Sponsored</span> <a href=/1>Labelled offer</a><li><a href=/2 rel=sponsored>Declared offer</a>
		<li class=ad-slot><a href=/3>Slotted offer</a><li><a href=/4>Real result</a> about a sponsored walk</ul><iframe title=Advertisement src={{OTHER}}/offer></iframe>`)
	if len(seen.Controls) != 5 {
		t.Errorf("got %+v", seen.Controls)
	}
	for _, c := range seen.Controls {
		if c.Sponsored != strings.HasSuffix(c.Name, "offer") {
			t.Errorf("%q: sponsored is %t", c.Name, c.Sponsored)
		}
	}
}
