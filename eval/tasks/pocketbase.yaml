script: ../../interop/apps/pocketbase.sh
login: {email: admin@example.test}
start: /_/
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/data/data.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  token() { curl -fsS -d "identity=admin@example.test&password=$PASS" "$URL/api/collections/_superusers/auth-with-password" | jq -r .token; }
  api() { curl -fsS -X "$1" -H "Authorization: ${TOKEN:-$(token)}" -H 'Content-Type: application/json' ${3:+-d "$3"} "$URL/api/$2"; }
  setting() { api GET settings | jq -e "$1" >/dev/null; }
seed: |
  TOKEN=$(token)
  api POST collections '{"name":"books","fields":[{"name":"title","type":"text","required":true},{"name":"author","type":"text"},{"name":"pages","type":"number"},
    {"name":"genre","type":"select","values":["crime","history","poetry","travel"]},{"name":"available","type":"bool"}]}'
  api POST collections '{"name":"members","fields":[{"name":"name","type":"text","required":true},{"name":"email","type":"email"},{"name":"town","type":"text"},
    {"name":"plan","type":"select","values":["basic","family","student"]},{"name":"fines","type":"number"}]}'
  api POST collections '{"name":"rooms","fields":[{"name":"name","type":"text"},{"name":"seats","type":"number"}]}'
  api POST collections '{"name":"scratch","fields":[{"name":"note","type":"text"}]}'
  sql "insert into books (title, author, pages, genre, available) values ('The Salt Road', 'Ines Duarte', 312, 'travel', 1), ('Night Ferry', 'Tom Akers', 280, 'crime', 1),
      ('Small Hours', 'Wen Li', 96, 'poetry', 0), ('Canals of England', 'Ruth Pike', 540, 'travel', 1), ('Cold Case', 'Max Orr', 301, 'crime', 1),
      ('Atlas of Rivers', 'Sam Odum', 220, 'travel', 1), ('The Last Tram', 'Eva Holm', 198, 'history', 0), ('Paper Birds', 'Jon Reyes', 74, 'poetry', 1),
      ('Sample one', 'nobody', 1, '', 0), ('Sample two', 'nobody', 1, '', 0), ('Iron Bridges', 'Ada Frost', 410, 'history', 1);
    insert into members (name, email, town, plan, fines) values ('Alice Moreau', 'alice@example.test', 'Bath', 'basic', 0), ('Ben Carter', 'ben@example.test', 'Wells', 'basic', 3),
      ('Chloe Adams', 'chloe@example.test', 'Frome', 'student', 0), ('Dev Patel', 'dev@example.test', 'Bath', 'basic', 14), ('Erin Walsh', 'erin@example.test', 'Street', 'family', 6),
      ('Femi Ojo', 'femi@example.test', 'Yeovil', 'basic', 0), ('Greta Berg', 'greta@example.test', 'Bath', 'basic', 0);
    insert into rooms (name, seats) values ('Attic', 6), ('Garden room', 20), ('Study', 4)"
