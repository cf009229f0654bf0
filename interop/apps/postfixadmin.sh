#!/bin/bash
# PostfixAdmin 3.3 (Debian, GPL-2), which manages mail accounts, on SQLite. Login admin@example.test / Testbed-pass-1. It sends no mail.
. "$(dirname "$0")/lib.sh"
install_app() { apt_need php-cli php-sqlite3 php-mbstring sqlite3 postfixadmin; }
start_app() {
  mkdir -p site/templates_c; touch mail.db
  cp -rL /usr/share/postfixadmin/{common.php,config.inc.php,functions.inc.php,configs,languages,lib,model,public,scripts,templates} site
  echo "<?php \$dbtype='sqlite'; \$dbname='$DIR/mail.db'; \$dbserver=\$dbuser=\$dbpass='';" > site/dbconfig.inc.php
  echo "<?php \$CONF['emailcheck_resolve_domain']=\$CONF['fetchmail']=\$CONF['show_footer_text']=\$CONF['password_expiration']='NO'; \$CONF['default_aliases']=[]; \$CONF['password_validation']=[];" > site/config.local.php
  sed -i 's/^function smtp_mail(.*{$/& return true;/' site/functions.inc.php
  grep -q '^function smtp_mail.*return true' site/functions.inc.php
  php site/public/upgrade.php > install.log
  php site/scripts/postfixadmin-cli.php admin add $EMAIL --password $PASS --password2 $PASS --superadmin 1 --active 1 >> install.log
  serve /login.php "PHP_CLI_SERVER_WORKERS=3 exec php -d session.save_path='$DIR' -S 127.0.0.1:$PORT -t site/public"
}
main "$@"
