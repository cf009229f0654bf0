#!/bin/bash
# FlaskBB 2.2 (PyPI, BSD), a forum, on SQLite and conda-forge's Python 3.14. Login admin / Testbed-pass-1.
# It sends no mail, and is its own proxy, so a check of an avatar's address goes nowhere.
# This release fails when an administrator edits or deletes a user, so no task asks for that.
. "$(dirname "$0")/../../interop/apps/lib.sh"
# Writes the settings for the current folder, and ./flaskbb and ./python, which use them.
configure() {
  cat > flaskbb.cfg <<X
SQLALCHEMY_DATABASE_URI = 'sqlite:///$PWD/site.db'; WHOOSHEE_DIR = '$PWD/index'; LOG_PATH = '$PWD'; USE_DEFAULT_LOGGING = False
ALLOWED_HOSTS = ['127.0.0.1']; CACHE_TYPE = 'NullCache'; RATELIMIT_ENABLED = False; MAIL_SUPPRESS_SEND = True
CELERY_CONFIG = {'broker_url': 'memory://', 'result_backend': 'cache+memory://', 'task_always_eager': True}
X
  for program in flaskbb python; do
    printf '#!/bin/sh\nFLASKBB_SETTINGS="%s" exec "%s" "$@"\n' "$PWD/flaskbb.cfg" "$OPT/flaskbb/bin/$program" > $program; chmod +x $program
  done
}
install_app() {
  apt_need sqlite3
  [ -x "$OPT/flaskbb-python/bin/python3" ] || nice micromamba create -y -q -p "$OPT/flaskbb-python" -c conda-forge python=3.14 pip
  PATH=$OPT/flaskbb-python/bin:$PATH pip_need flaskbb flaskbb==2.2.0 flaskbb-plugin-conversations==2.0.2 flaskbb-plugin-portal==2.0.0 \
    flask==3.1.3 sqlalchemy==2.0.59 wtforms==3.2.2
  [ -f "$OPT/flaskbb/site/ready" ] && return
  rm -rf "$OPT/flaskbb/site"; mkdir "$OPT/flaskbb/site"; cd "$OPT/flaskbb/site"; configure
  PATH=$OPT/flaskbb/bin:$PATH nice ./flaskbb install --force --username $ADMIN --email admin@example.com --password $PASS
  touch ready
}
start_app() {
  cp "$OPT/flaskbb/site/site.db" .; configure
  serve /auth/login "http_proxy=$URL https_proxy=$URL no_proxy= exec ./flaskbb run --host 127.0.0.1 --port $PORT"
}
main "$@"
