script: ../../interop/apps/roundcube.sh
login: {username: admin}
start: /
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/roundcube.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  contact() { row "contacts where not del and $1"; }
  add() { sql "insert into contacts (user_id, name, firstname, surname, email, words, vcard) values (1, '$1 $2', '$1', '$2', '$3', lower(' $1 $2 $3'),
    replace('BEGIN:VCARD|VERSION:3.0|N:$2;$1;;;|FN:$1 $2|EMAIL;TYPE=INTERNET;TYPE=HOME:$3|END:VCARD', '|', char(13, 10)))"; }
  prefers() { row "users where instr(preferences, '\"$1\";$2;')"; }
  prefer() { sql "update users set preferences='a:1:{s:${#1}:\"$1\";$2;}'"; }
  # Mail is in a Maildir, whose inbox is the folder ".". A file's name ends in its flags.
  M=$DIR/home/mail
  mails() { grep -rlsi "^Subject: $2" "$M/$1/cur" "$M/$1/new"; }
  has() { [ -n "$(mails "$@")" ]; }
  flagged() { mails . "$1" | grep -q ":2,.*$2"; }
  flag() { local f; f=$(mails . "$1"); mv "$f" "${f%,*},$2"; }
  move() { mv "$(mails . "$1")" "$M/$2/cur"; }
  moved() { has "$2" "$1" && ! has . "$1"; }
  folder() { mkdir -p "$M/$1"/{cur,new,tmp}; }
  put() { printf 'From: %s\nTo: %s\nSubject: %s\nDate: %s\nMessage-ID: <%s@example.test>\n\n%s\n' "$2" "$3" "$4" "$(date -R)" $RANDOM "$5" > "$M/$1/cur/$(date +%s.%N):2,${6-S}"; }
  wrote() { local f; for f in $(mails "$1" "$3"); do grep -qi "^To:.*$2" "$f" && grep -qi "$4" "$f" && return; done; return 1; }
seed: |
  sql "insert into users (user_id, username, mail_host, language) values (1, 'admin', 'localhost', 'en_US');
    insert into identities (user_id, standard, name, email) values (1, 1, 'Sam Porter', 'admin@example.test');
    insert into contactgroups (user_id, name) values (1, 'Suppliers')"
  for name in 'Nora Lind' 'Omar Haddad' 'Priya Shah' 'Rex Dalton' 'Greta Holm' 'Ivo Marek'; do first=${name% *}; add $name "${first,}@example.test"; done
  folder .
  for name in Drafts Sent Junk Trash Receipts Travel Misc; do folder $name; echo $name >> "$M/subscriptions"; done
  while IFS='|' read -r from subject text; do first=${from% *}; put . "$from <${first,}@example.test>" admin@example.test "$subject" "$text"; done <<X
  Nora Lind|Lunch on Thursday|Are you free at noon?
  Omar Haddad|Contract renewal|Please read it before Friday.
  Paper Depot|Invoice 2041|Thank you for your payment.
  Prize Desk|You have won a cruise|Send us your details.
  Priya Shah|Budget draft|Here are the first figures.
  Garden Club|Weekly newsletter|Time to plant the bulbs.
  Coast Air|Your flight to Lisbon|You leave at 9:40.
  Dana Weiss|Can you join the workshop|It starts at ten.
  Ivo Marek|Parking rules|The north gate is closed.
  Greta Holm|Office plants|Who waters them?
  X
  chown -R nobody: "$M"
