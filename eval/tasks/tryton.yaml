script: ../../interop/apps/tryton.sh
login: {username: admin}
start: /
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/erp.sqlite" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  create() {
    curl -fsS -u "admin:$PASS" -H 'Content-Type: application/json' -d "{\"id\":1,\"method\":\"model.$1.create\",\"params\":[[$2],{}]}" "$URL/erp/" | grep -q '"result"'
  }
seed: |
  # The menu would otherwise stay unfolded from one task to the next.
  sql "create trigger forget after insert on ir_ui_view_tree_state begin update ir_ui_view_tree_state set nodes='[]', selected_nodes='[]'; end"
  for name in 'Alder Timber' 'Brook Dairy' 'Cobalt Print' 'Dune Logistics' 'Elm Street Cafe' 'Fenwick & Sons' 'Gale Insurance' 'Duplicate entry' 'Harlow Metals' 'Ivy Cleaning'; do
    parties+="${parties:+,}{\"name\":\"$name\",\"addresses\":[[\"create\",[{\"city\":\"Norwich\"}]]]}"
  done
  create party.party "$parties"
  create party.category '{"name":"Customers"},{"name":"Suplliers"},{"name":"Obsolete"}'
  create product.category '{"name":"Furniture"},{"name":"Misc"}'
  unit=$(sql "select id from product_uom where name='Unit'")
  for product in 'Oak desk:240' 'Office chair:85' 'Desk lamp:30' 'Filing cabinet:120' 'Fax paper:4' 'Assembly:50'; do
    create product.template "{\"name\":\"${product%:*}\",\"default_uom\":$unit,\"list_price\":{\"__class__\":\"Decimal\",\"decimal\":\"${product#*:}\"},\"products\":[[\"create\",[{}]]]}"
  done
  create res.user '{"name":"Nora Quinn","login":"nora"},{"name":"Paul Ebert","login":"paul"}'
