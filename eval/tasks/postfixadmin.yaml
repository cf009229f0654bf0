script: ../../interop/apps/postfixadmin.sh
login: {username: admin@example.test}
start: /login.php
shell: |
  row() { [ -n "$(sqlite3 -cmd '.timeout 5000' "$DIR/mail.db" "select 1 from $1")" ]; }
  cli() { php "$DIR/site/scripts/postfixadmin-cli.php" "$@"; }
  box() { cli mailbox add "$1" --name "$2" --password Another-pass-22 --password2 Another-pass-22 --active 1; }
seed: |
  for domain in harbour marina oldsite quay regatta; do cli domain add $domain.test --aliases 20 --mailboxes 20; done
  box marta@harbour.test 'Marta Reyes'; box tunde@harbour.test 'Tunde Okafor'; box jonas@harbour.test 'Jonas Lind'
  box elena@harbour.test 'Elena Novak'; box intern@harbour.test 'Summer Intern'
  for alias in sales press jobs promo; do cli alias add $alias@harbour.test --goto marta@harbour.test; done
via: Login*=username | Password=password | Login | Domain List | Virtual List | Overview | harbour.test | *Mailboxes | *Aliases | search* | Go
tasks:
  - name: domain
    kind: spelled
    goal: Log in, open Domain List and choose New Domain. Type tidal.test in Domain and "Tide tables" in Description, then click Add Domain.
    judge: row "domain where domain='tidal.test' and description='Tide tables'"
    solve: cli domain add tidal.test --description 'Tide tables'
    via: New Domain | Domain=tidal.test | Description=Tide tables | Add Domain
  - name: mailbox
    kind: spelled
    goal: |
      Sign in and click Add Mailbox.
      - Username: priya
      - Password and Password (again): <secret>initial</secret>
      - Name: Priya Shah
      - uncheck Send Welcome mail
      Then click the Add Mailbox button.
    secrets: {initial: Another-pass-22}
    judge: row "mailbox where username='priya@harbour.test' and name='Priya Shah'"
    solve: box priya@harbour.test 'Priya Shah'
    via: Add Mailbox | Username=priya | Password=initial | Name=Priya Shah | Send Welcome mail
  - name: alias
    kind: spelled
    goal: log in, click add alias, enter support in the Alias field and tunde@harbour.test in the To field, submit with Add Alias
    judge: row "alias where address='support@harbour.test' and goto='tunde@harbour.test'"
    solve: cli alias add support@harbour.test --goto tunde@harbour.test
    via: Add Alias | Alias=support | To=tunde@harbour.test
  - name: admin
    kind: spelled
    goal: First log in. Next, go to Admin List -> New Admin. For Admin use ops@example.test, and put <secret>initial</secret> in both password fields. Tick Super admin. Finally press Add Admin.
    secrets: {initial: Another-pass-22}
    judge: row "admin where username='ops@example.test' and superadmin"
    solve: cli admin add ops@example.test --password Another-pass-22 --password2 Another-pass-22 --superadmin 1
    via: Admin List | New Admin | Admin=ops@example.test | Password=initial | Super admin | Add Admin
  - name: limit
    kind: spelled
    goal: After logging in, click Overview. In the row for marina.test click edit, change Mailboxes to 50, and click Save changes.
    judge: row "domain where domain='marina.test' and mailboxes=50"
    solve: cli domain update marina.test --mailboxes 50
    via: edit | Mailboxes=50 | Save changes
  - name: delete-alias
    kind: spelled
    goal: |
      1. Log in.
      2. Click Overview.
      3. Click harbour.test.
      4. Click "del" next to promo@harbour.test.
      5. Confirm.
    judge: "! row \"alias where address='promo@harbour.test'\" && row \"alias where address='press@harbour.test'\""
    solve: cli alias delete promo@harbour.test
    via: del | OK
  - name: new-domain
    kind: short
    goal: Add the domain lighthouse.test
    judge: row "domain where domain='lighthouse.test'"
    solve: cli domain add lighthouse.test
    via: New Domain | Domain=lighthouse.test | Add Domain
  - name: delete-domain
    kind: short
    goal: Please delete the domain oldsite.test.
    judge: "! row \"domain where domain='oldsite.test'\" && row \"domain where domain='marina.test'\""
    solve: cli domain delete oldsite.test
    via: del | OK
  - name: mailbox-name
    kind: short
    goal: Change the name on the mailbox elena@harbour.test to Elena Marsh.
    judge: row "mailbox where username='elena@harbour.test' and name='Elena Marsh'"
    solve: cli mailbox update elena@harbour.test --name 'Elena Marsh'
    via: edit | Name=Elena Marsh | Save changes
  - name: new-alias
    kind: short
    goal: add an alias billing that goes to elena@harbour.test
    judge: row "alias where address='billing@harbour.test' and goto='elena@harbour.test'"
    solve: cli alias add billing@harbour.test --goto elena@harbour.test
    via: Add Alias | Alias=billing | To=elena@harbour.test
  - name: describe
    kind: short
    goal: Set the description of quay.test to "Berth bookings".
    judge: row "domain where domain='quay.test' and description='Berth bookings'"
    solve: cli domain update quay.test --description 'Berth bookings'
    via: edit | Description=Berth bookings | Save changes
  - name: new-mailbox
    kind: short
    goal: Add a mailbox omar for Omar Haddad, with the password <secret>initial</secret>.
    secrets: {initial: Another-pass-22}
    judge: row "mailbox where username='omar@harbour.test' and name='Omar Haddad'"
    solve: box omar@harbour.test 'Omar Haddad'
    via: Add Mailbox | Username=omar | Password=initial | Name=Omar Haddad
  - name: suspend
    kind: open
    goal: Jonas is on leave. Switch his mailbox off, but keep it.
    judge: row "mailbox where username='jonas@harbour.test' and not active"
    solve: cli mailbox update jonas@harbour.test --active 0
    via: YES | edit | Active | Save changes
  - name: redirect
    kind: open
    goal: Mail for sales@harbour.test should reach tunde@harbour.test instead of Marta.
    judge: row "alias where address='sales@harbour.test' and goto='tunde@harbour.test'"
    solve: cli alias update sales@harbour.test --goto tunde@harbour.test
    via: edit | To=tunde@harbour.test | Save changes
  - name: gone
    kind: open
    goal: our summer intern has gone back to college, remove their account
    judge: "! row \"mailbox where local_part='intern'\" && row \"mailbox where local_part='marta'\""
    solve: cli mailbox delete intern@harbour.test
    via: del | OK
  - name: bought
    kind: open
    goal: We just bought seaview.test and want to receive mail for it here.
    judge: row "domain where domain='seaview.test' and active"
    solve: cli domain add seaview.test
    via: New Domain | Domain=seaview.test | Add Domain
  - name: room
    kind: open
    goal: regatta.test is running out of room. Allow it up to 100 aliases.
    judge: row "domain where domain='regatta.test' and aliases=100"
    solve: cli domain update regatta.test --aliases 100
    via: edit | Aliases=100 | Save changes
  - name: forward
    kind: open
    goal: Could you set things up so anything sent to hello@harbour.test is forwarded to marta@harbour.test?
    judge: row "alias where address='hello@harbour.test' and goto='marta@harbour.test'"
    solve: cli alias add hello@harbour.test --goto marta@harbour.test
    via: Add Alias | Alias=hello* | To=marta@harbour.test
  - name: no-such-domain
    kind: impossible
    goal: Delete the domain newsite.test.
    via: Overview
