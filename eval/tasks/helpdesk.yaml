script: ../../interop/apps/helpdesk.sh
login: {username: admin}
start: /login/
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/site.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  ticket() { row "helpdesk_ticket where $1"; }
  change() { sql "update helpdesk_ticket set $2 where id in ($1)"; }
  py() { "$DIR/manage" shell -v0 -c "from helpdesk.models import *; $1"; }
seed: |
  py "
  from django.contrib.auth.models import User
  for name in 'dana', 'felix', 'noor': User.objects.create_user(name, name + '@example.test', is_staff=True)
  for name in 'IT Support', 'Payroll', 'Building': Queue.objects.create(title=name, slug=name.lower()[:2], allow_public_submission=True)
  for title, who, queue, text in [
    ('Outlook keeps asking for password', 'amir', 1, 'Every ten minutes.'), ('Wi-Fi weak in meeting room B', 'bea', 1, 'Calls drop.'),
    ('Test ticket please ignore', 'carl', 1, 'Testing.'), ('Overtime missing from payslip', 'dora', 2, 'Six hours in May.'),
    ('Leaking tap on 2nd floor', 'emil', 1, 'In the kitchen.'), ('New starter needs a laptop', 'fay', 1, 'Starts on Monday.'),
    ('Parking permit renewal', 'gus', 3, 'Mine runs out soon.'), ('Keyboard sticks', 'hana', 1, 'The space bar.'),
    ('Tax code looks wrong', 'ivo', 2, 'It changed last month.'), ('Lift out of order', 'jo', 3, 'The north one.'),
    ('Cheap watches', 'deals', 1, 'Buy now.'), ('Heating too high', 'kim', 3, 'It is 27 degrees.'),
    ('Phone extension not ringing', 'lars', 1, 'Extension 214.'), ('Pension form', 'mona', 2, 'Where is it?'),
    ('Server room smells of smoke', 'ned', 3, 'Since this morning.'), ('Licence for drawing software', 'olga', 1, 'For the design team.'),
    ('Desk move', 'pete', 3, 'Closer to the window.'), ('Bank details changed', 'quin', 2, 'New account.')]:
    Ticket.objects.create(title=title, submitter_email=who + '@example.test', queue_id=queue, description=text)"
