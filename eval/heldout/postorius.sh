#!/bin/bash
# Postorius 1.3 and GNU Mailman 3.3 (PyPI, GPL-3.0), for mailing lists, on SQLite and without Django's admin. Login admin / Testbed-pass-1.
# Only Mailman's REST server runs, at the address in DIR/api, so no mail comes in or goes out.
. "$(dirname "$0")/../../interop/apps/stacks.sh"
configure() {
  django_project postorius <<X
INSTALLED_APPS += ['postorius', 'django_mailman3', 'django_gravatar', 'allauth', 'allauth.account', 'allauth.socialaccount']
MIDDLEWARE += ['django.middleware.locale.LocaleMiddleware', 'allauth.account.middleware.AccountMiddleware', 'postorius.middleware.PostoriusMiddleware']
PROCESSORS += ['django.template.context_processors.i18n', 'django_mailman3.context_processors.common', 'postorius.context_processors.postorius']
AUTHENTICATION_BACKENDS = ['django.contrib.auth.backends.ModelBackend', 'allauth.account.auth_backends.AuthenticationBackend']
ACCOUNT_LOGIN_METHODS = {'username', 'email'}; ACCOUNT_RATE_LIMITS = False; HYPERKITTY_ENABLE_GRAVATAR = False
LOGIN_URL = 'account_login'; LOGOUT_URL = 'account_logout'; LOGIN_REDIRECT_URL = 'list_index'; MESSAGE_TAGS = {40: 'danger'}
MAILMAN_REST_API_URL = 'http://127.0.0.1:${API_PORT:-}'; MAILMAN_REST_API_USER = '$ADMIN'; MAILMAN_REST_API_PASS = '$PASS'
POSTORIUS_TEMPLATE_BASE_URL = '${URL:-}'; GRAVATAR_URL = GRAVATAR_SECURE_URL = '/absent/'
DATABASES['default']['OPTIONS'] = {}
X
  # Some pages link to Django's admin, and fail unless those links have an address. Here they lead home.
  cat > urls.py <<X
from django.shortcuts import redirect
from django.urls import include, path
home = lambda *_, **__: redirect('list_index')
links = [path('', home, name='sites_site_changelist'), path('<object_id>/', home, name='sites_site_change')]
urlpatterns = [path('', home), path('postorius/', include('postorius.urls')), path('', include('django_mailman3.urls')), path('accounts/', include('allauth.urls')),
    path('absent/', include((links, 'admin')))]
X
}
install_app() {
  apt_need sqlite3 jq
  pip_need postorius postorius==1.3.13 mailman==3.3.10 django-mailman3==1.3.15 django==5.0.14 django-allauth==65.23.4 sqlalchemy==2.0.59
  django_need postorius
}
start_app() {
  API_PORT=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  echo "http://127.0.0.1:$API_PORT/3.1" > api
  cat > mailman.cfg <<X
[mailman]
layout: here
[paths.here]
var_dir: $DIR/var
[mta]
incoming: mailman.mta.null.NullMTA
[webservice]
hostname: 127.0.0.1
port: $API_PORT
admin_user: $ADMIN
admin_pass: $PASS
workers: 1
X
  printf '#!/bin/sh\nexec "%s" -C "%s" "$@"\n' "$OPT/postorius/bin/runner" "$DIR/mailman.cfg" > runner; chmod +x runner
  cp "$OPT/postorius/site/site.db" .; configure
  sqlite3 site.db "insert into account_emailaddress (email, verified, \"primary\", user_id) values ('$EMAIL', 1, 1, 1);
    update django_site set name='Riverside lists', domain='example.test'"
  serve /postorius/lists/ "exec ./runner --runner rest" "exec ./manage runserver --noreload --insecure --skip-checks 127.0.0.1:$PORT"
}
main "$@"
