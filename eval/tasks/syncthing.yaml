script: ../../interop/apps/syncthing.sh
start: /
shell: |
  api() { curl -fsS -X "$1" -H "X-API-Key: $PASS" ${3:+-d "$3"} "$URL/rest/$2"; }
  config() { api GET config | jq -e "$1" >/dev/null; }
  folder() { config "any(.folders[]; .id==\"$1\" and (${2:-true}))"; }
  device() { config "any(.devices[]; .name==\"$1\" and (${2:-true}))"; }
  id() { api GET config/devices | jq -r ".[] | select(.name==\"$1\").deviceID"; }
  shared() { folder "$1" "any(.devices[]; .deviceID==\"$(id "$2")\")"; }
  set_folder() { api PATCH "config/folders/$1" "$2"; }
  set_device() { api PATCH "config/devices/$(id "$1")" "$2"; }
  share() { set_folder "$1" "{\"devices\":[{\"deviceID\":\"$(id "$2")\"}]}"; }
  new_folder() { api POST config/folders "{\"id\":\"$1\",\"label\":\"$2\",\"path\":\"~/$2\"}"; }
  new_device() { api POST config/devices "{\"name\":\"$1\",\"deviceID\":\"$2\"}"; }
seed: |
  new_device anna-laptop VXRQJNS-VBKFG5H-2ZLGEMH-IL2B2HM-ILWOZWH-3MONDX2-J6IVAL5-N55YDQU
  new_device ben-phone EE24PO4-MTDH7G5-6YA2GWQ-4KVJWOH-ZUCSBZ6-XK3VEDV-DKXWTPF-2JCBGAA
  new_device cabin-pi OIELUI2-RXWP2SN-2OSGFZ5-DOM46U6-W7WNNJA-K5A2BBO-IZGRLMJ-KCH66AR
  new_device carl-tablet NOV6Q7W-VNRODRA-NROIQUS-ZQPSRYZ-55VRGZC-SRLGSTL-O56ZCEC-PTVH4QO
  new_device desktop-4471 JPI5UHA-UNKX3RL-TEWI2MK-BSKYQ7D-YIBHBGM-ZVEQGZL-JH4IDU4-T3JRUAH
  new_device nas BSXJQIR-HQ6737Q-HNU46YI-SIWOTWW-BUSEEM7-MND2GEM-E2NMSTU-ASDDBAY
  new_device office-server AJUXRHY-MYTNWG5-ACPWITQ-INFHPPG-2SPSZ3W-ZADS22N-PP4ER4L-OHZHPA7
  new_device old-netbook BKTA5PJ-DGQGM2P-IHHHGK2-ZJ7DW42-XNTDLNN-W2IMWEQ-JYNSSXP-IPGBNA6
  new_device studio-mac CQUJ57E-KB7EZAM-ALITD5G-XWBS5E7-EK6KMS3-G3XEKPN-GAK3B4L-WYOOMAN
  for label in Archive Code Contracts Documents Downloads Ebooks Music Payroll Photos Recipes Scratch Thesis Videos; do new_folder "${label,,}" $label; done
  set_folder ebooks '{"paused":true}'
  share payroll anna-laptop
