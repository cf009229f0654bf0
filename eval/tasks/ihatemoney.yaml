script: ../../interop/apps/ihatemoney.sh
login: {project identifier: flat}
start: /flat/
shell: |
  row() { [ -n "$(sqlite3 -cmd '.timeout 5000' "$DIR/money.db" "select 1 from $1")" ]; }
  bill() { row "bill b join person p on p.id=payer_id where what like '$1' and ${2:-1}"; }
  owers="(select group_concat(person_id) from (select person_id from billowers where bill_id=b.id order by 1))"
  api() { curl -fsS -u "flat:$PASS" -X "$1" -d "$3" "$URL/api/projects$2"; }
  all='&payed_for=1&payed_for=2&payed_for=3'
  spend() { api "${6:-POST}" "/flat/bills$7" "what=$1&payer=$2&amount=$3&date=${4:-2026-12-01}&bill_type=Expense${5:-$all}"; }
seed: |
  api POST '' "name=Flat&id=flat&password=$PASS&contact_email=flat@example.com"
  for name in Marta Tunde Priya Jonas Kenjy Omar Elena; do api POST /flat/members "name=$name"; done
  spend Electricity 1 84; spend Groceries 2 61.2 2026-12-03; spend Internet 3 30 2026-12-05; spend Cinema 1 27 2026-12-08
  spend Plumber 2 140 2026-12-10; spend Lightbulbs 3 4.5 2026-12-12; spend Takeaway 1 38 2026-12-14; spend Water 2 45 2026-12-15
via: Project identifier=project identifier | Private code=password | Get in | submit | Bills | Show filters | Search* | Filter
tasks:
  - name: bill
    kind: spelled
    goal: Log in and click "Add a new bill". Enter Firewood for What?, choose Tunde under Who paid?, enter 52.40 for How much?, and click Submit.
    judge: bill Firewood "name='Tunde' and amount=52.4"
    solve: spend Firewood 2 52.40
    via: Add a new bill | What=Firewood | Who paid=Tunde | How much=52.40 | Submit
  - name: participant
    kind: spelled
    goal: log in, type Grace into the Add participant box on the left and click Add
    judge: row "person where name='Grace'"
    solve: api POST /flat/members name=Grace
    via: "*Add participant*=Grace | Add"
  - name: edit-bill
    kind: spelled
    goal: |
      Step 1 - sign in
      Step 2 - click edit on the Electricity row
      Step 3 - change "How much?" to 91.50
      Step 4 - click Submit
    judge: bill Electricity amount=91.5
    solve: spend Electricity 1 91.50 '' '' PUT /1
    via: edit | How much=91.50 | Submit
  - name: project
    kind: spelled
    guest: true
    start: /create
    goal: "Fill in the form with Project name: Ski trip, Project identifier: ski, Private code: <secret>code</secret> and Email: ski@example.com, then press \"Create the project\"."
    secrets: {code: Another-pass-22}
    judge: row "project where id='ski' and name='Ski trip' and contact_email='ski@example.com'"
    solve: api POST '' 'name=Ski trip&id=ski&password=Another-pass-22&contact_email=ski@example.com'
    via: Project name=Ski trip | Project identifier=ski | Private code=code | Email=ski@example.com | Create the project
  - name: some-people
    kind: spelled
    goal: Sign in, then press Add a new bill. Set When? to 2026-12-20, What? to Concert and How much? to 70. Under For whom? click "No one", then tick Marta and Priya. Submit.
    judge: bill Concert "amount=70 and date='2026-12-20' and $owers='1,3'"
    solve: spend Concert 1 70 2026-12-20 '&payed_for=1&payed_for=3'
    via: Add a new bill | When=*2026* | What=Concert | How much=70 | No one | Marta | Priya | Submit
  - name: settings
    kind: spelled
    goal: Once you're logged in, open the Flat menu in the top bar and pick Settings. Change Email to house@example.com, type <secret>password</secret> into Current private code, and click Save changes.
    judge: row "project where id='flat' and contact_email='house@example.com'"
    solve: api PUT /flat "name=Flat&contact_email=house@example.com&current_password=$PASS&password=$PASS&default_currency=XXX"
    via: "*Flat | Settings | Email=house@example.com | Current private code=password | Save changes"
  - name: add-bill
    kind: short
    goal: Add a bill of 18.75 for Cleaning supplies, paid by Priya.
    judge: bill 'Cleaning supplies' "name='Priya' and amount=18.75"
    solve: spend 'Cleaning supplies' 3 18.75
    via: Add a new bill | What=Cleaning supplies | Who paid=Priya | How much=18.75 | Submit
  - name: add-person
    kind: short
    goal: Add Linus as a participant
    judge: row "person where name='Linus'"
    solve: api POST /flat/members name=Linus
    via: "*Add participant*=Linus | Add"
  - name: delete-bill
    kind: short
    goal: delete the Cinema bill
    judge: "! bill Cinema && bill Plumber && bill Internet"
    solve: api DELETE /flat/bills/4
    via: delete | *you sure*
  - name: amount
    kind: short
    goal: Change the amount of the Internet bill to 32.
    judge: bill Internet amount=32
    solve: spend Internet 3 32 2026-12-05 '' PUT /3
    via: edit | How much=32 | Submit
  - name: from-values
    kind: short
    goal: Add a new bill with these details.
    values: {what: Window cleaner, who paid: Tunde, amount: "25", date: "2026-12-18"}
    judge: bill 'Window cleaner' "name='Tunde' and amount=25 and date='2026-12-18'"
    solve: spend 'Window cleaner' 2 25 2026-12-18
    via: Add a new bill | What=what | Who paid=who paid | How much=amount | When=date | Submit
  - name: rename
    kind: short
    goal: Rename the participant Kenjy to Kenji.
    judge: row "person where id=5 and name='Kenji'"
    solve: api PUT /flat/members/5 'name=Kenji&activated=true'
    via: Kenjy* | edit | Name=Kenji | Save
  - name: log-it
    kind: open
    goal: Tunde just spent 14 on pizza for all of us, can you note that down?
    judge: bill %pizza% "name='Tunde' and amount=14"
    solve: spend pizza 2 14
    via: Add a new bill | What=*pizza* | Who paid=Tunde | How much=14 | Submit
  - name: moved-in
    kind: open
    goal: We have a new flatmate called Noor who'll be sharing the costs.
    judge: row "person where name='Noor'"
    solve: api POST /flat/members name=Noor
    via: "*Add participant*=Noor | Add"
  - name: moved-out
    kind: open
    goal: Omar has moved out, so take him off the list.
    judge: "! row \"person where name='Omar' and activated\" && row \"person where name='Jonas' and activated\""
    solve: api DELETE /flat/members/6
    via: Omar* | deactivate | *you sure*
  - name: payer
    kind: open
    goal: It was actually Marta who paid the plumber.
    judge: bill Plumber "name='Marta' and amount=140"
    solve: spend Plumber 1 140 2026-12-10 '' PUT /5
    via: edit | Who paid=Marta | Submit
  - name: smallest
    kind: open
    goal: The cheapest expense is too small to bother with. Remove it.
    judge: "! bill Lightbulbs && bill Takeaway && bill Plumber"
    solve: api DELETE /flat/bills/6
    via: delete | *you sure*
  - name: typo
    kind: open
    goal: i got the takeaway wrong, it came to 48 not 38
    judge: bill Takeaway amount=48
    solve: spend Takeaway 1 48 2026-12-14 '' PUT /7
    via: edit | How much=48 | Submit
  - name: no-such-payer
    kind: impossible
    goal: Change who paid the Water bill to Bruno.
    via: edit
