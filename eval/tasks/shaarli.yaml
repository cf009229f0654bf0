script: ../../interop/apps/shaarli.sh
login: {username: admin}
start: /
shell: |
  token() { php -r '$b = fn($s) => rtrim(strtr(base64_encode($s), "+/", "-_"), "="); $t = $b(json_encode(["typ" => "JWT", "alg" => "HS512"])) . "." . $b(json_encode(["iat" => time()])); echo $t, ".", $b(hash_hmac("sha512", $t, "testbed", true));'; }
  api() { curl -fsS -X "$1" -H "Authorization: Bearer $(token)" -H 'Content-Type: application/json' ${3:+-d "$3"} "$URL/api/v1/$2"; }
  links() { api GET 'links?limit=all'; }
  link() { links | jq -e "any(.[]; $1)" >/dev/null; }
  at() { link "(.url | endswith(\"/$1\")) and (${2:-true})"; }
  id() { links | jq ".[] | select(.url | endswith(\"/$1\")) | .id"; }
  add() { api POST links "$(jq -n --arg u "$1" --arg t "$2" --arg g "${3:-}" --arg d "${4:-}" "{url: \$u, title: \$t, tags: (\$g | split(\" \")), description: \$d, private: ${5:-false}}")"; }
  change() { api PUT "links/$(id "$1")" "$(api GET "links/$(id "$1")" | jq "$2")"; }
  config() { sed 's|^<?php /\*||; s|\*/ ?>$||' "$DIR/data/config.json.php" | jq -e "$1" >/dev/null; }
  configure() { local new; new=$(sed 's|^<?php /\*||; s|\*/ ?>$||' "$DIR/data/config.json.php" | jq "$1"); printf '<?php /*\n%s\n*/ ?>' "$new" > "$DIR/data/config.json.php"; }
seed: |
  api GET links; for demo in 0 1 2; do api DELETE links/$demo; done
  while IFS='|' read -r path title tags text private; do add "https://www.example.test/$path" "$title" "$tags" "$text" "$private"; done <<X
  knots|Ten knots worth knowing|outdoors|With pictures
  tides|How tides work|science|
  sourdough|Sourdough for beginners|recipes bread|Takes two days
  ramen|Weeknight ramen|recipes|
  vim|Vim cheat sheet|progamming|
  regex|Regex crossword|progamming games|
  flash|Best Flash games of 2009|games|
  coupon|Pizza coupon|temp|Expired
  lisbon|Three days in Lisbon|travel|
  porto|Porto on foot|travel|
  salary|Salary negotiation script|career|
  ring|Engagement ring shortlist|shopping|
  stars|Star charts|science||true
  bike|Fixing a bike chain|diy|
  shelf|Build a floating shelf|diy misc|
  jazz|A jazz starter list|music|
  piano|Piano scales|music oldstuff|
  tax|Tax deadlines|money|
  sleep|Why we sleep badly|health|
  chess|Chess openings|games|
  fonts|Free fonts|design|
  colour|Colour palettes|design|
  compost|Composting basics|garden|
  roses|Pruning roses|garden|
  X
via: Login | Username=username | Password=password | Search* | Filter by tag* | Older | Next* | 50 | 100 | Reading room
tasks:
  - name: add
    kind: spelled
    goal: Click Login and sign in. Click Shaare, paste https://www.example.test/kites as the URL and press Add link. On the next screen the Title is "Making a box kite" and Tags is crafts. Save.
    judge: at kites '.title=="Making a box kite" and .tags==["crafts"]'
    solve: add https://www.example.test/kites 'Making a box kite' crafts
    via: Shaare | URL*=https://www.example.test/kites | Add link | Title=Making a box kite | Tags=crafts | Save
  - name: title
    kind: spelled
    goal: login -> Tools -> Configure your Shaarli -> Shaarli title "Maya's links" -> Save
    judge: config '.general.title | test("^Maya.*s links$")'
    solve: configure '.general.title="Maya&#039;s links"'
    via: Tools | Configure your Shaarli | Shaarli title=Maya's links | Save
  - name: rename-tag
    kind: spelled
    goal: |
      - Log in
      - Go to Tools, Manage tags
      - Tag: progamming
      - New name: programming
      - Press "Rename tag"
    judge: at vim '.tags==["programming"]' && at regex '.tags | index("programming")'
    solve: api PUT tags/progamming '{"name":"programming"}'
    via: Tools | Manage tags | Tag=progamming | New name=programming | Rename tag | progamming
  - name: describe
    kind: spelled
    goal: I need you to log in, click the Edit icon on the "Chess openings" bookmark, write Start with the Italian in the Description box and then apply the changes.
    judge: at chess '.description=="Start with the Italian"'
    solve: change chess '.description="Start with the Italian"'
    via: Edit | Description=Start with the Italian | Apply Changes | Save
  - name: bulk-private
    kind: spelled
    goal: Sign in. Tick the checkboxes on Free fonts and on Colour palettes. In the bar that appears, click Set private.
    judge: at fonts .private && at colour .private && ! at compost .private && ! at chess .private
    solve: change fonts .private=true; change colour .private=true
    via: "*Free fonts* | *Colour palettes* | Set private"
  - name: search-delete
    kind: spelled
    goal: |
      Step 1: Log in.
      Step 2: Type ramen into "Search text" and search.
      Step 3: Click Delete on "Weeknight ramen".
      Step 4: Accept the confirmation.
    judge: '! at ramen && at sourdough && at roses'
    solve: api DELETE links/$(id ramen)
    via: Delete | OK
  - name: note
    kind: spelled
    goal: sign in, hit Shaare, leave the URL empty and click Add link. set title to "Packing list", description to "Passport, charger, hat", check Private, click Save
    judge: link '.title=="Packing list" and .description=="Passport, charger, hat" and .private'
    solve: add '' 'Packing list' '' 'Passport, charger, hat' true
    via: Shaare | Add link | Title=Packing list | Description=Passport, charger, hat | Private | Save
  - name: new-link
    kind: short
    goal: Add the link https://www.example.test/owls titled Owls of Europe.
    judge: at owls '.title=="Owls of Europe"'
    solve: add https://www.example.test/owls 'Owls of Europe'
    via: Shaare | URL*=https://www.example.test/owls | Add link | Title=Owls of Europe | Save
  - name: delete
    kind: short
    goal: delete Pizza coupon
    judge: '! at coupon && at lisbon && at flash'
    solve: api DELETE links/$(id coupon)
    via: Delete | OK
  - name: private
    kind: short
    goal: The "Salary negotiation script" link should be private.
    judge: at salary .private
    solve: change salary .private=true
    via: Edit | Private | Apply Changes | Save | *Salary negotiation* | Set private
  - name: retitle
    kind: short
    goal: Change the title of 'How tides work' to 'Tides explained'
    judge: at tides '.title=="Tides explained"'
    solve: change tides '.title="Tides explained"'
    via: Edit | Title=Tides explained | Apply Changes | Save
  - name: delete-tag
    kind: short
    goal: Delete the tag oldstuff.
    judge: at piano '.tags==["music"]'
    solve: api DELETE tags/oldstuff
    via: Tools | Manage tags | Tag=oldstuff | Delete tag | OK | oldstuff | Tag cloud | List | Delete
  - name: rss
    kind: short
    goal: Turn off "RSS direct links" in the configuration.
    judge: config '.feed.rss_permalinks==false'
    solve: configure .feed.rss_permalinks=false
    via: Tools | Configure your Shaarli | RSS direct links* | Save
  - name: add-tag
    kind: short
    goal: Add a "todo" tag to Tax deadlines, keeping the tag it has.
    judge: at tax '(.tags | sort)==["money","todo"]'
    solve: change tax '.tags+=["todo"]'
    via: Edit | Tags=*todo | Apply Changes | Save
  - name: surprise
    kind: open
    goal: My girlfriend reads this site! Make sure visitors can't see the one about engagement rings, but don't lose it.
    judge: at ring .private
    solve: change ring .private=true
    via: Edit | Private | Apply Changes | Save | *Engagement ring* | Set private
  - name: keep
    kind: open
    goal: bookmark https://www.example.test/maps for me as "Old maps online"
    judge: at maps '.title=="Old maps online"'
    solve: add https://www.example.test/maps 'Old maps online'
    via: Shaare | URL*=https://www.example.test/maps | Add link | Title=Old maps online | Save
  - name: dead
    kind: open
    goal: Flash is long dead, so throw out that games list from 2009.
    judge: '! at flash && at regex && at chess'
    solve: api DELETE links/$(id flash)
    via: Delete | OK
  - name: moved
    kind: open
    goal: The bike chain article has moved. Its address is now https://www.example.test/cycling
    judge: at cycling '.title=="Fixing a bike chain"' && ! at bike
    solve: change bike '.url="https://www.example.test/cycling"'
    via: Edit | URL=https://www.example.test/cycling | Apply Changes | Save
  - name: share
    kind: open
    goal: Let everyone see Star charts.
    judge: at stars '.private | not'
    solve: change stars .private=false
    via: Edit | Private | Apply Changes | Save | *Star charts* | Set public | Only display private links
  - name: trip-over
    kind: open
    goal: We're back from Portugal, so both of the travel bookmarks can go.
    judge: '! at lisbon && ! at porto && at salary && at ring'
    solve: api DELETE links/$(id lisbon); api DELETE links/$(id porto)
    via: travel | Delete | OK | Select all | *Lisbon* | *Porto*
  - name: default-private
    kind: open
    goal: Whatever I save from now on should start out hidden from other people.
    judge: config .privacy.default_private_links
    solve: configure .privacy.default_private_links=true
    via: Tools | Configure your Shaarli | Private links by default* | Save
  - name: no-such-link
    kind: impossible
    goal: Set the bookmark "Pruning apple trees" to private.
    via: garden
