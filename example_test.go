package jink_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/jink/jink"
)

func serveContactForm() *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			fmt.Fprint(w, "<h1>Thank you</h1>")
			return
		}
		fmt.Fprint(w, `<!doctype html><form method=post><label>Message <textarea name=message></textarea></label><button>Send</button></form>`)
	}))
}

func openSession() (session *jink.Session, closeBrowser func()) {
	ctx := context.Background()
	browser, err := jink.Launch(ctx, jink.Options{Models: jink.Models{Deciders: []string{"builtin"}}})
	if err != nil {
		log.Fatal(err)
	}
	if session, err = browser.NewSession(ctx, jink.SessionOptions{}); err != nil {
		log.Fatal(err)
	}
	return session, func() { _ = browser.Close() }
}

func ExampleRun() {
	site := serveContactForm()
	defer site.Close()

	result, err := jink.Run(context.Background(), jink.Task{
		Goal:   `Send the message "Hello"`,
		URL:    site.URL,
		Allow:  []string{"Send"},
		Expect: jink.Checks{Text: []string{"Thank you"}},
	}, jink.Options{Models: jink.Models{Deciders: []string{"builtin"}}})
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range result.Steps {
		fmt.Println(step.Operation, step.Target, step.Effect)
	}
	fmt.Println(result.Status)
	// Output:
	// TYPE_TEXT Message value_set
	// CLICK Send navigated
	// verified
}

func ExampleSession_Resume() {
	site := serveContactForm()
	defer site.Close()
	session, closeBrowser := openSession()
	defer closeBrowser()

	ctx := context.Background()
	// An error is in the Result too.
	result, _ := session.Run(ctx, jink.Task{Goal: `Send the message "Hello"`, URL: site.URL, Expect: jink.Checks{Text: []string{"Thank you"}}})
	fmt.Println(result.Reason, result.Subject)
	result, _ = session.Resume(ctx, jink.Answer{Approve: true})
	fmt.Println(result.Status)
	// Output:
	// needs_approval Send
	// verified
}

func ExampleSession_Route() {
	site := serveContactForm()
	defer site.Close()
	session, closeBrowser := openSession()
	defer closeBrowser()

	ctx := context.Background()
	task := jink.Task{Goal: "Send a message", URL: site.URL, Allow: []string{"Send"}, Expect: jink.Checks{Text: []string{"Thank you"}}}
	for _, message := range []string{"Hello", "Hello again"} {
		task.Values = map[string]string{"message": message}
		result, err := session.Run(ctx, task)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Status, "by", result.Steps[0].Decider)
		task.Route = session.Route()
	}
	// Output:
	// verified by builtin
	// verified by replay
}

func ExampleSession_Act() {
	site := serveContactForm()
	defer site.Close()
	session, closeBrowser := openSession()
	defer closeBrowser()

	ctx := context.Background()
	page, err := session.Observe(ctx, site.URL)
	if err != nil {
		log.Fatal(err)
	}
	for _, control := range page.Controls {
		fmt.Println(control.Role, control.Name)
	}
	result, _ := session.Act(ctx, jink.Move{Control: page.Controls[0].ID, Text: "Hello"}, jink.Task{})
	fmt.Println(result.Steps[0].Effect)
	// Output:
	// textbox Message
	// button Send
	// value_set
}

func ExampleSession_Collect() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<table><tr><th>Name<th>Price<tr><td>Beret<td>$45<tr><td>Cap<td>$38<tr><td>Beanie<td>$9.50</table>`)
	}))
	defer site.Close()
	session, closeBrowser := openSession()
	defer closeBrowser()

	ctx := context.Background()
	hats, err := session.Collect(ctx, jink.Collection{URL: site.URL, Where: []string{"price < 40"}, Sort: []string{"price"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range hats.Rows {
		fmt.Println(row.Get("name"), row.Get("price"))
	}
	// Output:
	// Beanie $9.50
	// Cap $38
}
