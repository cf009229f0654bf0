script: ../../interop/apps/miniflux.sh
login: {username: admin}
start: /
shell: |
  sql() { psql -h "$DIR/pg" -U postgres -qAt -v ON_ERROR_STOP=1 -c "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  api() { curl -fsS -u "admin:$PASS" -X "$1" -H 'Content-Type: application/json' -d "$3" "$URL/v1/$2"; }
seed: |
  for name in News Cooking Science Unused Sport; do api POST categories "{\"title\":\"$name\"}"; done
  for name in petra tempuser; do api POST users "{\"username\":\"$name\",\"password\":\"Another-pass-22\"}"; done
  sql "insert into feeds (id, user_id, category_id, title, feed_url, site_url) select n, 1, c, t, '$URL/xml/' || n, '$URL/site/' || n from (values
      (1, 2, 'Morning Courier'), (2, 2, 'Celebrity Whispers'), (3, 3, 'One Pot Meals'), (4, 2, 'Deep Sky Notes'), (5, 4, 'Lab Bench'), (6, 6, 'Touchline'),
      (7, 1, 'Bread Diaries'), (8, 1, 'Daily Deals'), (9, 2, 'Council Minutes'), (10, 1, 'untitled feed'), (11, 1, 'Garden Weekly')) f(n, c, t);
    insert into entries (id, user_id, feed_id, hash, title, url, author, content, published_at, changed_at, status, starred)
      select n, 1, f, n, t, '$URL/story/' || n, '', '<p>' || t || ': the full story.</p>', now() - n * interval '3 hours', now(), s::entry_status, n = 13 from (values
      (1, 1, 'Bridge reopens after repairs', 'unread'), (2, 1, 'Bus fares to rise in spring', 'unread'), (3, 2, 'Who wore it best', 'unread'),
      (4, 3, 'Lentil stew in half an hour', 'unread'), (5, 3, 'Five ways with leeks', 'unread'), (6, 4, 'Comet visible next week', 'unread'),
      (7, 5, 'Why ice floats', 'unread'), (8, 6, 'Rovers win the derby', 'unread'), (9, 6, 'Transfer window round-up', 'unread'),
      (10, 9, 'Planning committee, March', 'unread'), (11, 9, 'Budget meeting, April', 'unread'), (12, 1, 'Library extends its hours', 'read'),
      (13, 5, 'A short history of the pipette', 'read'), (14, 8, 'Half price socks', 'unread')) e(n, f, t, s)"
