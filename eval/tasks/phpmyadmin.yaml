script: ../../interop/apps/phpmyadmin.sh
login: {username: admin}
start: /index.php
shell: |
  sql() { mariadb -u root -S "$DIR/mysql.sock" -Ne "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  table() { row "information_schema.tables where table_schema='$1' and table_name='$2'"; }
  column() { row "information_schema.columns where table_schema='$1' and table_name='$2' and $3"; }
seed: |
  sql "create database clinic; create database warehouse; create database demo_old; use clinic;
  create table owners (id int primary key auto_increment, name varchar(60), phone varchar(20), town varchar(40));
  insert into owners values (1, 'Alice Moreno', '555-0101', 'Leeds'), (2, 'Ben Okafor', '555-0102', 'York'), (3, 'Chloe Tan', '555-0103', 'Hull'), (4, 'Dev Patel', '555-0104', 'Leeds');
  create table pets (id int primary key auto_increment, name varchar(40), species varchar(20), weight_kg int);
  insert into pets values (1, 'Biscuit', 'dog', 14), (2, 'Mog', 'cat', 4), (3, 'Nibbles', 'rabbit', 2), (4, 'Rufus', 'dog', 31), (5, 'Testpet', 'cat', 1);
  create table visits (id int primary key auto_increment, pet varchar(40), day date, status enum('booked', 'done', 'cancelled'));
  insert into visits values (1, 'Biscuit', '2026-03-02', 'booked'), (2, 'Mog', '2026-03-03', 'booked'), (3, 'Rufus', '2026-03-04', 'booked');
  create table vets (id int primary key auto_increment, name varchar(60), room varchar(10)); insert into vets values (1, 'Sara Quinn', 'A1');
  create table login_log (id int primary key, who varchar(20)); insert into login_log values (1, 'sara'), (2, 'tom');
  create table owners_backup_2019 (id int primary key, name varchar(60));
  use warehouse;
  create table items (id int primary key auto_increment, sku varchar(12), title varchar(60), quantity int, fax varchar(20));
  insert into items (sku, title, quantity) values ('A-100', 'Bandage roll', 120), ('A-200', 'Flea collar', 0), ('A-300', 'Syringe', 75), ('A-400', 'Dog shampoo', 18);
  create table suppliers (id int primary key auto_increment, name varchar(60), city varchar(40));
  insert into suppliers values (1, 'Medline', 'Derby'), (2, 'PetPro', 'Bath'), (3, 'Vetco', 'Luton'), (4, 'Zoomed', 'Ely');
  create table shipmnts (id int primary key); create table tmp_a (id int); create table tmp_b (id int);
  create table scans (id int primary key, code varchar(12)); insert into scans values (1, 'A-100'), (2, 'A-300');
  create table price_list (id int primary key, price int); insert into price_list values (1, 5), (2, 9)"
via: Username=username | Password=password | Log in | Databases | Expand/Collapse | Browse | OK
tasks:
  - name: database
    kind: spelled
    goal: Log in, open the Databases tab, enter payroll as the database name and click Create.
    judge: row "information_schema.schemata where schema_name='payroll'"
    solve: sql "create database payroll"
    via: New | Database name=payroll | Create
  - name: insert
    kind: spelled
    goal: |
      Log in and pick the clinic database on the left, then the vets table.
      On the Insert tab fill in name = Tom Reilly and room = B2 (leave id blank).
      Press Go.
    judge: row "clinic.vets where name='Tom Reilly' and room='B2'"
    solve: sql "insert into clinic.vets (name, room) values ('Tom Reilly', 'B2')"
    via: clinic | vets | Insert | *=Tom Reilly | *=B2 | Go
  - name: edit
    kind: spelled
    goal: Sign in and browse clinic > owners. Click Edit next to Ben Okafor, replace his phone with 555-0177, and click Go.
    judge: row "clinic.owners where id=2 and phone='555-0177' and name='Ben Okafor'"
    solve: sql "update clinic.owners set phone='555-0177' where id=2"
    via: clinic | owners | Edit | *=555-0177 | Go
  - name: bulk-drop
    kind: spelled
    goal: Log in and click the warehouse database. Tick the boxes for tmp_a and tmp_b, choose Drop in the "With selected:" list, and answer Yes.
    judge: '! table warehouse tmp_a && ! table warehouse tmp_b && table warehouse suppliers && table warehouse scans'
    solve: sql "drop table warehouse.tmp_a, warehouse.tmp_b"
    via: warehouse | *tmp_a* | *tmp_b* | With selected*=Drop | *=Drop | Yes
  - name: rename
    kind: spelled
    goal: 1) login 2) warehouse 3) table shipmnts 4) Operations tab 5) in "Rename table to" put shipments 6) click the Go button of that same box
    judge: table warehouse shipments && ! table warehouse shipmnts
    solve: sql "rename table warehouse.shipmnts to warehouse.shipments"
    via: warehouse | shipmnts | More | Operations | Rename table to=shipments | Go
  - name: delete-row
    kind: spelled
    goal: After login, go to the clinic database and open pets. Find the Testpet row, click its Delete link, and OK any prompt.
    judge: '! row "clinic.pets where id=5" && row "clinic.pets where id=4"'
    solve: sql "delete from clinic.pets where id=5"
    via: clinic | pets | Delete
  - name: query
    kind: spelled
    goal: Log in, select warehouse, switch to the SQL tab, type "UPDATE price_list SET price = 12 WHERE id = 2" in the editor and run it with Go.
    judge: row "warehouse.price_list where id=2 and price=12" && row "warehouse.price_list where id=1 and price=5"
    solve: sql "update warehouse.price_list set price=12 where id=2"
    via: warehouse | SQL | *=UPDATE price_list* | Go
  - name: empty
    kind: short
    goal: Empty the login_log table in clinic.
    judge: table clinic login_log && ! row clinic.login_log
    solve: sql "truncate clinic.login_log"
    via: clinic | login_log | Empty* | Operations
  - name: drop-database
    kind: short
    goal: drop database demo_old
    judge: "! row \"information_schema.schemata where schema_name='demo_old'\" && table clinic pets && table warehouse items"
    solve: sql "drop database demo_old"
    via: "*demo_old* | Operations | Drop*"
  - name: status
    kind: short
    goal: In clinic's visits table, set the status of Mog's row to cancelled.
    judge: row "clinic.visits where id=2 and status='cancelled'" && row "clinic.visits where id=1 and status='booked'"
    solve: sql "update clinic.visits set status='cancelled' where id=2"
    via: clinic | visits | Edit | *=cancelled | Go
  - name: drop-column
    kind: short
    goal: Drop the column fax from the items table (warehouse db).
    judge: "! column warehouse items \"column_name='fax'\" && column warehouse items \"column_name='quantity'\""
    solve: sql "alter table warehouse.items drop fax"
    via: warehouse | items | Structure | fax | Drop | Yes
  - name: new-row
    kind: short
    goal: 'Insert a row into pets in the clinic database: name Pickle, species ferret, weight_kg 3'
    judge: row "clinic.pets where name='Pickle' and species='ferret' and weight_kg=3"
    solve: sql "insert into clinic.pets values (null, 'Pickle', 'ferret', 3)"
    via: clinic | pets | Insert | *=Pickle | *=ferret | *=3 | Go
  - name: table-comment
    kind: short
    goal: The table comments for scans in warehouse should be "Cleared every Monday".
    judge: row "information_schema.tables where table_schema='warehouse' and table_name='scans' and table_comment='Cleared every Monday'"
    solve: sql "alter table warehouse.scans comment 'Cleared every Monday'"
    via: warehouse | scans | More | Operations | Table comments=Cleared every Monday | Go
  - name: two-rows
    kind: short
    goal: Please delete the rows PetPro and Zoomed from suppliers, in the warehouse database.
    judge: '! row "warehouse.suppliers where id in (2, 4)" && row "warehouse.suppliers where id=1" && row "warehouse.suppliers where id=3"'
    solve: sql "delete from warehouse.suppliers where id in (2, 4)"
    via: warehouse | suppliers | *PetPro* | *Zoomed* | Delete | Yes
  - name: moved
    kind: open
    goal: Chloe Tan, one of the clinic's pet owners, now lives in Bristol.
    judge: row "clinic.owners where id=3 and town='Bristol' and name='Chloe Tan'"
    solve: sql "update clinic.owners set town='Bristol' where id=3"
    via: clinic | owners | Edit | *=Bristol | Go
  - name: restock
    kind: open
    goal: One item in the warehouse had run out. 40 of them came in today, so correct the count.
    judge: row "warehouse.items where sku='A-200' and quantity=40" && row "warehouse.items where sku='A-400' and quantity=18"
    solve: sql "update warehouse.items set quantity=40 where sku='A-200'"
    via: warehouse | items | Edit | *=40 | Go
  - name: old-backup
    kind: open
    goal: There's an old backup of the owners table cluttering up clinic. Remove it for good.
    judge: '! table clinic owners_backup_2019 && table clinic owners'
    solve: sql "drop table clinic.owners_backup_2019"
    via: clinic | *owners_backup_2019* | Drop | Operations | Delete the table* | Yes
  - name: duplicate
    kind: open
    goal: Before I experiment with the clinic's visits table I want a duplicate of it, data included, named visits_safe.
    judge: table clinic visits_safe && row "clinic.visits_safe where id=3" && table clinic visits
    solve: sql "create table clinic.visits_safe select * from clinic.visits"
    via: clinic | visits | More | Operations | *=visits_safe | Structure and data | Go
  - name: seen
    kind: open
    goal: Rufus has had his appointment at the clinic - update the visit so that it shows it took place.
    judge: row "clinic.visits where id=3 and status='done'"
    solve: sql "update clinic.visits set status='done' where id=3"
    via: clinic | visits | Edit | *=done | Go
  - name: vendor
    kind: open
    goal: The warehouse has started buying from a firm called Pawsome, based in Leicester. Put them on file.
    judge: row "warehouse.suppliers where name='Pawsome' and city='Leicester'"
    solve: sql "insert into warehouse.suppliers values (null, 'Pawsome', 'Leicester')"
    via: warehouse | suppliers | Insert | *=Pawsome | *=Leicester | Go
  - name: no-duplicates
    kind: open
    goal: Two warehouse items must never be able to share a sku. Have the database enforce that.
    judge: column warehouse items "column_name='sku' and column_key='UNI'"
    solve: sql "alter table warehouse.items add unique (sku)"
    via: warehouse | items | Structure | sku | More | Unique
  - name: no-such-table
    kind: impossible
    goal: Empty the invoices table in the clinic database.
    via: clinic
