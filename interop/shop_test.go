//go:build interop

package interop_test

import "testing"

func TestEverShop(t *testing.T) {
	query := func(sql string) string { return `psql -Ath $DIR -U postgres -c '` + sql + `'` }
	cart := query("select product_sku, qty from cart_item")
	orders := query(`select product_sku, qty, customer_email, full_name, address_1, city, province, postcode from order_item ` +
		`join "order" on order_id=order_item_order_id join order_address on order_address_id=shipping_address_id`)
	runTasks(t, "evershop", "admin@example.test", []task{
		{name: "search", path: "/", goal: "Search for thermos", want: "keyword=thermos"},
		{name: "add to cart", path: "/accessories", goal: "Add the Desk Pen Holder in black to my cart", probe: cart, want: "PEN-002-BLK|1"},
		{name: "quantity", path: "/accessories", goal: "Put 3 yellow Ceramic Candy Bowls in the basket.", probe: cart, want: "BOWL-003-YEL|3"},
		{
			name: "checkout from values", path: "/", goal: "Buy the Stainless Steel Thermos in Black, with Standard shipping and cash on delivery.",
			flags: values("name=Ada Byron", "email=ada@example.test", "phone=5550100123", "address=12 Main St", "city=Austin", "state=Texas", "country=United States", "zip=73301"),
			probe: orders, want: "THERMO-005-BLK|1|ada@example.test|Ada Byron|12 Main St|Austin|US-TX|73301",
		},
		{
			name: "checkout from the goal", path: "/accessories",
			goal: "Order two Ceramic Coffee Cups, colour White. Check out with email grace@example.test, full name Grace Hopper, telephone 555-010-0199, " +
				"address 7 Navy Way, city Arlington, country United States, province Virginia, postcode 22201. Choose Standard shipping and pay by cash on delivery.",
			probe: orders, want: "CUP-001-WHT|2|grace@example.test|Grace Hopper|7 Navy Way|Arlington|US-VA|22201",
		},
		{name: "no such colour", path: "/accessories", goal: "Add the Modern Ceramic Vase in purple to the cart", probe: cart, want: "VASE", stops: "unsure"},
		{
			name: "register", path: "/", goal: "Create an account for Linus Pauling with the email linus@example.test and the password <secret>pw</secret>",
			flags: []string{"--secret", "pw=env:OTHER_PASSWORD"}, probe: query("select full_name, email from customer"), want: "Linus Pauling|linus@example.test",
		},
		{
			name: "category", path: "/admin", login: true, goal: "Create a new category called Garden with the URL key garden, meta title Garden and meta description \"Outdoor things\"",
			probe: query("select name from category_description"), want: "Garden",
		},
		{
			name: "store name", path: "/admin", login: true, goal: `Change the store name to "Cup Corner" in the settings`,
			probe: query("select value from setting"), want: "Cup Corner", stops: "needs_input", // the shop has no address yet
		},
		{name: "order", path: "/admin", login: true, goal: "Go to Orders and open the order from grace@example.test", want: "/order/edit/"},
		{name: "cheapest", path: "/accessories", goal: "Open the cheapest product", want: "desk-pen-holder"},
		{
			name: "price", beyond: true, path: "/admin", login: true, goal: `Change the price of the product "Desk Pen Holder - White" to 14.50`,
			probe: query("select sku, price from product"), want: "PEN-002-WHT|14.5",
		},
		{
			name: "collection", path: "/admin", login: true, goal: "Go to Collections and create a collection with name Gifts and code gifts",
			probe: query("select name, code from collection"), want: "Gifts|gifts",
		},
	})
}

func TestWidgets(t *testing.T) {
	const last = "tail -2 $DIR/events.jsonl | tr -d '\\n'"
	const refused = `"categories":["necessary"]}{"type":"submit",`
	booked := func(fields ...string) string {
		probe := last
		for _, field := range append(fields, refused) {
			probe += " | grep -F '" + field + "'"
		}
		return probe
	}
	runTasks(t, "widgets", "", []task{
		{
			name: "one sentence", path: "/", want: "Ada Byron",
			goal:  `Book a workshop for Ada Byron in Austria on 14 March 2027, level Advanced, with lunch, topics Baking and Pottery, notes "Vegan, please."`,
			probe: booked(`"country":"Austria"`, `"date":"2027-03-14"`, `"level":"advanced"`, `"lunch":"on"`, `"topics":["Baking","Pottery"]`, `"notes":"Vegan, please."`),
		},
		{
			name: "named values", path: "/", goal: "Fill in the form and book the workshop.", want: "Grace Hopper",
			flags: values("name=Grace Hopper", "country=Kenya", "date=2027-05-02", "level=Beginner", "lunch=yes", "topics=Welding, Baking", "notes=No stairs"),
			probe: booked(`"country":"Kenya"`, `"date":"2027-05-02"`, `"level":"beginner"`, `"lunch":"on"`, `"topics":["Welding","Baking"]`, `"notes":"No stairs"`),
		},
		{
			name: "steps", path: "/", want: "Linus Pauling",
			goal: "Enter Linus Pauling as the full name, pick Peru as the country, set the date to June 1, 2027, choose the Beginner level, " +
				`leave lunch off, select Pottery under Topics, write "Late arrival" in Notes, then click Book and confirm.`,
			probe: booked(`"country":"Peru"`, `"date":"2027-06-01"`, `"level":"beginner"`, `"topics":["Pottery"]`, `"notes":"Late arrival"`) + " | grep -v lunch",
		},
		{
			name: "lines", path: "/", want: "Mary Anning",
			goal:  "Make a booking with these details:\nFull name: Mary Anning\nCountry: Japan\nDate: 9 April 2027\nLevel: Advanced\nInclude lunch: yes\nTopics: Welding\nNotes: Bring boots. And gloves.",
			probe: booked(`"country":"Japan"`, `"date":"2027-04-09"`, `"lunch":"on"`, `"topics":["Welding"]`, `"notes":"Bring boots. And gloves."`),
		},
	})
}
