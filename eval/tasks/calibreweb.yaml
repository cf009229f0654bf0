script: ../../interop/apps/calibreweb.sh
login: {username: admin}
start: /login
shell: |
  sql() { sqlite3 -cmd '.timeout 9000' -cmd "attach '$DIR/library/metadata.db' as library" "$DIR/app.db" "$1"; }
  row() { [ -n "$(sql "select 1 from $1")" ]; }
  shelved() { row "book_shelf_link where shelf=$1 and book_id=$2"; }
  shelve() { sql "insert into book_shelf_link (shelf, book_id, \"order\", date_added) values ($1, $2, $2, datetime())"; }
  shelf() { sql "insert into shelf (uuid, name, is_public, user_id, created, last_modified) values (hex(randomblob(16)), '$1', $2, 1, datetime(), datetime())"; }
  user() { sql "insert into user (name, email, role, password, kindle_mail, locale, sidebar_view, default_language, denied_tags, allowed_tags, denied_column_value, allowed_column_value, view_settings)
    select '$1', '$2', $3, password, '', locale, sidebar_view, default_language, '', '', '', '', '{}' from user where id=1"; }
  tagged() { row "books_tags_link l join tags t on t.id=l.tag where book=$1 and name='$2'"; }
  tag() { sql "insert or ignore into tags (name) values ('$2'); insert into books_tags_link select $1, id from tags where name='$2'"; }
  finish() { sql "insert into book_read_link (book_id, user_id, read_status, times_started_reading) values ($1, 1, 1, 0)"; }
  finished() { row "book_read_link where book_id=$1 and user_id=1 and read_status=1"; }
seed: |
  n=0
  while IFS='|' read -r title author year genre; do
    n=$((n + 1)) sort="${author##* }, ${author% *}"; path="$author/$title ($n)"
    mkdir -p "$DIR/library/$path"; echo "$title" > "$DIR/library/$path/$title - $author.txt"
    sql "insert or ignore into authors (name, sort, link) values ('$author', '$sort', '');
      insert into books (id, title, sort, author_sort, timestamp, pubdate, series_index, last_modified, path, has_cover, uuid, isbn, flags)
        values ($n, '$title', '$title', '$sort', datetime('now', '-$n days'), '$year-06-01 00:00:00', '1.0', datetime(), '$path', 0, hex(randomblob(16)), '', 1);
      insert into books_authors_link select $n, id from authors where name='$author';
      insert into data (book, format, uncompressed_size, name) values ($n, 'TXT', 900, '$title - $author')"
    tag $n "$genre"
  done <<X
  Middlemarch|George Eliot|1871|Fiction
  Dracula|Bram Stoker|1897|Horror
  Persuasion|Jane Austen|1817|Romance
  Emma|Jane Austen|1815|Romance
  Moby Dick|Herman Melville|1851|Adventure
  Treasure Iland|Robert Stevenson|1883|Adventure
  Walden|Henry Thoreau|1854|Essays
  Frankenstein|Mary Shelley|1818|Horror
  Jane Eyre|Charlotte Bronte|1847|Romance
  Printer manual|Office Supplies|2009|Manuals
  Barchester Towers|Anthony Trollope|1857|Fiction
  Bleak House|Charles Dickens|1853|Fiction
  Hard Times|Charles Dickens|1854|Fiction
  Cranford|Elizabeth Gaskell|1853|Fiction
  Ivanhoe|Walter Scott|1819|Adventure
  X
  for name in 'Book club' 'Holiday' 'Old list' 'Favourites' 'Lent out'; do shelf "$name" 0; done
  shelve 1 1; shelve 3 2; shelve 4 9; shelve 5 14; shelve 5 15; finish 8
  for name in hannah felix marta olduser; do user $name $name@example.test 256; done
via: Username=username | Password=password | Login | Books | Search* | Close
tasks:
  - name: shelf
    kind: spelled
    goal: Log in and click "Create a Shelf" in the left column. Title it Staff picks, tick Share with Everyone, Save.
    judge: row "shelf where name='Staff picks' and is_public"
    solve: shelf 'Staff picks' 1
    via: Create a Shelf | Title=Staff picks | Share with Everyone | Save
  - name: shelve
    kind: spelled
    goal: Login, click on the book Moby Dick, open the "Add to shelf" dropdown and choose Holiday
    judge: shelved 2 5
    solve: shelve 2 5
    via: Moby Dick | Add to shelf | Holiday
  - name: title
    kind: spelled
    goal: |
      Fix a title for me:
      * log in
      * open "Treasure Iland"
      * Edit Metadata
      * Book Title should read "Treasure Island"
      * Save
    judge: row "books where id=6 and title='Treasure Island'"
    solve: sql "update books set title='Treasure Island' where id=6"
    via: Treasure Iland | Edit Metadata | Book Title=Treasure Island | Save
  - name: user
    kind: spelled
    goal: Sign in, then go to the Admin page and press Add New User. Enter nadia as username, nadia@example.test as email and the new password I gave you. Check Allow Downloads and save.
    secrets: {new password: Reading-room-77}
    judge: row "user where name='nadia' and email='nadia@example.test' and role & 2"
    solve: user nadia nadia@example.test 2
    via: Admin | Add New User | Username=nadia | Email=nadia@example.test | Password=new password | Allow Downloads | Save
  - name: search
    kind: spelled
    goal: Once logged in, type Dickens into the search box and search. On the results page use Add to shelf to put all of them on Book club.
    judge: shelved 1 12 && shelved 1 13 && ! shelved 1 11
    solve: shelve 1 12; shelve 1 13
    via: Search*=Dickens | Add to shelf | Book club
  - name: delete-shelf
    kind: spelled
    goal: Log in → Old list (under Shelves) → Delete this Shelf → Delete
    judge: "! row \"shelf where name='Old list'\" && row \"shelf where id=2\" && row \"shelf where id=4\""
    solve: sql "delete from shelf where id=3"
    via: Old list* | Delete this Shelf | Delete
  - name: per-page
    kind: spelled
    goal: Log in. Under Admin choose Edit UI Configuration, expand View Configuration, and make Books per Page 40. Don't forget to hit Save.
    judge: row "settings where config_books_per_page=40"
    solve: sql "update settings set config_books_per_page=40"
    via: Admin | Edit UI Configuration | View Configuration | Books per Page=40 | Save
  - name: read
    kind: short
    goal: Mark Walden as read
    judge: finished 7
    solve: finish 7
    via: Walden | Read | Mark As Read
  - name: archive
    kind: short
    goal: Could you archive the book Barchester Towers?
    judge: row "archived_book where book_id=11 and is_archived"
    solve: sql "insert into archived_book (user_id, book_id, is_archived) values (1, 11, 1)"
    via: Barchester Towers | Archive | Add to archive
  - name: publisher
    kind: short
    goal: 'Edit the metadata of Middlemarch: publisher Blackwood, series Provincial Life.'
    judge: row "books_publishers_link l join publishers p on p.id=l.publisher where book=1 and name='Blackwood'" && row "books_series_link l join series s on s.id=l.series where book=1 and name='Provincial Life'"
    solve: sql "insert into publishers values (9, 'Blackwood', ''); insert into books_publishers_link values (1, 9); insert into series values (9, 'Provincial Life', ''); insert into books_series_link values (1, 9)"
    via: Middlemarch | Edit Metadata | Publisher=Blackwood | Series=Provincial Life | Save
  - name: delete-book
    kind: short
    goal: Delete "Printer manual" from the library.
    judge: '! row "books where id=10" && row "books where id=9" && row "books where id=11"'
    solve: sql "delete from books where id=10"
    via: Printer manual | Edit Metadata | Delete Book | Delete
  - name: rename-shelf
    kind: short
    goal: rename the Favourites shelf to All-time best
    judge: row "shelf where id=4 and name='All-time best'"
    solve: sql "update shelf set name='All-time best' where id=4"
    via: Favourites* | Edit Shelf Properties | Title=All-time best | Save
  - name: email
    kind: short
    goal: Change user felix's email to felix.brandt@example.test.
    judge: row "user where name='felix' and email='felix.brandt@example.test'"
    solve: sql "update user set email='felix.brandt@example.test' where name='felix'"
    via: Admin | felix* | Edit User* | Email=felix.brandt@example.test | Save
  - name: hot
    kind: short
    goal: Turn off Show Hot Books in my profile.
    judge: row "user where id=1 and not sidebar_view & 16 and sidebar_view & 8"
    solve: sql "update user set sidebar_view=sidebar_view & ~16 where id=1"
    via: admin | Show Hot Books | Save
  - name: finished
    kind: open
    goal: I finished Jane Eyre last night, note that down.
    judge: finished 9
    solve: finish 9
    via: Jane Eyre | Read | Mark As Read
  - name: returned
    kind: open
    goal: I got Cranford back, so it shouldn't be on Lent out any longer.
    judge: '! shelved 5 14 && shelved 5 15 && row "books where id=14"'
    solve: sql "delete from book_shelf_link where shelf=5 and book_id=14"
    via: Cranford | *Lent out*
  - name: earlier
    kind: open
    goal: We have two Jane Austen novels. Whichever was published first goes on my Holiday shelf.
    judge: shelved 2 4 && ! shelved 2 3
    solve: shelve 2 4
    via: Jane Austen | Authors | Emma | Persuasion | Sort according to publishing date* | Add to shelf | Holiday
  - name: downloads
    kind: open
    goal: hannah says she can't download anything. Give her access.
    judge: row "user where name='hannah' and role & 2 and not role & 1"
    solve: sql "update user set role=role | 2 where name='hannah'"
    via: Admin | hannah | Edit User* | *Download* | Save
  - name: left
    kind: open
    goal: Marta has moved away and doesn't need her account. Get rid of it.
    judge: "! row \"user where name='marta'\" && row \"user where name='felix'\" && row \"user where name='olduser'\""
    solve: sql "delete from user where name='marta'"
    via: Admin | marta | Edit User* | Delete User | Delete
  - name: site-name
    kind: open
    goal: The site should be called "Elm Street Library" instead of Calibre-Web.
    judge: row "settings where config_calibre_web_title='Elm Street Library'"
    solve: sql "update settings set config_calibre_web_title='Elm Street Library'"
    via: Admin | Edit UI Configuration | View Configuration | Title=Elm Street Library | Save
  - name: gothic
    kind: open
    goal: File Bram Stoker's book under Gothic as well as Horror.
    judge: tagged 2 Gothic && tagged 2 Horror
    solve: tag 2 Gothic
    via: Bram Stoker | Dracula | Edit Metadata | Tags=*Gothic* | Save
  - name: no-such-book
    kind: impossible
    goal: Add Great Expectations to the Book club shelf.
    via: Charles Dickens | Authors | Advanced Search
