package builtin

import (
	"testing"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

func inTable(row string, c page.Control) page.Control {
	c.Row, c.Columns = row, "Name | State"
	return c
}

func TestADescriptionFindsTheOneThingThatFitsIt(t *testing.T) {
	rows := func(names ...string) *page.Observation {
		var controls []page.Control
		for _, name := range names {
			controls = append(controls, inTable(name+" | new", button("Close")))
		}
		return pageOf("Tickets", controls...)
	}
	const goal = "The ticket about the broken chair is sorted, you can close it."
	checkMoves(t, []moveCase{
		{goal, rows("Lamp is broken", "Chair is broken"), nil, "CLICK Close Chair is broken | new"},
		{goal, rows("Lamp is broken", "New chair"), nil, "unsure"},
		{goal, rows("Chair is broken", "Broken leg on a chair"), nil, "unsure"},
	})
}

func TestAStateIsSetInWhateverFieldHoldsIt(t *testing.T) {
	form := func(field page.Control) *page.Observation { return pageOf("Ann Lee", posted(field), submit("Save")) }
	checkMoves(t, []moveCase{
		{"Deactivate the user Ann Lee", form(ticked(checkbox("Active"))), nil, "UNCHECK Active"},
		{"Deactivate the user Ann Lee", form(checkbox("Suspended")), nil, "CHECK Suspended"},
		{"Deactivate the user Ann Lee", form(dropdown("Status", "Active", "Active", "Locked")), nil, "SELECT Status Locked"},
		{"Deactivate the user Ann Lee", form(dropdown("Enabled", "Yes", "Yes", "No")), nil, "SELECT Enabled No"},
		{"Deactivate the user Ann Lee", form(ticked(checkbox("Send a note when active users post"))), nil, "unsure"},
		{"Resolve ticket 7", pageOf("Ticket #7", posted(dropdown("Status", "New", "New", "Closed", "Resolved")), submit("Save")), nil, "SELECT Status Resolved"},
		{"Resolve ticket 7", pageOf("Ticket #7", button("close")), nil, "unsure"},
	})
}

func TestAValueWithNoLabelNeedsAReasonForItsField(t *testing.T) {
	company := func(fields ...page.Control) *page.Observation {
		return pageOf("Kestrel Freight", append(fields, posted(textbox("Name", "Kestrel Freight")), submit("Save"))...)
	}
	checkMoves(t, []moveCase{
		{"Kestrel Freight has moved to Grimsby.", company(posted(textbox("City", "Hull"))), nil, "TYPE_TEXT City Grimsby"},
		{"Kestrel Freight has moved to Grimsby.", company(posted(textbox("Motto", "On time"))), nil, "unsure"},
	})
}

func TestLookAlikesOfTheTaskAreLeftAlone(t *testing.T) {
	filter := textbox("Last name", "")
	filter.Hint = "filter surname"
	apply := button("Apply")
	apply.Form, apply.Submits = 900, true
	posts := pageOf("Home", inRow("Piano scales | music | oldstuff", link("Delete", "/d/1")), inRow("Roses | garden", link("Delete", "/d/2")))
	checkMoves(t, []moveCase{
		{"Change the last name of user ahall to Reid", pageOf("Users", filter, apply, inTable("ahall | active", link("ahall", "/u/1"))), nil, "CLICK ahall ahall | active"},
		{"Delete the tag oldstuff", posts, nil, "unsure"},
		{"Add a site called Depot", pageOf("Sites", link("plus", "/sites/new")), nil, "CLICK plus"},
	})
}

func TestATaskIsNotDoneWhileThePageStillAsks(t *testing.T) {
	brought := func(history []decide.Past, ids ...int) []decide.Past {
		history[0].Effect.NewControls = ids
		return history
	}
	pressed := func(c page.Control, id int, effect page.EffectKind) []decide.Past {
		c.ID = id
		return []decide.Past{did(page.Click, c, "", effect, true)}
	}
	reply := pageOf("Ticket #7", posted(dropdown("Status", "resolved", "new", "resolved")), submit("Update Ticket"))
	checkMoves(t, []moveCase{
		{"Delete the site Depot", pageOf("Sites", button("Cancel"), submit("Continue")), brought(pressed(button("Go"), 800, page.Appeared), 1, 2), "CLICK Continue"},
		{"Delete the Cinema bill", pageOf("Bills", button("Are you sure?")), pressed(button("delete"), 1, page.Changed), "CLICK Are you sure?"},
		{"Close ticket 7", reply, pressed(link("Close", "/here"), 800, page.Navigated), "CLICK Update Ticket"},
	})
}

func TestAnAddedTagJoinsTheOthers(t *testing.T) {
	form := pageOf("Tax deadlines", posted(textbox("Tags", "money")), submit("Save"))
	if move := best(t, &decide.Request{Goal: `Add the tag "todo" to Tax deadlines`, Page: form}).Move; move.Text != "todo" || !move.Append {
		t.Errorf("got %+v", move)
	}
}

func TestADeletionThatOnlyLedToAQuestion(t *testing.T) {
	remove := link("Delete principal", "/delete")
	asked := pageOf("Old projector", link("Confirm deletion", "/delete?sure"), remove)
	remove.ID, remove.Section = 800, "Old projector"
	pressed := []decide.Past{did(page.Click, remove, "", page.Navigated, true)}
	checkMoves(t, []moveCase{
		{"Delete the resource Old projector", asked, pressed, "CLICK Confirm deletion"},
		{"Delete the resource Old projector", pageOf("Old projector", link("Delete principal", "/delete")), pressed, "unsure"},
		{"Delete the resource Old projector", pageOf("Resources", link("Lamp", "/1")), pressed, "DONE"},
		{"Add a party category called Trade", pageOf("Parties", button("New")), nil, "unsure"},
	})
}
