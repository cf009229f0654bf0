script: ../../interop/apps/cacti.sh
login: {username: admin}
start: /index.php
shell: |
  sql() { mariadb -S "$DIR/mysql.sock" -N cacti -e "set sql_mode=''; $1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  device() { row "host where deleted='' and $1"; }
seed: |
  sql "delete from sites; insert into sites (id, name, city, country, timezone) values (1, 'Head office', 'Leeds', 'UK', 'UTC'), (2, 'Warehouse', 'Hull', 'UK', 'UTC'),
      (3, 'Pop-up shop', 'York', 'UK', 'UTC'), (4, 'Lab', 'Derby', 'UK', 'UTC'), (5, 'Call centre', 'Cork', 'Ireland', 'UTC');
    insert into host (id, description, hostname, site_id, disabled) values (1, 'core-switch', '127.0.1.1', 1, ''), (2, 'edge-router', '127.0.1.2', 1, ''),
      (3, 'printer-2f', '127.0.1.3', 1, ''), (4, 'nas-backup', '127.0.1.4', 1, 'on'), (5, 'old-firewall', '127.0.1.5', 1, ''), (6, 'ap-lobby', '127.0.1.6', 1, ''),
      (7, 'ap-canteen', '127.0.1.7', 1, ''), (8, 'mail-server', '127.0.1.8', 1, ''), (9, 'ups-main', '127.0.1.9', 1, ''), (10, 'fax-gateway', '127.0.1.10', 1, ''),
      (11, 'dock-camera', '127.0.1.11', 2, ''), (12, 'build-server', '127.0.1.12', 4, '');
    update host set snmp_version=0, availability_method=0, status=3, notes='';
    insert into user_auth (id, username, full_name, email_address, enabled, realm) values (11, 'rkaur', 'Ravinder Kaur', 'ravinder@example.test', 'on', 0),
      (12, 'mbell', 'Martin Bell', 'martin@example.test', 'on', 0), (13, 'lchen', 'Li Chen', 'li@example.test', 'on', 0)"
via: "*Username=username | *Password=password | Login | Console | Management | Configuration | *search term* | Search* | Go"
tasks:
  - name: site
    kind: spelled
    goal: Log in and expand Management in the left menu. Choose Sites and click the plus (Add) icon. Name is "Depot North", City is Carlisle, Country is UK. Finish with Create.
    judge: row "sites where name='Depot North' and city='Carlisle' and country='UK'"
    solve: sql "insert into sites (name, city, country) values ('Depot North', 'Carlisle', 'UK')"
    via: Sites | Add | *Name=Depot North | *City=Carlisle | *Country=UK | Create
  - name: device
    kind: spelled
    goal: |
      1. Log in
      2. On the console page, follow the "Create devices" link
      3. Click Add (+)
      4. Description: lab-switch
      5. Hostname: 127.0.1.40
      6. Create
    judge: device "description='lab-switch' and hostname='127.0.1.40'"
    solve: sql "insert into host (description, hostname) values ('lab-switch', '127.0.1.40')"
    via: Create devices | Devices | Add | Description=lab-switch | Hostname=127.0.1.40 | Create
  - name: notes
    kind: spelled
    goal: Management > Devices > core-switch (log in first). Type "Rack 4, top shelf" under Notes and click Save.
    judge: device "id=1 and notes='Rack 4, top shelf'"
    solve: sql "update host set notes='Rack 4, top shelf' where id=1"
    via: Devices | core-switch | Notes=Rack 4, top shelf | Save
  - name: bulk-disable
    kind: spelled
    goal: Sign in, open Management and then Devices. Select the rows ap-lobby and ap-canteen, change "Choose an action" to Disable, click Go, and click Continue on the confirmation page.
    judge: device "id=6 and disabled='on'" && device "id=7 and disabled='on'" && device "id=12 and disabled=''"
    solve: sql "update host set disabled='on' where id in (6, 7)"
    via: Devices | *ap-lobby* | *ap-canteen* | Choose an action | *=Disable | Continue
  - name: user-email
    kind: spelled
    goal: log in, configuration, users, click rkaur, replace the email address with r.kaur@example.test, save
    judge: row "user_auth where username='rkaur' and email_address='r.kaur@example.test'"
    solve: sql "update user_auth set email_address='r.kaur@example.test' where id=11"
    via: Users | rkaur | Email Address=r.kaur@example.test | Save
  - name: watermark
    kind: spelled
    goal: Given I am logged in, go to Configuration / Settings and open the Visual tab. Enter "Property of NetOps" in Custom Watermark. Click Save.
    judge: row "settings where name='graph_watermark' and value='Property of NetOps'"
    solve: sql "replace into settings values ('graph_watermark', 'Property of NetOps')"
    via: Settings | Visual | Custom Watermark=Property of NetOps | Save
  - name: group
    kind: spelled
    goal: Please log in, then under Configuration pick User Groups and press the Add button. Use Operators for the Group Name and "Day shift staff" for the Group Description. Press Create when done.
    judge: row "user_auth_group where name='Operators' and description='Day shift staff'"
    solve: sql "insert into user_auth_group (name, description) values ('Operators', 'Day shift staff')"
    via: User Groups | Add* | Group Name=Operators | Group Description=Day shift staff | Create
  - name: hostname
    kind: short
    goal: Update edge-router's hostname to 127.0.1.52.
    judge: device "id=2 and hostname='127.0.1.52'"
    solve: sql "update host set hostname='127.0.1.52' where id=2"
    via: Devices | edge-router | Hostname=127.0.1.52 | Save
  - name: enable
    kind: short
    goal: enable device nas-backup
    judge: device "id=4 and disabled=''"
    solve: sql "update host set disabled='' where id=4"
    via: Devices | *nas-backup* | Disable Device* | Save | Choose an action | *=Enable | Continue
  - name: delete-site
    kind: short
    goal: Delete the site named Pop-up shop
    judge: '! row "sites where id=3" && row "sites where id=2" && row "sites where id=4"'
    solve: sql "delete from sites where id=3"
    via: Sites | *Pop-up shop* | Choose an action | *=Delete | Continue
  - name: tree
    kind: short
    goal: I'd like a new tree named "Branch offices".
    judge: row "graph_tree where name='Branch offices'"
    solve: sql "insert into graph_tree (name) values ('Branch offices')"
    via: Trees | Add | Name=Branch offices | Create
  - name: postcode
    kind: short
    goal: 'Warehouse site: set Postal/Zip Code to HU1 2AA'
    judge: row "sites where id=2 and postal_code='HU1 2AA'"
    solve: sql "update sites set postal_code='HU1 2AA' where id=2"
    via: Sites | Warehouse | *Postal*=HU1 2AA | Save
  - name: full-name
    kind: short
    goal: Change the full name of user lchen to Li Chen-Morris.
    judge: row "user_auth where id=13 and full_name='Li Chen-Morris'"
    solve: sql "update user_auth set full_name='Li Chen-Morris' where id=13"
    via: Users | lchen | Full Name=Li Chen-Morris | Save
  - name: rows
    kind: short
    goal: In the Visual settings, make Rows Per Page 50.
    judge: row "settings where name='num_rows_table' and value=50"
    solve: sql "replace into settings values ('num_rows_table', 50)"
    via: Settings | Visual | Rows Per Page* | 30 | *=50 | Save
  - name: scrapped
    kind: open
    goal: The old firewall has been scrapped. Take it out of Cacti altogether.
    judge: '! device id=5 && device id=3 && device id=4'
    solve: sql "delete from host where id=5"
    via: Devices | *old-firewall* | Choose an action | *=Delete | Continue
  - name: relocated
    kind: open
    goal: ups-main was driven over to the Warehouse yesterday, can you update where it is
    judge: device "id=9 and (site_id=2 or location='Warehouse')"
    solve: sql "update host set site_id=2 where id=9"
    via: Devices | ups-main | Device Site Association* | Head office | *=Warehouse | Save
  - name: leaver
    kind: open
    goal: Martin Bell is on sabbatical; block his login without deleting the account.
    judge: row "user_auth where id=12 and (enabled='' or locked='on')"
    solve: sql "update user_auth set enabled='' where id=12"
    via: Users | *mbell* | Enabled | Locked | Save | Choose an action | *=Disable | Continue
  - name: by-address
    kind: open
    goal: Stop polling whichever device is at 127.0.1.10, but keep it in the list.
    judge: device "id=10 and disabled='on'" && device "id=1 and disabled=''"
    solve: sql "update host set disabled='on' where id=10"
    via: Devices | *fax-gateway* | Disable Device* | Save | Choose an action | *=Disable | Continue
  - name: monitor
    kind: open
    goal: Start monitoring our new till at 127.0.1.60. Call it till-01.
    judge: device "description='till-01' and hostname='127.0.1.60'"
    solve: sql "insert into host (description, hostname) values ('till-01', '127.0.1.60')"
    via: Create | New Device | Create devices | Devices | Add | Description=till-01 | Hostname=127.0.1.60
  - name: town
    kind: open
    goal: Our Irish site has moved town, it's in Limerick now.
    judge: row "sites where id=5 and city='Limerick'"
    solve: sql "update sites set city='Limerick' where id=5"
    via: Sites | Call centre | *City=Limerick | Save
  - name: rename
    kind: open
    goal: Rename printer-2f to printer-3f.
    judge: device "id=3 and description='printer-3f'"
    solve: sql "update host set description='printer-3f' where id=3"
    via: Devices | printer-2f | Description=printer-3f | Save
  - name: no-such-site
    kind: impossible
    goal: Set the Device Site Association of mail-server to Data centre.
    via: Devices | mail-server | Device Site Association* | Head office