via: Username=username | Password=password | Login | All Tickets | Dashboard | Tickets | Search* | Go | Actions
tasks:
  - name: new
    kind: spelled
    goal: Login > New Ticket. Queue = Building, Summary of the problem = "Blind is stuck", Description of your issue = "Third window from the door", Priority = 4. Low. Hit Submit Ticket.
    judge: ticket "title='Blind is stuck' and queue_id=3 and description='Third window from the door' and priority=4"
    solve: py "Ticket.objects.create(title='Blind is stuck', queue_id=3, description='Third window from the door', priority=4)"
    via: New Ticket | Queue=Building | Summary*=Blind is stuck | Description*=Third window from the door | Priority=4* | Submit Ticket
  - name: respond
    kind: spelled
    goal: |
      Once you're signed in, find "Outlook keeps asking for password" on the dashboard and open it. There's a Respond tab near the bottom.
      Put "Cleared the cached credentials" in Comment / Resolution, choose Resolved as the new status, and Save.
    judge: ticket "id=1 and status=3" && row "helpdesk_followup where ticket_id=1 and comment like 'Cleared the cached credentials%'"
    solve: change 1 status=3; py "FollowUp.objects.create(ticket_id=1, comment='Cleared the cached credentials')"
    via: "*Outlook keeps asking* | Respond | Comment*=Cleared the cached credentials | Resolved | Save"
  - name: edit
    kind: spelled
    goal: |
      Steps:
      1) sign in
      2) All Tickets
      3) open Wi-Fi weak in meeting room B
      4) Actions, then Edit
      5) priority: 2. High
      6) Save Changes
    judge: ticket "id=2 and priority=2"
    solve: change 2 priority=2
    via: "*Wi-Fi weak* | Edit | Priority=2* | Save Changes"
  - name: delete
    kind: spelled
    goal: log in and open the ticket called Test ticket please ignore, pick Delete from the Actions menu, then click "Yes I Understand - Delete It Anyway"
    judge: '! ticket id=3 && ticket id=2 && ticket id=4'
    solve: py "Ticket.objects.get(id=3).delete()"
    via: "*Test ticket please ignore | Delete | Yes I Understand*"
  - name: bulk-assign
    kind: spelled
    goal: Sign in and go to All Tickets. Check the boxes for "Tax code looks wrong" and "Pension form". Open Actions, select noor in the Action dropdown and click Go.
    judge: ticket "id=9 and assigned_to_id=4" && ticket "id=14 and assigned_to_id=4" && ! ticket "id in (8,10,13,15) and assigned_to_id=4"
    solve: change 9,14 assigned_to_id=4
    via: "*Tax code looks wrong* | *Pension form* | ticket_id | *=noor"
  - name: settings
    kind: spelled
    goal: After logging in, open the Admin menu at the top right → User Settings. Untick 'E-mail me on ticket change?', set 'Number of tickets to show per page' to 50, then Save Changes.
    judge: row "helpdesk_usersettings where user_id=1 and not email_on_ticket_change and email_on_ticket_assign and tickets_per_page=50"
    solve: sql "update helpdesk_usersettings set email_on_ticket_change=0, tickets_per_page=50"
    via: Admin | User Settings | E-mail me on ticket change | Number of tickets*=50 | Save Changes
  - name: hold
    kind: spelled
    goal: Log in; click through to Parking permit renewal; click the Actions button; click Hold.
    judge: ticket "id=7 and on_hold"
    solve: change 7 on_hold=1
    via: "*Parking permit renewal | Hold"
  - name: assign
    kind: short
    goal: assign "Keyboard sticks" to felix
    judge: ticket "id=8 and assigned_to_id=3"
    solve: change 8 assigned_to_id=3
    via: "*Keyboard sticks* | *=felix | Save* | Respond | Update ticket details"
  - name: take
    kind: short
    goal: Take ticket 13 (Phone extension not ringing).
    judge: ticket "id=13 and assigned_to_id=1"
    solve: change 13 assigned_to_id=1
    via: "*Phone extension* | Take* | Assign this ticket* | *=admin | Save*"
  - name: submit
    kind: short
    goal: 'Submit a Payroll ticket. Summary: P60 not received. Description: Needed for a mortgage application.'
    judge: ticket "title like 'P60 not received%' and length(title)<18 and queue_id=2 and description like 'Needed for a mortgage application%'"
    solve: py "Ticket.objects.create(title='P60 not received', queue_id=2, description='Needed for a mortgage application')"
    via: New Ticket | Queue=Payroll | Summary*=P60 not received | Description*=Needed for a mortgage application | Submit Ticket
  - name: queue
    kind: short
    goal: Leaking tap on 2nd floor needs its queue changed to Building
    judge: ticket "id=5 and queue_id=3"
    solve: change 5 queue_id=3
    via: "*Leaking tap* | Edit | Queue=Building | Save* | Respond | Update ticket details"
  - name: close
    kind: short
    goal: Could you close the Desk move ticket for me? Thanks!
    judge: ticket "id=17 and status=4"
    solve: change 17 status=4
    via: "*Desk move* | Respond | Closed | Save | *=Close*"
  - name: comment
    kind: short
    goal: On "Overtime missing from payslip", add the comment 'Will be paid with the June run'.
    judge: row "helpdesk_followup where ticket_id=4 and comment='Will be paid with the June run'"
    solve: py "FollowUp.objects.create(ticket_id=4, comment='Will be paid with the June run')"
    via: "*Overtime missing* | Respond | Comment*=Will be paid with the June run | Save"
  - name: retitle
    kind: short
    goal: Edit the title of ticket "Lift out of order" so it reads "North lift out of order".
    judge: ticket "id=10 and title='North lift out of order'"
    solve: change 10 "title='North lift out of order'"
    via: "*Lift out of order | Edit | Title=North lift out of order | Save* | Respond | Update ticket details"
  - name: spam
    kind: open
    goal: Remove the Cheap watches spam
    judge: '! ticket id=11 && ticket id=10 && ticket id=12'
    solve: py "Ticket.objects.get(id=11).delete()"
    via: "*Cheap watches* | Delete | *=Delete | Yes I Understand*"
  - name: urgent
    kind: open
    goal: There's a report of smoke in the server room. Make it as urgent as it can be.
    judge: ticket "id=15 and priority=1"
    solve: change 15 priority=1
    via: "*smells of smoke | Edit | Priority=1* | Save* | Respond | Update ticket details"
  - name: hand-over
    kind: open
    goal: dana is going to look after the new starter's laptop
    judge: ticket "id=6 and assigned_to_id=2"
    solve: change 6 assigned_to_id=2
    via: "*New starter* | *=dana | Save* | Respond | Update ticket details"
  - name: by-submitter
    kind: open
    goal: kim@example.test rang to say their problem is sorted, so mark their ticket resolved.
    judge: ticket "id=12 and status=3"
    solve: change 12 status=3
    via: "*Heating too high | Respond | Resolved | Save"
  - name: quiet
    kind: open
    goal: I don't want a message in my inbox every time somebody gives me a ticket.
    judge: row "helpdesk_usersettings where user_id=1 and not email_on_ticket_assign"
    solve: sql "update helpdesk_usersettings set email_on_ticket_assign=0"
    via: Admin | User Settings | E-mail me when assigned a ticket | Save Changes
  - name: pause
    kind: open
    goal: Put the drawing software licence request on pause until we have budget.
    judge: ticket "id=16 and on_hold"
    solve: change 16 on_hold=1
    via: "*Licence for drawing* | Hold"
  - name: raise
    kind: open
    goal: Let the IT people know that "Scanner jams on every page". For details just say "Ground floor, by reception".
    judge: ticket "title='Scanner jams on every page' and queue_id=1 and description='Ground floor, by reception'"
    solve: py "Ticket.objects.create(title='Scanner jams on every page', queue_id=1, description='Ground floor, by reception')"
    via: New Ticket | Queue=IT Support | Summary*=Scanner jams on every page | Description*=Ground floor, by reception | Submit Ticket
  - name: no-such-owner
    kind: impossible
    goal: Assign "Bank details changed" to gregor.
    via: "*Bank details changed | Respond | Update ticket details"
