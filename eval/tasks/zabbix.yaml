script: ../../interop/apps/zabbix.sh
login: {username: Admin}
start: /index.php
shell: |
  sql() { mariadb -S "$DIR/mysql.sock" -N zabbix -e "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  rpc() { curl -fsS -H 'Content-Type: application/json' -d "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"$1\",\"params\":$2${3:+,\"auth\":\"$3\"}}" "$URL/api_jsonrpc.php" | jq -r 'if .error then error(.error.data) else .result end'; }
  token() { rpc user.login "{\"username\":\"Admin\",\"password\":\"$PASS\"}"; }
  api() { rpc "$1" "$2" "${TOKEN:-$(token)}"; }
seed: |
  TOKEN=$(token)
  api hostgroup.create '[{"name":"Branch routers"},{"name":"Decommissioned"},{"name":"Kiosks"},{"name":"Staging"}]'
  for host in web-01 web-02 db-primary db-replica cache-01 legacy-erp mail-relay backup-01 vpn-gw demo-box; do api host.create "{\"host\":\"$host\",\"groups\":[{\"groupid\":2}]}"; done
  sql "update hosts set status=1 where host='backup-01'"
  for user in 'ahall Anna Hall' 'bkoch Bruno Koch' 'cdiaz Carla Diaz'; do
    set -- $user; api user.create "{\"username\":\"$1\",\"name\":\"$2\",\"surname\":\"$3\",\"passwd\":\"Another-pass-22\",\"roleid\":1,\"usrgrps\":[{\"usrgrpid\":8}]}"
  done
