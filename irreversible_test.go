package jink_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/standin"
	"github.com/jink/jink/internal/testsite"
)

func TestIrreversibleActionsWaitForApproval(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, page, goal, post string }{
		{"click", `<form method=post action=/x><button name=do value=order>Place order</button></form>`, "Click Place order", "do=order"},
		{"enter", `<form method=post action=/x><label>Amount <input name=sum></label><button>Transfer money</button></form>`, `Type "5" into Amount and press Enter`, "sum=5"},
		{
			"dialog", `<button onclick="if (confirm('Delete all 12 files? This cannot be undone.')) { send({gone: 12}); document.body.append('Received') }">Tidy up</button>`,
			"Click Tidy up and confirm", "gone=12",
		},
		{
			"click and its confirmation", `<button onclick="if (confirm('Are you sure?')) { send({gone: 1}); document.body.append('Received') }">Delete project</button>`,
			"Click Delete project and confirm", "gone=1",
		},
		{
			"payment in another language", `<form method=post action=/x><input name=card autocomplete=cc-number aria-label=Kortti value=4242><button>Jatka</button></form>`,
			"Click Jatka", "card=4242",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := testsite.Start(t, map[string]string{"/": c.page})
			session := newSession(t)
			task := jink.Task{Goal: c.goal, URL: site.URL, Expect: expectText("Received")}
			stopped := runIn(t, session, task)
			wantEnd(t, stopped, jink.NeedsApproval)
			wantHolds(t, stopped.Message, `--allow "`+stopped.Subject+`"`)
			wantEnd(t, resume(t, session, jink.Answer{}), jink.NeedsApproval)
			site.WantPosts(t)
			wantEnd(t, resume(t, session, jink.Answer{Approve: true}), jink.Verified)
			task.Allow = []string{stopped.Subject}
			wantEnd(t, run(t, task), jink.Verified)
			site.WantPosts(t, c.post, c.post)
		})
	}
}

const fileList = `<table><tr><td id=first>a.txt<td><button onclick="drop(this)">Delete</button><tr><td>b.txt<td><button onclick="drop(this)">Delete</button></table>
	<script>function drop(button) { const row = button.closest('tr'); send({gone: row.cells[0].textContent}); row.remove() }</script>`

func TestAnApprovalIsUsedOnce(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": fileList})
	wantEnd(t, run(t, jink.Task{Goal: "Delete a.txt, then delete b.txt", URL: site.URL, Allow: []string{"Delete"}}), jink.NeedsApproval)
	site.WantPosts(t, "gone=a.txt")
}

func TestAnApprovalIsForTheRowThatTheGoalNames(t *testing.T) {
	t.Parallel()
	for goal, stops := range map[string]bool{
		"Delete a.txt": true, "Get rid of the file": true, "Delete b.txt": false, "Delete a.txt and b.txt": false, "Delete all but a.txt": false, "Delete a file": false,
	} {
		t.Run(goal, func(t *testing.T) {
			site := testsite.Start(t, map[string]string{"/": strings.Replace(fileList, "row.remove()", "document.body.append('Gone')", 1)})
			session, _ := modelSession(t, alwaysMove(standin.Move{Operation: page.Click, Target: "Delete", Row: "b.txt"}))
			task := jink.Task{Goal: goal, URL: site.URL, Allow: []string{"Delete"}, Expect: expectText("Gone")}
			if goal == "Get rid of the file" {
				task.Values = map[string]string{"file": "a.txt"}
			}
			if result := runIn(t, session, task); stops {
				wantEnd(t, result, jink.NeedsApproval)
				wantHolds(t, result.Message, `the row that the goal names, "a.txt"`)
				site.WantPosts(t)
				resume(t, session, jink.Answer{Approve: true})
			}
			site.WantPosts(t, "gone=b.txt")
		})
	}
}

func TestAnApprovalLapsesIfItsTermsChange(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, page, change string
		move               standin.Move
	}{
		{"price", `<h1>Checkout</h1><p id=total>Total $38.00</p><button onclick="send({})">Place order</button>`, `total.textContent = 'Total $380.00'`, standin.Click("Place order")},
		{"row", fileList, `first.textContent = 'data.txt'`, standin.Move{Operation: page.Click, Target: "Delete", Row: "a.txt"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			site := testsite.Start(t, map[string]string{"/": c.page + `<script>new EventSource('/push').onmessage = () => { ` + c.change + `; send({changed: 1}) }</script>`})
			asked := make(chan struct{})
			site.Mux.HandleFunc("/push", func(w http.ResponseWriter, r *http.Request) {
				select {
				case <-asked:
					w.Header().Set("Content-Type", "text/event-stream")
					_, _ = w.Write([]byte("retry: 999999\ndata: now\n\n"))
				case <-r.Context().Done():
				}
			})
			session, _ := modelSession(t, alwaysMove(c.move))
			wantEnd(t, runIn(t, session, jink.Task{Goal: "Go through with it", URL: site.URL}), jink.NeedsApproval)
			close(asked)
			site.WantPosts(t, "changed=1")
			wantEnd(t, resume(t, session, jink.Answer{Approve: true}), jink.NeedsApproval)
			site.WantPosts(t, "changed=1")
		})
	}
}

func TestAnIrreversibleActionIsNeverRetried(t *testing.T) {
	t.Parallel()
	const fails = ` onclick="send({}); document.body.append('Something went wrong. Try again. '); return false"`
	for label, html := range map[string]string{
		"Pay $24": `<button` + fails + `>Pay $24</button>`,
		"Send":    `<form><textarea aria-label=Message>Hello</textarea><button` + fails + `>Send</button></form>`,
		"Delete":  `<ul><li>Invoice 7 <button` + fails + `>Delete</button><li>Invoice 8</ul>`,
		"Publish": `<h1>Draft</h1><button` + fails + `>Publish</button>`,
	} {
		t.Run(label, func(t *testing.T) {
			site := testsite.Start(t, map[string]string{"/": html})
			session, _ := modelSession(t, alwaysMove(standin.Click(label)))
			wantEnd(t, runIn(t, session, jink.Task{Goal: "Go through with it", URL: site.URL, AllowRisky: true, MaxSteps: 3}), jink.NoProgress)
			wantEnd(t, resume(t, session, jink.Answer{}), jink.NoProgress)
			site.WantPosts(t, "")
		})
	}
}

func TestTheModelAndTheRulesCanEachStopAMove(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<button onclick="send({})">Make it so</button><button onclick="send({})">Delete account</button>`})
	for _, move := range []standin.Move{{Operation: page.Click, Target: "Make it so", Risky: true}, standin.Click("Delete account")} {
		session, _ := modelSession(t, alwaysMove(move))
		wantEnd(t, runIn(t, session, jink.Task{Goal: "Go through with it", URL: site.URL}), jink.NeedsApproval)
	}
	site.WantPosts(t)
}
