package server_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/server"
	"github.com/jink/jink/internal/server/api"
	"github.com/jink/jink/internal/server/task"
	"github.com/jink/jink/internal/shop"
	"github.com/jink/jink/internal/testsite"
)

const (
	loginPage = `<title>Log in</title><form method=post action=/home><label>Username <input name=user></label>
		<label>Password <input name=password type=password></label><button>Log in</button></form>`
	applyPage = `<title>Apply</title><form method=post action=/done enctype=multipart/form-data><label>CV <input type=file name=cv></label><button>Upload</button></form>`
	homePage  = `<title>Home</title><h1>Welcome back</h1><a href=/login>Log out</a>`
)

func TestBuyReadAndFollow(t *testing.T) {
	t.Parallel()
	n, h := start(t), openShop(t)
	bought := n.task(jink.Verified, "POST /v1/tasks", h.buy())
	h.wantOrders(t, 1)
	path := "/v1/tasks/" + bought.ID
	if again := n.task(jink.Verified, "GET "+path, nil); !again.Ended() || again.Held() || !slices.Equal(again.Steps, bought.Steps) || again.Goal != shop.Goal {
		t.Errorf("read back %+v", again)
	}
	wantText(t, n.want(200, "GET "+bought.Trace, nil).body, shop.Goal, "Place order")
	wantText(t, n.want(200, "GET "+path+"/inspector", nil).body, "<html", "Place order")
	events := n.want(200, "GET "+path+"/events", nil, "Last-Event-ID", "2").body
	if got := strings.Count(events, "event: step\n"); got != len(bought.Steps)-2 || !strings.HasPrefix(events, "id: 3\n") {
		t.Errorf("after the second of %d steps came %s", len(bought.Steps), events)
	}
	wantText(t, events, "event: result\ndata: {\"id\":\""+bought.ID)
	wantText(t, n.until("/metrics", `jink_tasks_total{reason="",status="verified"} 1`).body, "jink_tasks_queued 0", `route="POST /v1/tasks"`)
	wantText(t, n.logs.String(), `"msg":"task ended","task":"`+bought.ID)
	for _, missing := range []string{"/v1/tasks/none", "/v1/tasks/%00/events", path + "/screenshot", path + "/downloads/..%2Ftrace%2Ftrace.jsonl"} {
		n.want(404, "GET "+missing, nil)
	}
	n.want(409, "POST "+path+"/resume", nil)
	n.task(jink.Verified, "POST "+path+"/cancel", nil)
}

func TestStopAndResume(t *testing.T) {
	t.Parallel()
	n, h := start(t, func(c *server.Config) { c.Workers = 1 }), openShop(t)
	values := shop.Values()
	delete(values, "postcode")
	stop := n.task(jink.NeedsInput, "POST /v1/tasks", with(h.browse(), "values", values))
	path := "/v1/tasks/" + stop.ID
	resume := "POST " + path + "/resume"
	if !stop.Held() || stop.Ended() {
		t.Fatalf("the stop cannot be resumed: %+v", stop.Times)
	}
	wantText(t, stop.Needs+": "+stop.Message, `values: "Postcode" `, "; give it in values")
	// A stopped task takes up no worker.
	other := n.task(jink.NeedsApproval, "POST /v1/tasks", h.browse())
	wantText(t, other.Needs+": "+other.Message, `approve: "Place order" looks irreversible; resume with approve`)
	if got := n.task(jink.Cancelled, "POST /v1/tasks/"+other.ID+"/cancel", nil); got.Needs != "" || !strings.HasSuffix(got.Message, "looks irreversible") {
		t.Errorf("a cancelled stop still gives advice: %+v", got)
	}
	n.want(409, "POST /v1/tasks/"+other.ID+"/resume", object{"approve": true})

	wantText(t, n.want(400, resume, object{"approve": true}).body, "nothing to approve")
	wantText(t, n.want(400, resume, object{"secrets": object{"x": ""}}).body, "is empty")
	n.task(jink.NeedsApproval, resume, object{"values": object{stop.Subject: "01234"}})
	wantText(t, n.want(400, resume, object{"approve": true, "subject": "Delete account"}).body, "Place order")
	n.until(path+"/screenshot", "\xff\xd8\xff")
	h.wantOrders(t, 0)

	codes := make([]int, 5)
	var approvals sync.WaitGroup
	for i := range codes {
		approvals.Go(func() {
			got, _ := n.try(resume, object{"approve": true})
			codes[i] = got.code
		})
	}
	approvals.Wait()
	if slices.Sort(codes); !slices.Equal(codes, []int{200, 409, 409, 409, 409}) {
		t.Errorf("five approvals at once gave %v", codes)
	}
	n.task(jink.Verified, "GET "+path, nil)
	h.wantOrders(t, 1)
}

