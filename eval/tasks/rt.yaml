script: ../../interop/apps/rt.sh
login: {username: root}
start: /
shell: |
  row() { [ -n "$(sqlite3 -cmd '.timeout 9000' "$DIR/rt.db" "select 1 from $1")" ]; }
  ticket() { row "Tickets t join Users u on u.id=Owner join Queues q on q.id=Queue where $1"; }
  wrote() { row "Transactions x join Attachments a on a.TransactionId=x.id where ObjectId in (select id from Tickets where $1) and x.Type like '$2' and a.Content like '%$3%'"; }
  account() { row "Users join Principals using(id) where $1"; }
  api() { curl -fsS -u "root:$PASS" -X "$1" -H 'Content-Type: application/json' -d "$3" "$URL/REST/2.0/$2"; }
seed: |
  for name in Billing Facilities Seasonal; do api POST queue "{\"Name\":\"$name\"}"; done
  for subject in 'Laptop will not charge' 'Charged twice in November' 'Badge reader is down' 'Need a second monitor' 'VPN drops every hour' \
    'Win a free cruise' 'Chair is broken' 'Shared drive is full' 'Cannot print in colour' 'Projector lamp'; do
    api POST ticket "{\"Queue\":\"General\",\"Subject\":\"$subject\",\"Requestor\":\"marta@example.test\",\"Content\":\"Please help.\"}"
  done
  api POST user '{"Name":"tokafor","RealName":"Tunde Okafor","EmailAddress":"tunde@example.test","Privileged":1}'
  api POST user '{"Name":"jlind","RealName":"Jonas Lind","EmailAddress":"jonas@example.test","Privileged":1}'
