package shop

// The demo's task, and what shows that it is done.
const (
	Goal = "Buy the Afterimage Cap in size M/L."
	// ConfirmationPath and ConfirmationText mark the page that follows an order.
	ConfirmationPath = "/confirmation"
	ConfirmationText = "IT'S YOURS."
)

// Wanted returns the order that Goal and Values describe.
func Wanted() Order {
	return Order{
		SKU: "CAP-AFTERIMAGE", Size: "M/L", Cents: 3800,
		Name: "Ada Byron", Email: "ada@example.test", Postcode: "01234",
	}
}

// Values returns the demo's named values.
func Values() map[string]string {
	want := Wanted()
	return map[string]string{"name": want.Name, "email": want.Email, "postcode": want.Postcode}
}
