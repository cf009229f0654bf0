script: ../../interop/apps/davical.sh
login: {username: admin}
start: /index.php
shell: |
  sql() { psql -h "$DIR/pg" -U postgres -d davical -qAt -v ON_ERROR_STOP=1 -c "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  who() { row "dav_principal where $1"; }
  id() { sql "select principal_id from dav_principal where username='$1'"; }
  change() { sql "update dav_principal set $2 where username='$1'"; }
  add() { sql "insert into dav_principal (type_id, username, fullname, displayname, email, user_active, default_privileges, date_format_type) values ($1, '$2', '$3', '$3', '$2@example.test', true, 0::bit(24), 'E')"; }
  calendar() { sql "insert into collection (user_no, parent_container, dav_name, dav_displayname, is_calendar, resourcetypes, created, modified)
    select user_no, '/$1/', '/$1/$2/', '$3', true, '<DAV::collection/><urn:ietf:params:xml:ns:caldav:calendar/>', now(), now() from usr where username='$1'"; }
  join() { sql "insert into group_member values ($(id $1), $(id $2))"; }
  member() { row "group_member where group_id=$(id $1) and member_id=$(id $2)"; }
seed: |
  for person in 'abby:Abby Grant' 'boris:Boris Klein' 'cora:Cora Daly' 'dmitri:Dmitri Volkov' 'esme:Esme Rowe' 'farid:Farid Aziz' 'gwen:Gwen Price' 'temp1:Holiday Cover' 'hal:Hal Jordan'; do
    add 1 "${person%:*}" "${person#*:}"
  done
  add 2 boardroom 'Board room'; add 2 van 'Delivery van'; add 2 projector 'Old projector'
  add 3 sales 'Sales team'; add 3 finance 'Finance team'; add 3 social 'Social club'
  join sales abby; join sales boris; join finance cora
  calendar abby work 'Work'; calendar esme rota 'Rota'; calendar esme drafts 'Drafts'
via: User Name=username | Password=password | GO | User Functions | List Users | Here is a list of users* | Apply Changes
tasks:
  - name: person
    kind: spelled
    goal: Log on, point at User Functions and click Create Principal. Username ivan, Fullname Ivan Petrov, Email Address ivan@example.test. Click Create.
    judge: who "username='ivan' and fullname='Ivan Petrov' and email='ivan@example.test'"
    solve: add 1 ivan 'Ivan Petrov'
    via: Create Principal | Username=ivan | *name=Ivan Petrov | *Email*=ivan@example.test | *full name*=Ivan Petrov | Create
  - name: email
    kind: spelled
    goal: log in then user functions, list users, click the row for boris, change his email address to b.klein@example.test and apply changes
    judge: who "username='boris' and email='b.klein@example.test'"
    solve: change boris "email='b.klein@example.test'"
    via: "1002 | *boris* | *Email*=b.klein@example.test"
  - name: add-member
    kind: spelled
    goal: Sign in and choose List Groups under User Functions. Open "Finance team". In the Group Members section select Farid Aziz from the drop-down and press Add.
    judge: member finance farid
    solve: join finance farid
    via: List Groups | 1014 | *finance* | *=Farid Aziz | Add
  - name: delete
    kind: spelled
    goal: 'Steps to perform: (1) log in; (2) User Functions → List Users; (3) open temp1; (4) click "Delete Principal"; (5) click "Confirm Deletion of the Principal".'
    judge: "! who \"username='temp1'\" && who \"username='hal'\""
    solve: sql "delete from usr where username='temp1'"
    via: 1008 | *temp1* | Holiday Cover | Delete Principal | Confirm Deletion*
  - name: collection
    kind: spelled
    goal: Log in, go to List Users in the User Functions menu and open Gwen Price. Near the bottom click Create Collection. Complete the DAV Path with holidays, enter Holidays 2027 for Displayname, and click Create.
    judge: row "collection where dav_name='/gwen/holidays/' and dav_displayname='Holidays 2027'"
    solve: calendar gwen holidays 'Holidays 2027'
    via: 1007 | *gwen* | Create Collection | Displayname=Holidays 2027 | *=holidays | Create
  - name: resource
    kind: spelled
    goal: Please log in and select User Functions > Create Principal. Use "studio" as the username, "Photo studio" as the fullname and studio@example.test as the email address, and switch Principal Type to Resource before you click Create.
    judge: who "username='studio' and fullname='Photo studio' and email='studio@example.test' and type_id=2"
    solve: add 2 studio 'Photo studio'
    via: Create Principal | Username=studio | *name=Photo studio | *full name*=Photo studio | *Email*=studio@example.test | *=Resource | Create
  - name: fullname
    kind: short
    goal: User cora's fullname should be Cora Daly-Smith.
    judge: who "username='cora' and fullname='Cora Daly-Smith'"
    solve: change cora "fullname='Cora Daly-Smith'"
    via: 1003 | *cora* | *name*=Cora Daly-Smith
  - name: admin
    kind: short
    goal: Make Dmitri Volkov an administrator
    judge: row "role_member where user_no=1004"
    solve: sql "insert into role_member values (1, 1004)"
    via: 1004 | *dmitri* | *Administrator*
  - name: group
    kind: short
    goal: Create a principal of type Group with username support, fullname "Support desk" and email support@example.test.
    judge: who "username='support' and fullname='Support desk' and email='support@example.test' and type_id=3"
    solve: add 3 support 'Support desk'
    via: Create Principal | Username=support | *name*=Support desk | *Email*=support@example.test | *=Group | Create
  - name: remove-member
    kind: short
    goal: Remove Boris Klein from the Sales team group.
    judge: '! member sales boris && member sales abby'
    solve: sql "delete from group_member where member_id=1002"
    via: List Groups | 1013 | *sales* | Remove
  - name: delete-resource
    kind: short
    goal: delete the resource Old projector
    judge: "! who \"username='projector'\" && who \"username='van'\""
    solve: sql "delete from usr where username='projector'"
    via: List Resources | 1012 | *projector* | Delete Principal | Confirm Deletion*
  - name: locale
    kind: short
    goal: Can you set the locale for user farid to Deutsch?
    judge: who "username='farid' and locale like 'de%'"
    solve: change farid "locale='de_DE'"
    via: 1006 | *farid* | *=Deutsch
  - name: delete-collection
    kind: short
    goal: Delete Esme Rowe's "Drafts" collection.
    judge: "! row \"collection where dav_name='/esme/drafts/'\" && row \"collection where dav_name='/esme/rota/'\""
    solve: sql "delete from collection where dav_name='/esme/drafts/'"
    via: 1005 | *esme* | Delete | Confirm Deletion of the Collection
  - name: suspend
    kind: open
    goal: Hal is away for a year. Suspend his account rather than deleting it.
    judge: who "username='hal' and not user_active"
    solve: change hal user_active=false
    via: 1009 | *hal* | Active
  - name: joined
    kind: open
    goal: Gwen Price has just joined sales.
    judge: member sales gwen
    solve: join sales gwen
    via: List Groups | 1013 | *sales* | *=Gwen Price | Add
  - name: empty-group
    kind: open
    goal: One of our groups has nobody in it. Get rid of that one.
    judge: "! who \"username='social'\" && who \"username='sales'\" && who \"username='finance'\""
    solve: sql "delete from usr where username='social'"
    via: List Groups | 1015 | *social* | Delete Principal | Confirm Deletion*
  - name: starter
    kind: open
    goal: "New starter on Monday: Judy Marr, judy@example.test. She'll log in as judy, can you set her up?"
    judge: who "username='judy' and fullname='Judy Marr' and email='judy@example.test' and type_id=1"
    solve: add 1 judy 'Judy Marr'
    via: Create Principal | Username=judy | *name*=Judy Marr | *Email*=judy@example.test | Create
  - name: rename-room
    kind: open
    goal: The board room is called the Oak Room from now on
    judge: who "username='boardroom' and fullname ilike '%Oak Room'"
    solve: change boardroom "fullname='Oak Room'"
    via: List Resources | 1010 | *board* | *name*=*Oak Room
  - name: publish
    kind: open
    goal: Esme wants her rota calendar to be visible to anyone, even without an account.
    judge: row "collection where dav_name='/esme/rota/' and publicly_readable"
    solve: sql "update collection set publicly_readable=true where dav_name='/esme/rota/'"
    via: 1005 | *esme* | 1017 | Rota | Publicly Readable
  - name: van-mail
    kind: open
    goal: Messages for the delivery van ought to go to fleet@example.test instead.
    judge: who "username='van' and email='fleet@example.test'"
    solve: change van "email='fleet@example.test'"
    via: List Resources | 1011 | *van* | *Email*=fleet@example.test
  - name: no-such-group
    kind: impossible
    goal: Add Abby Grant to the Marketing team group.
    via: List Groups
  # Saving one's own details also stores the password field's placeholder, so no task can log in after this one.
  - name: date-format
    kind: spelled
    goal: |
      Log in.
      User Functions > View My Details.
      Set Date Format Style to US Format.
      Apply Changes.
    judge: who "username='admin' and date_format_type='U'"
    solve: change admin "date_format_type='U'"
    via: View My Details | *=US Format
