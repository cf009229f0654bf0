package builtin

import (
	"testing"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

func menuOf(name, entries string) page.Control {
	c := inMenu(button(name))
	c.Collapsed, c.Reveals = true, entries
	return c
}

func TestADeedIsNotDoneToMoreThanItsSubject(t *testing.T) {
	group := pageOf("Group: Sales team", link("Delete group", "/g/3/delete"),
		inTable("Abby Grant | member", link("Remove", "/g/3/1")), inTable("Boris Klein | member", link("Remove", "/g/3/2")))
	checkMoves(t, []moveCase{
		{"Remove Boris Klein from the Sales team group.", group, followed(inTable("Sales team | Abby Grant, Boris Klein", link("3", "/g/3"))), "CLICK Remove Boris Klein | member"},
		{`Send the "Hotel details" mail.`, pageOf("Outbox", link("Send all", "/all"), inTable("Hotel details | draft", link("Hotel details", "/m/1"))), nil, "CLICK Hotel details Hotel details | draft"},
		{"Delete the post Ferry times", pageOf("Home", inRow("Activity | Ferry times | Trash (0)", link("Trash (0)", "/comments?trash"))), nil, "unsure"},
		{"Rename the member Kenjy to Kenji.", pageOf("Kenjy", posted(textbox("Name", "")), submit("Add")), nil, "unsure"},
	})
}

func TestARowIsOpenedByItsOwnLink(t *testing.T) {
	const bruno, carla = "bk | Bruno Koch | Guests", "cd | Carla Diaz | Guests"
	users := pageOf("Users", inTable(bruno, link("bk", "/u/1")), inTable(bruno, link("Guests", "/g/8")), inTable(carla, link("cd", "/u/2")), inTable(carla, link("Guests", "/g/8")))
	checkMoves(t, []moveCase{{"Open Bruno Koch", users, nil, "CLICK bk " + bruno}})
}

func TestThePageSaysWhereANameEnds(t *testing.T) {
	checkMoves(t, []moveCase{
		{"Open Slugs in the lettuce", pageOf("Growing", link("Slugs", "/t/1"), link("Slugs in the lettuce", "/t/2")), nil, "CLICK Slugs in the lettuce"},
		{"Open Orders from the Sales menu", pageOf("Home", menuOf("Sales", "Orders | Quotes"), link("Help", "/h")), nil, "CLICK Sales"},
		{"Click my name", pageOf("Home", menuOf("Fleet", "Depots | Vans"), menuOf("Ada Byron", "Profile | Log out")), nil, "CLICK Ada Byron"},
		{"Open pets", pageOf("Clinic", link("pets", "/sql?db=c&table=pets"), link("pets", "/sql?table=pets&db=c")), nil, "CLICK pets"},
	})
	entry := link("Create new", "/issues/new")
	entry.Section = "Issues"
	checkMoves(t, []moveCase{{"Issues > Create new", pageOf("Home", entry), nil, "CLICK Create new"}})
}

func TestAFieldGoesByItsRowsCaptionWhereItsNameIsHelp(t *testing.T) {
	path := inRow("Path: | /calendars/gwen/", textbox("/calendars/gwen/", ""))
	checkMoves(t, []moveCase{{`Type "holidays" into Path`, pageOf("New", path, textbox("Title", "")), nil, "TYPE_TEXT /calendars/gwen/ Path: | /calendars/gwen/ holidays"}})
}

func TestADescribedPasswordIsTheSecret(t *testing.T) {
	password := textbox("Password", "")
	password.Type, password.Sensitive = "password", true
	req := &decide.Request{
		Goal: "Set Password to the one I gave you", Page: pageOf("Edit", password, textbox("City", ""), textbox("Phone", ""), submit("Save")),
		Values: []decide.Value{{Name: "initial", Kind: decide.Secret}},
	}
	if got := verdict(t, req); got != "TYPE_TEXT Password initial" {
		t.Errorf("got %s, want the secret", got)
	}
}

func TestAnEntryCountsOnlyOnceItIsSent(t *testing.T) {
	book := pageOf("Walden", posted(ticked(checkbox("Archived"))))
	for wrote, want := range map[bool]string{false: "unsure", true: "DONE"} {
		tick := did(page.Check, book.Controls[0], "", page.ValueSet, false)
		tick.Effect.Wrote = wrote
		checkMoves(t, []moveCase{{"Archive the book Walden", book, []decide.Past{tick}, want}})
	}
}

func TestADeedLeavesTheRestOfTheListAlone(t *testing.T) {
	const header = "Run name | Created"
	all, box := posted(inTable(header, checkbox("Select all runs"))), func(row string) page.Control { return posted(inTable(row, checkbox("Select"))) }
	runs := pageOf("Runs", all, box("wide-net | today"), box("lasso | today"), submit("Delete"))
	checkMoves(t, []moveCase{
		{"Delete the run tiny-net.", runs, nil, "unsure"},
		{"Delete the run lasso.", runs, nil, "CHECK Select lasso | today"},
	})
}

func TestThePageSaysWhereATitleEnds(t *testing.T) {
	tickets := pageOf("Tickets", inTable("Crane log", link("Crane log", "/t/1")), inTable("Crane log is empty", link("Crane log is empty", "/t/2")))
	checkMoves(t, []moveCase{{"Close the Crane log is empty ticket.", tickets, nil, "CLICK Crane log is empty Crane log is empty"}})
}

func TestAControlIsFoundByWhatPeopleCallIt(t *testing.T) {
	fold := func(name string) page.Control {
		c := button(name)
		c.Collapsed = true
		return c
	}
	folders := pageOf("Sync", fold("Paused Ebooks"), fold("Up to date Videos"))
	checkMoves(t, []moveCase{
		{"Open Videos, then click Edit", folders, nil, "CLICK Up to date Videos"},
		{"Click Run", pageOf("Job", link("Runs", "/runs"), inMenu(button("Run"))), nil, "CLICK Run"},
		{"Choose Edit from the three-dot menu", pageOf("Pool", button("ellipsis"), textbox("Search", "")), nil, "CLICK ellipsis"},
		{"Delete the book Walden", pageOf("Walden", button("Edit metadata"), link("Authors", "/a")), nil, "CLICK Edit metadata"},
	})
}

func TestAFilterIsNoFormToSave(t *testing.T) {
	name, apply := textbox("Group", ""), button("Apply")
	name.Group, apply.Group, apply.Submits = "Filters", "Filters", true
	checkMoves(t, []moveCase{{"Create a group named Staff", pageOf("Groups", name, apply, link("New group", "/groups/new")), nil, "CLICK New group"}})
}

func TestANameThatDiffersInOneWordIsAnotherThings(t *testing.T) {
	home := pageOf("Dashboard", link("Steel Travel Flask - Black", "/p/1"), link("Products", "/p"))
	checkMoves(t, []moveCase{{"Set the quantity of the product Steel Travel Flask - White to 40.", home, nil, "CLICK Products"}})
}

func TestADestinationIsNotTypedIntoAnotherForm(t *testing.T) {
	ticket := pageOf("Projector lamp", posted(textbox("Subject", "")), submit("Save"))
	checkMoves(t, []moveCase{{`Move the ticket "Projector lamp" to the Marketing queue.`, ticket, nil, "unsure"}})
}