via: Email=email | Password=password | Login | Collections | Search*
tasks:
  - name: new-book
    kind: spelled
    goal: Log in, select the books collection in the sidebar and click New record. Title "Winter Harbour", author "Nia Cole", pages 264, genre crime. Click Create.
    judge: row "books where title='Winter Harbour' and author='Nia Cole' and pages=264 and genre='crime'"
    solve: sql "insert into books (title, author, pages, genre) values ('Winter Harbour', 'Nia Cole', 264, 'crime')"
    via: books | New record | title=Winter Harbour | author=Nia Cole | pages=264 | genre* | Select | *=crime | Create
  - name: town
    kind: spelled
    goal: |
      * sign in
      * open members
      * click Alice Moreau's row
      * town → Bristol
      * Save changes
    judge: row "members where name='Alice Moreau' and town='Bristol'"
    solve: sql "update members set town='Bristol' where name='Alice Moreau'"
    via: members | *Alice Moreau* | town=Bristol | Save changes
  - name: bulk-delete
    kind: spelled
    goal: Log in and open books. Tick the rows "Sample one" and "Sample two", click "Delete selected" and answer Yes.
    judge: "! row \"books where author='nobody'\" && row \"books where title='Iron Bridges'\" && row \"books where title='Paper Birds'\""
    solve: sql "delete from books where author='nobody'"
    via: books | *Sample one* | *Sample two* | Delete selected | Yes
  - name: app-name
    kind: spelled
    goal: Sign in, click Settings, overwrite Application name with Town Library and press Save changes
    judge: setting '.meta.appName=="Town Library"'
    solve: api PATCH settings '{"meta":{"appName":"Town Library"}}'
    via: Settings | Application | Application name=Town Library | Save changes
  - name: collection
    kind: spelled
    goal: "TC-14. Precondition: log in as the superuser. Action: click New collection, enter events in Name, click Create. Expected: events is listed in the sidebar."
    judge: row "_collections where name='events'"
    solve: api POST collections '{"name":"events"}'
    via: New collection | Name=events | Create
  - name: user
    kind: spelled
    goal: After signing in go to users and press New record. Email is kit@example.test, Password and Password confirm are both <secret>first</secret>, name is Kit Lowe. Switch on Verified, then Create.
    secrets: {first: Another-pass-22}
    judge: row "users where email='kit@example.test' and name='Kit Lowe' and verified"
    solve: api POST collections/users/records '{"email":"kit@example.test","name":"Kit Lowe","verified":true,"password":"Another-pass-22","passwordConfirm":"Another-pass-22"}'
    via: users | New record | email=kit@example.test | Password=first | name=Kit Lowe | Verified | Create
  - name: delete-room
    kind: spelled
    goal: log in > rooms > click the Attic record > open the "More record options" menu (three dots) > Delete > Yes
    judge: "! row \"rooms where name='Attic'\" && row \"rooms where name='Study'\""
    solve: sql "delete from rooms where name='Attic'"
    via: rooms | *Attic* | More record options | Delete | Yes
  - name: new-member
    kind: short
    goal: New record in members with name Hugo Lane, email hugo@example.test and plan student.
    judge: row "members where name='Hugo Lane' and email='hugo@example.test' and plan='student'"
    solve: sql "insert into members (name, email, plan) values ('Hugo Lane', 'hugo@example.test', 'student')"
    via: members | New record | name=Hugo Lane | email=hugo@example.test | plan* | Select | *=student | Create
  - name: pages
    kind: short
    goal: In books, correct the pages of Night Ferry to 288.
    judge: row "books where title='Night Ferry' and pages=288"
    solve: sql "update books set pages=288 where title='Night Ferry'"
    via: books | *Night Ferry* | pages=288 | Save changes
  - name: delete-member
    kind: short
    goal: Delete Femi Ojo from members
    judge: "! row \"members where name='Femi Ojo'\" && row \"members where name='Greta Berg'\" && row \"members where name='Erin Walsh'\""
    solve: sql "delete from members where name='Femi Ojo'"
    via: members | *Femi Ojo* | More record options | Delete* | Yes
  - name: available
    kind: short
    goal: mark the book "Small Hours" as available
    judge: row "books where title='Small Hours' and available"
    solve: sql "update books set available=1 where title='Small Hours'"
    via: books | *Small Hours* | available | Save changes
  - name: sender
    kind: short
    goal: Our mail settings still have the default sender name. Set it to "Front desk".
    judge: setting '.meta.senderName=="Front desk"'
    solve: api PATCH settings '{"meta":{"senderName":"Front desk"}}'
    via: Settings | Mail settings | Sender name=Front desk | Save changes
  - name: plan
    kind: short
    goal: Switch member Chloe Adams to the family plan.
    judge: row "members where name='Chloe Adams' and plan='family'"
    solve: sql "update members set plan='family' where name='Chloe Adams'"
    via: members | *Chloe Adams* | plan* | student | *=family | Save changes
  - name: delete-collection
    kind: short
    goal: Delete the scratch collection.
    judge: "! row \"_collections where name='scratch'\" && row \"_collections where name='rooms'\""
    solve: api DELETE collections/scratch
    via: scratch | Edit collection | More collection options | Delete | Yes
  - name: lent
    kind: open
    goal: Somebody has just borrowed Cold Case, so it isn't on the shelf any more.
    judge: row "books where title='Cold Case' and not available"
    solve: sql "update books set available=0 where title='Cold Case'"
    via: books | *Cold Case* | available | Save changes
  - name: biggest-fine
    kind: open
    goal: The member who owes the most has paid up. Put their fines back to 0.
    judge: row "members where name='Dev Patel' and fines=0" && row "members where name='Erin Walsh' and fines=6"
    solve: sql "update members set fines=0 where name='Dev Patel'"
    via: members | *Dev Patel* | fines=0 | Save changes
  - name: moved
    kind: open
    goal: Ben Carter now lives in Taunton
    judge: row "members where name='Ben Carter' and town='Taunton'"
    solve: sql "update members set town='Taunton' where name='Ben Carter'"
    via: members | *Ben Carter* | town=Taunton | Save changes
  - name: new-room
    kind: open
    goal: We've opened another room, the Cellar. It holds 12 people.
    judge: row "rooms where name like '%Cellar' and seats=12"
    solve: sql "insert into rooms (name, seats) values ('Cellar', 12)"
    via: rooms | New record | name=*Cellar | seats=12 | Create
  - name: lost
    kind: open
    goal: get rid of the book Sam Odum wrote, it's been lost
    judge: "! row \"books where author='Sam Odum'\" && row \"books where author='Eva Holm'\" && row \"books where author='Max Orr'\""
    solve: sql "delete from books where author='Sam Odum'"
    via: books | *Atlas of Rivers* | *Sam Odum* | More record options | Delete* | Yes
  - name: snapshot
    kind: open
    goal: Take a safety copy of all the data before I start changing things.
    judge: api GET backups | jq -e 'length > 0' >/dev/null
    solve: api POST backups '{}'
    via: Settings | Backups | Initialize new backup | Start backup
  - name: misfiled
    kind: open
    goal: Canals of England is filed under travel but it's really a history book.
    judge: row "books where title='Canals of England' and genre='history'"
    solve: sql "update books set genre='history' where title='Canals of England'"
    via: books | *Canals of England* | genre* | travel | *=history | Save changes
  - name: no-such-book
    kind: impossible
    goal: Set the author of the book "The Glass Orchard" to Pia Lund.
    via: books
