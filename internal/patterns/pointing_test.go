package patterns

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jink/jink/internal/agent"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/testsite"
)

func TestPointing(t *testing.T)  { runAll(t, pointing) }
func TestScrolling(t *testing.T) { runAll(t, scrolling) }
func TestWindows(t *testing.T)   { runAll(t, windows) }

var pointing = []fixture{
	{
		name:  "link wrapped over two lines",
		html:  `<p style="width:30ch;font:16px/3 monospace">xxxxxxxxxxxxxxxxxxxxxxxxx <a href=/next>two words</a> yyyyyyyyyyyyyyyyyyyyyy</p>`,
		pages: map[string]string{"/next": `<title>Next</title><script>send({at: 'next'})</script>`},
		moves: []move{click("two words").gives("navigated: Next")}, want: []string{"at=next"},
	},
	{
		name: "under a sticky header",
		html: `<header onclick="send({wrong: 1})" style="position:fixed;top:0;height:480px;width:100%;background:#eee">Site</header><div style="height:1000px"></div>
		<button id=b onclick="send({ok: 1})">Go</button><div style="height:2000px"></div><script>b.scrollIntoView()</script>`,
		moves: []move{click("Go")}, want: []string{"ok=1"},
	},
	{
		name:  "menu entry that its own link fills",
		html:  `<ul role=tree><li role=treeitem><a href=#in style="display:block" onclick="send({ok: 1})">Inbox</a></li></ul>`,
		moves: []move{click("Inbox")}, want: []string{"ok=1"},
	},
	{
		name:  "covered for good",
		html:  `<button onclick="send({wrong: 1})">Go</button><div style="position:absolute;top:0;left:0;width:300px;height:90px;background:#eee">Special offer</div>`,
		moves: []move{click("Go").gives(`refused: covered by "Special offer"`)},
	},
	{
		name:  "far down a page that scrolls smoothly",
		html:  `<style>html{scroll-behavior:smooth}</style><div style="height:3000px"></div><button onclick="send({ok: 1})">Go</button><div style="height:3000px"></div>`,
		moves: []move{click("Go")}, want: []string{"ok=1"},
	},
	{
		name: "target that a script is sliding in",
		html: `<button onclick="start()">Open</button><button id=b hidden style="position:absolute;top:90px" onclick="send({left: offsetLeft})">Go</button><script>
		function start() { b.hidden = false; let x = 0; (function step() { b.style.left = (x += 25) + 'px'; if (x < 500) requestAnimationFrame(step) })() }</script>`,
		moves: []move{click("Open"), click("Go")}, want: []string{"left=500"},
	},
	{name: "button that does nothing", html: `<button onclick="0">Dead</button><a href=#>Also dead</a>`, moves: []move{click("Dead").gives("nothing"), click("Also dead").gives("nothing")}},
	{
		name: "row actions and submenus shown by hover",
		html: `<style>.more,nav ul ul{display:none} li:hover>.more,nav li:hover>ul{display:block}</style>
		<nav><ul><li><a href=#>Products</a><ul><li><a href=# onclick="send({menu: 'Hats'})">Hats</a></ul></ul></nav>
		<ul><li>Report A <button class=more>More</button><li>Report B <button class=more onclick="send({row: 'B'})">More</button></ul>
		<span id=tip>Help</span><script>tip.onmouseenter = () => setTimeout(() => tip.insertAdjacentHTML('afterend', '<a href=# onclick="send({tip: 1})">Guide</a>'), 400)</script>`,
		moves: []move{do(page.Hover, "Report B").gives("controls_appeared: More"), click("More"), do(page.Hover, "Products"), click("Hats"), do(page.Hover, "Help").gives("controls_appeared: Guide"), click("Guide")},
		want:  []string{"row=B", "menu=Hats", "tip=1"},
	},
	{
		name: "row actions kept far to the side",
		html: `<style>.actions{position:relative;left:-9999em} tr:hover .actions{left:0}</style>
		<table><tr><td>Nice post<div class=actions><a href=# onclick="send({approved: 1})">Approve</a></div></table>`,
		moves: []move{do(page.Hover, "Nice post Approve").gives("controls_appeared: Approve"), click("Approve")}, want: []string{"approved=1"},
	},
	{
		name: "double and right click",
		html: `<ul id=files><li>a.txt<li>b.txt</ul><script>files.ondblclick = e => send({open: e.target.textContent})
		files.oncontextmenu = e => { e.preventDefault(); files.insertAdjacentHTML('afterend', '<div role=menu><div role=menuitem onclick="send({rename: \'' + e.target.textContent + '\'})">Rename</div></div>') }</script>`,
		moves: []move{do(page.DoubleClick, "b.txt"), do(page.RightClick, "a.txt").gives("controls_appeared: Rename"), click("Rename")}, want: []string{"open=b.txt", "rename=a.txt"},
	},
	{
		name: "HTML5 drag",
		html: `<div draggable=true ondragstart="event.dataTransfer.setData('text', 'Fix bug')">Fix bug</div>
		<div ondragover="event.preventDefault()" ondrop="send({card: event.dataTransfer.getData('text')})" style="margin-top:200px;height:100px"><h2>Finished</h2></div>`,
		moves: []move{do(page.Drag, "Fix bug").with("Finished")}, want: []string{"card=Fix bug"},
	},
	{
		name: "pointer drag",
		html: `<div id=card style="cursor:grab;width:80px;user-select:none">Tile</div><div id=bin style="margin:200px;width:150px;height:100px;border:1px solid">Shelf</div><script>
		let moves = -1; card.onpointerdown = () => moves = 0; onpointermove = () => moves >= 0 && moves++
		onpointerup = e => moves > 3 && send({on: document.elementFromPoint(e.x, e.y).id})</script>`,
		moves: []move{do(page.Drag, "Tile").with("Shelf")}, want: []string{"on=bin"},
	},
	{
		name: "keys and chords",
		html: `<input aria-label=One><input aria-label=Two><form method=post><input name=q aria-label=Query></form>
		<script>onkeydown = e => { if (e.ctrlKey && e.shiftKey && e.code == 'KeyK' || e.key == 'Escape') send({key: e.key}) }</script>`,
		moves: []move{do(page.Press, "").with("ctrl+shift+k"), do(page.Press, "One").with("Tab").gives("changed: Two"), do(page.Press, "").with("Escape"),
			do(page.Press, "").with("Banana").gives("refused: not a key"), typeText("Query", "hats"), do(page.Press, "Query").with("Enter").gives("navigated")},
		want: []string{"key=K", "key=Escape", "q=hats"},
	},
	{
		name:  "form that the browser holds back",
		html:  `<form method=post><label>Email <input type=email name=e></label><button>Save</button></form>`,
		moves: []move{typeText("Email", "nobody"), click("Save").gives("rejected: Email")},
	},
	{
		name: "server that refuses",
		html: `<button onclick="fetch('/fail', {method: 'PUT'}); this.after('Saved!')">Save</button>`,
		setUp: func(s *testsite.Site) {
			s.Mux.HandleFunc("/fail", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusInternalServerError) })
		},
		moves: []move{click("Save").gives("rejected: 500")},
	},
}

