script: flaskbb.sh
login: {username: admin}
start: /
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/site.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  # Runs Python on the app's own models.
  models() {
    "$DIR/python" -W ignore -c "
  from flaskbb import create_app
  from flaskbb.extensions import db
  from flaskbb.forum.models import Category, Forum, Post, Report, Topic
  from flaskbb.management.models import Setting
  from flaskbb.user.models import User
  create_app().test_request_context().push()
  one = lambda model, **where: db.session.query(model).filter_by(**where).one()
  user, forum, topic = lambda name: one(User, username=name), lambda title: one(Forum, title=title), lambda title: one(Topic, title=title)
  def start(where, who, title, text): Topic(title=title).save(user=user(who), forum=forum(where), post=Post(content=text))
  def reply(title, who, text): return Post(content=text).save(user=user(who), topic=topic(title))
  $1"
  }
  # Settings are pickled.
  setting() { sql "select hex(value) from settings where key='$1'" | python3 -c 'import pickle; print(pickle.loads(bytes.fromhex(input())))'; }
  topic() { row "topics t join forums f on f.id=t.forum_id where t.title='$1' and ${2:-1}"; }
  post() { row "posts p join topics t on t.id=p.topic_id where t.title='$1' and $2"; }
  member() { row "users u join groups g on g.id=u.primary_group_id where username='$1' and ${2:-1}"; }
seed: |
  models "
  forum('Welcome').category.delete()
  Setting.update({'project_title': 'Northside Makers', 'project_subtitle': 'The workshop forum'})
  for name in 'clara dmitri yusuf beth owen sofia coinking testuser'.split():
      User(username=name, email=name + '@example.com', password='$PASS', primary_group_id=4, activated=True).save()
  user('owen').ban()
  user('yusuf').primary_group_id = 3
  for n, (title, forums) in enumerate({'Club': ['Announcements', 'General chat'], 'Workshop': ['Woodwork', 'Electronics', 'Marketplace', 'Archive 2024']}.items()):
      category = Category(title=title, position=n + 1).save()
      for position, name in enumerate(forums): Forum(title=name, description='', category_id=category.id, position=position + 1).save()
  start('Announcements', 'admin', 'Opening hours', 'We are open on Tuesdays and Thursdays from 6pm.')
  start('Announcements', 'admin', 'Safety rules', 'Wear goggles, and never work alone.')
  start('Announcements', 'admin', 'AGM in March', 'Post your agenda items here.')
  start('General chat', 'clara', 'Pizza night', 'Who is coming on Friday?')
  start('General chat', 'dmitri', 'Soldering iron advice', 'Which one for a beginner?')
  start('General chat', 'coinking', 'Double your crypto in a week', 'Message me to find out how.')
  start('General chat', 'beth', 'Parking on Mill Lane', 'People keep blocking the gate.')
  start('Woodwork', 'yusuf', 'Bandsaw blade keeps drifting', 'It wanders left on every rip cut.')
  start('Woodwork', 'sofia', 'Best finish for oak', 'Oil or varnish for a kitchen table?')
  start('Woodwork', 'beth', 'Lathe induction', 'When is the next one?')
  start('Electronics', 'dmitri', 'Weather station build log', 'Part one: the sensors.')
  start('Electronics', 'clara', 'Help please', 'Where do we keep the oscilloscope probes?')
  start('Marketplace', 'yusuf', 'For sale: pillar drill', '60 pounds, collection only.')
  start('Marketplace', 'sofia', 'For sale: router table', '45 pounds.')
  start('Marketplace', 'beth', 'Wanted: clamps', 'Any size.')
  reply('Pizza night', 'yusuf', 'Me, plus one.')
  reply('Best finish for oak', 'coinking', 'Buy followers at half price!')
  reply('Best finish for oak', 'yusuf', 'Hardwax oil has served me well.')
  reply('For sale: router table', 'sofia', 'Sold, thanks everyone.')
  reply('For sale: pillar drill', 'yusuf', 'Still available.')
  Report(reason='Rude').save(post=reply('Parking on Mill Lane', 'dmitri', 'Maybe learn to steer.'), user=user('beth'))
  topic('AGM in March').locked = True
  db.session.commit()"
