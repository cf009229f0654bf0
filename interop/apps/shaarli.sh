#!/bin/bash
# Shaarli 0.12 (Debian, zlib), a bookmark manager. Login admin / Testbed-pass-1. It fetches no page and no thumbnail.
. "$(dirname "$0")/stacks.sh"
install_app() { apt_need php-cli jq shaarli; }
start_app() {
  mkdir -p data tmp cache pagecache; cp -rL /usr/share/shaarli site
  sed -i "s#/var/\(lib\|cache\)/shaarli#$DIR#" site/application/config/ConfigManager.php
  sed -i "s#/usr/share/shaarli#$DIR/site#" site/{index,init,autoload}.php
  cat >> site/application/http/HttpUtils.php <<<'function offline() { return [["HTTP/1.1 503 Offline"], false]; }'
  sed -i '/^function get_http_response(/,/{$/s/{$/{ return offline();/' site/application/http/HttpUtils.php
  grep -q 'return offline' site/application/http/HttpUtils.php
  cat > data/config.json.php <<X
<?php /*
{"credentials": {"login": "$ADMIN", "salt": "salt", "hash": "$(printf %s "$PASS${ADMIN}salt" | sha1sum | cut -c-40)"},
 "general": {"title": "Reading room", "timezone": "UTC", "header_link": "/", "enable_async_metadata": false, "retrieve_description": false},
 "security": {"ban_after": 1000}, "updates": {"check_updates": false}, "thumbnails": {"mode": "none"},
 "translation": {"language": "en"}, "api": {"enabled": true, "secret": "testbed"}}
*/ ?>
X
  echo "$DIR/data/" > uncached
  serve /login "$(php_server -d opcache.blacklist_filename="$DIR/uncached" -t site)"
}
main "$@"