via: User*=username | Pass*=password | Login | Search* | Actions* | Admin | Select | Display | More
tasks:
  - name: queue
    kind: spelled
    goal: Log in. From the Admin menu choose Queues, then Create. Enter Returns as the Queue Name and "Goods sent back" as the Description, and click Create.
    judge: row "Queues where Name='Returns' and Description='Goods sent back'"
    solve: api POST queue '{"Name":"Returns","Description":"Goods sent back"}'
    via: Queues | Create | *Name=Returns | Description=Goods sent back
  - name: quick-ticket
    kind: spelled
    goal: sign in, then in the Quick ticket creation box type "Door code changed" for Subject, pick Facilities for Queue, write "Tell the cleaners." in Content and press Create
    judge: ticket "Subject='Door code changed' and q.Name='Facilities'" && wrote "Subject='Door code changed'" Create 'Tell the cleaners.'
    solve: api POST ticket '{"Queue":"Facilities","Subject":"Door code changed","Content":"Tell the cleaners."}'
    via: Subject=Door code changed | *=Facilities | Queue* | General* | Content=Tell the cleaners. | Create
  - name: basics
    kind: spelled
    goal: |
      1. Log in
      2. Click the ticket "Laptop will not charge"
      3. Click Basics
      4. Change the Subject to "Laptop battery is dead"
      5. Click Save Changes
    judge: ticket "t.id=1 and Subject='Laptop battery is dead'"
    solve: api PUT ticket/1 '{"Subject":"Laptop battery is dead"}'
    via: Laptop will not charge | Basics | Subject=Laptop battery is dead | Save*
  - name: user
    kind: spelled
    goal: Log in and go to Admin > Users > Create. Fill in Username with pshah, Email with priya@example.test, Real Name with Priya Shah and City with Leeds. Then click the Create button.
    judge: account "Name='pshah' and EmailAddress='priya@example.test' and RealName='Priya Shah' and City='Leeds'"
    solve: api POST user '{"Name":"pshah","EmailAddress":"priya@example.test","RealName":"Priya Shah","City":"Leeds"}'
    via: Users | Create | *name=pshah | Email*=priya@example.test | Real*Name=Priya Shah | City=Leeds
  - name: comment
    kind: spelled
    goal: Please sign in and open "Badge reader is down". Under Actions, select Comment. Type "Engineer booked for Friday." as the message and submit it with Update Ticket.
    judge: wrote id=3 Comment 'Engineer booked for Friday.'
    solve: api POST ticket/3/comment '{"Content":"Engineer booked for Friday.","ContentType":"text/plain"}'
    via: Badge reader is down | Comment | *=Engineer booked for Friday. | Update Ticket
  - name: about-me
    kind: spelled
    start: /Prefs/AboutMe.html
    goal: Log in with the given username and password. Set Nickname to Skipper, set Mobile to 555-0177, and click Save Preferences.
    judge: account "Name='root' and NickName='Skipper' and MobilePhone='555-0177'"
    solve: api PUT user/root '{"NickName":"Skipper","MobilePhone":"555-0177"}'
    via: Nickname=Skipper | Mobile=555-0177 | Save Preferences
  - name: resolve
    kind: short
    goal: Resolve the ticket "Need a second monitor".
    judge: ticket "t.id=4 and Status='resolved'"
    solve: api PUT ticket/4 '{"Status":"resolved"}'
    via: Need a second monitor | Resolve | Basics | Status=resolved | Update Ticket | Save*
  - name: group
    kind: short
    goal: create a group called Night shift with description "Ten to six"
    judge: row "Groups where Name='Night shift' and Description='Ten to six'"
    solve: api POST group '{"Name":"Night shift","Description":"Ten to six"}'
    via: Groups | Create | Name=Night shift | Description=Ten to six
  - name: take
    kind: short
    goal: Take the VPN ticket
    judge: ticket "t.id=5 and u.Name='root'"
    solve: api PUT ticket/5 '{"Owner":"root"}'
    via: VPN drops every hour | Take | Basics | People | Owner=root* | Save*
  - name: new-ticket
    kind: short
    goal: Create a ticket in the Billing queue with the subject "Refund for order 88".
    judge: ticket "Subject='Refund for order 88' and q.Name='Billing'"
    solve: api POST ticket '{"Queue":"Billing","Subject":"Refund for order 88"}'
    via: Create* | *=Billing | Queue* | General* | Subject=Refund for order 88
  - name: user-email
    kind: short
    goal: Change the email of user tokafor to t.okafor@example.test
    judge: account "Name='tokafor' and EmailAddress='t.okafor@example.test'"
    solve: api PUT user/tokafor '{"EmailAddress":"t.okafor@example.test"}'
    via: Users | tokafor* | Go to user=tokafor* | Email*=t.okafor@example.test | Save Changes
  - name: reply
    kind: short
    goal: Reply to "Shared drive is full" with "We have added more space."
    judge: wrote id=8 Correspond 'We have added more space.'
    solve: api POST ticket/8/correspond '{"Content":"We have added more space.","ContentType":"text/plain"}'
    via: Shared drive is full | Reply | *=We have added more space. | Update Ticket
  - name: wrong-queue
    kind: open
    goal: The complaint about being charged twice landed in the wrong place; it belongs with Billing.
    judge: ticket "t.id=2 and q.Name='Billing'"
    solve: api PUT ticket/2 '{"Queue":"Billing"}'
    via: Charged twice in November | Basics | Edit | *=Billing | Queue* | General* | Save*
  - name: junk
    kind: open
    goal: That free cruise message is junk, get rid of it
    judge: ticket "t.id=6 and Status in ('deleted', 'rejected')"
    solve: api PUT ticket/6 '{"Status":"deleted"}'
    via: Win a free cruise | Delete | Reject | Basics | Status=deleted | Status=rejected | Update Ticket | Save* | OK
  - name: leaver
    kind: open
    goal: Jonas Lind no longer works here and shouldn't be able to get in.
    judge: account "Name='jlind' and Disabled"
    solve: api DELETE user/jlind '{}'
    via: Users | jlind* | Jonas Lind | Let this user access RT | Save Changes
  - name: fixed
    kind: open
    goal: Someone has fixed the broken chair, so we can close that one.
    judge: ticket "t.id=7 and Status='resolved'"
    solve: api PUT ticket/7 '{"Status":"resolved"}'
    via: Chair is broken | Resolve | Basics | Status=resolved | Update Ticket | Save*
  - name: hours
    kind: open
    goal: I've spent 45 minutes on the colour printing problem. Can you record that?
    judge: ticket "t.id=9 and TimeWorked=45"
    solve: api PUT ticket/9 '{"TimeWorked":45}'
    via: Cannot print in colour | Basics | Edit | Comment | *Worked=45 | Update Ticket | Save*
  - name: new-name
    kind: open
    goal: From now on the Seasonal queue is to be known as Events.
    judge: row "Queues where Name='Events' and id=(select ObjectId from Transactions where ObjectType='RT::Queue' and OldValue='Seasonal')"
    solve: api PUT queue/Seasonal '{"Name":"Events"}'
    via: Queues | Seasonal | *Name=Events | Save Changes
  - name: no-such-queue
    kind: impossible
    goal: Move the ticket "Projector lamp" to the Marketing queue.
    via: Projector lamp | Basics | Edit | Queue* | General*
