#!/bin/bash
# Roundcube 1.6 (Debian, GPL-3), a webmail client, on SQLite. Login admin / Testbed-pass-1.
# Dovecot serves ./home/mail on a socket only. Sent mail is filed under Sent, and goes nowhere.
. "$(dirname "$0")/stacks.sh"
install_app() { apt_need php-cli php-sqlite3 sqlite3 roundcube-sqlite3 roundcube-core dovecot-imapd; }
start_app() {
  mkdir -p site/{config,logs,temp,plugins/testbed} home
  cp -rL /usr/share/roundcube/{index.php,program,plugins} site; ln -s /usr/share/roundcube/skins site
  cp /etc/roundcube/{defaults.inc.php,mimetypes.php} site/config
  sed -i "s#/var/lib/roundcube/#$DIR/site/#" site/program/include/iniset.php
  sqlite3 roundcube.db < /usr/share/roundcube/SQL/sqlite.initial.sql
  cat > site/config/config.inc.php <<X
<?php \$config = ['db_dsnw' => 'sqlite:///$DIR/roundcube.db', 'imap_host' => 'localhost', 'smtp_host' => 'unix://$DIR/none', 'mail_domain' => 'example.test', 'language' => 'en_US',
  'des_key' => 'testbed-testbed-testbed-', 'enable_spellcheck' => false, 'login_rate_limit' => 0, 'plugins' => ['testbed']];
X
  cat > site/plugins/testbed/testbed.php <<X
<?php class testbed extends rcube_plugin {
  function init() {
    \$this->add_hook('storage_connect', fn() => ['host' => 'unix://$DIR/run/webmail', 'port' => -1]);
    \$this->add_hook('message_before_send', fn() => ['abort' => true, 'result' => true]);
  }
}
X
  # Dovecot does not read mail as root.
  chown nobody: home; chmod o+x .
  echo "$ADMIN:{PLAIN}$PASS" > users
  cat > dovecot.conf <<X
base_dir = $DIR/run
state_dir = $DIR/state
log_path = /dev/stderr
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
mail_location = maildir:~/mail:LAYOUT=fs
mail_fsync = never
passdb {
  driver = passwd-file
  args = $DIR/users
}
userdb {
  driver = static
  args = uid=nobody gid=nogroup home=$DIR/home
}
service imap-login {
  chroot =
  inet_listener imap {
    port = 0
  }
  inet_listener imaps {
    port = 0
  }
  unix_listener webmail {
  }
}
X
  local php; php=$(php_server -t site)
  serve / "exec /usr/sbin/dovecot -F -c '$DIR/dovecot.conf'" "${php/,fsockopen/}"
  for _ in $(seq 100); do [ -S run/webmail ] && return; sleep .1; done
  tail -20 server.log; stop; exit 1
}
main "$@"
