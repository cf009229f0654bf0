#!/bin/bash
# Zabbix 6.0's frontend (Debian, GPL-2+) on a private MariaDB. Login Admin / Testbed-pass-1. Its server is not run, so it contacts no host.
. "$(dirname "$0")/stacks.sh"
install_app() {
  apt_need php-cli php-mysql php-bcmath php-gd php-mbstring php-xml mariadb-server jq zabbix-frontend-php zabbix-server-mysql
  mariadb_need zabbix < <(echo 'alter database zabbix collate utf8mb4_bin;'; zcat /usr/share/zabbix-server-mysql/{schema,images,data}.sql.gz; cat <<X
update users set passwd='$(php -r "echo password_hash('$PASS', PASSWORD_BCRYPT, ['cost' => 4]);")' where userid=1;
update config set server_check_interval=0, login_attempts=32;
delete from widget where type='geomap'; -- It loads its tiles from the internet.
X
  )
}
start_app() {
  cp -r "$OPT/zabbix/db" .; cp -rL /usr/share/zabbix site
  sed -i "s#/etc/zabbix/#$DIR/#" site/include/classes/core/CConfigFile.php
  cat > zabbix.conf.php <<X
<?php
\$DB = ['TYPE' => 'MYSQL', 'SERVER' => 'localhost', 'PORT' => '0', 'DATABASE' => 'zabbix', 'USER' => 'root', 'PASSWORD' => '', 'DOUBLE_IEEE754' => true];
\$ZBX_SERVER = \$ZBX_SERVER_PORT = null;
X
  # Every page would complain that the machine has no en_US locale.
  mkdir locales; ln -s /usr/lib/locale/C.utf8 locales/en_US.utf8; export LOCPATH=$DIR/locales
  serve /robots.txt "$(mariadb_server)" "$(php_server -d mysqli.default_socket="$DIR/mysql.sock" -t site)"
  mariadb_wait
}
main "$@"
