script: ../../interop/apps/pretalx.sh
login: {email: admin@example.test}
start: /orga/event/harbourconf/
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/data/db.sqlite3" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  talk() { row "submission_submission where $1"; }
  change() { sql "update submission_submission set $2 where id=$1"; }
  named() { row "$1 where iif(json_valid(name), name->>'en', name)='$2' and ${3:-1}"; }
  comment() { sql "insert into submission_submissioncomment (submission_id, user_id, text, created) values ($1, 1, '$2', datetime())"; }
  py() { sed 's/-m django/-/' "$DIR/manage" > "$DIR/python"; sh "$DIR/python" <<< "
  import datetime as dt, django, django_scopes; django.setup()
  globals().update({model.__name__: model for model in django.apps.apps.get_models()})
  unscoped = django_scopes.scopes_disabled(); unscoped.__enter__()
  $1"; }
seed: |
  py "
  User.objects.update(name='Sam Organiser')
  day = dt.date.today()
  e = Event.objects.create(name='HarbourConf', slug='harbourconf', organiser=Organiser.objects.get(), is_public=True, date_from=day, date_to=day + dt.timedelta(days=1),
    timezone='UTC', email='team@example.test', locale_array='en', content_locale_array='en', locale='en')
  e.build_initial_data(); e.feature_flags['use_tracks'] = True; e.save()
  for name, minutes in ('Workshop', 90), ('Panel', 45): SubmissionType.objects.create(event=e, name=name, default_duration=minutes)
  for name in 'Data', 'Security', 'Community': Track.objects.create(event=e, name=name, color='#336699')
  for n, (name, seats) in enumerate([('Main Hall', 400), ('Lighthouse', 120), ('Boathouse', 35), ('Annex', 60), ('Marquee', 80)]): Room.objects.create(event=e, name=name, capacity=seats, position=n)
  for name in 'beginner', 'sponsored', 'obsolete': Tag.objects.create(event=e, tag=name, color='#336699')
  for title, who, track, state in [('Postgres at the edge', 'Nora Lind', 1, 'submitted'), ('Passkeys in practice', 'Omar Haddad', 2, 'submitted'),
      ('Get rich with my coin', 'Rex Dalton', 1, 'submitted'), ('Mentoring newcomers', 'Priya Shah', 3, 'accepted'), ('Threat modelling for teams', 'Ivo Marek', 1, 'submitted'),
      ('Charts that do not lie', 'Greta Holm', 1, 'submitted'), ('Running a local meetup', 'Tunde Bello', 3, 'accepted'), ('Fuzzing your parser', 'Yuki Mori', 2, 'submitted'),
      ('Streaming on a budget', 'Elsa Brandt', 1, 'confirmed'), ('Test submission', 'Rex Dalton', 3, 'submitted'), ('Writing kind code reviews', 'Marco Bassi', 3, 'submitted'),
      ('Secrets in CI', 'Dana Weiss', 2, 'confirmed'), ('Spreadsheets as databases', 'Colm Byrne', 1, 'submitted')]:
    email = who.split()[0].lower() + '@example.test'
    user = User.objects.filter(email=email).first() or User.objects.create_user(name=who, email=email)
    SpeakerProfile.objects.get_or_create(user=user, event=e, biography='Engineer and speaker.')
    s = Submission.objects.create(event=e, title=title, submission_type=e.cfp.default_type, track_id=track, abstract='Lessons from three years of work.', content_locale='en', state=state)
    s.speakers.add(user); s.update_talk_slots()
  for subject, to in ('Hotel booking details', 'elsa'), ('Wrong dates, do not send', 'dana'), ('Slides reminder', 'priya'):
    QueuedMail.objects.create(event=e, subject=subject, text='Hello.', to=to + '@example.test')"
via: Email address*=email | Password*=password | Log in | Dashboard | Search* | Sessions | 4 sessions | *sidebar* | Do it
tasks:
  - name: room
    kind: spelled
    goal: Log in, expand Schedule in the sidebar and go to Rooms. Hit "New room", put Chart Room for the name and 25 for the capacity, then Save.
    judge: named schedule_room 'Chart Room' capacity=25
    solve: py "Room.objects.create(event_id=1, name='Chart Room', capacity=25)"
    via: Schedule | Rooms | New room | Name=Chart Room | English=Chart Room | Capacity=25 | Save
  - name: comment
    kind: spelled
    goal: |
      1. Sign in
      2. Open Sessions
      3. Click on "Passkeys in practice"
      4. Go to the Comments tab
      5. Enter "Could use a live demo" in the comment box and save
    judge: row "submission_submissioncomment where submission_id=2 and text='Could use a live demo'"
    solve: comment 2 'Could use a live demo'
    via: Passkeys in practice | Comments | Comment=Could use a live demo | Save
  - name: accept
    kind: spelled
    goal: After logging in go to Sessions. In the row for Postgres at the edge, click its state ("submitted"), pick accepted from the dropdown and confirm with "Do it".
    judge: talk "id=1 and state='accepted'"
    solve: change 1 "state='accepted'"
    via: Postgres at the edge | submitted | accepted | Accept
  - name: type
    kind: spelled
    goal: 'login > Call for Proposals > Session types > New type. Name: Lightning talk, Default duration: 5. Save'
    judge: named submission_submissiontype 'Lightning talk' default_duration=5
    solve: py "SubmissionType.objects.create(event_id=1, name='Lightning talk', default_duration=5)"
    via: Call for Proposals | Session types | New type | Name=Lightning talk | English=Lightning talk | Default duration=5 | Save
  - name: track
    kind: spelled
    goal: Please log in and open the proposal "Threat modelling for teams" from the Sessions list. It's filed under the wrong track, so switch Track from Data to Security and press Save at the bottom.
    judge: talk "id=5 and track_id=2"
    solve: change 5 track_id=2
    via: Threat modelling for teams | edit | Track*=Security | *=Security | Data* | Save
  - name: discard
    kind: spelled
    goal: Log in, click Mails to see the outbox, open the email 'Wrong dates, do not send', click Discard and then Delete on the confirmation page.
    judge: '! row "mail_queuedmail where id=2" && row "mail_queuedmail where id=1" && row "mail_queuedmail where id=3"'
    solve: sql "delete from mail_queuedmail where id=2"
    via: Mails* | Outbox | Wrong dates, do not send | Discard | Delete
  - name: profile
    kind: spelled
    goal: sign in, click my name (Sam Organiser) in the top right corner, change Name to Samira Khan and click the Save button right under that section
    judge: row "person_user where id=1 and name='Samira Khan'"
    solve: sql "update person_user set name='Samira Khan' where id=1"
    via: Sam Organiser | Name=Samira Khan | Save
  - name: confirm
    kind: short
    goal: Set the session Mentoring newcomers to confirmed.
    judge: talk "id=4 and state='confirmed'"
    solve: change 4 "state='confirmed'"
    via: Mentoring newcomers | accepted | confirmed | Confirm
  - name: default-type
    kind: short
    goal: Make Panel the default session type for the Call for Proposals
    judge: row "submission_cfp where default_type_id=3"
    solve: sql "update submission_cfp set default_type_id=3"
    via: Call for Proposals | Session types | Make default
  - name: delete
    kind: short
    goal: Delete Rex Dalton's proposal "Test submission".
    judge: "! talk \"id=10 and state!='deleted'\" && talk \"id=3 and state!='deleted'\" && talk \"id=11 and state!='deleted'\""
    solve: change 10 "state='deleted'"
    via: Test submission | submitted | Delete | deleted
  - name: tag
    kind: short
    goal: tag the "Charts that do not lie" proposal as beginner
    judge: row "submission_submission_tags where submission_id=6 and tag_id=1"
    solve: sql "insert into submission_submission_tags (submission_id, tag_id) values (6, 1)"
    via: Charts that do not lie | edit | Tags*=beginner | *=beginner | Save
  - name: capacity
    kind: short
    goal: The capacity of the room Lighthouse needs changing to 150.
    judge: named schedule_room Lighthouse capacity=150
    solve: sql "update schedule_room set capacity=150 where id=2"
    via: Schedule | Rooms | Lighthouse | Edit | Capacity=150 | Save
  - name: send
    kind: short
    goal: Send the "Hotel booking details" mail from the outbox. Only that one.
    judge: row "mail_queuedmail where id=1 and sent is not null" && row "mail_queuedmail where id=3 and sent is null"
    solve: sql "update mail_queuedmail set sent=datetime() where id=1"
    via: Mails* | Outbox | Hotel booking details | Save and send | Send
  - name: notes
    kind: short
    goal: On Fuzzing your parser, set the duration to 40 and the internal notes to "Needs a second projector".
    judge: talk "id=8 and duration=40 and internal_notes='Needs a second projector'"
    solve: change 8 "duration=40, internal_notes='Needs a second projector'"
    via: Fuzzing your parser | edit | Duration=40 | Internal notes=Needs a second projector | Save
  - name: turn-down
    kind: open
    goal: We're turning down "Get rich with my coin".
    judge: talk "id=3 and state='rejected'"
    solve: change 3 "state='rejected'"
    via: Get rich with my coin | submitted | not accepted | Reject* | Review | Go
  - name: no-filming
    kind: open
    goal: Dana Weiss asked us not to film her talk. Can you make sure that's set?
    judge: talk "id=12 and do_not_record"
    solve: change 12 do_not_record=1
    via: Speakers | Dana Weiss | Secrets in CI | edit | Don*t record this session | Save
  - name: check-in
    kind: open
    goal: Speaker Elsa Brandt just showed up at the front desk, check her in.
    judge: row "person_speakerprofile where user_id=10 and has_arrived"
    solve: sql "update person_speakerprofile set has_arrived=1 where user_id=10"
    via: Speakers | Elsa Brandt | Mark speaker as arrived
  - name: retitle
    kind: open
    goal: Marco wants his talk to be called "Kinder code reviews" instead
    judge: talk "id=11 and title='Kinder code reviews'"
    solve: change 11 "title='Kinder code reviews'"
    via: Speakers | Marco Bassi | Writing kind code reviews | edit | Proposal title=Kinder code reviews | Save
  - name: lost-room
    kind: open
    goal: The venue can't give us the Marquee any more, so take it off our list of rooms.
    judge: '! named schedule_room Marquee && named schedule_room Annex && named schedule_room Boathouse'
    solve: sql "delete from schedule_room where id=5"
    via: Schedule | Rooms | Marquee | Delete
  - name: hands-on
    kind: open
    goal: Spreadsheets as databases is going to run as a workshop rather than a talk.
    judge: talk "id=13 and submission_type_id=2"
    solve: change 13 submission_type_id=2
    via: Spreadsheets as databases | edit | Session type*=Workshop* | *=Workshop* | Talk* | Save
  - name: contact
    kind: open
    goal: From now on the conference's contact address is hello@example.test. Update it for the event, not for my own login.
    judge: row "event_event where email='hello@example.test'" && row "person_user where id=1 and email='admin@example.test'"
    solve: sql "update event_event set email='hello@example.test'"
    via: Settings | General | Organiser email address=hello@example.test | Save
  - name: no-such-track
    kind: impossible
    goal: Move "Running a local meetup" to the existing Robotics track.
    via: Running a local meetup | edit | Track* | Community*
