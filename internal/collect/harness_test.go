package collect_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jink/jink"
	"github.com/jink/jink/internal/canary"
	"github.com/jink/jink/internal/testsite"
)

var shared *jink.Browser

func TestMain(m *testing.M) {
	testsite.Main(m, &shared, func() (*jink.Browser, error) {
		return jink.Launch(context.Background(), jink.Options{Models: jink.Models{Deciders: []string{"builtin"}}})
	})
}

// newSession opens one in the shared browser, or with models in a browser of its own.
func newSession(t *testing.T, models ...jink.Models) *jink.Session {
	t.Helper()
	browser := shared
	if len(models) > 0 {
		var err error
		if browser, err = jink.Launch(t.Context(), jink.Options{Models: models[0]}); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = browser.Close() })
	}
	session, err := browser.NewSession(t.Context(), jink.SessionOptions{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return session
}

// framed puts content among what a site has on every page, which has more links than most lists.
func framed(content string) string {
	links := each(1, 14, `<li><a href="/section/#">Section number #</a></li>`)
	return `<!doctype html><html lang="en-GB"><meta charset="utf-8"><title>Results</title><div class="top"><ul>` + each(1, 5, `<li><a href="/menu/#">Menu #</a></li>`) +
		`</ul></div><div>` + content + `</div><footer><ul>` + links + `</ul></footer>`
}

// each repeats a template for the numbers from first to last, which stand in it as #.
func each(first, last int, template string) string {
	var all strings.Builder
	for n := first; n <= last; n++ {
		all.WriteString(strings.ReplaceAll(template, "#", fmt.Sprint(n)))
	}
	return all.String()
}

func collectAt(t *testing.T, session *jink.Session, site *testsite.Site, c jink.Collection) *jink.Collected {
	t.Helper()
	c.URL = site.URL + "/" + c.URL
	result, err := session.Collect(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	canary.Search(t, result)
	return result
}

// wantRows compares the named fields of each row, joined by |. A null is empty.
func wantRows(t *testing.T, result *jink.Collected, fields string, want ...string) {
	t.Helper()
	var got []string
	for _, row := range result.Rows {
		var values []string
		for name := range strings.SplitSeq(fields, "|") {
			values = append(values, strings.TrimSuffix(fmt.Sprint(row.Get(name)), "<nil>"))
		}
		got = append(got, strings.Join(values, "|"))
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s\n got %d: %.400s\nwant %d: %.400s\nended %s %s %s %q; the first row is %v", fields, len(got), fmt.Sprintf("%q", got), len(want), fmt.Sprintf("%q", want),
			result.Status, result.Reason, result.Message, result.Warnings, result.Rows[:min(1, len(result.Rows))])
	}
}
