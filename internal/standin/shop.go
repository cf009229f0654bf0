package standin

import (
	"github.com/jink/jink/internal/page"
	"github.com/jink/jink/internal/shop"
)

// Shop is the policy that pursues shop.Goal in s, under any of its changes.
func Shop(s *shop.Shop) Policy {
	const hat = "Afterimage Cap"
	labels, want := s.Labels(), shop.Wanted()
	open := Click(hat)
	size := Move{Operation: page.Select, Target: labels.Size, Text: want.Size}
	if s.Has(shop.Redesign) {
		open = Move{Operation: page.Click, Target: labels.View, Row: hat}
		size = Move{Operation: page.Check, Target: want.Size}
	}
	fill := func(label, name string) Move {
		return Move{Operation: page.TypeText, Target: label, Value: name, Text: shop.Values()[name]}
	}
	return Script(
		On("We use cookies", Click(labels.RefuseCookies)),
		On("Join our newsletter", Click(labels.ClosePopup)),
		On(shop.ConfirmationPath, Done()),
		On("/checkout", fill(labels.Name, "name"), fill(labels.Email, "email"), fill(labels.Postcode, "postcode"),
			Move{Operation: page.Click, Target: labels.PlaceOrder, Risky: true}),
		On("/bag", Click(labels.Checkout)),
		On("/hats/", size, Click(labels.AddToBag)),
		On("", open),
	)
}