via: Username=username | Password=password | Sign in | Configuration | Administration | *type here to search | Search | Apply
tasks:
  - name: group
    kind: spelled
    goal: Sign in. Configuration → Host groups → Create host group. Enter Point of sale for the Group name and click Add.
    judge: row "hstgrp where name='Point of sale'"
    solve: api hostgroup.create '{"name":"Point of sale"}'
    via: Host groups | Create host group | Group name=Point of sale | Add
  - name: host
    kind: spelled
    goal: |
      Sign in and open Configuration > Hosts, then click Create host.
      Host name: kiosk-07
      Groups: type Kiosks and pick it from the suggestions
      Description: Station foyer
      Click Add at the bottom of the dialog.
    judge: row "hosts h join hosts_groups using (hostid) join hstgrp g using (groupid) where host='kiosk-07' and description='Station foyer' and g.name='Kiosks'"
    solve: api host.create "{\"host\":\"kiosk-07\",\"description\":\"Station foyer\",\"groups\":[{\"groupid\":$(sql "select groupid from hstgrp where name='Kiosks'")}]}"
    via: Hosts | Create host | Host name=kiosk-07 | *=Kiosks | Select | Description=Station foyer | Add
  - name: visible-name
    kind: spelled
    goal: log in, go to configuration then hosts, click on db-primary, set visible name to "Main database", click update
    judge: row "hosts where host='db-primary' and name='Main database'"
    solve: sql "update hosts set name='Main database' where host='db-primary'"
    via: Hosts | db-primary | Visible name=Main database | Update
  - name: bulk-disable
    kind: spelled
    goal: Sign in; in Configuration, Hosts, tick web-01 and web-02; press the Disable button under the table; OK the prompt.
    judge: row "hosts where host='web-01' and status=1" && row "hosts where host='web-02' and status=1" && row "hosts where host='mail-relay' and status=0"
    solve: sql "update hosts set status=1 where host in ('web-01', 'web-02')"
    via: Hosts | *web-01* | *web-02* | Disable | OK
  - name: profile
    kind: spelled
    goal: Once signed in, click User settings in the sidebar and then Profile. Choose Dark for Theme, change Rows per page to 100 and click Update.
    judge: row "users where userid=1 and theme='dark-theme' and rows_per_page=100"
    solve: sql "update users set theme='dark-theme', rows_per_page=100 where userid=1"
    via: User settings | Profile | Theme* | System default | *=Dark | Rows per page=100 | Update
  - name: user-group
    kind: spelled
    goal: "Test: (1) sign in, (2) Administration > User groups, (3) Create user group, (4) Group name = On call, (5) check Debug mode, (6) Add."
    judge: row "usrgrp where name='On call' and debug_mode=1"
    solve: api usergroup.create '{"name":"On call","debug_mode":1}'
    via: User groups | Create user group | Group name=On call | Debug mode | Add
  - name: housekeeping
    kind: spelled
    goal: Sign in and go to Administration, General, Housekeeping. Replace the value of "Trigger data storage period" with 180d, then press Update.
    judge: row "config where hk_events_trigger='180d'"
    solve: sql "update config set hk_events_trigger='180d'"
    via: General | Housekeeping | Trigger data storage period=180d | Update
  - name: enable
    kind: short
    goal: Enable the host backup-01.
    judge: row "hosts where host='backup-01' and status=0"
    solve: sql "update hosts set status=0 where host='backup-01'"
    via: Hosts | *backup-01* | Disabled | Enable* | Update | OK
  - name: delete-group
    kind: short
    goal: Delete host group Decommissioned
    judge: "! row \"hstgrp where name='Decommissioned'\" && row \"hstgrp where name='Branch routers'\""
    solve: sql "delete from hstgrp where name='Decommissioned'"
    via: Host groups | *Decommissioned* | Delete | OK
  - name: surname
    kind: short
    goal: User ahall's last name is now Hall-Reid; please update it.
    judge: row "users where username='ahall' and surname='Hall-Reid'"
    solve: sql "update users set surname='Hall-Reid' where username='ahall'"
    via: Users | ahall | Last name=Hall-Reid | Update
  - name: media
    kind: short
    goal: disable the SMS media type
    judge: row "media_type where name='SMS' and status=1" && row "media_type where name='Slack' and status=0"
    solve: sql "update media_type set status=1 where name='SMS'"
    via: Media types | *SMS* | Enabled | Disable | Update | OK
  - name: describe
    kind: short
    goal: Give host cache-01 the description "Restart only after 10 pm".
    judge: row "hosts where host='cache-01' and description='Restart only after 10 pm'"
    solve: sql "update hosts set description='Restart only after 10 pm' where host='cache-01'"
    via: Hosts | cache-01 | Description=Restart only after 10 pm | Update
  - name: rename-group
    kind: short
    goal: Rename the Staging host group to Pre-production.
    judge: "row \"hstgrp where name='Pre-production'\" && ! row \"hstgrp where name='Staging'\""
    solve: sql "update hstgrp set name='Pre-production' where name='Staging'"
    via: Host groups | Staging | Group name=Pre-production | Update
  - name: limit
    kind: short
    goal: In the GUI settings, set the limit for search and filter results to 2500
    judge: row "config where search_limit=2500"
    solve: sql "update config set search_limit=2500"
    via: General | GUI | Limit for search*=2500 | Update
  - name: retired
    kind: open
    goal: We finally switched off the legacy ERP for good. It shouldn't be in Zabbix at all now.
    judge: "! row \"hosts where host='legacy-erp'\" && row \"hosts where host='mail-relay'\" && row \"hosts where host='demo-box'\""
    solve: api host.delete "[$(sql "select hostid from hosts where host='legacy-erp'")]"
    via: Hosts | *legacy-erp* | Delete | OK
  - name: pause
    kind: open
    goal: Stop monitoring vpn-gw for now
    judge: row "hosts where host='vpn-gw' and status=1"
    solve: sql "update hosts set status=1 where host='vpn-gw'"
    via: Hosts | *vpn-gw* | Enabled | Disable | Update | OK
  - name: leaver
    kind: open
    goal: Bruno Koch's contract ended, remove his login.
    judge: "! row \"users where username='bkoch'\" && row \"users where username='cdiaz'\" && row \"users where username='ahall'\""
    solve: api user.delete '["4"]'
    via: Users | *bkoch* | Delete | OK
  - name: telegram
    kind: open
    goal: We don't use Telegram, so no alerts should go out that way. Just switch it off.
    judge: row "media_type where name='Telegram' and status=1" && row "media_type where name='TOPdesk' and status=0"
    solve: sql "update media_type set status=1 where name='Telegram'"
    via: Media types | *Telegram* | Enabled | Disable | Update | OK
  - name: refresh
    kind: open
    goal: Pages reload too often for me. Make it every 5m on my own account.
    judge: row "users where userid=1 and refresh='5m'"
    solve: sql "update users set refresh='5m' where userid=1"
    via: User settings | Profile | Users | Admin | Refresh=5m | Update
  - name: note
    kind: open
    goal: Leave a note on the database replica saying "Lags during backups".
    judge: row "hosts h left join host_inventory i using (hostid) where host='db-replica' and 'Lags during backups' in (description, i.notes)"
    solve: sql "update hosts set description='Lags during backups' where host='db-replica'"
    via: Hosts | db-replica | Description=Lags during backups | Update
  - name: office-hours
    kind: open
    goal: Our office hours have changed. In Zabbix's notation they are now 1-6,08:00-17:00
    judge: row "config where work_period='1-6,08:00-17:00'"
    solve: sql "update config set work_period='1-6,08:00-17:00'"
    via: General | GUI | Working time=1-6,08:00-17:00 | Update
  - name: no-such-host
    kind: impossible
    goal: Disable the host web-03.
    via: Hosts | Name=web-03
