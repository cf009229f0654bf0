package goal

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

var otherReading = regexp.MustCompile(` or [^;]*`)

// leading describes the readings that are tried first.
func leading(goal string) string { return otherReading.ReplaceAllString(describe(Parse(goal)), "") }

func TestTheReaderTakesOverWhereTheGrammarIsLost(t *testing.T) {
	for _, c := range []struct{ goal, want string }{
		{"Nobody has used the Sandbox project for years, get rid of it.", "delete 'Sandbox' (project)"},
		{"Ann Lee has left the company, so she shouldn't be able to sign in any more.", "disable 'Ann Lee'"},
		{"The printer ticket is sorted, you can close it.", "close 'printer' (ticket)"},
		{"We have a new supplier called Brightside.", "create (supplier) [name=Brightside]"},
		{"Give host web-02 the description \"Spare\".", "change 'web-02' (host) [description=Spare]"},
		{"enable device spare-router", "enable 'spare-router' (device)"},
		{
			"log in, go to billing then invoices, click on INV-7, set notes to \"Late\", click update",
			"login; open 'billing'; open 'invoices'; open 'INV-7'; fill [notes=Late]; click 'update'",
		},
		{
			"Log in and open Orders. Tick the rows A-1 and A-2, then click Archive.",
			"login; open 'Orders'; pick 'A-1'; pick 'A-2'; click 'Archive'",
		},
		{"Test: sign in > Teams > New team > Name = Red > Save", "login; open 'Teams'; click 'New team'; fill [Name=Red]; click 'Save'"},
		{
			"Open Settings, overwrite Site name with Town Hall and press Save changes",
			"open 'Settings'; fill [Site name=Town Hall]; click 'Save changes'",
		},
	} {
		if got := leading(c.goal); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.goal, got, c.want)
		}
	}
}

func TestNoReadingDeletesWhatTheGoalDoesNotAskTo(t *testing.T) {
	for _, goal := range []string{
		"Apollo matters to us. Do not delete it.", "Never remove Bob", "I deleted the Apollo project yesterday", "Take the VPN ticket",
		"Find out whether I can delete the Apollo project", "Which user was deleted last?", "Remove the logo from the South Yard depot",
		"Empty the Trash folder", "If Apollo is finished it can go", "Check that the Apollo project is gone",
	} {
		for _, it := range Parse(goal).Items {
			if slices.ContainsFunc(append(it.Otherwise, it), func(reading Item) bool { return reading.Verb == "delete" }) {
				t.Errorf("%s: read as %s", goal, describe(Parse(goal)))
			}
		}
	}
}

func TestNoReadingLeavesADetailOut(t *testing.T) {
	for goal, detail := range map[string]string{
		"Book a table with a high chair": "chair", "Resolve ticket #2 as fixed": "fixed",
		`My name is Ada. Write to Sales with the message "Call me". I don't want the newsletter.`: "newsletter",
	} {
		for _, it := range Parse(goal).Items {
			for _, reading := range append(it.Otherwise, it) {
				if reading.Otherwise = nil; !strings.Contains(describe(Ledger{Items: []Item{reading}}), detail) {
					t.Errorf("%s: a reading lacks %q: %s", goal, detail, describe(Parse(goal)))
				}
			}
		}
	}
}

func TestAGoalThatAsksForNoStepIsUnread(t *testing.T) {
	for _, goal := range []string{
		"Expected: the user is listed.", "1. Expected: the row is gone", "Expected result: the page shows Saved", "Never remove Bob", "Thanks!", "",
	} {
		if items := Parse(goal).Items; len(items) != 1 || items[0].Kind != Unread || items[0].Text != goal {
			t.Errorf("%q: read as %q", goal, describe(Parse(goal)))
		}
	}
}

func TestARewordedGoalKeepsItsSense(t *testing.T) {
	for goal, want := range map[string]string{
		"Log in, open Users, enter ines as the username, don't tick Administrator, and click Save.": "-Administrator",
		"Lars Berg has moved to Lund, so please update his city.":                                   "'Lars Berg' [city=Lund]",
		"Step 1 - sign in\nStep 2 - click Reports":                                                  "login; ",
		"I would be grateful if you could set the page size to 50.":                                 "[page size=50]",
		`Delete Esme Rowe's "Drafts" collection.`:                                                   "delete 'Drafts'",
	} {
		if got := leading(goal); !strings.Contains(strings.ReplaceAll(got, `"`, "'"), want) || strings.Count(got, "delete") > 1 || strings.Contains(got, "step") {
			t.Errorf("%s\n got %s\nwant %s in it", goal, got, want)
		}
	}
}

func TestNoPartOfAGoalIsDropped(t *testing.T) {
	for goal, want := range map[string][]string{
		"Defer issue 3 and set its priority to wish.":                                                 {"defer", "priority=wish"},
		"Management > Devices > core-switch (log in first). Click Save.":                              {"'core-switch'", "login"},
		"Update Lars Berg's city to Lund in the customers table":                                      {"[city=Lund]", "customers"},
		"Go to Admin List -> New Admin, and tick Super admin.":                                        {"'Admin List'"},
		"Open Users, enter <secret>pw</secret> in both Password and Confirm password, and click Add.": {"=$pw]; click 'Add'"},
	} {
		got := leading(goal)
		for _, part := range want {
			if !strings.Contains(got, part) {
				t.Errorf("%s\n got %s\nwant %s in it", goal, got, part)
			}
		}
	}
	// A deletion has one object, whatever else its sentence names.
	for _, goal := range []string{`Delete the page Rooibos, with the reason "not a tea".`, "Delete the registered model toy-model."} {
		if items := Parse(goal).Items; len(items) != 1 {
			t.Errorf("%s: got %s", goal, leading(goal))
		}
	}
}
