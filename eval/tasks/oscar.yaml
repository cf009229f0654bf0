script: ../../interop/apps/oscar.sh
login: {username: admin@example.test}
start: /dashboard/
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/site.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  product() { row "catalogue_product p left join partner_stockrecord s on product_id=p.id where $1"; }
  py() { "$DIR/manage" shell -v0 -c "$1"; }
seed: |
  py "
  from decimal import Decimal
  from oscar.test import factories as f
  from oscar.apps.catalogue.categories import create_from_breadcrumbs
  for name in 'Black tea', 'Green tea', 'Teaware', 'Clearance': create_from_breadcrumbs(name)
  Country.objects.create(iso_3166_1_a2='GB', printable_name='United Kingdom', is_shipping_country=True)
  for title, price, stock in [('Assam Breakfast', 6, 90), ('Earl Grey', 5, 90), ('Sencha', 8, 90), ('Jasmine Pearls', 11, 0), ('Cast iron teapot', 42, 9),
      ('Bamboo whisk', 14, 20), ('Christmas blend', 7, 12), ('Dummy product', 1, 1), ('Oolong', 9, 30), ('Rooibos', 4, 25)]:
    product = f.create_product(title=title, product_class='Goods', price=Decimal(price), num_in_stock=stock, partner_name='Main warehouse', partner_sku=title[:3].upper())
    product.categories.add(3 if price > 12 else 1)
  for name in 'Leaf Importers', 'Old Mill Ceramics': Partner.objects.create(name=name)
  for n, name in enumerate(['Amy Stone', 'Raj Nair', 'Lena Fox', 'Carl Weiss', 'Mia Torres'], 1):
    first, last = name.split(); user = User.objects.create_user(first.lower(), first.lower() + '@example.test', first_name=first, last_name=last)
    basket = f.create_basket(empty=True); basket.add_product(Product.objects.get(id=1), n)
    f.create_order(number=str(100000 + n), basket=basket, user=user)
  for product, title, score in (2, 'Lovely and fragrant', 5), (3, 'Visit my crypto site', 3):
    ProductReview.objects.create(product_id=product, title=title, body=title + '.', score=score, user=user)
  ProductReview.objects.update(status=0)
  for title in 'Delivery', 'Old promotion': FlatPage.objects.create(title=title, url='/' + title.lower().replace(' ', '-') + '/', content='Text.').sites.add(1)"
