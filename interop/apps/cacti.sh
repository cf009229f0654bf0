#!/bin/bash
# Cacti 1.2 (Debian, GPL-2+), a network monitor, on a private MariaDB. Login admin / Testbed-pass-1. It has no poller and contacts no device.
. "$(dirname "$0")/stacks.sh"
install_app() {
  echo 'cacti cacti/dbconfig-install boolean false' | debconf-set-selections
  apt_need php-cli php-mysql mariadb-server cacti
  # The schema begins with a function, which a server without grant tables cannot store.
  mariadb_need cacti < <(sed "/^DELIMITER \/\//,/^DELIMITER ;/d; s/NOAUTOCREATENEEDED()/1/" /usr/share/doc/cacti/cacti.sql; cat <<X
update version set cacti='$(cat /usr/share/cacti/site/include/cacti_version)';
update user_auth set password='$(php -r "echo password_hash('$PASS', PASSWORD_BCRYPT, ['cost' => 4]);")', must_change_password='' where id=1;
replace into settings values ('snmp_version', 0), ('availability_method', 0), ('selected_theme', 'modern'), ('rrdtool_version', '1.7.2'), ('auth_method', 1);
X
  )
}
start_app() {
  cp -r "$OPT/cacti/db" .
  mkdir -p site/{log,cache,rra}
  tar -C /usr/share/cacti/site -ch --exclude={./log,./cache,./rra,./docs,./locales,./install/templates,./include/config.php} . | tar -C site -x
  cat > site/include/config.php <<X
<?php
\$database_type = 'mysql'; \$database_default = 'cacti'; \$database_hostname = '$DIR/mysql.sock'; \$database_port = 3306;
\$database_username = 'root'; \$database_password = ''; \$database_ssl = \$database_persist = \$php_snmp_support = false;
\$poller_id = 1; \$url_path = '/'; \$cacti_session_name = 'Cacti'; \$path_csrf_secret = '$DIR/secret.php';
X
  touch site/log/cacti.log
  serve /include/cacti_version "$(mariadb_server)" "$(php_server -t site)"
  mariadb_wait
}
main "$@"
