#!/bin/bash
# Syncthing 1.19 (Debian 12, MPL-2.0), a file synchroniser with an AngularJS front end. It has no login; the API key is Testbed-pass-1.
# Discovery, relays and reports are off. A run could switch them on, so it also has no network, and socat passes the port to its socket.
. "$(dirname "$0")/lib.sh"
install_app() { apt_need syncthing socat jq; }
start_app() {
  local st="setpriv --reuid=nobody --regid=nogroup --clear-groups env HOME=$DIR/home syncthing"
  mkdir home; chown -R nobody "$DIR"
  $st generate --home "$DIR/config" --no-default-folder --skip-port-probing
  sed -i -E -e 's#<(globalAnnounceEnabled|localAnnounceEnabled|relaysEnabled|natEnabled|crashReportingEnabled|startBrowser)>true#<\1>false#' \
    -e 's#<urAccepted>0#<urAccepted>-1#; s#<autoUpgradeIntervalH>12#<autoUpgradeIntervalH>0#; /<unackedNotificationID>/d' \
    -e "s#<listenAddress>default#<listenAddress>tcp://:22000#; s#<apikey>[^<]*#<apikey>$PASS#" \
    -e "s#127.0.0.1:8384#$DIR/gui.sock#; s#(<device id=\"[^\"]+\" name=\")[^\"]*#\1workstation#" config/config.xml
  serve / "exec unshare -n $st serve --home '$DIR/config' --no-browser --no-upgrade" \
    "exec socat TCP-LISTEN:$PORT,bind=127.0.0.1,reuseaddr,fork,backlog=64 'UNIX-CONNECT:$DIR/gui.sock'"
}
main "$@"
