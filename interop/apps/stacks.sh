# shellcheck shell=bash
# lib.sh, and what the apps on one database or framework share.
. "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# A command for serve: PHP's own server, which cannot connect, mail or run a program.
php_server() { # ARGUMENTS...
  echo "PHP_CLI_SERVER_WORKERS=3 exec php -d opcache.enable_cli=1 -d session.save_path='$DIR' -d allow_url_fopen=0 \
    -d disable_functions=curl_exec,curl_multi_exec,fsockopen,pfsockopen,stream_socket_client,socket_create,mail,exec,shell_exec,system,passthru,popen,proc_open \
    -S 127.0.0.1:$PORT $*"
}

# A command for serve: MariaDB on ./db, and on the socket ./mysql.sock only.
mariadb_server() {
  echo "exec /usr/sbin/mariadbd --no-defaults --datadir='$PWD/db' --socket='$PWD/mysql.sock' --user=$(id -un) --skip-networking --skip-grant-tables \
    --character-set-server=utf8mb4 --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=0 --innodb-file-per-table=0"
}
mariadb_wait() { for _ in $(seq 600); do mariadb -S mysql.sock -e 'do 1' 2>/dev/null && return; sleep .1; done; return 1; }
# Makes $OPT/NAME/db once, with a database NAME that holds the SQL on standard input.
mariadb_need() { # NAME
  [ -f "$OPT/$1/ready" ] && return
  rm -rf "${OPT:?}/$1"; mkdir -p "$OPT/$1/db"; cd "$OPT/$1"
  bash -c "$(mariadb_server)" </dev/null >install.log 2>&1 &
  local server=$! status=0
  mariadb_wait && { echo "create database $1; use $1;"; cat; } | mariadb -S mysql.sock || status=$?
  kill $server; wait $server
  ((status == 0)) && touch ready
}

# A command for serve: PostgreSQL on a new ./pg, and on a socket in that folder only.
postgres_server() {
  local as='' bin=/usr/lib/postgresql/15/bin
  mkdir pg
  # PostgreSQL refuses to run as root.
  [ "$(id -u)" = 0 ] && as='setpriv --reuid=postgres --regid=postgres --clear-groups' && chown postgres pg && chmod o+x .
  $as $bin/initdb -D pg -U postgres -A trust -E UTF8 --locale=C --no-sync > initdb.log
  echo "exec $as $bin/postgres -D '$PWD/pg' -k '$PWD/pg' -h '' -F"
}

# Writes a Django project on SQLite, with no admin site. Standard input adds to its settings. Run it with ./manage.
django_project() { # FOLDER
  { cat <<X
SECRET_KEY = 'testbed'; ALLOWED_HOSTS = ['127.0.0.1']; ROOT_URLCONF = 'urls'; SITE_ID = 1; TIME_ZONE = 'UTC'
STATIC_URL = '/static/'; MEDIA_URL = '/media/'; MEDIA_ROOT = '$PWD/media'; DEFAULT_AUTO_FIELD = 'django.db.models.AutoField'
DATABASES = {'default': {'ENGINE': 'django.db.backends.sqlite3', 'NAME': '$PWD/site.db', 'OPTIONS': {'init_command': 'pragma synchronous=off'}}}
EMAIL_BACKEND = 'django.core.mail.backends.dummy.EmailBackend'; PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher']
LOGGING = {'version': 1, 'disable_existing_loggers': False, 'handlers': {'log': {'class': 'logging.StreamHandler'}}, 'root': {'handlers': ['log'], 'level': 'ERROR'}}
INSTALLED_APPS = ['django.contrib.' + app for app in 'auth contenttypes sessions sites messages staticfiles humanize'.split()]
MIDDLEWARE = ['django.contrib.sessions.middleware.SessionMiddleware', 'django.middleware.common.CommonMiddleware', 'django.middleware.csrf.CsrfViewMiddleware',
    'django.contrib.auth.middleware.AuthenticationMiddleware', 'django.contrib.messages.middleware.MessageMiddleware']
PROCESSORS = ['django.template.context_processors.request', 'django.contrib.auth.context_processors.auth', 'django.contrib.messages.context_processors.messages']
TEMPLATES = [{'BACKEND': 'django.template.backends.django.DjangoTemplates', 'DIRS': ['$PWD/templates'], 'APP_DIRS': True, 'OPTIONS': {'context_processors': PROCESSORS}}]
X
    cat; } > settings.py
  printf '#!/bin/sh\ncd "%s" && DJANGO_SETTINGS_MODULE=settings exec "%s" -m django "$@"\n' "$PWD" "$OPT/$1/bin/python" > manage
  chmod +x manage
}
# Makes $OPT/FOLDER/site/site.db once, from the project that the script's own "configure" writes.
django_need() { # FOLDER
  [ -f "$OPT/$1/site/ready" ] && return
  rm -rf "$OPT/$1/site"; mkdir "$OPT/$1/site"; cd "$OPT/$1/site"; configure
  nice ./manage migrate --run-syncdb -v0
  DJANGO_SUPERUSER_PASSWORD=$PASS ./manage createsuperuser --noinput --username $ADMIN --email $EMAIL
  touch ready
}
django_start() { # FOLDER READY_PATH
  cp "$OPT/$1/site/site.db" .; configure
  serve "$2" "exec ./manage runserver --noreload --insecure --skip-checks 127.0.0.1:$PORT"
}
