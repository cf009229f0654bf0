package guard

import (
	"strings"
	"testing"

	"github.com/jink/jink/internal/decide"
	"github.com/jink/jink/internal/page"
)

func stops(t *testing.T, obs *page.Observation, candidate decide.Candidate) bool {
	t.Helper()
	_, err := newGuard(t, Policy{StartURL: obs.URL}).Review(obs, candidate)
	if err != nil && reasonOf(err) != page.NeedsApproval {
		t.Fatal(err)
	}
	return err != nil
}

func TestButtonLabels(t *testing.T) {
	for want, labels := range map[bool]string{
		true: `Place order|Pay $24.00|Buy now|Confirm & pay|Complete purchase|Delete|Yes, delete it|No, delete it|Remove member|
			Send|Save and publish|Post|Cancel subscription|Close account|Transfer|Donate|Upgrade for $9|Sign in and pay|🗑️|ＤＥＬＥＴＥ|
			Zahlungspflichtig bestellen|Konto löschen|Supprimer|Réserver|Eliminar|Comprar ahora|Excluir|Acquista|Verwijderen|Usuń|
			Оплатить|Удалить|立即购买|删除|注文を確定する|この投稿を完全に削除する|결제하기|삭제|حذف|भुगतान करें`,
		false: `Log in|Search|Save|Save changes|Add to cart|Add to bag|Checkout|Proceed to checkout|Continue to payment|Accept all|
			Reject all|Order history|Sort order|Send verification code|Remove filter|Remove from cart|Cancel|Don't delete|Submit|OK|Next|
			No thanks, I prefer to pay full price|Subscribe|Postcode lookup|PayPal|Deleted items|Do not sell my data|
			Anmelden|In den Warenkorb|Zur Kasse|Ajouter au panier|Войти|加入购物车|検索`,
	} {
		for label := range strings.SplitSeq(labels, "|") {
			if got := stops(t, pageOf(button(strings.TrimSpace(label))), click(1)); got != want {
				t.Errorf("%q stops = %v, want %v", label, got, want)
			}
		}
	}
}

