#!/bin/bash
# pretalx 2025.2 (PyPI, AGPL-3.0), which runs a conference's programme, on SQLite. Login admin@example.test / Testbed-pass-1.
# It sends no mail and checks for no update. Its schedule editor is not built, so that page is empty.
. "$(dirname "$0")/lib.sh"
configure() {
  mkdir -p data/static; touch data/static/editor.js
  echo '{"src/main.js": {"file": "editor.js"}}' > data/static/pretalx-manifest.json
  cat > testbed.py <<X
from pretalx.settings import *
EMAIL_BACKEND = 'django.core.mail.backends.dummy.EmailBackend'; PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher']
STORAGES['staticfiles']['BACKEND'] = 'django.contrib.staticfiles.storage.StaticFilesStorage'; WHITENOISE_USE_FINDERS = True
CELERY_BROKER_URL = 'memory://'
DATABASES['default']['OPTIONS'] = {'init_command': 'pragma synchronous=off', 'timeout': 20}
X
  cat > manage <<X
#!/bin/sh
cd "$PWD" && DJANGO_SETTINGS_MODULE=testbed PRETALX_DEBUG=False PRETALX_DATA_DIR="$PWD/data" PRETALX_FILESYSTEM_STATIC="$PWD/data/static" \\
  PRETALX_SITE_URL=${URL:-http://127.0.0.1} exec "$OPT/pretalx/bin/python" -m django "\$@"
X
  chmod +x manage
}
install_app() {
  apt_need sqlite3; pip_need pretalx pretalx==2025.2.2
  [ -f "$OPT/pretalx/site/ready" ] && return
  rm -rf "$OPT/pretalx/site"; mkdir "$OPT/pretalx/site"; cd "$OPT/pretalx/site"; configure
  nice ./manage migrate -v0
  DJANGO_SUPERUSER_EMAIL=$EMAIL DJANGO_SUPERUSER_PASSWORD=$PASS \
    PRETALX_INIT_ORGANISER_NAME='Harbour Events' PRETALX_INIT_ORGANISER_SLUG=harbour ./manage init --noinput
  echo "import django; django.setup()
from pretalx.common.models.settings import GlobalSettings
settings = GlobalSettings().settings; settings.update_check_enabled = False; settings.update_check_ack = True" > quiet.py
  sed 's/-m django/quiet.py/' manage | sh
  touch ready
}
start_app() {
  configure; cp "$OPT/pretalx/site/data/db.sqlite3" data
  serve /orga/login/ "exec ./manage runserver --noreload --skip-checks 127.0.0.1:$PORT"
}
main "$@"