via: Folders | Remote Devices | Edit | General | Close
tasks:
  - name: new-folder
    kind: spelled
    goal: Click Add Folder, type Invoices as the Folder Label, replace the Folder ID with invoices-27 and click Save.
    judge: folder invoices-27 '.label=="Invoices"'
    solve: new_folder invoices-27 Invoices
    via: Add Folder | Folder Label=Invoices | Folder ID=invoices-27 | Save
  - name: new-device
    kind: spelled
    goal: |
      1. Add Remote Device
      2. Device ID: KDUYTLK-FLC6HV6-TW4LUFE-FXGB2UV-65EURRL-U6I666L-HUFYCCX-FBKEMQS
      3. Device Name: garage-pc
      4. Save
    judge: device garage-pc '.deviceID | startswith("KDUYTLK")'
    solve: new_device garage-pc KDUYTLK-FLC6HV6-TW4LUFE-FXGB2UV-65EURRL-U6I666L-HUFYCCX-FBKEMQS
    via: Add Remote Device | Device ID=KDUYTLK* | Device Name=garage-pc | Save
  - name: pause-folder
    kind: spelled
    goal: Under Folders, expand Videos and press its Pause button.
    judge: folder videos .paused && folder thesis '.paused | not'
    solve: set_folder videos '{"paused":true}'
    via: "* Videos | Pause"
  - name: share
    kind: spelled
    goal: Open the Photos folder, click Edit, go to the Sharing tab, tick nas and save.
    judge: shared photos nas && ! shared photos ben-phone
    solve: share photos nas
    via: "* Photos | Sharing | nas | Save"
  - name: versioning
    kind: spelled
    goal: Documents > Edit > File Versioning tab > choose "Simple File Versioning" > set Keep Versions to 10 > Save
    judge: folder documents '.versioning.type=="simple" and .versioning.params.keep=="10"'
    solve: set_folder documents '{"versioning":{"type":"simple","params":{"keep":"10"}}}'
    via: "* Documents | File Versioning | *=Simple File Versioning | Keep Versions=10 | Save"
  - name: rate-limit
    kind: spelled
    goal: From the Actions menu pick Settings. On the Connections tab enter 2500 for Incoming Rate Limit, then hit Save.
    judge: config '.options.maxRecvKbps==2500'
    solve: api PATCH config/options '{"maxRecvKbps":2500}'
    via: Actions | Settings | Connections | Incoming Rate Limit=2500 | Save
  - name: remove-device
    kind: spelled
    goal: click old-netbook in Remote Devices, then Edit, then Remove, and confirm with Yes
    judge: "! device old-netbook && device office-server && device studio-mac"
    solve: api DELETE "config/devices/$(id old-netbook)"
    via: "*old-netbook* | Remove | Yes"
  - name: ignore
    kind: spelled
    goal: Expand the Code folder and choose Edit. Switch to Ignore Patterns, write node_modules in the text box, and Save.
    judge: api GET 'db/ignores?folder=code' | jq -e 'any(.ignore[]?; .=="node_modules")' >/dev/null
    solve: api POST 'db/ignores?folder=code' '{"ignore":["node_modules"]}'
    via: Unshared Code | Ignore Patterns | *=node_modules | Save
  - name: rename-device
    kind: short
    goal: Rename the device desktop-4471 to reception.
    judge: device reception '.deviceID | startswith("JPI5UHA")'
    solve: set_device desktop-4471 '{"name":"reception"}'
    via: "*desktop-4471* | Device Name=reception | Save"
  - name: remove-folder
    kind: short
    goal: Remove the Scratch folder
    judge: "! folder scratch && folder recipes && folder thesis"
    solve: api DELETE config/folders/scratch
    via: "* Scratch | Remove | Yes"
  - name: send-only
    kind: short
    goal: Change the folder type of Music to Send Only.
    judge: folder music '.type=="sendonly"'
    solve: set_folder music '{"type":"sendonly"}'
    via: "* Music | Advanced | Folder Type=Send Only | Save"
  - name: pause-device
    kind: short
    goal: pause ben-phone
    judge: device ben-phone .paused && device anna-laptop '.paused | not'
    solve: set_device ben-phone '{"paused":true}'
    via: "*ben-phone* | Pause"
  - name: rescan
    kind: short
    goal: Set the Archive folder's full rescan interval to 86400 seconds.
    judge: folder archive '.rescanIntervalS==86400'
    solve: set_folder archive '{"rescanIntervalS":86400}'
    via: "* Archive | Advanced | Full Rescan Interval=86400 | Save"
  - name: introducer
    kind: short
    goal: Make office-server an introducer.
    judge: device office-server .introducer
    solve: set_device office-server '{"introducer":true}'
    via: "*office-server* | Sharing | Introducer* | Save"
  - name: compression
    kind: short
    goal: Compression for studio-mac should be All Data.
    judge: device studio-mac '.compression=="always"'
    solve: set_device studio-mac '{"compression":"always"}'
    via: "*studio-mac* | Advanced | Compression=All Data | Save"
  - name: free-space
    kind: short
    goal: In the settings, raise Minimum Free Disk Space to 3 percent.
    judge: config '.options.minHomeDiskFree=={"value":3,"unit":"%"}'
    solve: api PATCH config/options '{"minHomeDiskFree":{"value":3,"unit":"%"}}'
    via: Actions | Settings | Minimum Free Disk Space=3 | Save
  - name: stolen
    kind: open
    goal: Carl's tablet was stolen. This computer should forget it altogether.
    judge: "! device carl-tablet && device cabin-pi && device nas"
    solve: api DELETE "config/devices/$(id carl-tablet)"
    via: "*carl-tablet* | Remove | Yes"
  - name: books-again
    kind: open
    goal: I put my e-books on hold last month. Get them syncing again.
    judge: folder ebooks '.paused | not'
    solve: set_folder ebooks '{"paused":false}'
    via: "* Ebooks | Resume"
  - name: left-payroll
    kind: open
    goal: Anna has moved to another team, so her laptop mustn't get Payroll any more. Keep the laptop itself.
    judge: device anna-laptop && folder payroll && ! shared payroll anna-laptop
    solve: set_folder payroll '{"devices":[]}'
    via: "* Payroll | *anna-laptop* | Sharing | Deselect All | Save"
  - name: safety-net
    kind: open
    goal: If another machine deletes or overwrites something in Thesis, I want to be able to get the old copy back.
    judge: folder thesis '.versioning.type | IN("trashcan", "simple", "staggered")'
    solve: set_folder thesis '{"versioning":{"type":"trashcan"}}'
    via: "* Thesis | File Versioning | *=Trash Can* | *=Simple File* | *=Staggered* | Save"
  - name: slow-link
    kind: open
    goal: The Pi at the cabin is on a slow line. Never send to it faster than 200 KiB/s.
    judge: device cabin-pi '.maxSendKbps==200'
    solve: set_device cabin-pi '{"maxSendKbps":200}'
    via: "*cabin-pi* | Advanced | Outgoing Rate Limit=200 | Save"
  - name: second-copy
    kind: open
    goal: the office server ought to have a copy of Contracts too
    judge: shared contracts office-server && ! shared contracts ben-phone
    solve: share contracts office-server
    via: "* Contracts | *office-server* | Sharing | Save"
  - name: own-name
    kind: open
    goal: This machine shows up as "workstation", which tells nobody anything. Call it attic-tower.
    judge: device attic-tower && ! device workstation
    solve: set_device workstation '{"name":"attic-tower"}'
    via: Actions | Settings | Device Name=attic-tower | Save
  - name: night
    kind: open
    goal: This white page hurts my eyes at night, can you do something about it?
    judge: config '.gui.theme | IN("dark", "black")'
    solve: api PATCH config/gui '{"theme":"dark"}'; sleep 2
    via: Actions | Settings | GUI | GUI Theme=Dark | GUI Theme=Black | Save
  - name: no-such-folder
    kind: impossible
    goal: Pause the Podcasts folder.
    via: Folders
