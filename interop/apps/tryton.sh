#!/bin/bash
# Tryton 6.0 (Debian, GPL-3+), an ERP with a single-page client, on SQLite, with parties and products. Login admin / Testbed-pass-1.
. "$(dirname "$0")/lib.sh"
configure() {
  printf '[database]\nuri=sqlite://\npath=%s\n[web]\nlisten=127.0.0.1:%s\nroot=/usr/share/tryton-sao/www\n' "$PWD" "${PORT:-}" > trytond.conf
}
install_app() {
  apt_need sqlite3 tryton-server tryton-sao tryton-modules-party tryton-modules-product
  [ -f "$OPT/tryton/ready" ] && return
  rm -rf "$OPT/tryton"; mkdir -p "$OPT/tryton"; cd "$OPT/tryton"; configure
  touch erp.sqlite; echo "$PASS" > password
  TRYTONPASSFILE=password nice trytond-admin -c trytond.conf -d erp -u party product --activate-dependencies --email $EMAIL -p
  sqlite3 erp.sqlite "update ir_module_config_wizard_item set state='done'; delete from \"res_user-ir_action\""
  touch ready
}
start_app() { cp "$OPT/tryton/erp.sqlite" .; configure; serve / "exec trytond -c trytond.conf -d erp"; }
main "$@"
