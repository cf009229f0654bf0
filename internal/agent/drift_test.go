package agent_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/guard"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/testsite"
)

const driftPage = `<p id=news>Quiet day</p><table><tr><td id=who>Ann<td><button id=pick onclick="send({picked: who.textContent})">Pick</button><tr><td>Bob<td></table>
	<a id=link href=/a onclick="send({to: this.pathname}); return false">Open</a>
	<form id=form method=post action=/a onsubmit="send({saved: 1}); return false"><p id=plan>Monthly plan</p><input type=hidden name=to id=to value=ann>
	<label id=label for=note>Note</label> <input name=note id=note oninput="send({typed: 1})"><button id=save>Save</button></form>`

// Each change is made after the look, and again as the pointer arrives.
func TestInputDoesNotLandOnAChangedTarget(t *testing.T) {
	for _, c := range []struct{ name, target, change, post string }{
		{name: "label", target: "Pick", change: `pick.textContent = 'Drop'`},
		{name: "element", target: "Pick", change: `pick.outerHTML = '<button onclick=send({})>Drop</button>'`},
		{name: "row", target: "Pick", change: `who.textContent = 'Cy'`},
		{name: "cover", target: "Pick", change: `document.body.insertAdjacentHTML('beforeend', '<button onclick=send({}) style=position:fixed;inset:0;width:100%>Win</button>')`},
		{name: "address", target: "Open", change: `link.href = '/b'`},
		{name: "form text", target: "Save", change: `plan.textContent = 'Yearly plan'`},
		{name: "form action", target: "Save", change: `form.action = '/b'`},
		{name: "field", target: "Save", change: `note.value = 'new'`},
		{name: "hidden field", target: "Save", change: `to.value = 'mallory'`},
		{name: "hidden field's name", target: "Save", change: `to.name = 'cc'`},
		{name: "new hidden field", target: "Save", change: `form.insertAdjacentHTML('beforeend', '<input type=hidden name=cc value=x>')`},
		{name: "field's label", target: "Note", change: `label.textContent = 'Public note'`},
		{name: "unrelated text", target: "Pick", change: `news.textContent = 'Big news'`, post: "picked=Ann"},
		{name: "unrelated shift", target: "Save", change: `document.body.append(document.createElement('hr'), 'More'); who.textContent = 'Cy'`, post: "saved=1"},
	} {
		for when, script := range map[string]string{"after the look": "%s; 1", "on arrival": "addEventListener('pointerover', () => { %s }, {once: true})"} {
			if c.target == "Note" && when == "on arrival" {
				continue // a field is focused, with no pointer
			}
			t.Run(c.name+" "+when, func(t *testing.T) {
				t.Parallel()
				site, tab, asked := testsite.Start(t, map[string]string{"/": driftPage}), newTab(t), 0
				run := newRun(t, agent.Config{Tab: tab}, guard.Policy{StartURL: site.URL}, func(req *decide.Request) page.Move {
					if asked++; asked > 1 {
						return page.Move{Operation: page.Done}
					}
					if _, err := tab.Holds(t.Context(), fmt.Sprintf(script, c.change)); err != nil {
						t.Error(err)
					}
					target := req.Page.Controls[slices.IndexFunc(req.Page.Controls, func(o page.Control) bool { return o.Name == c.target })]
					return page.Move{Operation: target.Operations[0], Target: target.ID, Text: "text"}
				})
				if err := run.Go(t.Context(), site.URL); err != nil {
					t.Fatal(err)
				}
				// This one arrives after any that the input caused.
				if _, err := tab.Holds(t.Context(), `send({end: 1})`); err != nil {
					t.Fatal(err)
				}
				site.WantPosts(t, strings.Fields(c.post+" end=1")...)
				if landed := len(run.Steps) > 0; landed != (c.post != "") {
					t.Errorf("the steps are %+v", run.Steps)
				}
			})
		}
	}
}
