package guard

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/jink/jink/internal/page"
)

func notes(rows ...string) *page.Observation {
	var controls []page.Control
	for _, row := range rows {
		controls = append(controls, inRow(row, button("Delete")))
	}
	return at(home, strings.Join(rows, "\n"), pageOf(controls...))
}

func TestApprovalIsUsedOnceAndOnlyWhenSpent(t *testing.T) {
	g := newGuard(t, Policy{Allow: []string{"Delete"}})
	if pass, err := g.Review(notes("a", "b"), click(1)); err != nil || !pass.Irreversible {
		t.Fatalf("Review = %+v, %v", pass, err)
	}
	try(t, g, notes("a", "b"), click(1), "")
	try(t, g, notes("b"), click(1), page.NeedsApproval)
	g.Approve("delete")
	try(t, g, notes("b"), click(1), "")
}

func TestApprovalCoversItsConfirmationOnly(t *testing.T) {
	for name, test := range map[string]struct {
		next *page.Observation
		want page.Reason
	}{
		"native dialog":     {confirm("Are you sure?"), ""},
		"modal":             {dialog("", "Delete a?", pageOf(button("Yes, delete"))), ""},
		"confirmation page": {at(home+"a/delete", "Really delete a?", pageOf(link("Back", "/"), submit("Delete note"))), ""},
		"another harm":      {confirm("Buy more storage?"), page.NeedsApproval},
		"an offer":          {dialog("", "Out of space", pageOf(button("Buy now"))), page.NeedsApproval},
		"the next row":      {at(home, "Notes are removed permanently.\nb", pageOf(link("Back", "/"), inRow("b", button("Delete")))), page.NeedsApproval},
		"an unrelated page": {at(home+"account", "Account", pageOf(link("Back", "/"), button("Delete account"))), page.NeedsApproval},
		"another site":      {at("https://other.example/", "Really delete a?", pageOf(link("Back", "/"), submit("Delete"))), page.NeedsApproval},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGuard(t, Policy{Allow: []string{"Delete"}})
			try(t, g, notes("a", "b"), click(1), "")
			try(t, g, test.next, do(page.Wait, 0, ""), "")
			target := first(test.next, func(c *page.Control) bool { return c.Role == "button" })
			try(t, g, test.next, click(target.ID), test.want)
		})
	}
}

func TestConfirmationLapses(t *testing.T) {
	for name, between := range map[string]int{"once given": 1, "once cancelled": 2} {
		t.Run(name, func(t *testing.T) {
			g := newGuard(t, Policy{Allow: []string{"Delete"}})
			try(t, g, notes("a"), click(1), "")
			try(t, g, confirm("Delete a?"), click(between), "")
			try(t, g, confirm("Delete everything else?"), click(1), page.NeedsApproval)
		})
	}
}

func TestOfferAfterAnOrderIsNoConfirmation(t *testing.T) {
	g := newGuard(t, Policy{Allow: []string{"Place order"}})
	try(t, g, pageOf(submit("Place order")), click(1), "")
	try(t, g, dialog("", "Thank you for your order.\nBuy a second hat?", pageOf(button("Yes"))), click(1), page.NeedsApproval)
}

func TestNothingIrreversibleIsRepeated(t *testing.T) {
	g := newGuard(t, Policy{AllowRisky: true})
	order := func(text string) *page.Observation {
		return at(home, text, pageOf(field("text", "Name"), submit("Place order")))
	}
	try(t, g, order("Total $5"), click(2), "")
	try(t, g, order("Total $5"), click(2), page.NoProgress)
	try(t, g, order("Total $5"), do(page.Press, 1, "Enter"), page.NoProgress)
	try(t, g, order("Total $5\nSomething went wrong"), click(2), page.NoProgress)
	try(t, g, order("Total $7"), click(2), "")

	for row := 1; row <= 2; row++ {
		try(t, g, notes("a", "b"), click(row), "")
		try(t, g, confirm("Are you sure?"), click(1), "")
	}
	try(t, g, notes("a", "b"), click(2), page.NoProgress)

	question := at(home+"delete", "Really delete c?", pageOf(link("Back", "/"), submit("Yes")))
	try(t, g, notes("c"), click(1), "")
	try(t, g, question, click(2), "")
	try(t, g, question, click(2), page.NoProgress)
}

func TestApprovalHoldsOnTrustedOriginsOnly(t *testing.T) {
	framed := pageOf(with(button("Pay"), func(c *page.Control) { c.Origin = "https://pay.example" }))
	elsewhere := at("https://pay.example/", "", pageOf(button("Pay")))
	try(t, newGuard(t, Policy{Allow: []string{"Pay"}}), at("https://eu.shop.example/", "", pageOf(button("Pay"))), click(1), "")
	for _, obs := range []*page.Observation{framed, elsewhere} {
		try(t, newGuard(t, Policy{Allow: []string{"Pay"}, AllowOrigins: []string{"pay.example"}}), obs, click(1), "")

		g := newGuard(t, Policy{Allow: []string{"Pay"}})
		_, err := g.Review(obs, click(1))
		if reasonOf(err) != page.NeedsApproval || !strings.HasSuffix(err.Error(), `--allow "Pay" --allow-origin "https://pay.example"`) {
			t.Fatalf("Review = %v", err)
		}
		g.Approve("Pay")
		try(t, g, obs, click(1), "")
	}
}

func TestApproves(t *testing.T) {
	for label, want := range map[string]bool{
		"PLACE  ORDER": true, "Place order →": true, "Place order · $1,024.00": true, "Place order (24,00 €) »": true,
		"Place order now": false, "Place orders": false, "Place": false, "Place order 2": false, "Don't place order": false,
	} {
		if got := approves("Place order", label); got != want {
			t.Errorf("%q: %v, want %v", label, got, want)
		}
	}
	if approves("Pay $5", "Pay $500") || !approves("Delete Ada's", "Delete Ada’s") {
		t.Error("a named price must bind, and the style of quotes must not")
	}
}

func TestStopGivesAFlagThatSurvivesTheShell(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a POSIX shell")
	}
	for _, label := range []string{"Place order", "Pay $24", `Delete "Ada's" \ note!`, "Send `echo hi`"} {
		_, err := newGuard(t, Policy{}).Review(pageOf(button(label)), click(1))
		_, quoted, _ := strings.Cut(err.Error(), "pass --allow ")
		got, shellErr := exec.Command("sh", "-c", "printf %s "+quoted).Output()
		if shellErr != nil || string(got) != label {
			t.Errorf("%v: the shell read %q, %v", err, got, shellErr)
		}
	}
}
