#!/bin/bash
# DAViCal 1.1 (Debian, GPL-2+), a calendar server, on a private PostgreSQL. Login admin / Testbed-pass-1.
. "$(dirname "$0")/stacks.sh"
install_app() { apt_need php-cli php-pgsql postgresql-15 davical; }
start_app() {
  cp -rL /usr/share/davical site
  sed -i "s#/etc/davical/#$DIR/#g" site/htdocs/always.php
  echo "<?php \$c->pg_connect[] = 'dbname=davical user=davical_app host=$DIR/pg'; \$c->admin_email = '$EMAIL'; \$c->system_name = 'Office calendars';" > config.php
  serve /css/browse.css "$(postgres_server)" "$(php_server -t site/htdocs)"
  export PGHOST=$DIR/pg PGUSER=postgres
  for _ in $(seq 600); do pg_isready -q && break; sleep .1; done
  site/dba/create-database.sh davical "$PASS" > install.log
}
main "$@"