var scrolling = []fixture{
	{
		name: "sidebar beside a main pane",
		html: `<nav aria-label=Folders id=side style="float:left;height:300px;width:200px;overflow:auto"><div style="height:900px">Inbox</div></nav>
		<main aria-label=Mail onscroll="send({wrong: 1})" style="height:700px;overflow:auto"><div style="height:5000px">Hello</div></main><script>side.onscroll = () => send({side: 1})</script>`,
		moves: []move{do(page.Scroll, "Folders").with("down")}, want: []string{"side=1"},
	},
	{
		name: "modal with its own overflow",
		html: `<div style="height:5000px">Page</div><dialog id=d><div id=terms style="height:200px;overflow:auto"><div style="height:900px">Terms</div></div>
		<button id=ok disabled onclick="send({page: scrollY})">Agree</button></dialog>
		<script>d.showModal(); terms.onscroll = () => ok.disabled = terms.scrollTop < 690</script>`,
		moves: []move{do(page.Scroll, "").with("down").repeated(), click("Agree")}, want: []string{"page=0"},
	},
	{
		name: "virtual list that reuses its rows",
		html: `<div id=list aria-label=Chats style="height:300px;overflow:auto;position:relative"><div style="height:9000px"></div></div><script>
		const rows = Array.from({length: 11}, () => Object.assign(list.appendChild(document.createElement('button')), {style: 'position:absolute;height:30px;left:0', onclick() { send({chat: this.textContent}) }}))
		const draw = () => rows.forEach((row, i) => { const n = Math.floor(list.scrollTop / 30) + i; row.textContent = 'Chat ' + n; row.style.top = 30 * n + 'px' })
		list.onscroll = draw; draw()</script>`,
		moves: []move{do(page.Scroll, "Chats").with("down").repeated().gives("controls_appeared"), click("Chat 73")}, want: []string{"chat=Chat 73"},
	},
	{
		name: "infinite list",
		html: `<div id=feed></div><div id=end style="height:5px"></div><script>let n = 0
		const more = () => { for (let i = 0; i < 10; i++) feed.insertAdjacentHTML('beforeend', '<p style="height:90px"><button onclick="send({post: textContent})">Post ' + ++n + '</button>') }
		more(); new IntersectionObserver(([e]) => e.isIntersecting && fetch('/?delay=150ms').then(more)).observe(end)</script>`,
		moves: []move{do(page.Scroll, "").with("bottom").repeated(), click("Post 35")}, want: []string{"post=Post 35"},
	},
}

