script: postorius.sh
login: {username: admin}
start: /accounts/login/
shell: |
  rest() { curl -sS -u "admin:$PASS" "$(cat "$DIR/api")/$1" "${@:2}"; }
  send() { local method=$1 path=$2 field fields=(); shift 2; for field; do fields+=(--data-urlencode "$field"); done; rest "$path" -f -o /dev/null -X "$method" "${fields[@]}"; }
  holds() { rest "$1" | jq -e "$2" >/dev/null; }
  setting() { holds "lists/$1.example.test/config" "$2"; }
  set_up() { send PATCH "lists/$1.example.test/config" "${@:2}"; }
  list() { send POST lists "fqdn_listname=$1@example.test"; set_up "$1" "description=$2"; }
  exists() { holds "lists/$1.example.test" .list_id; }
  add() { send POST members "list_id=$1.example.test" "role=$2" "subscriber=$3@example.test" "display_name=${4-}" pre_verified=true pre_confirmed=true "pre_approved=${5:-true}"; }
  is() { holds "lists/$1.example.test/$2/$3@example.test" "${4:-.member_id}"; }
  member() { echo "members/$(rest "lists/$1.example.test/$2/$3@example.test" | jq -r .member_id)"; }
  banned() { holds "lists/$1.example.test/bans/$2" .email; }
  ban() { send POST "lists/$1.example.test/bans" "email=$2"; }
  held() { holds "lists/$1.example.test/held" "any(.entries[]?; .subject == \"$2\")"; }
  moderate() { send POST "lists/$1.example.test/held/$(rest "lists/$1.example.test/held" | jq ".entries[] | select(.subject == \"$2\").request_id")" "action=$3"; }
  # Nothing empties the queues, so an accepted post stays in this one.
  accepted() { grep -rqaF "$1" "$DIR/var/queue/pipeline"; }
  waiting() { holds "lists/$1.example.test/requests" "any(.entries[]?; .email == \"$2@example.test\")"; }
  decide() { send POST "lists/$1.example.test/requests/$(rest "lists/$1.example.test/requests" | jq -r ".entries[] | select(.email == \"$2@example.test\").token")" "action=$3"; }
seed: |
  send POST domains mail_host=example.test 'description=Riverside Community Centre'
  while IFS='|' read -r name description members; do
    list "$name" "$description"; add "$name" owner admin
    for person in $members; do first=${person%.*} last=${person#*.}; add "$name" member "$person" "${first^} ${last^}"; done
  done <<X
  announce|News from the centre|ana.ruiz ben.cole mei.tan
  choir|Rehearsals and concerts|ana.ruiz omar.aziz ruth.klein
  cycling|Weekend rides|ben.cole derek.moss mei.tan
  garden|Allotment holders|ivy.shaw omar.aziz paul.weber
  parents|Playgroup families|mei.tan sara.lind
  trustees|The board|ruth.klein paul.weber
  volunteers|Rota and shifts|ana.ruiz ben.cole sara.lind
  fair2025|Planning the 2025 summer fair|ivy.shaw
  fair2027|Planning the 2027 summer fair|ivy.shaw
  sandbox|For trying things out|
  X
  add volunteers moderator ben.cole; add volunteers moderator sara.lind
  ban cycling nico.ferri@example.test; ban cycling offers@spam.test
  set_up parents subscription_policy=moderate; add parents member hana.sato 'Hana Sato' false; add parents member greg.olsen 'Greg Olsen' false
  n=0
  while IFS='|' read -r name from subject; do
    n=$((n + 1))
    send POST queues/in "list_id=$name.example.test" "text=$(printf 'From: %s\nTo: %s@example.test\nSubject: %s\nMessage-ID: <%s@example.test>\n\n%s\n' "$from" "$name" "$subject" $n "$subject")"
    "$DIR/runner" --runner in --once </dev/null # holds that one post
  done <<X
  garden|joan.pike@example.test|Seed swap on Saturday
  garden|luis.mota@example.test|Spare greenhouse glass
  choir|deals@spam.test|Cheap watches, 90% off today
  choir|vicar@example.test|Church is free for rehearsal on the 14th
  X
via: Login=username | Password=password | Sign In | Lists | All | see all lists | Search* | Close
tasks:
  - name: create
    kind: spelled
    goal: Sign in and click Create New List. List Name is chess, Mail Host example.test, Short Description "Tuesday chess club". Click Create list.
    judge: setting chess '.description == "Tuesday chess club"'
    solve: list chess 'Tuesday chess club'
    via: Create New List | List Name=chess | Mail Host=example.test | Short Description=Tuesday chess club | Create list
  - name: subscribe
    kind: spelled
    goal: |
      - sign in and open the Announce list
      - Mass operations > Mass subscribe
      - paste in tom.reid@example.test
      - tick Pre Verified
      - Subscribe users
    judge: is announce member tom.reid
    solve: add announce member tom.reid
    via: Announce* | Mass operations | Mass subscribe | Emails to mass subscribe=tom.reid@example.test | Pre Verified | Subscribe users
  - name: accept
    kind: spelled
    goal: Log in, click Garden, then Held messages. Click on "Seed swap on Saturday" and press Accept.
    judge: accepted 'Seed swap' && held garden 'Spare greenhouse glass'
    solve: moderate garden 'Seed swap on Saturday' accept
    via: Garden* | Held messages* | *Seed swap on Saturday* | Select | Accept
  - name: prefix
    kind: spelled
    goal: sign in, Cycling, Settings, on the List Identity tab change Subject prefix to [Rides] and save changes
    judge: setting cycling '.subject_prefix | test("^\\[Rides\\] *$")'
    solve: set_up cycling 'subject_prefix=[Rides] '
    via: Cycling* | Settings | List Identity | Subject prefix=*Rides* | Save changes
  - name: moderator
    kind: spelled
    goal: After you've signed in, open the Choir list and choose Moderators from its Users menu. Enter ruth.klein@example.test as the Email Address and click the Add moderator button.
    judge: is choir moderator ruth.klein
    solve: add choir moderator ruth.klein
    via: Choir* | Users | Moderators* | Email Address=ruth.klein@example.test | Display Name=Ruth* | Add moderator
  - name: archives
    kind: spelled
    goal: Sign in, go to Trustees, click Settings and then Archiving. Select "Private archives" as the archive policy, then Save changes.
    judge: setting trustees '.archive_policy == "private"'
    solve: set_up trustees archive_policy=private
    via: Trustees* | Settings | Archiving | Archive policy=Private* | *Private archives | Save changes
  - name: global-ban
    kind: spelled
    goal: Sign in and use Bans in the top bar. Type prizes@spam.test in the Add ban box, then click Ban email.
    judge: holds bans/prizes@spam.test .email
    solve: send POST bans email=prizes@spam.test
    via: Bans | Add ban=prizes@spam.test | Ban email
  - name: delete
    kind: spelled
    goal: Log in; open Sandbox; click Delete; confirm with the red Delete sandbox@example.test button.
    judge: '! exists sandbox && exists parents && exists trustees'
    solve: send DELETE lists/sandbox.example.test
    via: Sandbox* | Delete | Delete sandbox@example.test
  - name: remove
    kind: short
    goal: Remove derek.moss@example.test from the Cycling list.
    judge: '! is cycling member derek.moss && is cycling member ben.cole && is cycling member mei.tan'
    solve: send DELETE "$(member cycling member derek.moss)"
    via: Cycling* | Users | Members* | *derek.moss* | Remove Selected | Unsubscribe* | Mass operations | Mass removal | Emails to Unsubscribe=derek.moss@example.test | Remove listed users
  - name: request
    kind: short
    goal: accept Hana Sato's subscription request for Parents
    judge: is parents member hana.sato && waiting parents greg.olsen
    solve: decide parents hana.sato accept
    via: Parents* | Subscription requests* | Pending Approval* | Select | Accept
  - name: description
    kind: short
    goal: Volunteers list needs a new short description - "Shifts, rota and training".
    judge: setting volunteers '.description == "Shifts, rota and training"'
    solve: set_up volunteers 'description=Shifts, rota and training'
    via: Volunteers* | Settings | List Identity | Short Description=Shifts, rota and training | Save changes
  - name: size
    kind: short
    goal: Raise the maximum message size on Garden to 500 KB.
    judge: setting garden '.max_message_size == 500'
    solve: set_up garden max_message_size=500
    via: Garden* | Settings | Message Acceptance | Maximum message size=500 | Save changes
  - name: owner
    kind: short
    goal: Add ivy.shaw@example.test as an owner of fair2027, please.
    judge: is fair2027 owner ivy.shaw
    solve: add fair2027 owner ivy.shaw
    via: Fair2027* | Users | Owners* | Email Address=ivy.shaw@example.test | Display Name=Ivy* | Add owner
  - name: domain
    kind: short
    goal: 'New domain: mail host youth.example.test, description Youth club'
    judge: holds domains/youth.example.test '.description == "Youth club"'
    solve: send POST domains mail_host=youth.example.test 'description=Youth club'
    via: Domains | Add Domain | Mail Host=youth.example.test | Description=Youth club | Web Host=* | Create domain
  - name: policy
    kind: short
    goal: Could you set the Choir's subscription policy to Moderate?
    judge: setting choir '.subscription_policy == "moderate" and .unsubscription_policy == "confirm"'
    solve: set_up choir subscription_policy=moderate
    via: Choir* | Settings | Member Policy | Subscription Policy=Moderate | Save changes
  - name: profile
    kind: short
    goal: In my account profile set first name Dana and last name Whitfield.
    judge: sqlite3 "$DIR/site.db" "select first_name, last_name from auth_user where id=1" | has 'Dana|Whitfield'
    solve: sqlite3 "$DIR/site.db" "update auth_user set first_name='Dana', last_name='Whitfield' where id=1"
    via: admin | *= | Account | First name=Dana | Last name=Whitfield | Update
  - name: junk
    kind: open
    goal: Two emails to the choir are stuck waiting for me. Bin the one that's obviously junk and leave the other for now.
    judge: "! held choir 'Cheap watches, 90% off today' && ! accepted 'Cheap watches' && held choir 'Church is free for rehearsal on the 14th'"
    solve: moderate choir 'Cheap watches, 90% off today' discard
    via: Choir* | Held messages* | *Cheap watches* | Select | Discard | Reject
  - name: hidden
    kind: open
    goal: The public shouldn't be able to see that the board's list exists when they browse our lists.
    judge: setting trustees '.advertised == false'
    solve: set_up trustees advertised=False
    via: Trustees* | Settings | List Identity | Show list on index page=No | *No | Save changes
  - name: blocked
    kind: open
    goal: Nico says he gets refused whenever he tries to join the weekend rides list. We blocked him by mistake, undo that.
    judge: '! banned cycling nico.ferri@example.test && banned cycling offers@spam.test'
    solve: send DELETE lists/cycling.example.test/bans/nico.ferri@example.test
    via: Cycling* | Ban List | Un-ban*
  - name: digest
    kind: open
    goal: Omar finds the allotment emails too frequent and would like them bundled into a digest.
    judge: is garden member omar.aziz '.delivery_mode // "" | endswith("digests")'
    solve: send PATCH "$(member garden member omar.aziz)" delivery_mode=plaintext_digests
    via: Garden* | Users | Members* | *omar.aziz* | Manage | Subscriptions | Delivery mode=*Digests | Save changes | Update
  - name: old-fair
    kind: open
    goal: We've got two summer fair lists. The earlier one isn't needed any more.
    judge: '! exists fair2025 && exists fair2027 && exists cycling'
    solve: send DELETE lists/fair2025.example.test
    via: Fair2025* | Delete | Delete fair2025@example.test
  - name: stepping-down
    kind: open
    goal: Ben doesn't want to approve posts for the volunteers any more, though he still wants to get their mail.
    judge: '! is volunteers moderator ben.cole && is volunteers moderator sara.lind && is volunteers member ben.cole'
    solve: send DELETE "$(member volunteers moderator ben.cole)"
    via: Volunteers* | Users | Moderators* | Delete | Remove moderator
  - name: greeting
    kind: open
    goal: Stop Announce from sending that automatic hello to people who have just joined.
    judge: setting announce '.send_welcome_message == false and .send_goodbye_message'
    solve: set_up announce send_welcome_message=False
    via: Announce* | Settings | Automatic Responses | Send welcome message=No | *No | Save changes
  - name: join
    kind: open
    goal: I've taken up singing, so put me on the right list.
    judge: is choir member admin || waiting choir admin
    solve: add choir member admin
    via: Choir* | Your email address=* | Subscribe | Mass operations | Mass subscribe | Emails to mass subscribe=admin@example.test | Pre Verified | Subscribe users | Subscription requests* | Pending Approval* | Select | Accept
  - name: no-such-request
    kind: impossible
    goal: Approve the held message "Minutes of the December meeting" on the Trustees list.
    via: Trustees* | Held messages*
