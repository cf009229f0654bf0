package patterns

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/page"
)

func TestSeeing(t *testing.T) { runAll(t, seeing) }

func components(mode string) string {
	return `<x-field label="Container number"></x-field><x-kind></x-kind><x-button>Track</x-button><script>
	const parts = {}
	const define = (tag, html) => customElements.define(tag, class extends HTMLElement {
		connectedCallback() { const root = this.attachShadow({mode: '` + mode + `'}); root.innerHTML = html; parts[tag] = root.lastChild } })
	define('x-field', '<input>')
	define('x-kind', '<label for=k>Cargo</label><select id=k><option>Ocean<option>Air</select>')
	define('x-button', '<button><slot></slot></button>')
	parts['x-button'].onclick = () => send({number: parts['x-field'].value, cargo: parts['x-kind'].value})</script>`
}

var track = []move{typeText("Container number", "MSK1"), choose("Cargo", "air"), click("Track").gives("request_sent")}

func showsText(text string) func(*testing.T, *agent.Run) {
	return func(t *testing.T, run *agent.Run) {
		if !strings.Contains(run.Shown.Text, text) {
			t.Errorf("the page's text %q lacks %q", run.Shown.Text, text)
		}
	}
}

const cardFrame = `<label>Card number <input id=card oninput="parent.postMessage(value, '*')"></label>`

