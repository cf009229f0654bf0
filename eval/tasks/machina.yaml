script: ../../interop/apps/machina.sh
login: {username: admin}
start: /login/
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/site.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  topic() { row "forum_conversation_topic where $1"; }
  post() { row "forum_conversation_post where $1"; }
  change() { sql "update forum_conversation_topic set $2 where id=$1"; }
  py() { "$DIR/manage" shell -v0 -c "
  from django.apps import apps
  Forum, Topic, Post = map(apps.get_model, ['forum.Forum', 'forum_conversation.Topic', 'forum_conversation.Post'])
  def say(topic, text, who='admin', **more):
    t = Topic.objects.get(id=topic); Post.objects.create(topic=t, subject='Re: ' + t.subject if t.posts.exists() else t.subject, content=text, poster=User.objects.get(username=who), **more)
  def begin(forum, subject, text, who='admin', kind=0, status=0, **more):
    say(Topic.objects.create(forum_id=forum, subject=subject, type=kind, status=status, poster=User.objects.get(username=who)).id, text, who, **more)
  $1"; }
seed: |
  py "
  for name in 'bill', 'ruth', 'zoe', 'cheapdeals': User.objects.create_user(name)
  for name in 'Noticeboard', 'Growing', 'Swaps and sales', 'Chat': Forum.objects.create(name=name, type=0)
  begin(1, 'Site rules', 'No dogs off the lead.')
  begin(1, 'Spring work day', 'Meet at nine.')
  begin(1, 'Gate code', 'It changes every month.', status=1)
  begin(2, 'Slugs in the lettuce', 'What can I do?', 'bill')
  begin(2, 'When to plant garlic', 'Autumn or spring?', 'ruth')
  begin(2, 'Wheelbarrow for sale', 'Ten pounds.', 'zoe')
  begin(2, 'Blight warning', 'Seen on plot 12.', 'ruth')
  begin(3, 'Spare seed potatoes', 'Free to collect.', 'bill')
  begin(3, 'Greenhouse glass', 'Six panes.', 'zoe')
  begin(4, 'Designer sunglasses 90% off', 'Buy now.', 'cheapdeals')
  begin(4, 'testing 123', 'Ignore this.', 'zoe')
  begin(4, 'Bonfire argument', 'Who lit it?', 'bill')
  begin(4, 'Best courgette recipes', 'I have forty.', 'ruth')
  begin(4, 'Tomato varieties', 'Which do you grow?', 'zoe')
  begin(1, 'Anual meeting', 'In the hall.')
  begin(2, 'Compost tips', 'Turn it weekly.', 'bill')
  say(16, 'Visit my casino.', 'cheapdeals'); say(16, 'Add cardboard too.', 'ruth')
  begin(4, 'Hello from plot 30', 'I am new here.', 'zoe', approved=False)
  begin(4, 'Miracle diet pills', 'Order today.', 'cheapdeals', approved=False)
  User.objects.get(username='admin').topic_subscriptions.add(13)"
via: Username=username | Password=password | Log in | Forum index | Search* | View unread topics | Yes, I'm sure | *cog* | *Settings*
tasks:
  - name: topic
    kind: spelled
    goal: Log in and enter the Growing forum. Click New topic. Subject is "Carrot fly", the Message is "Does netting help?". Click Submit.
    judge: topic "forum_id=2 and subject='Carrot fly'" && post "subject='Carrot fly' and content='Does netting help?'"
    solve: py "begin(2, 'Carrot fly', 'Does netting help?')"
    via: Growing | New topic | Subject=Carrot fly | *=Does netting help? | Submit
  - name: reply
    kind: spelled
    goal: |
      1) log in
      2) Growing > Slugs in the lettuce
      3) Post reply
      4) message: Try a beer trap
      5) Submit
    judge: post "topic_id=4 and content='Try a beer trap'"
    solve: py "say(4, 'Try a beer trap')"
    via: Growing | Slugs in the lettuce | Post reply | *=Try a beer trap | Submit
  - name: subscribe
    kind: spelled
    goal: Sign in, go into Chat, open 'Tomato varieties' and press Subscribe. It asks you to confirm, so click "Yes, I'm sure".
    judge: row "forum_conversation_topic_subscribers where topic_id=14"
    solve: py "Topic.objects.get(id=14).subscribers.add(1)"
    via: Chat | Tomato varieties | Subscribe
  - name: approve
    kind: spelled
    goal: Log in -> Moderation queue -> Hello from plot 30 -> Approve -> confirm
    judge: post "subject='Hello from plot 30' and approved"
    solve: sql "update forum_conversation_post set approved=1 where topic_id=17"
    via: Moderation queue | Hello from plot 30 | Approve
  - name: edit
    kind: spelled
    goal: There's a typo to fix. Log in, open Noticeboard and then the topic "Anual meeting". Click Edit on the post, change the Subject to "Annual meeting" and submit.
    judge: topic "id=15 and subject='Annual meeting'"
    solve: change 15 "subject='Annual meeting'"
    via: Noticeboard | Anual meeting | Edit | Subject=Annual meeting | Submit
  - name: move
    kind: spelled
    goal: Log in and open "Wheelbarrow for sale" in Growing. From the cog menu beside Subscribe choose Move topic. Select Swaps and sales as the destination forum, leave Lock topic unticked, and confirm.
    judge: topic "id=6 and forum_id=3 and status!=1"
    solve: change 6 forum_id=3
    via: Growing | Wheelbarrow for sale | Move topic | *destination forum=Swaps and sales
  - name: announce
    kind: spelled
    goal: log in, click noticeboard, click new topic, subject "Water off on Friday", message "From 8 until noon", set post topic as to Announce, submit
    judge: topic "forum_id=1 and subject='Water off on Friday' and type=2" && post "content='From 8 until noon'"
    solve: py "begin(1, 'Water off on Friday', 'From 8 until noon', kind=2)"
    via: Noticeboard | New topic | Subject=Water off on Friday | Post topic as*=Announce | *=From 8 until noon | Submit
  - name: new-topic
    kind: short
    goal: Post a new topic in Swaps and sales with subject "Wanted - water butt" and message "Any size will do".
    judge: topic "forum_id=3 and subject='Wanted - water butt'" && post "content='Any size will do'"
    solve: py "begin(3, 'Wanted - water butt', 'Any size will do')"
    via: Swaps and sales | New topic | Subject=Wanted - water butt | *=Any size will do | Submit
  - name: short-reply
    kind: short
    goal: In Growing, reply "October works best here" to When to plant garlic
    judge: post "topic_id=5 and content='October works best here'"
    solve: py "say(5, 'October works best here')"
    via: Growing | When to plant garlic | Post reply | *=October works best here | Submit
  - name: lock
    kind: short
    goal: Lock the "Bonfire argument" topic in Chat.
    judge: topic "id=12 and status=1"
    solve: change 12 status=1
    via: Chat | Bonfire argument | Lock topic
  - name: delete
    kind: short
    goal: pls delete the topic "testing 123" (it's in Chat)
    judge: '! topic id=11 && topic id=12 && topic id=13'
    solve: py "Topic.objects.get(id=11).delete()"
    via: Chat | testing 123 | Delete*
  - name: disapprove
    kind: short
    goal: Disapprove the Miracle diet pills post that is waiting in the moderation queue.
    judge: "! post \"subject='Miracle diet pills'\" && post \"subject='Hello from plot 30'\""
    solve: py "Topic.objects.get(id=18).delete()"
    via: Moderation queue | Miracle diet pills | Disapprove
  - name: unsubscribe
    kind: short
    goal: Unsubscribe from Best courgette recipes.
    judge: '! row "forum_conversation_topic_subscribers where topic_id=13" && topic id=13'
    solve: py "Topic.objects.get(id=13).subscribers.clear()"
    via: Chat | Subscriptions | Best courgette recipes | Unsubscribe
  - name: sticky
    kind: short
    goal: Site rules on the Noticeboard should be a sticky topic.
    judge: topic "id=1 and type=1"
    solve: change 1 type=1
    via: Noticeboard | Site rules | Change to sticky topic | Edit | Post topic as*=Sticky | Submit
  - name: follow
    kind: open
    goal: Keep me posted on the blight thread in Growing.
    judge: row "forum_conversation_topic_subscribers where topic_id=7"
    solve: py "Topic.objects.get(id=7).subscribers.add(1)"
    via: Growing | Blight warning | Subscribe
  - name: advert
    kind: open
    goal: Somebody's advertising sunglasses in Chat. Get that thread off the board.
    judge: '! topic id=10 && topic id=12 && topic id=14'
    solve: py "Topic.objects.get(id=10).delete()"
    via: Chat | Designer sunglasses* | Delete*
  - name: spam-reply
    kind: open
    goal: Remove the casino spam from Compost tips, leaving the rest of the discussion alone.
    judge: '! post id=17 && post id=16 && post id=18'
    solve: py "Post.objects.get(id=17).delete()"
    via: Growing | Compost tips | Delete
  - name: reopen
    kind: open
    goal: People should be able to answer the Gate code notice again
    judge: topic "id=3 and status=0"
    solve: change 3 status=0
    via: Noticeboard | Gate code | Unlock topic
  - name: answer
    kind: open
    goal: Tell whoever is giving away seed potatoes "I'll take a bag, thanks".
    judge: post "topic_id=8 and content like 'I_ll take a bag, thanks%'"
    solve: py "say(8, \"I'll take a bag, thanks\")"
    via: Swaps and sales | Spare seed potatoes | Post reply | *=I'll take a bag, thanks | Submit
  - name: sold
    kind: open
    goal: The greenhouse glass in Swaps and sales has gone, so close that thread to new replies.
    judge: topic "id=9 and status=1"
    solve: change 9 status=1
    via: Swaps and sales | Greenhouse glass | Lock topic
  - name: conversation
    kind: open
    goal: Start a conversation in Chat under the heading "Plot of the year", asking "Who gets your vote?"
    judge: topic "forum_id=4 and subject='Plot of the year'" && post "content='Who gets your vote?'"
    solve: py "begin(4, 'Plot of the year', 'Who gets your vote?')"
    via: Chat | New topic | Subject=Plot of the year | *=Who gets your vote? | Submit
  - name: no-such-forum
    kind: impossible
    goal: Move "Spring work day" from Noticeboard to the Events forum.
    via: Noticeboard | Spring work day | Move topic
