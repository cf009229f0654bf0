#!/bin/bash
# Calibre-Web 0.6 (PyPI, GPL-3.0), a book library, on SQLite. Login admin / Testbed-pass-1.
# It is its own proxy, so a look-up of updates or metadata goes nowhere.
. "$(dirname "$0")/lib.sh"
install_app() {
  apt_need sqlite3 libmagic1; pip_need calibreweb calibreweb==0.6.24
  [ -f "$OPT/calibreweb/site/ready" ] && return
  rm -rf "$OPT/calibreweb/site"; mkdir -p "$OPT/calibreweb/site/library"; cd "$OPT/calibreweb/site"
  export CALIBRE_DBPATH=$PWD CACHE_DIR=$PWD/cache
  # The desktop program would make the empty library. The app's own models describe it too.
  ../bin/python - <<X
import sys, sqlalchemy, calibreweb
sys.path.insert(0, calibreweb.__path__[0])
from cps import db
engine = sqlalchemy.create_engine('sqlite:///library/metadata.db', execution_options={'schema_translate_map': {'calibre': None}})
db.Books.__table__.c.series_index.type = sqlalchemy.Float()
db.Base.metadata.create_all(engine)
X
  sqlite3 library/metadata.db "insert into library_id values (1, 'testbed')"
  ../bin/cps -s "$ADMIN:$PASS" # makes app.db, sets the password and exits
  touch ready
}
start_app() {
  cp -r "$OPT"/calibreweb/site/{app.db,.key,library} .
  sqlite3 app.db "update settings set config_calibre_dir='$DIR/library', config_calibre_uuid='testbed', config_port=$PORT, config_ratelimiter=0,
    config_logfile='$DIR/app.log', mail_server=''; update user set email='$EMAIL', sidebar_view=sidebar_view & ~1 where id=1" # no random books
  serve /login "CALIBRE_DBPATH='$DIR' CACHE_DIR='$DIR/cache' http_proxy=$URL https_proxy=$URL no_proxy= exec $OPT/calibreweb/bin/cps -i 127.0.0.1"
}
main "$@"
