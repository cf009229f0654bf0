#!/bin/bash
# phpMyAdmin 5.2 (Debian, GPL-2) on a private MariaDB, with no version check. Login admin / Testbed-pass-1.
. "$(dirname "$0")/stacks.sh"
install_app() {
  apt_need php-cli php-mysql mariadb-server phpmyadmin
  [ -f "$OPT/phpmyadmin/ready" ] && return
  rm -rf "$OPT/phpmyadmin"; mkdir -p "$OPT/phpmyadmin"
  nice mariadb-install-db --no-defaults --datadir="$OPT/phpmyadmin/db" --skip-test-db --auth-root-authentication-method=normal \
    --innodb-log-file-size=8M --innodb-file-per-table=0 > /dev/null
  touch "$OPT/phpmyadmin/ready"
}
start_app() {
  cp -r "$OPT/phpmyadmin/db" .; mkdir site tmp
  # A folder of links, so that the settings are ours and not those in /etc.
  cp -rs /usr/share/phpmyadmin/{autoload.php,favicon.ico,js,libraries,locale,sql,templates,themes} site
  rm site/libraries/{constants,vendor_config}.php
  cp /usr/share/phpmyadmin/index.php site; cp /usr/share/phpmyadmin/libraries/{constants,vendor_config}.php site/libraries
  sed -i "s#/etc/phpmyadmin/config.inc.php#$DIR/config.php#" site/libraries/vendor_config.php
  cat > config.php <<X
<?php
\$cfg['blowfish_secret'] = str_repeat('testbed-', 4); \$cfg['TempDir'] = '$DIR/tmp'; \$cfg['Lang'] = 'en';
\$cfg['VersionCheck'] = false; \$cfg['SendErrorReports'] = 'never';
\$cfg['Servers'][1] = ['host' => 'localhost', 'socket' => '$DIR/mysql.sock', 'hide_db' => '^(mysql|sys|.*_schema|phpmyadmin)$'];
X
  { echo "create user $ADMIN@localhost identified by '$PASS'; grant all on *.* to $ADMIN@localhost with grant option;"
    cat /usr/share/phpmyadmin/sql/create_tables.sql; } > init.sql
  serve /index.php "$(mariadb_server | sed 's/--skip-grant-tables//')" "$(php_server -t site)"
  mariadb_wait; mariadb -u root -S mysql.sock < init.sql
}
main "$@"