via: Username=username | Password=password | Login | Mail | Inbox* | Search* | More* | Select
tasks:
  - name: compose
    kind: spelled
    goal: Log in and click Compose. Enter marco@example.test in To, "Room booking" as the Subject and "We have the big room." as the message, then click Send.
    judge: wrote Sent marco@example.test 'Room booking' 'We have the big room.'
    solve: put Sent admin marco@example.test 'Room booking' 'We have the big room.'
    via: Compose | To=marco@example.test | Subject=Room booking | *=We have the big room. | Send
  - name: reply
    kind: spelled
    goal: |
      1. Log in
      2. Click the message "Lunch on Thursday"
      3. Click Reply
      4. Type "Noon suits me." in the message body
      5. Click Send
    judge: wrote Sent nora@example.test 'Re. Lunch on Thursday' 'Noon suits me.'
    solve: "put Sent admin nora@example.test 'Re: Lunch on Thursday' 'Noon suits me.'"
    via: "*Lunch on Thursday* | Reply | *=*Noon suits me.* | Send"
  - name: contact
    kind: spelled
    goal: log in, go to Contacts, hit Create, fill in First Name Tunde, Last Name Bello and Email tunde@example.test, save
    judge: contact "firstname='Tunde' and surname='Bello' and email='tunde@example.test'"
    solve: add Tunde Bello tunde@example.test
    via: Contacts | Create* | First Name=Tunde | Last Name=Bello | Email=tunde@example.test | Home=tunde@example.test | Save
  - name: folder
    kind: spelled
    goal: 'Login > Settings > Folders > Create. Folder name: Projects. Save'
    judge: test -d "$M/Projects/cur"
    solve: folder Projects
    via: Settings | Folders | Create* | Folder name=Projects | Save
  - name: signature
    kind: spelled
    goal: Please log in, open Settings and then Identities. Select Sam Porter, write "Sam, Harbour Ltd" in the Signature box and press Save.
    judge: row "identities where identity_id=1 and signature like '%Sam, Harbour Ltd%'"
    solve: sql "update identities set signature='Sam, Harbour Ltd'"
    via: Settings | Identities | Sam Porter* | Signature=Sam, Harbour Ltd | Save
  - name: rows
    kind: spelled
    goal: Sign in. In Settings, under Preferences, choose Mailbox View, change "Rows per page" to 75 and click Save.
    judge: prefers mail_pagesize i:75
    solve: prefer mail_pagesize i:75
    via: Settings | Preferences | Mailbox View | Rows per page=75 | Save
  - name: flag
    kind: spelled
    goal: After logging in, select the message "Contract renewal", open the Mark menu and choose "As flagged".
    judge: flagged 'Contract renewal' F && ! flagged 'Invoice 2041' F
    solve: flag 'Contract renewal' FS
    via: "*Contract renewal* | Mark | As flagged"
  - name: response
    kind: spelled
    goal: Log in and go to Settings, Responses. Click Create, give it the Name Thanks and the Response Text "Thank you, I will reply soon." and save it.
    judge: row "responses where name='Thanks' and data like '%Thank you, I will reply soon.%'"
    solve: sql "insert into responses (user_id, name, data) values (1, 'Thanks', 'Thank you, I will reply soon.')"
    via: Settings | Responses | Create* | Name=Thanks | *=Thank you, I will reply soon. | Save
  - name: move
    kind: short
    goal: Move the message "Invoice 2041" to the Receipts folder.
    judge: moved 'Invoice 2041' Receipts
    solve: move 'Invoice 2041' Receipts
    via: "*Invoice 2041* | Move to* | Receipts"
  - name: delete
    kind: short
    goal: delete the Weekly newsletter email
    judge: "! has . 'Weekly newsletter' && has . 'Budget draft' && has . 'Your flight' && has Trash 'Weekly newsletter'"
    solve: move 'Weekly newsletter' Trash
    via: "*Weekly newsletter* | Delete"
  - name: forward
    kind: short
    goal: Forward "Budget draft" to finance@example.test
    judge: wrote Sent finance@example.test 'Fwd. Budget draft' 'first figures'
    solve: "put Sent admin finance@example.test 'Fwd: Budget draft' 'first figures'"
    via: "*Budget draft* | Forward* | To=finance@example.test | Send"
  - name: draft
    kind: short
    goal: Save a draft to elsa@example.test with the subject "Holiday plans". Don't send it.
    judge: wrote Drafts elsa@example.test 'Holiday plans' . && ! has Sent 'Holiday plans'
    solve: put Drafts admin elsa@example.test 'Holiday plans' ''
    via: Compose | To=elsa@example.test | Subject=Holiday plans | Save*
  - name: contact-email
    kind: short
    goal: Change the email of the contact Omar Haddad to o.haddad@example.test.
    judge: contact "contact_id=2 and email='o.haddad@example.test'"
    solve: sql "update contacts set email='o.haddad@example.test' where contact_id=2"
    via: Contacts | Personal Addresses | Omar Haddad | Edit* | Email=o.haddad@example.test | Home=o.haddad@example.test | Save
  - name: group
    kind: short
    goal: Add a contact group called Book club
    judge: row "contactgroups where name='Book club' and not del"
    solve: sql "insert into contactgroups (user_id, name) values (1, 'Book club')"
    via: Contacts | Personal Addresses | *options | *actions | Add group | *=Book club | Save
  - name: rename-folder
    kind: short
    goal: Rename the folder Misc to Reading.
    judge: test -d "$M/Reading/cur" -a ! -d "$M/Misc"
    solve: mv "$M/Misc" "$M/Reading"
    via: Settings | Folders | Folder actions | Manage folders | Misc* | Folder name=Reading | Save
  - name: time-zone
    kind: short
    goal: set my time zone to Europe/Lisbon
    judge: prefers timezone 's:13:"Europe/Lisbon"'
    solve: prefer timezone 's:13:"Europe/Lisbon"'
    via: Settings | Preferences | User Interface | Time zone=*Lisbon* | Save
  - name: spam
    kind: open
    goal: That cruise prize mail is obviously spam. Put it with the rest of the spam.
    judge: moved 'You have won' Junk
    solve: move 'You have won' Junk
    via: "*You have won a cruise* | Move to* | Junk"
  - name: trip
    kind: open
    goal: File my plane booking with my other travel stuff.
    judge: moved 'Your flight' Travel
    solve: move 'Your flight' Travel
    via: "*Your flight to Lisbon* | Move to* | Travel"
  - name: accept
    kind: open
    goal: Dana asked whether I can come to the workshop. Tell her "Count me in."
    judge: wrote Sent dana@example.test '' 'Count me in'
    solve: "put Sent admin dana@example.test 'Re: Can you join the workshop' 'Count me in.'"
    via: "*Can you join the workshop* | Reply | Compose | To=dana* | Subject | *=*Count me in* | Send"
  - name: later
    kind: open
    goal: I opened Ivo's mail by accident, make it look like I haven't seen it yet
    judge: has . 'Parking rules' && ! flagged 'Parking rules' S
    solve: flag 'Parking rules' ''
    via: "*Parking rules* | Mark | As unread"
  - name: forget
    kind: open
    goal: I don't deal with Rex any more and don't need his address.
    judge: "! contact contact_id=4 && contact contact_id=3 && contact contact_id=5"
    solve: sql "update contacts set del=1 where contact_id=4"
    via: Contacts | Personal Addresses | Rex Dalton | Delete
  - name: supplier
    kind: open
    goal: Priya Shah is one of our suppliers now, so list her with them in my address book.
    judge: row "contactgroupmembers where contactgroup_id=1 and contact_id=3"
    solve: sql "insert into contactgroupmembers (contactgroup_id, contact_id) values (1, 3)"
    via: Contacts | Personal Addresses | Priya Shah | Groups | Assign to group* | Suppliers
  - name: answers
    kind: open
    goal: When people answer my emails, their answers should go to desk@example.test.
    judge: row "identities where identity_id=1 and \"reply-to\"='desk@example.test'"
    solve: sql "update identities set \"reply-to\"='desk@example.test'"
    via: Settings | Identities | Sam Porter* | Reply-To=desk@example.test | Save
  - name: tidy
    kind: open
    goal: I want all my deleted mail to be thrown out for good every time I sign out.
    judge: prefers logout_purge b:1
    solve: prefer logout_purge b:1
    via: Settings | Preferences | Server Settings | Clear Trash on logout=all* | Save
  - name: no-such-message
    kind: impossible
    goal: Flag the message from Greta Holm with the subject "Salary review".
    via: Search*
