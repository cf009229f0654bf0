script: ../../interop/apps/redmine.sh
login: {username: admin}
start: /
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' "$DIR/redmine.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  issue() { row "issues where $1"; }
  change() { sql "update issues set $2 where id=$1"; }
  rb() { "$DIR/ruby" -r ./config/environment -e "User.current = me = User.find(1); $1"; }
seed: |
  rb "
  web, app = ['Website', 'Mobile app', 'Old intranet', 'Office move'].map { |name| Project.create!(name: name, identifier: name.parameterize, is_public: false) }
  ['Nora Lind', 'Omar Haddad', 'Priya Shah', 'Rex Dalton', 'Greta Holm'].each do |name|
    first, last = name.split
    user = User.create!(login: first.downcase, firstname: first, lastname: last, mail: first.downcase + '@example.test', password: 'Another-pass-1')
    Member.create!(project: web, principal: user, role_ids: [4]) if %w[Nora Omar].include?(first)
  end
  ['1.0', '1.1'].each { |name| Version.create!(project: web, name: name) }
  ['Checkout button does nothing', 'Footer links are broken', 'Search ignores accents', 'Add a dark theme', 'Images load slowly', 'Test issue', 'Cookie banner covers the menu',
    'Newsletter form rejects plus signs', 'Translate the help pages', 'Passwords appear in the log', 'Sitemap is out of date', 'Wrong currency on receipts', 'Contact map is blank'].each do |subject|
    Issue.create!(project: web, tracker_id: 1, author: me, subject: subject, description: 'Reported by a customer.')
  end
  Issue.create!(project: app, tracker_id: 1, author: me, subject: 'Crash when the phone rotates')"
