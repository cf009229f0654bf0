package builtin

import (
	"testing"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

func TestDoneIsDoubtedWhenThePageSpeaksAgainstIt(t *testing.T) {
	form := pageOf("New group", textbox("Name", "Staff"), submit("Create"))
	created := []decide.Past{did(page.TypeText, form.Controls[0], "Staff", page.ValueSet, false), did(page.Click, form.Controls[1], "", page.Navigated, true)}
	followed := func(name string, effect page.EffectKind) []decide.Past {
		return []decide.Past{did(page.Click, link(name, "/r"), "", effect, true)}
	}
	for _, tc := range []struct {
		goal    string
		history []decide.Past
		page    *page.Observation
		want    string
	}{
		{`Create a group named "Staff"`, created, pageOf("Groups", link("Staff", "/1")), "DONE"},
		{`Create a group named "Staff"`, created, form, "unsure"},
		{"Open Reports", followed("Reports", page.Navigated), pageOf("Reports"), "DONE"},
		{"Open Reports", followed("Reports", page.Navigated), pageOf("Something went wrong"), "blocked"},
		{"Add this page to my watchlist", followed("Watch", page.Navigated), pageOf("Add this page to your watchlist?", submit("OK")), "CLICK OK"},
		{"Download the report", followed("Download", page.Downloaded), pageOf("Reports"), "DONE"},
		{"Download the report", followed("Download", page.Navigated), pageOf("Plans"), "unsure"},
	} {
		if got := verdict(t, &decide.Request{Goal: tc.goal, Page: tc.page, History: tc.history}); got != tc.want {
			t.Errorf("%s, on %q: got %s, want %s", tc.goal, tc.page.Title, got, tc.want)
		}
	}
}

func TestARejectedDoneBringsOutTheRemainingMove(t *testing.T) {
	form := pageOf("Profile", textbox("Name", "Ada"), submit("Save"))
	box := textbox("Search", "")
	box.ID = 50
	for _, tc := range []struct {
		goal    string
		history []decide.Past
		page    *page.Observation
		want    string
	}{
		{`Type "Ada" into Name`, []decide.Past{did(page.TypeText, form.Controls[0], "Ada", page.ValueSet, false)}, form, "CLICK Save"},
		{"Click Delete", []decide.Past{did(page.Click, link("Delete", "/d"), "", page.Navigated, true)}, pageOf("Are you sure?", submit("Yes"), link("No", "/")), "CLICK Yes"},
		{
			"Search for oolong", []decide.Past{did(page.TypeText, box, "oolong", page.ValueSet, false), did(page.Press, box, "Enter", page.Navigated, true)},
			pageOf("Results", link("Sencha", "/1"), link("Oolong", "/2")), "CLICK Oolong",
		},
		{"Click Pricing", []decide.Past{did(page.Click, link("Pricing", "/p"), "", page.Navigated, true)}, pageOf("Pricing", link("Home", "/")), "DONE"},
	} {
		req := &decide.Request{Goal: tc.goal, Page: tc.page, History: tc.history}
		if got := verdict(t, req); got != "DONE" {
			t.Errorf("%s: got %s before the checks spoke", tc.goal, got)
		}
		req.NotDone = "the text is missing"
		if got := verdict(t, req); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.goal, got, tc.want)
		}
	}
}