func TestHoldAndKeepRunOut(t *testing.T) {
	t.Parallel()
	n, h := start(t, func(c *server.Config) { c.Hold, c.Keep = 50*time.Millisecond, time.Second }), openShop(t)
	path := n.queue(h.browse())
	n.until("/metrics", `jink_tasks_total{reason="needs_approval",status="stopped"} 1`)
	n.until("/metrics", "jink_tasks_held 0")
	n.until(path, "no such task")
	h.wantOrders(t, 0)
}

func TestCancelWhileRunning(t *testing.T) {
	t.Parallel()
	n, h := start(t), openShop(t)
	ordering, _ := h.stall()
	path := n.queue(h.buy())
	<-ordering
	wantText(t, n.until(path, "Postcode").body, `"status":"running"`)
	n.want(409, "POST "+path+"/resume", nil)
	if got := n.task(jink.Cancelled, "POST "+path+"/cancel", nil); !got.Ended() || got.Steps[len(got.Steps)-1].Target != h.OrderLabel() {
		t.Errorf("cancelled with %+v", got)
	}
}

func TestQueueOutlivesTheServer(t *testing.T) {
	t.Parallel()
	first, h := start(t, noWorkers, func(c *server.Config) { c.API.MaxQueue = 3 }), openShop(t)
	paths := make([]string, 8)
	var repeats sync.WaitGroup
	for i := range paths {
		repeats.Go(func() { paths[i] = first.queue(h.buy(), "Idempotency-Key", "order-1") })
	}
	repeats.Wait()
	if len(slices.Compact(slices.Clone(paths))) != 1 {
		t.Fatalf("one key made the tasks %v", paths)
	}
	first.want(409, "POST /v1/tasks", h.browse(), "Idempotency-Key", "order-1")
	dropped, last := first.queue(h.buy()), first.queue(h.buy())
	if got := first.want(429, "POST /v1/tasks", h.buy()); got.header.Get("Retry-After") == "" {
		t.Error("a full queue gave no Retry-After")
	}
	if again := first.queue(h.buy(), "Idempotency-Key", "order-1"); again != paths[0] {
		t.Errorf("a repeat at a full queue gave %s", again)
	}
	first.task(jink.Cancelled, "POST "+dropped+"/cancel", nil)

	newest := decode[api.Page](t, first.want(200, "GET /v1/tasks?status=queued&limit=1", nil))
	oldest := decode[api.Page](t, first.want(200, fmt.Sprint("GET /v1/tasks?status=queued&limit=1&cursor=", newest.Next), nil))
	if !strings.HasSuffix(last, newest.Tasks[0].ID) || !strings.HasSuffix(paths[0], oldest.Tasks[0].ID) || oldest.Next != 0 {
		t.Errorf("listed %+v and then %+v", newest, oldest)
	}
	first.stop()

	second := start(t, func(c *server.Config) { c.Data = first.data })
	second.task(jink.Verified, "GET "+last+"?wait=true", nil)
	second.task(jink.Verified, "POST /v1/tasks", h.buy(), "Idempotency-Key", "order-1")
	h.wantOrders(t, 2)
}

func TestDrain(t *testing.T) {
	t.Parallel()
	for limit, end := range map[time.Duration]any{time.Hour: jink.Verified, 0: jink.Interrupted} {
		t.Run(fmt.Sprint(end), func(t *testing.T) {
			t.Parallel()
			n, h := start(t, func(c *server.Config) { c.Drain = limit }), openShop(t)
			ordering, release := h.stall()
			answered := make(chan response)
			go func() {
				got, _ := n.try("POST /v1/tasks", h.buy())
				answered <- got
			}()
			<-ordering
			go n.stop()
			if limit > 0 {
				n.until("/healthz", "shutting down")
				n.want(503, "POST /v1/tasks", h.buy())
				release()
			}
			got := decode[task.Task](t, <-answered)
			if (got.Status != end && got.Reason != end) || len(got.Steps) < 8 {
				t.Errorf("the caller got %+v", got)
			}
			n.stop()
			start(t, noWorkers, func(c *server.Config) { c.Data = n.data }).task(end, "GET /v1/tasks/"+got.ID, nil)
			h.wantOrders(t, 1)
		})
	}
}

