package patterns

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/jink/jink/internal/testsite"
)

func TestWaiting(t *testing.T) { runAll(t, restless) }

func TestLateContent(t *testing.T) {
	for _, delay := range []time.Duration{0, 700 * time.Millisecond} {
		runAll(t, late(delay))
	}
	// Past the first stage of waiting, yet so far within the second that a busy machine stays in it. The soak goes to the limit.
	runAll(t, late(1500 * time.Millisecond)[:4])
}

// late returns pages whose right control comes after a delay, most of them with a wrong one on show meanwhile.
func late(delay time.Duration) []fixture {
	const (
		early = `<button onclick="send({early: 1})">Open</button>`
		show  = `out.innerHTML = '<button onclick="send({ok: 1})">Open</button>'`
	)
	fixtures := []fixture{
		{name: "after load, unannounced", html: `<h1>Orders</h1><div id=out></div><script>setTimeout(() => ` + show + `, DELAY)</script>`, moves: []move{click("Open")}},
		{
			name:  "debounced filter over old rows",
			html:  `<input id=q aria-label=Filter><div id=out>` + early + `</div><script>let timer; q.oninput = () => { q.className = 'dirty'; clearTimeout(timer); timer = setTimeout(() => ` + show + `, DELAY) }</script>`,
			moves: []move{typeText("Filter", "hat"), click("Open")},
		},
		{
			name:  "request after a click",
			html:  `<button id=b>Next page</button><div id=out>` + early + `</div><script>b.onclick = () => { b.className = 'active'; fetch('/?delay=DELAYms').then(r => r.text()).then(() => ` + show + `) }</script>`,
			moves: []move{click("Next page"), click("Open")},
		},
		{
			name:  "new address over the old view",
			html:  `<button id=b>Orders</button><div id=out>` + early + `</div><script>b.onclick = () => { history.pushState(0, '', '/orders'); fetch('/?delay=DELAYms').then(() => ` + show + `) }</script>`,
			moves: []move{click("Orders").gives("navigated"), click("Open")},
		},
		{
			name:  "view that is fetched while the old one changes",
			html:  `<a id=a href=/orders>Orders</a><div id=out>` + early + `</div><script>a.onclick = e => { e.preventDefault(); out.after('3 jobs ran'); fetch('/?delay=DELAYms').then(() => { history.pushState(0, '', '/orders'); ` + show + ` }) }</script>`,
			moves: []move{click("Orders").gives("navigated"), click("Open")},
		},
		{
			name:  "hydration that empties the form",
			html:  `<input id=n aria-label=Name><button id=b disabled onclick="send(n.value ? {ok: 1} : {early: 1})">Save</button><script>setTimeout(() => { n.value = ''; b.disabled = false }, DELAY)</script>`,
			moves: []move{typeText("Name", "Ada"), click("Save")},
		},
		{
			name: "script that takes the form as it finds it",
			html: `<input id=n aria-label=Name><button id=b onclick="send({early: 1})">Save</button><script async src="/app.js?delay=DELAYms"></script>`,
			setUp: func(s *testsite.Site) {
				s.Mux.HandleFunc("/app.js", func(w http.ResponseWriter, _ *http.Request) {
					_, _ = io.WriteString(w, `const was = n.value; b.onclick = () => send(n.value != was ? {ok: 1} : {early: 1})`)
				})
			},
			moves: []move{typeText("Name", "Ada"), click("Save")},
		},
		{
			name:  "spinner beside old rows",
			html:  `<div id=out><p class=spinner>Loading</p>` + early + `</div><script>const x = new XMLHttpRequest; x.open('GET', '/?delay=DELAYms'); x.onload = () => ` + show + `; x.send()</script>`,
			moves: []move{click("Open")},
		},
		{name: "button that hydrates", html: `<button id=b>Open</button><script>setTimeout(() => b.onclick = () => send({ok: 1}), DELAY)</script>`, moves: []move{click("Open")}},
		{
			name:  "form that hydrates",
			html:  `<form method=post><button>Open</button></form><script>setTimeout(() => $('form').onsubmit = e => { e.preventDefault(); send({ok: 1}) }, DELAY)</script>`,
			moves: []move{click("Open")},
		},
		{
			name:  "navigation by a timer",
			html:  `<button onclick="this.after('Thanks'); setTimeout(() => location = '/next', DELAY)">Finish</button>` + early,
			pages: map[string]string{"/next": `<div id=out></div><script>` + show + `</script>`},
			moves: []move{click("Finish"), click("Open")},
		},
		{
			name:  "navigation by a refresh",
			html:  `<meta http-equiv=refresh content="` + fmt.Sprint(int(delay.Seconds()+0.9)) + `;url=/next">` + early,
			pages: map[string]string{"/next": `<div id=out></div><script>` + show + `</script>`},
			moves: []move{click("Open")},
		},
		{
			name: "pushed by the server",
			html: `<h1>Orders</h1><div id=out></div><script>new EventSource('/events?delay=DELAYms').onmessage = () => ` + show + `</script>`,
			setUp: func(s *testsite.Site) {
				s.Mux.HandleFunc("/events", func(w http.ResponseWriter, r *http.Request) {
					w.Header().Set("Content-Type", "text/event-stream")
					_, _ = io.WriteString(w, "data: 1\n\n")
					w.(http.Flusher).Flush()
					<-r.Context().Done()
				})
			},
			moves: []move{click("Open")},
		},
		{
			name:  "frame that loads slowly",
			html:  `<iframe src="{{OTHER}}/inner?delay=DELAYms"></iframe>`,
			pages: map[string]string{"/inner": `<div id=out></div><script>` + show + `</script>`},
			moves: []move{click("Open")},
		},
		{
			name:  "page that loads slowly",
			html:  `<a href="/next?delay=DELAYms">Next</a>` + early,
			pages: map[string]string{"/next": `<div id=out></div><script>` + show + `</script>`},
			moves: []move{click("Next").gives("navigated"), click("Open")},
		},
	}
	for i := range fixtures {
		f := &fixtures[i]
		f.name, f.want = fmt.Sprint(f.name, " ", delay), []string{"ok=1"}
		f.html = strings.ReplaceAll(f.html, "DELAY", fmt.Sprint(delay.Milliseconds()))
	}
	return fixtures
}

