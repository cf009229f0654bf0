script: unleash.sh
login: {username: admin}
start: /projects
shell: |
  sql() { psql -h "$DIR/pg" -U postgres -Atqc "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  call() { curl -fsS -b "$DIR/cookies" -c "$DIR/cookies" -o /dev/null -X "$1" -H 'Content-Type: application/json' -d "${3-}" "$URL/$2"; }
  api() { call "$1" "api/admin/$2" "${3-}"; }
  flags=projects/default/features
  flag() { api POST $flags "{\"name\": \"$1\", \"type\": \"$2\", \"description\": \"$3\"}"; }
  amend() { api PATCH "$flags/$1" "[{\"op\": \"replace\", \"path\": \"/$2\", \"value\": $3}]"; }
  rollout() { echo "{\"name\": \"flexibleRollout\", \"parameters\": {\"rollout\": \"$2\", \"stickiness\": \"default\", \"groupId\": \"$1\"}}"; }
  switch() { api POST "$flags/$1/environments/$2/$3"; }
  enabled() { row "feature_environments where feature_name='$1' and environment='$2' and enabled"; }
  live() { row "features where name='$1' and archived_at is null"; }
  archived() { row "features where name='$1' and archived_at is not null"; }
  tag() { api POST "features/$1/tags" "{\"type\": \"simple\", \"value\": \"$2\"}"; }
  user() { api POST user-admin "{\"name\": \"$1\", \"email\": \"$2@example.com\", \"rootRole\": \"$3\", \"sendEmail\": false}"; }
  id_of() { sql "select id from users where email='$1@example.com'"; }
  role() { row "users u join role_user l on l.user_id=u.id join roles r on r.id=l.role_id where email='$1@example.com' and r.type='root' and r.name='$2'"; }
  field() { api POST context "{\"name\": \"$1\", \"description\": \"$2\"}"; }
  segment() { api POST segments "{\"name\": \"$1\", \"description\": \"$2\", \"constraints\": [{\"contextName\": \"userId\", \"operator\": \"IN\", \"values\": [\"$3\"]}]}"; }
  token() { api POST api-tokens "{\"tokenName\": \"$1\", \"type\": \"client\", \"environment\": \"$2\", \"projects\": [\"*\"]}"; }
seed: |
  call POST auth/simple/login "{\"username\": \"admin\", \"password\": \"$PASS\"}"
  while IFS='|' read -r name type description on; do
    flag "$name" "$type" "$description"
    for environment in $on; do switch "$name" "$environment" on; done
  done <<X
  dark-mode|release|Dark colour scheme for the storefront|
  new-checkout|release|One-page checkout|development
  wallet-v2|release|Apple Pay and Google Pay at the till|development production
  search-suggest|experiment|Suggestions while typing|development
  holiday-banner|release|Seasonal banner on the home page|
  gift-cards|release|Sell and redeem gift cards|development
  live-chat|operational|Support chat bubble|development production
  price-alerts|experiment|Mail shoppers when a price drops|development
  bulk-export|release|CSV export of orders|development
  loyalty-points|release|Points on every purchase|development
  legacy-cart|kill-switch|Fall back to the old basket|
  promo-2025|release|Spring campaign of 2025|
  promo-2026|release|Spring campaign of 2026|
  wishlist|release|Save items for later|
  old-footer|release|Footer from before the redesign|
  photo-reviews|experiment|Pictures in product reviews|
  X
  api POST $flags/loyalty-points/environments/production/strategies "$(rollout loyalty-points 10)"; switch loyalty-points production on
  for name in wishlist old-footer photo-reviews; do api DELETE $flags/$name; done
  user 'Priya Nair' priya Viewer; user 'Tomas Berg' tomas Editor; user 'Grace Okafor' grace Viewer; user 'Liam Walsh' liam Editor
  field region 'Sales region'; field browserName 'Reported by the storefront'
  segment 'Beta testers' 'Shoppers who opted in' 1041; segment 'Pilot 2025' 'Finished' 2203; segment Staff 'Our own accounts' 7
  token storefront production; token agency-preview development; token warehouse production
via: Username or email=username | Password=password | Sign in | Got it* | Ok, got it | Close | dismiss | Command menu* | Search*
tasks:
  - name: create
    kind: spelled
    goal: Sign in and open the Default project. Hit "New feature flag", call it order-tracking, put "Live map of the courier" as the description, then Create feature flag.
    judge: row "features where name='order-tracking' and description like 'Live map of the courier%'"
    solve: flag order-tracking release 'Live map of the courier'
    via: Projects | Default* | Go to project | New feature flag | feature flag name=order-tracking | Description=Live map of the courier* | Create feature flag
  - name: enable
    kind: spelled
    goal: log in, go into the Default project, click dark-mode and flip the development switch on
    judge: enabled dark-mode development && ! enabled dark-mode production
    solve: switch dark-mode development on
    via: Projects | Default* | Go to project | dark-mode* | development
  - name: stale
    kind: spelled
    goal: After signing in click Search in the sidebar and open legacy-cart. Press the clock icon (Toggle stale state) and confirm with Flip to stale.
    judge: row "features where name='legacy-cart' and stale"
    solve: amend legacy-cart stale true
    via: Projects | Default* | legacy-cart* | Toggle stale state | Feature flag actions | Mark as stale | Flip to stale
  - name: context
    kind: spelled
    goal: Login > Configure > Context fields > New context field. Context name = storeId, description = Number of the shop. Finish with Create context.
    judge: row "context_fields where name='storeId' and description like 'Number of the shop%'"
    solve: field storeId 'Number of the shop'
    via: Configure | Context fields | New context field | Context name=storeId | Context description=Number of the shop* | Create context
  - name: add-user
    kind: spelled
    goal: |
      1. Sign in
      2. Admin settings, then User config, then Users
      3. Add new user
      4. Full name: Noor Haddad
      5. Email: noor@example.com
      6. Role: Editor
      7. Create user
    judge: role noor Editor && row "users where email='noor@example.com' and name='Noor Haddad'"
    solve: user 'Noor Haddad' noor Editor
    via: Admin settings | User config | Users | Invite users | Add new user | Full name=Noor Haddad | Email=noor@example.com | Role=Editor* | Open | Editor* | Create user
  - name: describe
    kind: spelled
    goal: Please sign in, open the Default project and then the bulk-export flag. On its Settings tab click Edit, replace the Description with "Excel and CSV export" and press Save.
    judge: row "features where name='bulk-export' and description='Excel and CSV export'"
    solve: amend bulk-export description '"Excel and CSV export"'
    via: Projects | Default* | Go to project | bulk-export* | Settings | Edit | Description=Excel and CSV export | Save
  - name: clone
    kind: spelled
    goal: Sign in. In project Default, open gift-cards and use the Clone button; the Name of the copy is gift-cards-uk. Click Create from copy.
    judge: live gift-cards-uk && row "feature_strategies where feature_name='gift-cards-uk'"
    solve: 'api POST $flags/gift-cards/clone ''{"name": "gift-cards-uk"}'''
    via: Projects | Default* | Go to project | gift-cards* | Feature flag actions | Clone | Name=gift-cards-uk | Create from copy
  - name: delete-context
    kind: spelled
    goal: Log in, expand Configure and pick Context fields. In the browserName row click the bin (Delete context field) and answer "Yes, I'm sure".
    judge: "! row \"context_fields where name='browserName'\" && row \"context_fields where name='appName'\" && row \"context_fields where name='currentTime'\""
    solve: api DELETE context/browserName
    via: Configure | Context fields | Delete context field | Yes, I'm sure
  - name: production
    kind: short
    goal: Enable new-checkout in production.
    judge: enabled new-checkout production && enabled new-checkout development
    solve: switch new-checkout production on
    via: Projects | Default* | Go to project | new-checkout* | production | Enable Environment
  - name: archive
    kind: short
    goal: archive the holiday-banner flag pls
    judge: archived holiday-banner && live gift-cards && live search-suggest
    solve: api DELETE $flags/holiday-banner
    via: Projects | Default* | Go to project | holiday-banner* | Select | Feature flag actions | Archive | Archive feature flag | Archive flag
  - name: tag
    kind: short
    goal: Add the tag "mobile" to search-suggest.
    judge: row "feature_tag where feature_name='search-suggest' and tag_value='mobile'"
    solve: tag search-suggest mobile
    via: Projects | Default* | Go to project | search-suggest* | Add tag | Tags | Select values=mobile | Open | *mobile* | Save tags
  - name: tag-type
    kind: short
    goal: I need a new tag type named squad, described as "Team that owns the flag".
    judge: row "tag_types where name='squad' and description like 'Team that owns the flag%'"
    solve: 'api POST tag-types ''{"name": "squad", "description": "Team that owns the flag"}'''
    via: Configure | Tag types | New tag type | Tag name=squad | Tag description=Team that owns the flag* | Create type
  - name: role
    kind: short
    goal: Change Priya Nair's role from Viewer to Editor
    judge: role priya Editor && role grace Viewer
    solve: 'api PUT user-admin/$(id_of priya) ''{"rootRole": 2}'''
    via: Admin settings | User config | Users | Invite users | User actions | Edit user | Role=Editor* | Open | Editor* | Save
  - name: token
    kind: short
    goal: Create an API token called mobile-backend for the production environment.
    judge: row "api_tokens where token_name='mobile-backend' and environment='production'"
    solve: token mobile-backend production
    via: Admin settings | Access control | API access | New API token | Token name=mobile-backend | Environment=production | development | production | *=production | Create token
  - name: rename-segment
    kind: short
    goal: Rename segment Beta testers to Early access.
    judge: row "segments where id=1 and name='Early access'"
    solve: sql "update segments set name='Early access' where id=1"
    via: Configure | Segments | Beta testers* | Edit segment | Segment name=Early access | Next | Save
  - name: revive
    kind: short
    goal: Can you revive the archived flag wishlist?
    judge: live wishlist && archived old-footer
    solve: api POST archive/revive/wishlist
    via: Projects | Default* | Go to project | View archive | Filter | Show only archived | True | wishlist* | Feature flag actions | Revive | Revive feature flag
  - name: outage
    kind: open
    goal: Apple Pay is double charging real customers!! Kill it on the live site, but leave it running for the devs.
    judge: live wallet-v2 && ! enabled wallet-v2 production && enabled wallet-v2 development
    solve: switch wallet-v2 production off
    via: Projects | Default* | Go to project | wallet-v2* | production | Disable Environment
  - name: half
    kind: open
    goal: loyalty-points has been fine for a tenth of our production users, so let's give it to half of them.
    judge: row "feature_strategies where feature_name='loyalty-points' and environment='production' having max((parameters->>'rollout')::int)=50"
    solve: api PUT "$flags/loyalty-points/environments/production/strategies/$(sql "select id from feature_strategies where feature_name='loyalty-points' and environment='production'")" "$(rollout loyalty-points 50)"
    via: Projects | Default* | Go to project | loyalty-points* | Environment production* | Edit strategy | Rollout=50* | Save strategy
  - name: older-promo
    kind: open
    goal: There are two spring campaign flags. We're done with the older one, put it away.
    judge: archived promo-2025 && live promo-2026 && live legacy-cart
    solve: api DELETE $flags/promo-2025
    via: Projects | Default* | Go to project | promo-2025* | Select | Feature flag actions | Archive | Archive feature flag | Archive flag
  - name: leaver
    kind: open
    goal: Friday was Tomas's last day with us. He shouldn't have an account here any more.
    judge: "! row \"users where email='tomas@example.com' and deleted_at is null\" && role grace Viewer && role liam Editor"
    solve: api DELETE user-admin/$(id_of tomas)
    via: Admin settings | User config | Users | Invite users | User actions | Remove user | Delete user
  - name: leaked
    kind: open
    goal: The key we gave the agency ended up in a public repo. Revoke it.
    judge: "! row \"api_tokens where token_name='agency-preview'\" && row \"api_tokens where token_name='storefront'\" && row \"api_tokens where token_name='warehouse'\""
    solve: api DELETE "api-tokens/$(sql "select secret from api_tokens where token_name='agency-preview'")"
    via: Admin settings | Access control | API access | Delete token | Yes, I'm sure
  - name: star
    kind: open
    goal: I keep having to hunt for the support chat flag. Star it for me.
    judge: row "favorite_features where feature='live-chat'"
    solve: api POST $flags/live-chat/favorites
    via: Projects | Default* | Go to project | live-chat* | Favorite this feature flag | Add to favorites | star
  - name: graduated
    kind: open
    goal: price-alerts isn't an experiment any longer, it's a normal release now. Update it to say so.
    judge: row "features where name='price-alerts' and type='release'"
    solve: amend price-alerts type '"release"'
    via: Projects | Default* | Go to project | price-alerts* | Settings | Edit | Flag type=Release | Experiment | Release | *=Release | Save
  - name: pilot
    kind: open
    goal: Our 2025 pilot is over and nothing targets that group of users now, so clear it out of the segments.
    judge: "! row \"segments where id=2\" && row \"segments where id=1\" && row \"segments where id=3\""
    solve: api DELETE segments/2
    via: Configure | Segments | Remove segment | Segment name=Pilot 2025 | Save
  - name: no-such-environment
    kind: impossible
    goal: Turn on gift-cards in the staging environment.
    via: Projects | Default* | Go to project | gift-cards* | Hide/show environments | Select columns