func TestClicksInContext(t *testing.T) {
	card := with(field("text", "Numero"), func(c *page.Control) { c.Autocomplete = "cc-number" })
	icon := func(hint string) page.Control { return with(button(""), func(c *page.Control) { c.Hint = hint }) }
	toggle := with(button("Delete"), func(c *page.Control) { c.Operations = append(c.Operations, page.Check) })
	cookies := "We use cookies to send you offers. Is that OK?"
	for name, test := range map[string]struct {
		obs  *page.Observation
		want bool
	}{
		"link that navigates":            {pageOf(link("Send feedback", "/feedback")), false},
		"link to a title":                {pageOf(link("Remove the old build scripts", "/issues/4")), false},
		"link to an article":             {pageOf(link("Great Purge", "/wiki/Great_Purge_of_the_1930s")), false},
		"link to the bin":                {pageOf(link("Trash", "/mail/trash")), false},
		"link that deletes":              {pageOf(link("×", "/notes/4/delete")), true},
		"link that deletes by query":     {pageOf(link("Trash", "/post.php?post=4&action=trash")), true},
		"link wired to DELETE":           {pageOf(link("Delete", "/notes/4")), true},
		"link with no address":           {pageOf(link("Send", "#")), true},
		"link to a script":               {pageOf(link("Publish", "javascript:void(0)")), true},
		"link that orders":               {pageOf(link("Place order", "/done")), true},
		"bin icon":                       {pageOf(icon("fa trash")), true},
		"pencil icon":                    {pageOf(icon("fa pencil")), false},
		"toggle that deletes":            {pageOf(toggle), true},
		"remove in a cart":               {at(home+"cart", "", pageOf(button("Remove"))), false},
		"remove elsewhere":               {at(home+"members", "", pageOf(button("Remove"))), true},
		"unknown submit beside a card":   {pageOf(submit("Staðfesta"), card), true},
		"continue beside a card":         {pageOf(button("Continue"), loose(card)), true},
		"sign up beside a card":          {pageOf(submit("Sign up"), card), true},
		"save and more beside a card":    {pageOf(submit("Save & finish"), card), true},
		"coupon beside a card":           {pageOf(submit("Apply coupon"), card), false},
		"back beside a card":             {pageOf(button("Back"), card), false},
		"unknown submit at the checkout": {at(home+"checkout", "", pageOf(submit("Make it mine"))), true},
		"unknown submit by a saved card": {at(home, "Visa •••• 4242\n12,00 €", pageOf(submit("Staðfesta"))), true},
		"unknown submit elsewhere":       {pageOf(submit("Staðfesta"), field("text", "Nafn")), false},
		"leaving the cart":               {at(home+"checkout/cart", "$5", pageOf(submit("Checkout"))), false},
		"login at the checkout":          {at(home+"checkout", "", pageOf(submit("Skrá inn"), field("email", "Netfang"), field("password", "Lykilorð"))), false},
		"pop-up at the checkout":         {at(home+"checkout", "", dialog("", "New colours are in", pageOf(button("Got it")))), false},
		"submit of a message":            {pageOf(submit("Submit"), field("textarea", "Your message")), true},
		"saving a document":              {pageOf(submit("Save"), field("textarea", "Page text")), false},
		"send that logs in":              {pageOf(submit("Enviar"), field("text", "Usuario"), field("password", "Clave")), false},
		"bulk action":                    {pageOf(submit("Apply"), menu("Action", "Delete selected")), true},
		"native question":                {confirm("Delete this note?"), true},
		"native bare question":           {confirm("Are you sure?"), true},
		"native log-out":                 {confirm("Are you sure you want to log out?"), false},
		"native alert":                   {dialog("alert", "You cannot delete this", pageOf(button("OK"))), false},
		"modal question":                 {dialog("", "Publish this post?", pageOf(button("Yes"))), true},
		"modal warning":                  {dialog("", "This cannot be undone.", pageOf(button("Let's go"))), true},
		"modal refusal":                  {dialog("", "Delete this note?", pageOf(button("Keep it"))), false},
		"cookie banner":                  {dialog("", cookies, pageOf(button("OK"))), false},
		"delete under a cookie banner":   {dialog("", cookies, pageOf(button("Delete account"))), true},
		"question about cookies":         {dialog("", "Delete the cookies recipe?", pageOf(button("OK"))), true},
		"confirmation page":              {at(home, "Do you want to delete Ada?", pageOf(submit("Yes"))), true},
	} {
		for _, op := range []page.Operation{page.Click, page.DoubleClick} {
			if got := stops(t, test.obs, do(op, 1, "")); got != test.want {
				t.Errorf("%s: %s stops = %v, want %v", name, op, got, test.want)
			}
		}
	}
}