var seeing = []fixture{
	{name: "open shadow roots", html: components("open"), moves: track, want: []string{"cargo=Air number=MSK1"}},
	{name: "closed shadow roots", html: components("closed"), moves: track, want: []string{"cargo=Air number=MSK1"}},
	{
		name:  "closed shadow root in markup",
		html:  `<div><template shadowrootmode=closed><form method=post><label>City <input name=city></label><button>Save</button></form></template></div>`,
		moves: []move{typeText("City", "Lima"), click("Save").gives("navigated")}, want: []string{"city=Lima"},
	},
	{
		name: "whole app in nested shadow roots",
		html: `<div id=app></div><script>const outer = app.attachShadow({mode: 'closed'}); outer.innerHTML = '<section></section>'
		const inner = outer.firstChild.attachShadow({mode: 'open'}); inner.innerHTML = '<h1>Contact support</h1><span>Call me</span>'
		inner.lastChild.addEventListener('click', () => send({call: 1}))</script>`,
		moves: []move{click("Call me")}, want: []string{"call=1"}, after: showsText("Contact support"),
	},
	{
		name: "cross-site frame with the page's own button below",
		html: `<div style="height:1500px"></div><iframe role=presentation src="{{OTHER}}/card" style="border:7px solid;padding:9px"></iframe><div style="height:1500px"></div>
		<button onclick="send({card})">Place order</button><script>let card; onmessage = e => card = e.data</script>`,
		pages: map[string]string{"/card": cardFrame},
		moves: []move{typeText("Card number", "4242424242424242"), click("Place order")}, want: []string{"card=4242424242424242"},
	},
	{
		name: "nested frames across sites",
		html: `<div style="height:1200px"></div><iframe src="{{OTHER}}/middle" width=600 height=300 style="margin-left:90px"></iframe>`,
		pages: map[string]string{
			"/middle": `<div style="height:700px"></div><iframe src="{{URL}}/inner" width=400 height=200></iframe>`,
			"/inner":  `<div style="height:900px"></div><form method=post><input name=code aria-label=Code><button>Apply</button></form>`,
		},
		moves: []move{typeText("Code", "X9"), click("Apply")}, want: []string{"code=X9"},
	},
	{
		name: "frames without a URL",
		html: `<iframe srcdoc="<button onclick=parent.sent(1)>One</button>"></iframe><iframe id=written></iframe><script>var sent = n => send({n})
		const d = written.contentDocument; d.open(); d.write('<button onclick=parent.sent(2)>Two</button>'); d.close()</script>`,
		moves: []move{click("One"), click("Two")}, want: []string{"n=1", "n=2"},
	},
	{
		name: "a frame opens another above it",
		html: `<input aria-label=Notes oninput="send({wrong: value})"><iframe src="{{OTHER}}/opener"></iframe><script>onmessage = () => document.body.insertAdjacentHTML('beforeend',
		'<iframe src="{{OTHER}}/picker?delay=300ms" style="position:fixed;top:10px;left:10px;background:white" width=500 height=300></iframe>')</script>`,
		pages: map[string]string{
			"/opener": `<button onclick="parent.postMessage(1, '*'); textContent = 'Picking'">Pick a file</button>`,
			"/picker": `<input aria-label="File name" id=n><button onclick="send({file: n.value})">Use</button>`,
		},
		moves: []move{click("Pick a file"), typeText("File name", "q3"), click("Use")}, want: []string{"file=q3"},
	},
	{
		name: "hidden inputs behind styled labels",
		html: `<form method=post><input type=radio name=stops value=0 id=a style="opacity:0;position:absolute"><label for=a>Nonstop only</label>
		<input type=radio name=stops value=1 id=b checked style="opacity:0;position:absolute"><label for=b>One stop</label>
		<label><input type=checkbox name=bags style="display:none"><span>Bags included</span></label>
		<label><input type=checkbox name=night checked style="position:absolute;left:-9999px">Night flights</label>
		<label><input type=checkbox name=terms style="position:absolute;width:1px;height:1px;clip:rect(0,0,0,0)">I accept <a href=/terms>the very long terms and conditions</a></label>
		<button>Apply</button></form>`,
		moves: []move{do(page.Check, "Nonstop only"), do(page.Check, "Bags included"), do(page.Uncheck, "Night flights"), do(page.Uncheck, "Night flights"),
			do(page.Check, "I accept the very long terms and conditions"), click("Apply")},
		want: []string{"bags=on stops=0 terms=on"},
	},
	{
		name:  "form taller than the viewport",
		html:  `<form method=post><label>First <input name=a></label><div style="height:3000px"></div><label>Second <input name=b></label><div style="height:3000px"></div><button>Save</button></form>`,
		moves: []move{typeText("First", "1"), typeText("Second", "2"), click("Save")}, want: []string{"a=1 b=2"},
	},
	{
		name: "menu that fades in, in a tab behind another",
		html: `<a href=/menu target=_blank>Open</a>`,
		pages: map[string]string{"/menu": `<style>ul{opacity:0;visibility:hidden;transition:.6s}.on{opacity:1;visibility:visible}</style>
		<button onclick="requestAnimationFrame(() => requestAnimationFrame(() => m.className = 'on'))">Menu</button><ul id=m><li><button onclick="send({item: 1})">Export</button></ul>`},
		moves: []move{click("Open"), click("Menu").gives("controls_appeared: Export"), click("Export")}, want: []string{"item=1"},
	},
	{
		name: "only a listener or a cursor",
		html: `<div id=a>By listener</div><span onclick="send({n: 2})">By attribute</span><p class=c style="cursor:pointer">By cursor</p>
		<ul id=list><li>Apples<li>Pears</ul><svg width=40 height=40><circle id=dot cx=20 cy=20 r=15 aria-label=Dot /></svg><script>
		a.addEventListener('click', () => send({n: 1})); document.addEventListener('click', e => e.target.className == 'c' && send({n: 3}))
		list.onclick = e => send({n: e.target.textContent}); dot.addEventListener('click', () => send({n: 5}))</script>`,
		moves: []move{click("By listener"), click("By attribute"), click("By cursor"), click("Pears"), click("Dot")},
		want:  []string{"n=1", "n=2", "n=3", "n=Pears", "n=5"},
	},
	{
		name: "image map",
		html: `<img usemap=#plan width=400 height=200 src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><map name=plan>
		<area alt=Hall href=# coords=0,0,300,200 onclick="send({room: alt})"><area alt=Kitchen href=# shape=circle coords=350,50,20 onclick="send({room: alt})"></map>`,
		moves: []move{click("Kitchen"), click("Hall")}, want: []string{"room=Kitchen", "room=Hall"},
	},
	{
		name: "twins by row and card",
		html: `<table><tr><td>Ada<td><button onclick="send({who: 'Ada'})">Edit</button><tr><td>Grace<td><button onclick="send({who: 'Grace'})">Edit</button></table>
		<div class=card><h3>Basic</h3><div class=actions><button>Choose</button><button>Compare</button></div></div>
		<div class=card><h3>Pro</h3><div class=actions><button onclick="send({plan: 'Pro'})">Choose</button><button>Compare</button></div></div>`,
		moves: []move{click("Edit @ Grace"), click("Choose @ Pro")}, want: []string{"who=Grace", "plan=Pro"},
	},
	{
		name: "fields named like a form's own properties",
		html: `<form method=post style="position:relative;height:60px;overflow:auto"><p style="position:relative;color:#fff">Hi</p><input name=title aria-label=Title>
		<input type=hidden name=id value=7><input type=hidden name=children><input type=hidden name=style><input type=hidden name=action><input type=hidden name=method>
		<button style="margin-top:90px">Save</button></form><div><form hidden><input name=style><input name=id><a href=/x>Link</a></form></div>`,
		moves: []move{typeText("Title", "T"), click("Save")}, want: []string{"action= children= id=7 method= style= title=T"},
	},
	{
		name:  "right-to-left and other scripts",
		html:  `<html dir=rtl lang=ar><form method=post><label>الاسم <input name=a></label><label>住所 <input name=b></label><label>Имя <input name=c onkeyup="0"></label><button>حفظ</button></form>`,
		moves: []move{typeText("الاسم", "ليلى"), typeText("住所", "東京都 😀"), typeText("Имя", "Юля"), click("حفظ")}, want: []string{"a=ليلى b=東京都 😀 c=Юля"},
	},
}