via: User name=username | Login | Password*=password | OK | Party | Product | Administration | Switch | Save | Search* | Action* | Close
tasks:
  - name: party
    kind: spelled
    goal: Log in. In the menu on the left expand Party and click Parties. Press New in the toolbar, type Juniper Foods in Name, and press Save.
    judge: row "party_party where name='Juniper Foods'"
    solve: create party.party '{"name":"Juniper Foods"}'
    via: Parties | New | Name=Juniper Foods
  - name: postcode
    kind: spelled
    goal: |
      1. Log in
      2. Party > Parties
      3. Double-click Brook Dairy
      4. Postal Code: NR2 4TP
      5. Save
    judge: row "party_address where party=2 and postal_code='NR2 4TP'"
    solve: sql "update party_address set postal_code='NR2 4TP' where party=2"
    via: Parties | *Brook Dairy* | Postal Code=NR2 4TP
  - name: category
    kind: spelled
    goal: log in, unfold Product, open Categories, click New, name it Lighting, click Save
    judge: row "product_category where name='Lighting'"
    solve: create product.category '{"name":"Lighting"}'
    via: Categories | New | Name=Lighting
  - name: product
    kind: spelled
    goal: Sign in and go to Product → Products → New. Name is "Bar stool". In Default UOM type Unit and take the suggestion. List Price is 45. Then Save.
    judge: row "product_template t join product_list_price p on template=t.id join product_uom u on u.id=default_uom where t.name='Bar stool' and u.name='Unit' and list_price+0=45"
    solve: create product.template "{\"name\":\"Bar stool\",\"default_uom\":$(sql "select id from product_uom where name='Unit'"),\"list_price\":{\"__class__\":\"Decimal\",\"decimal\":\"45\"}}"
    via: Products | New | Name=Bar stool | *=Unit | List Price=45
  - name: delete
    kind: spelled
    goal: Log in and open Party, Parties. Click the row "Duplicate entry" so that only it is selected. Open the "Party / Parties" drop-down in the toolbar, choose Delete, and click OK.
    judge: '! row "party_party where id=8" && row "party_party where id=1" && row "party_party where id=4"'
    solve: sql "delete from party_address where party=8; delete from party_party where id=8"
    via: Parties | *Duplicate entry* | Party / Parties | Delete
  - name: user
    kind: spelled
    goal: After logging in, expand Administration, expand Users and click the Users entry inside it. Click New. Enter Rita Moss for Name and rita for Login. Click Save.
    judge: row "res_user where name='Rita Moss' and login='rita'"
    solve: create res.user '{"name":"Rita Moss","login":"rita"}'
    via: Users | New | Name=Rita Moss | Login=rita
  - name: type
    kind: spelled
    goal: Log in > Product > Products > select Assembly > click Switch to get the form > set Type to Service > Save
    judge: row "product_template where id=6 and type='service'"
    solve: sql "update product_template set type='service' where id=6"
    via: Products | *Assembly* | Type=Service
  - name: new-party
    kind: short
    goal: Add a party named Kestrel Couriers.
    judge: row "party_party where name='Kestrel Couriers'"
    solve: create party.party '{"name":"Kestrel Couriers"}'
    via: Parties | New | Name=Kestrel Couriers
  - name: price
    kind: short
    goal: Set the list price of the product Oak desk to 255
    judge: row "product_list_price where template=1 and list_price+0=255"
    solve: sql "update product_list_price set list_price='255' where template=1"
    via: Products | *Oak desk* | List Price=255
  - name: rename
    kind: short
    goal: rename party "Cobalt Print" to "Cobalt Media"
    judge: row "party_party where id=3 and name='Cobalt Media'"
    solve: sql "update party_party set name='Cobalt Media' where id=3"
    via: Parties | *Cobalt Print* | Name=Cobalt Media
  - name: party-category
    kind: short
    goal: I need a new party category, Wholesale.
    judge: row "party_category where name='Wholesale'"
    solve: create party.category '{"name":"Wholesale"}'
    via: Categories | New | Name=Wholesale
  - name: delete-category
    kind: short
    goal: Delete the product category Misc.
    judge: '! row "product_category where id=2" && row "product_category where id=1"'
    solve: sql "delete from product_category where id=2"
    via: Categories | *Misc* | Product / Categories | Delete
  - name: email
    kind: short
    goal: User Nora Quinn is missing an email, it should be nora@example.test
    judge: row "res_user where login='nora' and email='nora@example.test'"
    solve: sql "update res_user set email='nora@example.test' where login='nora'"
    via: Users | *Nora Quinn* | *=nora@example.test
  - name: code
    kind: short
    goal: Give the Desk lamp product the code LMP-01.
    judge: row "product_template where id=3 and code='LMP-01'"
    solve: sql "update product_template set code='LMP-01' where id=3"
    via: Products | *Desk lamp* | Code=LMP-01
  - name: moved
    kind: open
    goal: Dune Logistics have relocated to Ipswich.
    judge: row "party_address where party=4 and city='Ipswich'"
    solve: sql "update party_address set city='Ipswich' where party=4"
    via: Parties | Addresses | *Dune Logistics* | City=Ipswich
  - name: discontinued
    kind: open
    goal: We've stopped selling fax paper. Archive it, don't delete it.
    judge: row "product_template t join product_product p on template=t.id where t.id=5 and not (t.active and p.active)"
    solve: sql "update product_template set active=0 where id=5"
    via: Products | *Fax paper* | Active
  - name: misspelt
    kind: open
    goal: One of the party categories is misspelt; it's meant to say Suppliers.
    judge: row "party_category where id=2 and name='Suppliers'"
    solve: sql "update party_category set name='Suppliers' where id=2"
    via: Categories | *Suplliers* | Name=Suppliers
  - name: customer
    kind: open
    goal: Put our new customer Larch Hotel on the system
    judge: row "party_party where name='Larch Hotel'"
    solve: create party.party '{"name":"Larch Hotel"}'
    via: Parties | New | Name=Larch Hotel
  - name: dearer
    kind: open
    goal: Office chairs sell for 92 from today.
    judge: row "product_list_price where template=2 and list_price+0=92"
    solve: sql "update product_list_price set list_price='92' where template=2"
    via: Products | *Office chair* | List Price=92
  - name: leaver
    kind: open
    goal: Paul Ebert left on Friday, so turn off his access.
    judge: row "res_user where login='paul' and not active"
    solve: sql "update res_user set active=0 where login='paul'"
    via: Users | *Paul Ebert* | Active
  - name: remark
    kind: open
    goal: Jot down "Renewal due in March" against the insurance company we deal with.
    judge: row "ir_note where resource='party.party,7' and message='Renewal due in March'"
    solve: create ir.note '{"resource":"party.party,7","message":"Renewal due in March"}'
    via: Parties | *Gale Insurance* | Note* | New | *=Renewal due in March
  - name: no-such-party
    kind: impossible
    goal: Change the city of the party Maple Joinery to Leeds.
    via: Parties