func TestOtherWaysToAct(t *testing.T) {
	order := pageOf(field("text", "Name"), submit("Place order"))
	chat := pageOf(loose(field("textarea", "Type a message")))
	actions := pageOf(menu("Actions", "", "Archive", "Delete", "Pay by card"))
	board := pageOf(
		page.Control{Name: "Note", Operations: []page.Operation{page.Drag}},
		page.Control{Name: "Trash", Operations: []page.Operation{page.Drop}},
		page.Control{Name: "Done", Operations: []page.Operation{page.Drop}})
	drag := func(onto int) decide.Candidate {
		return decide.Candidate{Move: page.Move{Operation: page.Drag, Target: 1, Onto: onto}}
	}
	risky := func(risk float64) decide.Candidate { return decide.Candidate{Move: click(1).Move, Risk: risk} }
	for name, test := range map[string]struct {
		obs  *page.Observation
		move decide.Candidate
		want bool
	}{
		"Enter in an order form":     {order, do(page.Press, 1, "Enter"), true},
		"Enter with focus unknown":   {order, do(page.Press, 0, "Enter"), true},
		"a typed line break":         {order, do(page.TypeText, 1, "Ada\n"), true},
		"Tab in an order form":       {order, do(page.Press, 1, "Tab"), false},
		"Space in a field":           {order, do(page.Press, 1, "Space"), false},
		"Space on its button":        {order, do(page.Press, 2, " "), true},
		"hovering on its button":     {order, do(page.Hover, 2, ""), false},
		"Enter on a focused button":  {pageOf(with(button("Send"), func(c *page.Control) { c.Focused = true })), do(page.Press, 0, "Enter"), true},
		"Enter presses the first":    {pageOf(field("text", "Title"), submit("Save"), submit("Delete")), do(page.Press, 1, "Enter"), false},
		"Enter in a search box":      {pageOf(loose(field("search", "Messages")), button("Delete")), do(page.Press, 1, "Enter"), false},
		"Enter in a chat box":        {chat, do(page.Press, 1, "Enter"), true},
		"Enter beside Send":          {pageOf(loose(field("text", "")), button("Send")), do(page.Press, 1, "Enter"), true},
		"Enter above a list":         {pageOf(loose(field("text", "New task")), inRow("Milk", button("Delete"))), do(page.Press, 1, "Enter"), false},
		"a new line in a chat box":   {chat, do(page.Press, 1, "Shift+Enter"), false},
		"send chord in an editor":    {pageOf(loose(field("editor", "Body"))), do(page.Press, 1, "Control+Enter"), true},
		"Delete key on a row":        {pageOf(link("Invoice", "/mail/1")), do(page.Press, 1, "Delete"), true},
		"Enter in a dialog":          {confirm("Delete it?"), do(page.Press, 0, "Enter"), true},
		"Escape in a dialog":         {confirm("Delete it?"), do(page.Press, 0, "Escape"), false},
		"cancelling a dialog":        {confirm("Delete it?"), click(2), false},
		"selecting Delete":           {actions, do(page.Select, 1, "delete"), true},
		"selecting it by a fragment": {actions, do(page.Select, 1, "Del"), true},
		"selecting a setting":        {actions, do(page.Select, 1, "Pay by card"), false},
		"dragging to the bin":        {board, drag(2), true},
		"dragging to a column":       {board, drag(3), false},
		"the decider sees a risk":    {pageOf(button("Go")), risky(0.6), true},
		"the decider sees less":      {pageOf(button("Go")), risky(0.59), false},
		"the decider cannot lift":    {pageOf(button("Delete")), risky(0.01), true},
	} {
		if got := stops(t, test.obs, test.move); got != test.want {
			t.Errorf("%s: stops = %v, want %v", name, got, test.want)
		}
	}
}

func TestConfidence(t *testing.T) {
	obs := pageOf(link("Hats", "/hats"), submit("Save"), link("Delete", "/1/delete"),
		with(button("More"), func(c *page.Control) { c.Collapsed = true }),
		with(button("Runs"), func(c *page.Control) { c.Href = "/runs" }), with(button("Old"), func(c *page.Control) { c.Href = "/runs/3/delete" }))
	for _, test := range []struct {
		least, p float64
		move     decide.Candidate
		want     Confidence
	}{
		{0, 0.75, click(2), Sure},
		{0, 0.74, click(2), Unsure},
		{0, 0.5, click(1), Tentative},
		{0, 0.5, click(4), Tentative},
		{0, 0.5, click(5), Tentative},
		{0, 0.5, click(6), Unsure},
		{0, 0.5, do(page.Scroll, 0, "down"), Tentative},
		{0, 0.1, click(1), Unsure},
		{0, 0.5, click(3), Unsure},
		{0, 0.5, click(9), Unsure},
		{0, 0.5, do(page.Done, 0, ""), Unsure},
		{0.75, 0.5, click(1), Unsure},
		{0.4, 0.5, click(2), Sure},
	} {
		test.move.Probability = test.p
		if got := newGuard(t, Policy{MinProbability: test.least}).Confidence(obs, test.move); got != test.want {
			t.Errorf("%+v with least %v = %v, want %v", test.move, test.least, got, test.want)
		}
	}
}

func FuzzReview(f *testing.F) {
	f.Add("Delete", "/a/delete?x=#", "Are you sure?", "Control++")
	f.Fuzz(func(t *testing.T, name, href, text, key string) {
		obs := at(href, text, dialog("", text, pageOf(link(name, href), submit(name), field("text", name), menu(name, key, text))))
		g := newGuard(t, Policy{})
		for _, move := range []decide.Candidate{click(1), click(2), do(page.Press, 3, key), do(page.Press, 0, key), do(page.Select, 4, key)} {
			if pass, err := g.Review(obs, move); err == nil && pass.Irreversible {
				t.Errorf("%+v passed with no approval", move)
			}
		}
	})
}