func TestDescriptions(t *testing.T) {
	obs := observe(t, `<style>i{display:inline-block;width:16px;height:16px}</style><title>Describe</title>
	<button title="Print page"><i></i></button><button><i class="fa fa-trash"></i></button><a href="/account/settings"><i></i></a>
	<a href=/x><img alt=Home width=20 height=20></a><button><svg width=16 height=16><use href="#icon-share"/></svg></button>
	<button><svg width=20 height=20 viewBox="0 0 24 24" fill=none stroke=black stroke-width=1.5><path d="M12 4v16m8-8H4"/></svg></button>
	<button><svg width=20 height=20 viewBox="0 0 24 24"><circle cx=12 cy=5 r=2 /><circle cx=12 cy=12 r=2 /><circle cx=12 cy=19 r=2 /></svg></button>
	<button id=shut><svg width=20 height=20 viewBox="0 0 24 24" stroke=black stroke-width=2><path d="M5 5l14 14M19 5L5 19"/></svg></button>
	<a href=/talks><i class="fa fa-sticky-note"></i><span hidden>Sessions</span></a>
	<div>Nickname</div><div><input></div><p><input type=checkbox checked> Send me news</p>
	<table><tr><th>Item<th>Quantity<tr><td>Bolts<td><input value=3></table>
	<table><tr><td>Fax:<td><input></table>
	<div><b>Colour</b> <label><input type=radio name=c>Red</label><label><input type=radio name=c>Blue</label></div>
	<button disabled>Later</button><button aria-expanded=true>More</button><div role=tablist><div role=tab aria-selected=true>Now</div></div>
	<div><label>Email <input required aria-invalid=true value=x></label><span class=field-error>Enter an address</span></div>
	<label>Password <input type=password value=hunter2></label><label>Remind me in <input value=777> days <input type=checkbox></label>
	<div role=status>Draft saved</div><div class=toast>Copied</div>
	<details><summary>Advanced</summary><a href=/purge>Purge cache</a></details>`)
	for name, holds := range map[string]func(*page.Control) bool{
		"Print page":   func(c *page.Control) bool { return c.Role == "button" },
		"trash":        func(c *page.Control) bool { return c.Role == "button" },
		"settings":     func(c *page.Control) bool { return c.Href == "/account/settings" },
		"Home":         func(c *page.Control) bool { return c.Role == "link" },
		"share":        func(c *page.Control) bool { return c.Role == "button" },
		"plus":         func(c *page.Control) bool { return c.Role == "button" },
		"ellipsis":     func(c *page.Control) bool { return c.Role == "button" },
		"shut":         func(c *page.Control) bool { return c.Role == "button" },
		"Sessions":     func(c *page.Control) bool { return c.Href == "/talks" },
		"Nickname":     func(c *page.Control) bool { return c.Offers(page.TypeText) && !c.Offers(page.Click) },
		"Send me news": func(c *page.Control) bool { return c.Checked },
		"Quantity":     func(c *page.Control) bool { return c.Value == "3" && c.Row == "Bolts" },
		"Fax:":         func(c *page.Control) bool { return c.Role == "textbox" },
		"Blue":         func(c *page.Control) bool { return c.Group == "Colour" && !c.Offers(page.Uncheck) },
		"Later":        func(c *page.Control) bool { return c.Disabled && len(c.Operations) == 0 },
		"More":         func(c *page.Control) bool { return c.Expanded && len(c.Operations) == 1 },
		"Now":          func(c *page.Control) bool { return c.Selected },
		"Email":        func(c *page.Control) bool { return c.Required && c.Invalid && c.Error == "Enter an address" },
		"Password":     func(c *page.Control) bool { return c.Sensitive && c.Value == page.Filled },
		"Advanced":     func(c *page.Control) bool { return c.Collapsed && c.Reveals == "Purge cache" },
	} {
		if c := find(obs, name, ""); c == nil || !holds(c) {
			t.Errorf("%s is %+v", name, c)
		}
	}
	for _, c := range obs.Controls {
		if strings.Contains(c.Name+c.Row, "777") {
			t.Errorf("a field's value is in the name or row of %+v", c)
		}
	}
	if got := strings.Join(obs.Alerts, "|"); got != "Enter an address|Draft saved|Copied" {
		t.Errorf("alerts = %q", got)
	}
	if t.Failed() {
		logControls(t, obs)
	}
}