func TestSecretsAreNeverStoredOrTold(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/login": loginPage, "/home": homePage})
	login := object{
		"goal": "Log in as ada with the password " + canary.Secret, "url": site.URL + "/login", "values": object{"username": "ada"},
		"secrets": object{"password": canary.Secret}, "expect": object{"text": []string{"Welcome back"}},
	}
	first := start(t, noWorkers)
	onDisk := func() (contents []any) {
		_ = filepath.WalkDir(first.data, func(path string, _ os.DirEntry, _ error) error {
			content, _ := os.ReadFile(path)
			contents = append(contents, string(content))
			return nil
		})
		return contents
	}
	path := first.queue(with(login, "goal", "Log in as ada"), "Idempotency-Key", canary.Secret)
	first.task(jink.Cancelled, "POST "+first.queue(login)+"/cancel", nil)
	inURL := strings.Replace(site.URL, "//", "//ada:basic-pass@", 1)
	quoting := first.queue(object{"goal": "Go to " + inURL, "url": inURL})
	first.task(jink.Cancelled, "POST "+quoting+"/cancel", nil)
	if canary.Search(t, onDisk()...); strings.Contains(fmt.Sprint(onDisk()...), "basic-pass") {
		t.Error("a password in the goal's address was stored")
	}
	for _, wrong := range []any{
		with(login, "secrets", object{"password": []string{canary.Secret}}), with(login, "secrets", canary.Secret), with(login, "extra", canary.Secret),
		with(login, "allow_origins", []string{"x/" + strings.ReplaceAll(canary.Secret, "@", "%40")}), with(login, "url", "file:///"+canary.Secret), `{"secrets": {"password": ` + canary.Secret,
	} {
		canary.Search(t, first.want(400, "POST /v1/tasks", wrong).body)
	}
	first.stop()

	n := start(t, func(c *server.Config) { c.Data = first.data })
	n.task(jink.Verified, "GET "+path+"?wait=true", nil)
	site.WantPosts(t, "password="+canary.Secret+" user=ada")
	for _, route := range []string{path, path + "/events", path + "/trace", path + "/inspector", "/v1/tasks", "/metrics"} {
		canary.Search(t, n.want(200, "GET "+route, nil).body)
	}
	canary.Search(t, append(onDisk(), first.logs.String(), n.logs.String())...)
}

func TestNothingPassesBetweenTasks(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": `<title>Reports</title><a href=/report.csv>Download the report</a><p id=state>Loading…</p><script>
		(async () => {
			const had = [document.cookie, localStorage.mark, sessionStorage.mark, window.name, (await indexedDB.databases()).length, (await caches.keys()).length]
			document.cookie = 'mark=1; max-age=999', localStorage.mark = sessionStorage.mark = window.name = 1
			await new Promise(done => indexedDB.open('mark').onsuccess = done), await caches.open('mark')
			await send({had: had.join(''), cached: await (await fetch('/cached')).text()})
			state.textContent = 'Marked'
		})()</script>`})
	var reports, fetches atomic.Int32
	site.Mux.HandleFunc("/cached", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=999")
		fmt.Fprint(w, fetches.Add(1))
	})
	site.Mux.HandleFunc("/report.csv", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", "attachment")
		_, _ = io.WriteString(w, fmt.Sprint("report ", reports.Add(1)))
	})
	n := start(t, func(c *server.Config) { c.Workers = 1 })
	var posts []string
	for i := 1; i <= 3; i++ {
		got := n.task(jink.Verified, "POST /v1/tasks", object{"goal": "Download the report", "url": site.URL, "expect": object{"text": []string{"Marked"}}})
		if len(got.Downloads) != 1 || !strings.HasSuffix(got.Downloads[0], "/report.csv") {
			t.Fatalf("task %d has the downloads %q", i, got.Downloads)
		}
		if content := n.want(200, "GET "+got.Downloads[0], nil).body; content != fmt.Sprint("report ", i) {
			t.Errorf("task %d downloaded %q", i, content)
		}
		posts = append(posts, fmt.Sprintf("cached=%d had=00", i))
	}
	site.WantPosts(t, posts...)
	eventually(t, "no download is left on disk", func() bool {
		left, _ := filepath.Glob(filepath.Join(n.data, "running/*/*/*/downloads/*"))
		return len(left) == 0
	})
	wantText(t, n.want(200, "GET /metrics", nil).body, "jink_browser_starts_total 1\n")
}

func TestUpload(t *testing.T) {
	t.Parallel()
	site := testsite.Start(t, map[string]string{"/": applyPage})
	n := start(t)
	upload := object{"goal": "Upload the CV", "url": site.URL, "expect": object{"text": []string{"Received"}}}
	cv := task.Upload{Name: "ada.txt", Content: []byte("twelve bytes")}
	n.task(jink.Verified, "POST /v1/tasks", with(upload, "files", object{"cv": cv}))
	stop := n.task(jink.NeedsInput, "POST /v1/tasks", upload)
	n.task(jink.Verified, "POST /v1/tasks/"+stop.ID+"/resume", object{stop.Needs: object{stop.Subject: cv}})
	site.WantPosts(t, "cv=ada.txt:12", "cv=ada.txt:12")
	n.want(400, "POST /v1/tasks", with(upload, "files", object{"cv": task.Upload{Name: "../ada.txt", Content: []byte("x")}}))
}
