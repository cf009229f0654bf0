#!/bin/bash
# Prefect 3.4 (PyPI, Apache-2.0), a workflow orchestrator with a Vue front end, on SQLite. It has no login.
# No worker is started, so no flow runs. The background services, telemetry among them, are off.
# It is its own proxy, so its look-up of worker types on GitHub goes nowhere.
. "$(dirname "$0")/lib.sh"
export PREFECT_SERVER_ANALYTICS_ENABLED=false
install_app() {
  apt_need sqlite3 jq; pip_need prefect prefect==3.4.25 fastapi==0.119.1 sqlalchemy==2.0.44 aiosqlite==0.21.0 importlib-metadata==8.7.0
  [ -f "$OPT/prefect/empty.db" ] && return
  (cd "$OPT/prefect"; rm -rf new; PREFECT_HOME=$PWD/new bin/prefect server database upgrade -y; sqlite3 new/prefect.db '.backup empty.db')
}
start_app() {
  cp "$OPT/prefect/empty.db" prefect.db
  export PREFECT_HOME=$DIR PREFECT_API_URL=$URL/api PREFECT_UI_STATIC_DIRECTORY=$DIR/ui PREFECT_MEMO_STORE_PATH=$DIR/memo.toml \
    http_proxy=$URL https_proxy=$URL no_proxy=127.0.0.1
  serve /api/health "exec $OPT/prefect/bin/prefect server start --host 127.0.0.1 --port $PORT --no-services"
  # The page would load logos from a CDN, and greet each new session with a form that posts to another host.
  local policy="<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:\">"
  sed -i "s#<head>#&$policy<script>localStorage['join-the-community-modal-dismissed'] = true</script>#" ui/index.html
}
main "$@"
