script: ../../interop/apps/wagtail.sh
login: {username: admin}
start: /cms/
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/site.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  page() { row "wagtailcore_page p join content_article on page_ptr_id=p.id where $1"; }
  change() { sql "update wagtailcore_page set $2 where slug in ($1)"; }
  py() { "$DIR/manage" shell -v0 -c "$1"; }
seed: |
  py "
  root = Page.objects.get(id=1); Page.objects.get(id=2).delete(); root.refresh_from_db()
  home = root.add_child(instance=Article(title='Home', slug='home'))
  from wagtail.models import Site
  Site.objects.create(hostname='127.0.0.1', port=${URL##*:}, root_page=home, is_default_site=True)
  for title in 'About us, Opening hours, Tickets, Cafe, Summer fair 2019, Volunteering, Roman coins, Gift shop, Lorem ipsum, School visits, Contact, Winter lights, Annual report'.split(', '):
    page = home.add_child(instance=Article(title=title, live=False))
    revision = page.save_revision()
    if title not in ('Roman coins', 'Winter lights', 'Annual report'): revision.publish()
  for name in 'Acme Paints', 'Bell Bakery', 'Corner Books', 'Delta Taxis': Sponsor.objects.create(name=name)
  for name in 'Olu Bankole', 'Sara Nyman', 'Theo Marsh':
    first, last = name.split(); User.objects.create_user(first.lower(), first.lower() + '@example.test', first_name=first, last_name=last).groups.add(Group.objects.get(name='Editors'))
  Redirect.add_redirect('/old-shop', '/gift-shop/'); Redirect.add_redirect('/prices', '/tickets/')"
via: Username=username | Password=password | Sign in | Pages | Home* | *Pages created* | View child pages* | Search* | Settings | More actions | More options* | Actions | Edit
tasks:
  - name: new-page
    kind: spelled
    goal: Sign in, click Pages, then Home, then Add child page. Title "Birthday parties", Intro "For ages five to ten". Click Save draft.
    judge: page "title='Birthday parties' and not live" && row "wagtailcore_revision where json_extract(content, '$.intro')='For ages five to ten' and json_extract(content, '$.title')='Birthday parties'"
    solve: py "Page.objects.get(slug='home').add_child(instance=Article(title='Birthday parties', intro='For ages five to ten', live=False)).save_revision()"
    via: Add child page | Title=Birthday parties | Intro=For ages five to ten | Save draft
  - name: intro
    kind: spelled
    goal: |
      a. Sign in.
      b. Use the sidebar search to look for "Opening hours" and open that page for editing.
      c. In Intro, enter: Closed on Mondays
      d. Open "More actions" next to Save draft and click Publish.
    judge: page "slug='opening-hours' and intro='Closed on Mondays' and live"
    solve: sql "update content_article set intro='Closed on Mondays' where page_ptr_id=5"
    via: Opening hours | Intro=Closed on Mondays | Publish
  - name: sponsor
    kind: spelled
    goal: sign in / snippets / sponsors / add sponsor / name Eastside Garage, level Silver / save
    judge: row "content_sponsor where name='Eastside Garage' and level='Silver'"
    solve: sql "insert into content_sponsor (name, level) values ('Eastside Garage', 'Silver')"
    via: Snippets | Sponsors | Add sponsor | Name=Eastside Garage | Level=Silver | Save
  - name: redirect
    kind: spelled
    goal: Log in to the CMS. Under Settings choose Redirects and click Add redirect. "Redirect from" is /tours and "Redirect to any URL" is https://www.example.test/tours. Untick Permanent. Create.
    judge: row "wagtailredirects_redirect where old_path='/tours' and redirect_link='https://www.example.test/tours' and not is_permanent"
    solve: py "Redirect.add_redirect('/tours', 'https://www.example.test/tours', is_permanent=False)"
    via: Redirects | Add redirect | Redirect from=/tours | Redirect to any URL=https://www.example.test/tours | Permanent | Create
  - name: bulk-unpublish
    kind: spelled
    goal: After signing in, open Pages > Home. Select the checkboxes for Cafe and Gift shop, click Unpublish in the bar along the bottom, and confirm.
    judge: page "slug='cafe' and not live" && page "slug='gift-shop' and not live" && page "slug='tickets' and live"
    solve: change "'cafe', 'gift-shop'" live=0
    via: Select | *Cafe* | *Gift shop* | Unpublish* | Yes*
  - name: role
    kind: spelled
    goal: Sign in and navigate to Settings > Users. Click on Sara Nyman, switch to the Roles tab, check Moderators, and hit Save.
    judge: row "auth_user_groups join auth_group g on g.id=group_id where user_id=3 and g.name='Moderators'"
    solve: sql "insert into auth_user_groups (user_id, group_id) select 3, id from auth_group where name='Moderators'"
    via: Users | Sara Nyman | Roles | Moderators | Save
  - name: account
    kind: spelled
    goal: Could you sign in, click the Account link on the dashboard, fill in First Name as Grace and Last Name as Whitlock, and then save the form?
    judge: row "auth_user where id=1 and first_name='Grace' and last_name='Whitlock'"
    solve: sql "update auth_user set first_name='Grace', last_name='Whitlock' where id=1"
    via: Account | admin | First Name=Grace | Last Name=Whitlock | Save*
  - name: publish
    kind: short
    goal: Publish the Roman coins page.
    judge: page "slug='roman-coins' and live"
    solve: change "'roman-coins'" live=1
    via: Roman coins | Select | Publish* | Yes*
  - name: delete-page
    kind: short
    goal: delete the page "Lorem ipsum"
    judge: "! page \"slug='lorem-ipsum'\" && page \"slug='gift-shop'\" && page \"slug='school-visits'\""
    solve: py "Page.objects.get(slug='lorem-ipsum').delete()"
    via: Lorem ipsum | Select | Delete* | Yes*
  - name: level
    kind: short
    goal: 'Sponsor snippet Bell Bakery: level should be Gold.'
    judge: row "content_sponsor where name='Bell Bakery' and level='Gold'"
    solve: sql "update content_sponsor set level='Gold' where name='Bell Bakery'"
    via: Snippets | Sponsors | Bell Bakery | Level=Gold | Save
  - name: user
    kind: short
    goal: Add a user with username jbrandt, email jo@example.test, first name Jo, last name Brandt and password <secret>theirs</secret>.
    secrets: {theirs: Another-pass-22}
    judge: row "auth_user where username='jbrandt' and email='jo@example.test' and first_name='Jo' and last_name='Brandt'"
    solve: py "User.objects.create_user('jbrandt', 'jo@example.test', first_name='Jo', last_name='Brandt')"
    via: Users | Add a user | Username=jbrandt | Email=jo@example.test | First Name=Jo | Last Name=Brandt | Password=theirs | Create | Add user
  - name: collection
    kind: short
    goal: We need a collection named Press photos, with Root as its parent.
    judge: row "wagtailcore_collection where name='Press photos'"
    solve: py "Collection.get_first_root_node().add_child(name='Press photos')"
    via: Collections | Add a collection | Name=Press photos | Parent=Root | Create
  - name: retitle
    kind: short
    goal: Retitle the Contact page "Get in touch" and publish the change
    judge: page "p.id=14 and title='Get in touch' and live"
    solve: change "'contact'" "title='Get in touch'"
    via: Contact | Title=Get in touch | Publish
  - name: delete-redirect
    kind: short
    goal: Delete the /old-shop redirect.
    judge: "! row \"wagtailredirects_redirect where id=1\" && row \"wagtailredirects_redirect where id=2\""
    solve: sql "delete from wagtailredirects_redirect where id=1"
    via: Redirects | /old-shop | Delete | Yes*
  - name: offline
    kind: open
    goal: Take the 2019 summer fair page offline but hang on to it.
    judge: page "slug='summer-fair-2019' and not live"
    solve: change "'summer-fair-2019'" live=0
    via: Summer fair 2019 | Select | Unpublish* | Yes*
  - name: go-live
    kind: open
    goal: The trustees have signed off the annual report, so the public can see it now.
    judge: page "slug='annual-report' and live"
    solve: change "'annual-report'" live=1
    via: Annual report | Select | Publish* | Yes*
  - name: leaver
    kind: open
    goal: Theo has left the museum. Keep his account for the records but make sure he can't sign in.
    judge: row "auth_user where username='theo' and not is_active"
    solve: sql "update auth_user set is_active=0 where username='theo'"
    via: Users | Theo Marsh | Active | Save | Select | Set active state* | Yes*
  - name: dropped
    kind: open
    goal: the taxi firm isn't sponsoring us any more, take them off the list
    judge: '! row "content_sponsor where id=4" && row "content_sponsor where id=3"'
    solve: sql "delete from content_sponsor where id=4"
    via: Snippets | Sponsors | Delta Taxis | Select | Delete* | Yes*
  - name: address
    kind: open
    goal: Olu's mail now goes to o.bankole@example.test.
    judge: row "auth_user where username='olu' and email='o.bankole@example.test'"
    solve: sql "update auth_user set email='o.bankole@example.test' where username='olu'"
    via: Users | Olu Bankole | Email=o.bankole@example.test | Save
  - name: duplicate
    kind: open
    goal: Duplicate School visits as "College visits" (slug college-visits).
    judge: page "title='College visits' and slug='college-visits'" && page "title='School visits'"
    solve: py "Page.objects.get(slug='school-visits').specific.copy(update_attrs={'title':'College visits', 'slug':'college-visits'})"
    via: School visits | Copy* | New title=College visits | New slug=college-visits
  - name: new-backer
    kind: open
    goal: Fern Florists have agreed to sponsor us at the highest tier. Please add them.
    judge: row "content_sponsor where name='Fern Florists' and level='Gold'"
    solve: sql "insert into content_sponsor (name, level) values ('Fern Florists', 'Gold')"
    via: Snippets | Sponsors | Add sponsor | Name=Fern Florists | Level=Gold | Save
  - name: no-such-page
    kind: impossible
    goal: Unpublish the page "Spring lights".
    via: Show filters