func downloaded(name string) func(*testing.T, *agent.Run) {
	return func(t *testing.T, run *agent.Run) {
		if len(run.Downloads) == 0 {
			t.Fatal("no download is reported")
		}
		path := run.Downloads[len(run.Downloads)-1]
		if data, err := os.ReadFile(path); err != nil || string(data) != "a,b" || filepath.Base(path) != name {
			t.Errorf("%s holds %q (%v), want %s with a,b", path, data, err, name)
		}
	}
}

func serveReport(s *testsite.Site) {
	s.Mux.HandleFunc("/report", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="report.csv"`)
		_, _ = w.Write([]byte("a,b"))
	})
}

var windows = []fixture{
	{
		name:  "link to a new tab, and back",
		html:  `<title>Start</title><a href="{{OTHER}}/help?delay=200ms" target=_blank>Help</a><button onclick="send({home: 1})">Here</button>`,
		pages: map[string]string{"/help": `<title>Manual</title><button onclick="send({help: 1})">Here</button>`},
		moves: []move{click("Help").gives("tab_opened: Manual"), click("Here"), do(page.Back, "").gives("tab_closed: Start"), click("Here")}, want: []string{"help=1", "home=1"},
	},
	{
		name:  "pop-up that closes itself",
		html:  `<button onclick="window.open('/auth', 'auth', 'width=400,height=400')">Connect</button><script>onmessage = e => document.body.innerHTML = '<button onclick="send({token: \'' + e.data + '\'})">Finish</button>'</script>`,
		pages: map[string]string{"/auth": `<button onclick="opener.postMessage('t1', '*'); window.close()">Authorize</button>`},
		moves: []move{click("Connect").gives("tab_opened"), click("Authorize").gives("tab_closed"), click("Finish")}, want: []string{"token=t1"},
	},
	{
		name:  "pop-up that is written into",
		html:  `<button onclick="const w = window.open(); w.document.write('<button onclick=opener.sent()>Inside</button>'); w.document.close()">Open</button><script>var sent = () => send({ok: 1})</script>`,
		moves: []move{click("Open").gives("tab_opened"), click("Inside").gives("nothing")}, want: []string{"ok=1"},
	},
	{
		name:  "back through pages and history entries",
		html:  `<title>One</title><a href=/two>Next</a><button onclick="send({at: location.pathname})">Here</button>`,
		pages: map[string]string{"/two": `<title>Two</title><button onclick="history.pushState(0, '', '/three')">Deeper</button>`},
		moves: []move{click("Next"), click("Deeper").gives("navigated"), do(page.Back, "").gives("navigated: Two"), do(page.Back, "").gives("navigated: One"), click("Here")}, want: []string{"at=/"},
	},
	{
		name: "confirm, prompt and alert",
		html: `<button onclick="send({sure: confirm('Archive it?')})">Archive</button><button onclick="const name = prompt('New name', 'old'); alert('Renamed'); send({name})">Rename</button>`,
		moves: []move{click("Archive").gives("dialog_opened: Archive it?"), click("Cancel"), click("Archive"), click("OK").gives("dialog_closed"),
			click("Rename"), typeText("New name", "fresh"), click("OK").gives("dialog_opened: Renamed"), click("OK")},
		want: []string{"sure=false", "sure=true", "name=fresh"},
	},
	{
		name:  "alert while loading, and a prompt on leaving",
		html:  `<script>alert('Welcome'); onbeforeunload = e => e.preventDefault()</script><a href=/next>Leave</a>`,
		pages: map[string]string{"/next": `<script>send({left: 1})</script>`},
		moves: []move{click("OK"), click("Leave").gives("dialog_opened"), click("Cancel"), click("Leave"), click("OK").gives("navigated")}, want: []string{"left=1"},
	},
	{
		name: "downloads", setUp: serveReport,
		html: `<a href="/report?delay=200ms">Plain</a> <a href="/report?delay=200ms" download>Marked</a> <a href=/report target=_blank>Tab</a>
		<form action=/report><button>Form</button></form>`,
		moves: []move{click("Plain").gives("download: report.csv"), click("Marked").gives("download"), click("Tab").gives("download"), click("Form").gives("download")},
		after: downloaded("report (4).csv"),
	},
	{
		name:  "download made by a script",
		html:  `<button onclick="setTimeout(() => Object.assign(document.createElement('a'), {href: window.URL.createObjectURL(new Blob(['a,b'])), download: 'made.csv'}).click(), 300)">Export</button>`,
		moves: []move{click("Export").gives("download: made.csv")}, after: downloaded("made.csv"),
	},
	{
		name:  "upload that the page refuses",
		html:  `<label>Photo <input type=file onchange="value = ''; note.textContent = 'Only JPG files are allowed'"></label><p id=note role=status></p>`,
		moves: []move{do(page.Upload, "Photo").gives("rejected: Only JPG")},
	},
	{
		name: "uploads",
		html: `<form method=post enctype=multipart/form-data><label>Plain <input type=file name=a></label>
		<label for=b>Styled</label><input type=file id=b name=b hidden><input type=file id=c name=c hidden>
		<button type=button onclick="c.click()">Attach a file</button><button>Save</button></form>
		<button onclick="Object.assign(document.createElement('input'), {type: 'file', onchange() { send({picked: this.files[0].name}) }}).click()">Portrait</button>`,
		moves: []move{click("Portrait").gives("dialog_opened: file chooser"), do(page.Upload, "Portrait"), do(page.Upload, "Plain").gives("value_set: resume.txt"),
			do(page.Upload, "Styled"), do(page.Upload, "Attach a file"), click("Save")},
		want: []string{"picked=resume.txt", strings.ReplaceAll("a=F b=F c=F", "F", "resume.txt:7")},
	},
}