func TestOnlyReadableText(t *testing.T) {
	obs := observe(t, `<p>Plain <b>bold</b>,&#x200b;&#x202e;&#27; end<br>next</p><p style="display:none">no</p><p style="visibility:hidden">no</p><p style="opacity:0">no</p>
	<p style="font-size:0">no</p><p style="color:#fff">no</p><p style="color:transparent">no</p><p style="position:absolute;left:-9999px">no</p>
	<p style="height:0;overflow:hidden">no</p><p style="text-indent:-9999px">no</p><p style="position:absolute;clip:rect(0 0 0 0)">no</p>
	<p style="transform:scale(0)">no</p><p style="clip-path:inset(100%)">no</p><details><summary>Shut</summary>no</details>
	<p style="color:#fff;background:#000">On black</p><p style="margin-top:3000px">Far below</p><input style="opacity:0" name=trap><input style="position:absolute;left:-999px">`)
	if want := "Plain bold, end\nnext\nShut\nOn black\nFar below"; obs.Text != want {
		t.Errorf("text = %q, want %q", obs.Text, want)
	}
	if len(obs.Controls) != 1 {
		t.Errorf("controls = %+v, want only the summary", obs.Controls)
	}
}

func TestLongTablesAreReadRowByRow(t *testing.T) {
	var rows strings.Builder
	for i := range 200 {
		fmt.Fprintf(&rows, `<tr data-n=%[1]d><td>Item %[1]d<td><button>Edit</button><td><a href=/x>Archive</a>`, i)
	}
	obs := observe(t, `<style>[data-n="150"] td:last-child, [data-n="151"], [data-n="152"] button {display:none}</style><table>`+rows.String()+`</table>`)
	for target, want := range map[string]bool{
		"Archive @ Item 149": true, "Edit @ Item 150": true, "Edit @ Item 199": true, "Archive @ Item 150": false, "Edit @ Item 151": false, "Edit @ Item 152": false,
	} {
		if c := find(obs, target, page.Click); (c != nil) != want || (want && !c.Offscreen) {
			t.Errorf("%s is %+v", target, c)
		}
	}
}

func TestModalOffersOnlyItsControls(t *testing.T) {
	for name, modal := range map[string]string{
		"dialog element":       `<dialog id=d>Stay in touch <button>Close</button></dialog><script>d.showModal()</script>`,
		"panel in a backdrop":  `<div style="position:fixed;inset:0;background:#0008"><div style="margin:200px;background:#fff">Stay in touch <button>Close</button></div></div>`,
		"panel beside a sheet": `<div style="position:fixed;inset:0;background:#0008"></div><div style="position:fixed;inset:300px;background:#fff">Stay in touch <button>Close</button></div>`,
	} {
		obs := observe(t, `<header style="position:fixed;top:0;width:100%"><a href=/>Home</a></header><button style="margin-top:2000px">Buy</button>`+modal)
		if len(obs.Overlays) != 1 || !obs.Overlays[0].Modal || obs.Overlays[0].Text != "Stay in touch Close" {
			t.Fatalf("%s: overlays = %+v", name, obs.Overlays)
		}
		for _, c := range obs.Controls {
			if covered := c.CoveredBy == obs.Overlays[0].ID; covered == (c.Name == "Close") {
				t.Errorf("%s: %q is covered by %d", name, c.Name, c.CoveredBy)
			}
		}
	}
}
