#!/bin/bash
# Miniflux 2.3 (Go module, Apache-2.0), a feed reader, on a private PostgreSQL. Login admin / Testbed-pass-1.
# It polls no feed, and is its own proxy, so a refresh goes nowhere.
. "$(dirname "$0")/stacks.sh"
install_app() {
  apt_need postgresql-15
  [ -x "$OPT/miniflux/miniflux.app" ] || GOBIN=$OPT/miniflux CGO_ENABLED=0 nice go install miniflux.app/v2@v2.3.6
}
start_app() {
  export DATABASE_URL="host=$DIR/pg user=postgres sslmode=disable" LISTEN_ADDR=127.0.0.1:$PORT BASE_URL=$URL HTTP_CLIENT_PROXY=$URL \
    RUN_MIGRATIONS=1 CREATE_ADMIN=1 ADMIN_USERNAME=$ADMIN ADMIN_PASSWORD=$PASS DISABLE_SCHEDULER_SERVICE=1
  serve /healthcheck "$(postgres_server)" "until pg_isready -q -h '$DIR/pg'; do sleep .1; done; exec $OPT/miniflux/miniflux.app"
}
main "$@"
