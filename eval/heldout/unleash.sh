#!/bin/bash
# Unleash 6.10 (npm, Apache-2.0), a feature flag service with a React front end, on a private PostgreSQL. Login admin / Testbed-pass-1.
# Its version check and telemetry are off, and its pages may load nothing from another host.
. "$(dirname "$0")/../../interop/apps/stacks.sh"
install_app() { apt_need postgresql-15 jq; npm_need unleash unleash-server@6.10.1; }
start_app() {
  export CHECK_VERSION=false SEND_TELEMETRY=false LOG_LEVEL=error NODE_ENV=production SIMPLE_LOGIN_LIMIT_PER_MINUTE=1000 \
    UNLEASH_DEFAULT_ADMIN_USERNAME=$ADMIN UNLEASH_DEFAULT_ADMIN_PASSWORD=$PASS
  mkdir public; ln -s "$OPT"/unleash/node_modules/unleash-server/frontend/build/* public
  sed -zi 's/<link[^>]*fonts\.g[^>]*>//g' public/index.html # replaces the link with a copy
  cat > server.js <<X
require('$OPT/unleash/node_modules/unleash-server').start({
  db: { host: '$DIR/pg', user: 'postgres', database: 'postgres', ssl: false },
  server: { host: '127.0.0.1', port: $PORT, unleashUrl: '$URL', gracefulShutdownEnable: false },
  publicFolder: '$DIR/public',
  preHook: app => app.use((_, response, next) => {
    response.set('Content-Security-Policy', "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:");
    next();
  }),
});
X
  serve /health "$(postgres_server)" "until pg_isready -q -h '$DIR/pg'; do sleep .1; done; exec node server.js"
}
main "$@"