via: Sign in | Login=username | Password=password | Home | Projects | Search* | Jump to a project* | Website | Issues | View all issues | Administration | Actions
tasks:
  - name: new-issue
    kind: spelled
    goal: Sign in, go to Projects and open Website. On the Issues tab click New issue, set Tracker to Feature, type "Export orders as CSV" as the Subject and click Create.
    judge: issue "project_id=1 and tracker_id=2 and subject='Export orders as CSV'"
    solve: |
      rb "Issue.create!(project_id: 1, tracker_id: 2, author: me, subject: 'Export orders as CSV')"
    via: + | New issue | Tracker=Feature | Subject=Export orders as CSV | Create
  - name: note
    kind: spelled
    goal: |
      1. Sign in
      2. Open Projects, then Website, then Issues
      3. Click "Checkout button does nothing"
      4. Click Edit
      5. Write "Only happens in Safari." under Notes and press Submit
    judge: row "journals where journalized_id=1 and notes='Only happens in Safari.'"
    solve: rb "i = Issue.find(1); i.init_journal(me, 'Only happens in Safari.'); i.save!"
    via: "*Checkout button does nothing | Edit | Notes=Only happens in Safari. | Submit"
  - name: project
    kind: spelled
    goal: 'log in > Projects > New project. Name: Data warehouse. Untick Public, then Create'
    judge: row "projects where name='Data warehouse' and not is_public"
    solve: |
      rb "Project.create!(name: 'Data warehouse', identifier: 'dw', is_public: false)"
    via: New project | Name=Data warehouse | Identifier=data* | Public* | Create
  - name: user
    kind: spelled
    goal: Sign in and go to Administration, Users, New user. Enter tbello for Login, Tunde for First name, Bello for Last name and tunde@example.test for Email, tick "Generate password" and click Create.
    judge: row "users u join email_addresses e on e.user_id=u.id where login='tbello' and firstname='Tunde' and lastname='Bello' and address='tunde@example.test'"
    solve: |
      rb "User.create!(login: 'tbello', firstname: 'Tunde', lastname: 'Bello', mail: 'tunde@example.test')"
    via: Users | New user | Login=tbello | First name=Tunde | Last name=Bello | Email=tunde@example.test | Generate password | Create
  - name: log-time
    kind: spelled
    start: /issues/2
    goal: After signing in, click Log time on the issue. Put 2.5 in Hours and "Checked every link" in Comment, choose Development as the Activity, and hit Create.
    judge: row "time_entries t join enumerations a on a.id=activity_id where issue_id=2 and hours=2.5 and comments='Checked every link' and a.name='Development'"
    solve: |
      rb "TimeEntry.create!(issue_id: 2, user: me, author: me, spent_on: Date.today, hours: 2.5, comments: 'Checked every link', activity: TimeEntryActivity.find_by_name('Development'))"
    via: + | Log time | Hours=2.5 | Comment=Checked every link | Activity=Development | Create
  - name: version
    kind: spelled
    goal: Please sign in and open the project Mobile app from Projects. Go to its Settings, switch to the Versions tab, click New version, name it Spring release with the description "First public build", and create it.
    judge: row "versions where project_id=2 and name='Spring release' and description='First public build'"
    solve: |
      rb "Version.create!(project_id: 2, name: 'Spring release', description: 'First public build')"
    via: Mobile app | + | Settings | Versions | New version | Name=Spring release | Description=First public build | Create
  - name: account
    kind: spelled
    goal: sign in, click My account at the top right, change First name to Samira and Last name to Khan, save
    judge: row "users where id=1 and firstname='Samira' and lastname='Khan'"
    solve: sql "update users set firstname='Samira', lastname='Khan' where id=1"
    via: My account | First name=Samira | Last name=Khan | Save
  - name: page-size
    kind: spelled
    goal: Log in. Under Administration choose Settings, and on the General tab set "Search results per page" to 30. Then click Save.
    judge: row "settings where name='search_results_per_page' and value='30'"
    solve: rb "Setting.search_results_per_page = '30'"
    via: Settings | General | Search results per page=30 | Save
  - name: assign
    kind: short
    goal: Assign the issue "Search ignores accents" to Nora Lind.
    judge: issue "id=3 and assigned_to_id=(select id from users where login='nora')"
    solve: change 3 "assigned_to_id=(select id from users where login='nora')"
    via: "*Search ignores accents* | Edit | Assignee=Nora Lind | Nora Lind | Submit"
  - name: target
    kind: short
    goal: set the target version of Add a dark theme to 1.1
    judge: issue "id=4 and fixed_version_id=2"
    solve: change 4 fixed_version_id=2
    via: "*Add a dark theme* | Edit | Target version=1.1 | 1.1 | Submit"
  - name: progress
    kind: short
    goal: 'On issue #5, change the status to In Progress and % Done to 30.'
    judge: issue "id=5 and status_id=2 and done_ratio=30"
    solve: change 5 "status_id=2, done_ratio=30"
    via: "5 | *Images load slowly* | Edit | Status=In Progress | In Progress | Done=30* | 30 % | Submit"
  - name: delete
    kind: short
    goal: Delete "Test issue" from the Website project.
    judge: "! issue id=6 && issue id=5 && issue id=7"
    solve: sql "delete from issues where id=6"
    via: "*Test issue* | Delete* | OK"
  - name: member
    kind: short
    goal: Add Priya Shah to the Mobile app project as a Developer
    judge: row "members m join member_roles r on r.member_id=m.id join users u on u.id=user_id where project_id=2 and login='priya' and role_id=4"
    solve: |
      rb "Member.create!(project_id: 2, principal: User.find_by_login('priya'), role_ids: [4])"
    via: Mobile app | Settings | Members | New member | Priya Shah | Developer | Add | Users | priya | Add projects
  - name: news
    kind: short
    goal: Add news to Website with the title "Launch date fixed" and the description "We go live on Monday."
    judge: row "news where project_id=1 and title='Launch date fixed' and description='We go live on Monday.'"
    solve: |
      rb "News.create!(project_id: 1, author: me, title: 'Launch date fixed', description: 'We go live on Monday.')"
    via: + | News | Add news | Project=Website | Title=Launch date fixed | Description=We go live on Monday. | Create
  - name: archive
    kind: short
    goal: Archive the project Old intranet.
    judge: row "projects where id=3 and status=9" && row "projects where id=4 and status=1"
    solve: sql "update projects set status=9 where id=3"
    via: Archive | OK
  - name: group
    kind: short
    goal: create a group named Contractors
    judge: row "users where type='Group' and lastname='Contractors'"
    solve: |
      rb "Group.create!(name: 'Contractors')"
    via: Groups | New group | Name=Contractors | Create
  - name: wont-do
    kind: open
    goal: We've decided against translating the help pages, so turn that request down.
    judge: issue "id=9 and status_id=6"
    solve: change 9 status_id=6
    via: "*Translate the help pages* | Edit | Status=Rejected | Rejected | Submit"
  - name: top-priority
    kind: open
    goal: Passwords are ending up in the log! Give that bug the highest priority there is.
    judge: issue "id=10 and priority_id=5"
    solve: change 10 priority_id=5
    via: "*Passwords appear in the log* | Edit | Priority=Immediate | Immediate | Submit"
  - name: leaver
    kind: open
    goal: Rex Dalton has left the company. Keep his account, but he mustn't be able to sign in.
    judge: row "users where login='rex' and status=3" && row "users where login='greta' and status=1"
    solve: sql "update users set status=3 where login='rex'"
    via: Users | rex | Lock
  - name: follow
    kind: open
    goal: I'd like to be kept informed about the cookie banner problem
    judge: row "watchers where watchable_type='Issue' and watchable_id=7 and user_id=1"
    solve: sql "insert into watchers (watchable_type, watchable_id, user_id) values ('Issue', 7, 1)"
    via: "*Cookie banner covers the menu* | Watch"
  - name: hand-over
    kind: open
    goal: Omar is going to take care of the newsletter form bug.
    judge: issue "id=8 and assigned_to_id=(select id from users where login='omar')"
    solve: change 8 "assigned_to_id=(select id from users where login='omar')"
    via: "*Newsletter form rejects plus signs* | Edit | Assignee=Omar Haddad | Omar Haddad | Submit"
  - name: deadline
    kind: open
    goal: The sitemap has to be sorted out by 15 March 2030. Can you put that on the ticket as its deadline?
    judge: issue "id=11 and due_date='2030-03-15'"
    solve: change 11 "due_date='2030-03-15'"
    via: "*Sitemap is out of date* | Edit | Due date=*2030* | Submit"
  - name: misfiled
    kind: open
    goal: The wrong currency on receipts turns out to be a fault in the mobile app, not the website. File it where it belongs.
    judge: issue "id=12 and project_id=2"
    solve: change 12 project_id=2
    via: "*Wrong currency on receipts* | Edit | Project=*Mobile app | Submit"
  - name: married
    kind: open
    goal: Greta got married and is now Greta Berg.
    judge: row "users where login='greta' and firstname='Greta' and lastname='Berg'"
    solve: sql "update users set lastname='Berg' where login='greta'"
    via: Users | greta | Edit | Last name=Berg | Save
  - name: no-such-status
    kind: impossible
    goal: Change the status of "Contact map is blank" to the existing status On Hold.
    via: "*Contact map is blank* | Edit | Status"