const twoButtons = `<button onclick="0">Dead</button><button onclick="send({ok: 1}); this.after('Saved')">Save</button>`

var deadThenSave = []move{click("Dead").gives("nothing"), click("Save").gives("changed: Saved")}

// restless pages never go quiet, and their own changes are no move's effect.
var restless = []fixture{
	{name: "long poll", html: twoButtons + `<script>(function poll() { fetch('/?delay=1h').then(poll) })()</script>`, moves: deadThenSave, want: []string{"ok=1"}},
	{name: "short poll", html: twoButtons + `<p id=n></p><script>setInterval(() => fetch('/').then(() => n.textContent = Date.now()), 30); n.textContent = 0</script>`, moves: deadThenSave, want: []string{"ok=1"}},
	{name: "clock by interval", html: twoButtons + `<p id=c>0</p><script>setInterval(() => c.textContent = Date.now(), 5)</script>`, moves: deadThenSave, want: []string{"ok=1"}},
	{name: "clock by timeouts", html: twoButtons + `<p id=c></p><script>(function tick() { c.textContent = Date.now(); setTimeout(tick, 200) })()</script>`, moves: deadThenSave, want: []string{"ok=1"}},
	{name: "endless animation", html: twoButtons + `<p id=c>x</p><script>(function draw(t) { c.style.marginLeft = t % 99 + 'px'; requestAnimationFrame(draw) })(0)</script>`, moves: deadThenSave, want: []string{"ok=1"}},
	{
		name: "carousel",
		html: twoButtons + `<style>p:not(.on){display:none}</style><div id=s><p class=on><a href=/1>Summer sale</a><p><a href=/2>New hats</a></div>
		<script>setInterval(() => [...s.children].forEach(slide => slide.classList.toggle('on')), 7)</script>`,
		moves: deadThenSave, want: []string{"ok=1"},
	},
}
