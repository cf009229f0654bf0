#!/bin/bash
# PocketBase 0.36 (Go module, MIT), a backend whose dashboard is a Svelte app. Login admin@example.test / Testbed-pass-1 at /_/.
. "$(dirname "$0")/lib.sh"
install_app() {
  apt_need sqlite3 jq
  [ -x "$OPT/pocketbase/base" ] || GOBIN=$OPT/pocketbase CGO_ENABLED=0 nice go install github.com/pocketbase/pocketbase/examples/base@v0.36.8
}
start_app() {
  local base="$OPT/pocketbase/base --dir $DIR/data --automigrate=false"
  $base superuser upsert $EMAIL $PASS
  serve /api/health "exec $base serve --http 127.0.0.1:$PORT"
}
main "$@"
