#!/bin/bash
# Request Tracker 5.0 (Debian, GPL-2), a help desk, on SQLite. Login root / Testbed-pass-1. Its mail goes to a file.
. "$(dirname "$0")/lib.sh"
configure() {
  export RT_SITE_CONFIG=$PWD/config.pm RT_SITE_CONFIG_DIR=$PWD/none
  cat > config.pm <<X
Set(\$rtname, 'harbour'); Set(\$Organization, 'example.test'); Set(\$Timezone, 'UTC');
Set(\$DatabaseType, 'SQLite'); Set(\$DatabaseName, '$PWD/rt.db');
Set(\$WebDomain, '127.0.0.1'); Set(\$WebPort, ${PORT:-80}); Set(\$WebPath, '');
Set(\$CorrespondAddress, 'help@example.test'); Set(\$CommentAddress, 'notes@example.test');
Set(\$MailCommand, sub { open my \$f, '>>', '$PWD/mail'; print \$f shift->stringify });
Set(\$LogToSyslog, undef); Set(\$LogToSTDERR, 'error'); Set(%GnuPG, Enable => 0); Set(%SMIME, Enable => 0);
1;
X
}
install_app() {
  apt_need sqlite3 request-tracker5 rt5-db-sqlite rt5-standalone
  [ -f "$OPT/rt/ready" ] && return
  rm -rf "$OPT/rt"; mkdir -p "$OPT/rt"; cd "$OPT/rt"; configure
  echo "$PASS" > password
  rt-setup-database-5 --action init --root-password-file password
  touch ready
}
start_app() {
  cp "$OPT/rt/rt.db" .; configure
  serve /NoAuth/Login.html "exec /usr/share/request-tracker5/libexec/rt-server --listen 127.0.0.1:$PORT --max-workers 3 --max-reqs-per-child 100000"
}
main "$@"