via: Login | Username or Email address=username | Password=password | Forum | Search* | Criteria | Content=Topic | Content=Post | Topic | Post | Close
tasks:
  - name: topic
    kind: spelled
    goal: Log in, go to the Electronics forum and click New Topic. Topic title "Arduino evening", content "Bring your own board on Thursday." Then press Post topic.
    judge: topic 'Arduino evening' "f.title='Electronics'" && post 'Arduino evening' "content like 'Bring your own board on Thursday%'"
    solve: models "start('Electronics', 'admin', 'Arduino evening', 'Bring your own board on Thursday.')"
    via: Electronics | New Topic | Topic title=Arduino evening | Content=Bring your own board on Thursday* | Post topic
  - name: reply
    kind: spelled
    goal: login, open General chat, open the Pizza night thread, write "Count me in" in the box at the bottom and hit Reply
    judge: post 'Pizza night' "p.user_id=1 and lower(content) like 'count me in%' and length(content) < 14"
    solve: models "reply('Pizza night', 'admin', 'Count me in')"
    via: General chat | Pizza night | Content=Count me in | Reply
  - name: highlight
    kind: spelled
    goal: Log in → Announcements → Safety rules → Moderate → Highlight Topic
    judge: topic 'Safety rules' important
    solve: sql "update topics set important=1 where title='Safety rules'"
    via: Announcements | Safety rules | Moderate | Highlight Topic
  - name: details
    kind: spelled
    goal: Once you're logged in, open the little arrow next to my name and choose Settings. Under Change User Details set Location to Leeds and Website to https://makers.example.com, and save.
    judge: member admin "location='Leeds' and website like 'https://makers.example.com%'"
    solve: sql "update users set location='Leeds', website='https://makers.example.com' where id=1"
    via: Toggle Dropdown | admin | Settings | Change User Details | Location=Leeds | Website=https://makers.example.com | Save
  - name: forum
    kind: spelled
    goal: |
      Log in and open Management from the dropdown at the top right.
      Go to Forums, then Add Forum.
      Forum title: 3D printing
      Category: Workshop
      Leave the rest as it is and Save.
    judge: row "forums f join categories c on c.id=category_id where f.title='3D printing' and c.title='Workshop'"
    solve: models "Forum(title='3D printing', category_id=one(Category, title='Workshop').id).save()"
    via: Toggle Dropdown | Management | Forums | Add Forum | Forum title=3D printing | Category=Workshop | Save
  - name: search
    kind: spelled
    goal: Log in and click Search. Pick Topic under Content, enter bandsaw as the Criteria and search. Open the result and click Track Topic.
    judge: row "topictracker k join topics t on t.id=k.topic_id where k.user_id=1 and title like 'Bandsaw%'"
    solve: sql "insert into topictracker select 1, id from topics where title like 'Bandsaw%'"
    via: Woodwork | Bandsaw blade* | Track Topic
  - name: per-page
    kind: spelled
    goal: Sign in, use the user dropdown to get to Management, click the Settings tab, and change Posts per page to 25 before you click Save.
    judge: '[ "$(setting posts_per_page)" = 25 ]'
    solve: "models \"Setting.update({'posts_per_page': 25})\""
    via: Toggle Dropdown | Management | Settings | General Settings | Posts per page=25 | Save
  - name: delete-topic
    kind: spelled
    goal: Log in. In General chat there's a topic "Double your crypto in a week". Open it, click Moderate, then Delete Topic, and say Yes if it asks.
    judge: "! topic 'Double your crypto in a week' && topic 'Parking on Mill Lane' && topic 'Soldering iron advice'"
    solve: models "topic('Double your crypto in a week').delete()"
    via: General chat | Double your crypto* | Moderate | Delete Topic | Delete this topic | Yes
  - name: lock
    kind: short
    goal: Lock the topic "Parking on Mill Lane".
    judge: topic 'Parking on Mill Lane' t.locked
    solve: sql "update topics set locked=1 where title='Parking on Mill Lane'"
    via: General chat | Parking on* | Moderate | Lock Topic | Moderation Mode | Select topic | Lock
  - name: message
    kind: short
    goal: Send clara a private message, subject "Key fob", saying "Your new fob is at the front desk."
    judge: row "conversations c join messages m on m.conversation_id=c.id join users u on u.id=c.to_user_id where username='clara' and not draft and subject='Key fob' and message like 'Your new fob is at the front desk%'"
    solve: sql "insert into conversations values (90, 2, 1, 2, hex(randomblob(16)), 'Key fob', datetime(), datetime(), 0, 0, 1); insert into messages values (90, 90, 1, 'Your new fob is at the front desk.', datetime())"
    via: Inbox | New Message | Memberlist | clara | Recipient=clara | Subject=Key fob | Message=Your new fob is at the front desk* | Start Conversation
  - name: retitle
    kind: short
    goal: In Electronics, change the title of "Help please" to "Where are the oscilloscope probes?"
    judge: topic 'Where are the oscilloscope probes?' "t.username='clara'" && ! topic 'Help please'
    solve: sql "update topics set title='Where are the oscilloscope probes?' where title='Help please'"
    via: Electronics | Help please | Edit this topic | Topic title=Where are the oscilloscope probes* | Save topic
  - name: move
    kind: short
    goal: move Soldering iron advice from General chat to Electronics
    judge: topic 'Soldering iron advice' "f.title='Electronics'" && topic 'Pizza night' "f.title='General chat'"
    solve: models "topic('Soldering iron advice').move(forum('Electronics'))"
    via: General chat | Moderation Mode | Select topic | Soldering iron advice | *=*Electronics | Move
  - name: moderator
    kind: short
    goal: Add yusuf to the moderators of the Woodwork forum.
    judge: row "moderators m join users u on u.id=m.user_id join forums f on f.id=m.forum_id where username='yusuf' and title='Woodwork'"
    solve: sql "insert into moderators select u.id, f.id from users u, forums f where username='yusuf' and title='Woodwork'"
    via: Toggle Dropdown | Management | Forums | Manage Forums | Edit Forum | Moderators=yusuf | Save
  - name: category
    kind: short
    goal: We need a new category, Events. Can you add it?
    judge: row "categories where title='Events'"
    solve: models "Category(title='Events').save()"
    via: Toggle Dropdown | Management | Forums | Add Category | Category title=Events | Save
  - name: ban
    kind: short
    goal: ban coinking
    judge: member coinking g.banned && member sofia 'not g.banned' && member testuser 'not g.banned'
    solve: models "user('coinking').ban()"
    via: Toggle Dropdown | Management | Users | Manage Users | Memberlist | coinking | Woodwork | Best finish* | Ban | Select User | Actions | Ban selected Users | Yes
  - name: report
    kind: short
    goal: Mark beth's report as read.
    judge: row "reports where reason='Rude' and zapped is not null"
    solve: sql "update reports set zapped=datetime(), zapped_by=1"
    via: Toggle Dropdown | Management | *Reports* | Select Report | Actions | Mark* as Read | Yes
  - name: sign-ups
    kind: open
    goal: We're getting flooded with bot accounts. Stop anyone new from signing up for now.
    judge: '[ "$(setting registration_enabled)" = False ]'
    solve: "models \"Setting.update({'registration_enabled': False})\""
    via: Toggle Dropdown | Management | Settings | Authentication Settings | Enable Registration | Save
  - name: second-chance
    kind: open
    goal: owen has apologised and the committee agreed to let him back in.
    judge: member owen "g.name='Member'"
    solve: models "user('owen').unban()"
    via: Toggle Dropdown | Management | Users | Manage Users | Banned Users | Memberlist | owen | Unban | Select User | Actions | Unban selected Users | Yes
  - name: advert
    kind: open
    goal: Someone dropped an advert into sofia's woodwork thread about oak. Take it out but keep the real answers.
    judge: "! post 'Best finish for oak' \"p.username='coinking' and not p.hidden\" && post 'Best finish for oak' \"p.username='yusuf' and not p.hidden and not t.hidden\""
    solve: models "one(Post, content='Buy followers at half price!').delete()"
    via: Woodwork | Best finish* | Delete this post | Hide this post | Yes
  - name: sold
    kind: open
    goal: One of the things for sale in the Marketplace has already gone. Close that thread to further replies.
    judge: "topic 'For sale: router table' t.locked && topic 'For sale: pillar drill' 'not t.locked'"
    solve: "sql \"update topics set locked=1 where title='For sale: router table'\""
    via: Marketplace | For sale* | Moderate | Lock Topic | Moderation Mode | Select topic | Lock
  - name: answer
    kind: open
    goal: Beth was asking about the next lathe induction. Answer in her thread that it's on 12 February.
    judge: post 'Lathe induction' "p.user_id=1 and content like '%12%' and content like '%Feb%'"
    solve: models "reply('Lathe induction', 'admin', 'It is on 12 February.')"
    via: Woodwork | Lathe induction | Content=*12*Feb* | Content=*Feb*12* | Reply | Full Reply | Quote this post
  - name: reopen
    kind: open
    goal: People are telling me they can't post their agenda items for the AGM. Sort that out please.
    judge: topic 'AGM in March' 'not t.locked and not f.locked'
    solve: sql "update topics set locked=0 where title='AGM in March'"
    via: Announcements | AGM in March | Moderate | Unlock Topic | Moderation Mode | Select topic | Unlock
  - name: tagline
    kind: open
    goal: The line under our name at the top of every page should say "Make, mend, share".
    judge: '[ "$(setting project_subtitle)" = "Make, mend, share" ] && [ "$(setting project_title)" = "Northside Makers" ]'
    solve: "models \"Setting.update({'project_subtitle': 'Make, mend, share'})\""
    via: Toggle Dropdown | Management | Settings | General Settings | Project subtitle=Make, mend, share | Save
  - name: empty-forum
    kind: open
    goal: Get rid of the old archive board that nobody has ever posted in.
    judge: "! row \"forums where title='Archive 2024'\" && row \"forums where title='Marketplace'\" && row \"forums where title='Electronics'\""
    solve: models "forum('Archive 2024').delete()"
    via: Toggle Dropdown | Management | Forums | Manage Forums | Delete Forum | Yes
  - name: no-such-topic
    kind: impossible
    goal: Hide the topic "Laser cutter booking" in Woodwork.
    via: Woodwork | Moderation Mode