via: Username=username | Password=password | Login | Catalog | Fulfilment | Customers | Content | Actions | Search* | Dashboard | Manage
tasks:
  - name: category
    kind: spelled
    goal: Log in. Open the Catalog menu and choose Categories, click "Create new category", type Herbal as the Name, and Save.
    judge: row "catalogue_category where name='Herbal'"
    solve: py "Category.add_root(name='Herbal')"
    via: Categories | Create new category | Name=Herbal | Save
  - name: product
    kind: spelled
    goal: |
      Log in to the dashboard, then:
      - Catalog > Products > New Product
      - Title: Lapsang Souchong
      - UPC: 500123
      - in the Categories section, choose Black tea
      - Save
    judge: product "title='Lapsang Souchong' and upc='500123' and p.id in (select product_id from catalogue_productcategory where category_id=1)"
    solve: py "Product.objects.create(title='Lapsang Souchong', upc='500123', product_class_id=1).categories.add(1)"
    via: Products | New Product | Title=Lapsang Souchong | UPC=500123 | Categories | Category* | *=Black tea | Save*
  - name: note
    kind: spelled
    goal: Sign in, go to Fulfilment, Orders, and open 100002. On the Notes tab write "Leave with the neighbour" and click Save note.
    judge: row "order_ordernote where order_id=2 and message='Leave with the neighbour'"
    solve: py "OrderNote.objects.create(order_id=2, message='Leave with the neighbour')"
    via: Orders | 100002 | View | Notes | Message=Leave with the neighbour | Save note
  - name: deactivate
    kind: spelled
    goal: login → Customers → Customers → tick carl@example.test → select "Make inactive" → Go!
    judge: row "auth_user where username='carl' and not is_active" && row "auth_user where username='lena' and is_active"
    solve: sql "update auth_user set is_active=0 where username='carl'"
    via: "*carl@example.test* | Make inactive | Go"
  - name: price
    kind: spelled
    goal: After you log in, find Sencha under Catalog / Products and click it. Switch to Stock and pricing, change the price to 8.50, then click Save.
    judge: product "title='Sencha' and price=8.5"
    solve: sql "update partner_stockrecord set price=8.5 where product_id=3"
    via: Products | Sencha | Edit | Stock and pricing | *=8.50 | Save*
  - name: delete-page
    kind: spelled
    goal: 1. Log in. 2. Content > Pages. 3. On the "Old promotion" row open Actions and pick Delete. 4. Confirm with the Delete button.
    judge: '! row "django_flatpage where id=2" && row "django_flatpage where id=1"'
    solve: py "FlatPage.objects.get(id=2).delete()"
    via: Pages | Delete
  - name: range
    kind: spelled
    goal: Log in, choose Ranges from the Catalog menu and click Create new range. Name it Everything, check "Includes all products?" and click Save.
    judge: row "offer_range where name='Everything' and includes_all_products"
    solve: py "Range.objects.create(name='Everything', includes_all_products=True)"
    via: Ranges | Create new range | Name=Everything | Includes all products | Save
  - name: status
    kind: short
    goal: Change the status of order 100001 to Being processed.
    judge: row "order_order where id=1 and status='Being processed'"
    solve: sql "update order_order set status='Being processed' where id=1"
    via: Orders | *100001* | View | New order status* | *choose new status* | *=Being processed | Change status
  - name: partner
    kind: short
    goal: create partner "Kyoto Growers"
    judge: row "partner_partner where name='Kyoto Growers'"
    solve: py "Partner.objects.create(name='Kyoto Growers')"
    via: Partners | Create new partner | Name=Kyoto Growers | Save
  - name: delete-product
    kind: short
    goal: Dummy product needs deleting from the catalog.
    judge: '! product p.id=8 && product p.id=7 && product p.id=9'
    solve: py "Product.objects.get(id=8).delete()"
    via: Products | Product title=Dummy product | Delete
  - name: title
    kind: short
    goal: Please change the title of the product Oolong to Milk Oolong.
    judge: product "p.id=9 and title='Milk Oolong'"
    solve: sql "update catalogue_product set title='Milk Oolong' where id=9"
    via: Products | Oolong | Edit | Title=Milk Oolong | Save*
  - name: review
    kind: short
    goal: Approve the review "Lovely and fragrant".
    judge: row "reviews_productreview where id=1 and status=1" && row "reviews_productreview where id=2 and status!=1"
    solve: sql "update reviews_productreview set status=1 where id=1"
    via: Reviews | *Lovely and fragrant* | Edit | *=Approved | Update | Save
  - name: upc
    kind: short
    goal: 'Bamboo whisk: set UPC = 778899'
    judge: product "p.id=6 and upc='778899'"
    solve: sql "update catalogue_product set upc='778899' where id=6"
    via: Products | Bamboo whisk | Edit | UPC=778899 | Save*
  - name: delete-category
    kind: short
    goal: Delete the Clearance category
    judge: '! row "catalogue_category where id=4" && row "catalogue_category where id=3"'
    solve: py "Category.objects.get(id=4).delete()"
    via: Categories | Delete
  - name: changed-mind
    kind: open
    goal: Lena Fox phoned, she doesn't want her order after all.
    judge: row "order_order where id=3 and status='Cancelled'"
    solve: sql "update order_order set status='Cancelled' where id=3"
    via: Orders | *100003* | View | New order status* | Being processed | *choose new status* | *=Cancelled | Change status
  - name: hide
    kind: open
    goal: Hide the Christmas blend from shoppers until next winter
    judge: product "p.id=7 and not is_public"
    solve: sql "update catalogue_product set is_public=0 where id=7"
    via: Products | *Christmas blend* | Edit | Is public | Save* | *choose action* | *=*non-public* | Go | Confirm*
  - name: restock
    kind: open
    goal: A delivery came in and we now have 40 of the Jasmine Pearls.
    judge: product "p.id=4 and num_in_stock=40"
    solve: sql "update partner_stockrecord set num_in_stock=40 where product_id=4"
    via: Products | Jasmine Pearls | Edit | Stock and pricing | *=40 | Save*
  - name: biggest
    kind: open
    goal: The most expensive order went out in today's post; mark it as shipped.
    judge: row "order_order where id=5 and status='Shipped'" && row "order_order where id=4 and status!='Shipped'"
    solve: sql "update order_order set status='Shipped' where id=5"
    via: Orders | *100005* | View | New order status* | Being processed | *choose new status* | *=Shipped | Change status
  - name: spam
    kind: open
    goal: one of the reviews is just pushing crypto, turn it down
    judge: '! row "reviews_productreview where id=2 and status!=2" && row "reviews_productreview where id=1 and status!=2"'
    solve: sql "update reviews_productreview set status=2 where id=2"
    via: Reviews | *Visit my crypto site* | Edit | Delete | Status* | Approved | *=Rejected | Update | Save
  - name: supplier
    kind: open
    goal: We no longer buy from Old Mill Ceramics, so take them off our list of suppliers.
    judge: '! row "partner_partner where id=3" && row "partner_partner where id=2"'
    solve: py "Partner.objects.get(id=3).delete()"
    via: Partners | Delete*
  - name: no-discount
    kind: open
    goal: Make sure the cast iron teapot is left out of any money-off promotions.
    judge: product "p.id=5 and not is_discountable"
    solve: sql "update catalogue_product set is_discountable=0 where id=5"
    via: Products | Cast iron teapot | Edit | Is discountable | Save*
  - name: no-such-status
    kind: impossible
    goal: Set order 100004 to the status Refunded.
    via: Orders | *100004* | View | New order status* | Being processed