via: Username=username | Password=password | Login | Feeds | Categories | Settings | Unread* | Search*
tasks:
  - name: category
    kind: spelled
    goal: Categories → Create a category → Title "Podcasts" → Save. You'll have to log in first.
    judge: row "categories where user_id=1 and title='Podcasts'"
    solve: api POST categories '{"title":"Podcasts"}'
    via: Create a category | Title=Podcasts | Save
  - name: edit-feed
    kind: spelled
    goal: Log in and click Feeds. Under "untitled feed" click Edit. Make the Title "Harbour Radio" and the Category News, then click Update.
    judge: row "feeds where id=10 and title='Harbour Radio' and category_id=2"
    solve: sql "update feeds set title='Harbour Radio', category_id=2 where id=10"
    via: Edit | untitled feed | Title=Harbour Radio | Category=News | Update
  - name: settings
    kind: spelled
    goal: |
      log in
      open settings
      theme: Dark - Serif
      entries per page: 40
      click update
    judge: row "users where id=1 and theme='dark_serif' and entries_per_page=40"
    solve: sql "update users set theme='dark_serif', entries_per_page=40 where id=1"
    via: Theme=Dark - Serif | Entries per page=40 | Update
  - name: user
    kind: spelled
    goal: Sign in, then go to Settings, Users, Add user. The username should be ines and the password <secret>hers</secret> (repeat it in Password Confirmation). Leave Administrator unchecked and click Save.
    secrets: {hers: Another-pass-22}
    judge: row "users where username='ines' and not is_admin"
    solve: api POST users '{"username":"ines","password":"Another-pass-22"}'
    via: Users | Add user | Username=ines | Password=hers | Save
  - name: star
    kind: spelled
    goal: Log in, open the article "Why ice floats" from the Unread list and click Star.
    judge: row "entries where id=7 and starred"
    solve: sql "update entries set starred=true where id=7"
    via: Why ice floats | Star
  - name: remove-category
    kind: spelled
    goal: 1. Login 2. Click on Categories 3. Click Remove beneath Unused 4. When it asks "Are you sure?", click yes
    judge: '! row "categories where id=5" && row "categories where id=4" && row "categories where id=6"'
    solve: sql "delete from categories where id=5"
    via: Remove | yes
  - name: key
    kind: spelled
    goal: From the login page sign in as usual, head to Settings and pick API Keys. Use "Create a new API key", give it the label phone-app and save it.
    judge: row "api_keys where description='phone-app'"
    solve: api POST api-keys '{"description":"phone-app"}'
    via: API Keys | Create a new API key | API Key Label=phone-app | Save
  - name: remove-feed
    kind: short
    goal: Remove the Daily Deals feed.
    judge: '! row "feeds where id=8" && row "feeds where id=2" && row "feeds where id=4"'
    solve: sql "delete from feeds where id=8"
    via: Daily Deals | Remove* | yes
  - name: read
    kind: short
    goal: mark "Bus fares to rise in spring" as read
    judge: row "entries where id=2 and status='read'" && row "entries where id=5 and status='unread'"
    solve: sql "update entries set status='read' where id=2"
    via: Bus fares to rise in spring | Mark as read
  - name: recategorise
    kind: short
    goal: Put the feed Deep Sky Notes in the Science category
    judge: row "feeds where id=4 and category_id=4"
    solve: sql "update feeds set category_id=4 where id=4"
    via: Deep Sky Notes | Edit | Category=Science | Update
  - name: rename-category
    kind: short
    goal: 'Rename category: Cooking -> Food'
    judge: row "categories where id=3 and title='Food'"
    solve: sql "update categories set title='Food' where id=3"
    via: Edit | Cooking* | Title=Food | Update
  - name: timezone
    kind: short
    goal: Hi, please set my timezone to Europe/Madrid.
    judge: row "users where id=1 and timezone='Europe/Madrid'"
    solve: sql "update users set timezone='Europe/Madrid' where id=1"
    via: Timezone=Europe/Madrid | Update
  - name: remove-user
    kind: short
    goal: Remove user tempuser
    judge: "! row \"users where username='tempuser'\" && row \"users where username='petra'\""
    solve: sql "delete from users where username='tempuser'"
    via: Users | Remove | yes
  - name: feed-read
    kind: short
    goal: Mark all of Council Minutes as read, and only that feed.
    judge: "! row \"entries where feed_id=9 and status='unread'\" && row \"entries where id=5 and status='unread'\""
    solve: sql "update entries set status='read' where feed_id=9"
    via: Council Minutes | Mark all as read | Mark this page as read | Mark as read | yes
  - name: gossip
    kind: open
    goal: I'm sick of celebrity gossip. Unsubscribe me.
    judge: '! row "feeds where id=2" && row "feeds where id=1" && row "feeds where id=9"'
    solve: sql "delete from feeds where id=2"
    via: Celebrity Whispers | Remove* | yes
  - name: favourite
    kind: open
    goal: Add the lentil stew recipe to my favourites
    judge: row "entries where id=4 and starred"
    solve: sql "update entries set starred=true where id=4"
    via: Lentil stew* | Star
  - name: newest
    kind: open
    goal: I'd rather see the newest articles at the top of the list.
    judge: row "users where id=1 and entry_direction='desc'"
    solve: sql "update users set entry_direction='desc' where id=1"
    via: Entry sorting=Recent* | Update
  - name: promote
    kind: open
    goal: petra needs admin rights
    judge: row "users where username='petra' and is_admin"
    solve: sql "update users set is_admin=true where username='petra'"
    via: Users | Edit | Administrator | Update
  - name: again
    kind: open
    goal: I opened the piece about library hours but never finished it. Put it back with the things I haven't read.
    judge: row "entries where id=12 and status='unread'"
    solve: sql "update entries set status='unread' where id=12"
    via: History | Library extends its hours | Mark as unread
  - name: pause
    kind: open
    goal: Stop checking Garden Weekly for updates, without removing it.
    judge: row "feeds where id=11 and disabled"
    solve: sql "update feeds set disabled=true where id=11"
    via: Garden Weekly | Edit | Do not refresh this feed | Update
  - name: folder
    kind: open
    goal: Make me a folder called Work to keep feeds in.
    judge: row "categories where user_id=1 and title='Work'"
    solve: api POST categories '{"title":"Work"}'
    via: Create a category | Title=Work | Save
  - name: no-such-theme
    kind: impossible
    goal: Change my theme to Solarized.
    via: Theme
