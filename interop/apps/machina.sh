#!/bin/bash
# django-machina 1.3 (PyPI, BSD), a forum, on SQLite. Login admin / Testbed-pass-1. It leaves logging in to the site, so that page is ours.
. "$(dirname "$0")/stacks.sh"
configure() {
  django_project machina <<X
import machina
INSTALLED_APPS += ['mptt', 'haystack', 'widget_tweaks', 'machina'] + ['machina.apps.forum' + app for app in ['', '_conversation',
    '_conversation.forum_attachments', '_conversation.forum_polls', '_feeds', '_moderation', '_search', '_tracking', '_member', '_permission']]
MIDDLEWARE += ['machina.apps.forum_permission.middleware.ForumPermissionMiddleware']
PROCESSORS += ['machina.core.context_processors.metadata']
TEMPLATES[0]['DIRS'] += [machina.MACHINA_MAIN_TEMPLATE_DIR]; STATICFILES_DIRS = [machina.MACHINA_MAIN_STATIC_DIR]
CACHES = {name: {'BACKEND': 'django.core.cache.backends.locmem.LocMemCache'} for name in ('default', 'machina_attachments')}
HAYSTACK_CONNECTIONS = {'default': {'ENGINE': 'haystack.backends.simple_backend.SimpleEngine'}}
MACHINA_FORUM_NAME = 'Allotment Society'; LOGIN_URL = '/login/'; LOGIN_REDIRECT_URL = '/'
X
  cat > urls.py <<X
from django.contrib.auth.views import LoginView
from django.urls import include, path
urlpatterns = [path('login/', LoginView.as_view(template_name='login.html')), path('', include('machina.urls'))]
X
  mkdir templates
  echo '{% extends "board_base.html" %}{% block content %}<form method="post">{% csrf_token %}{{ form.as_p }}<button class="btn btn-primary">Log in</button></form>{% endblock %}' > templates/login.html
}
install_app() {
  apt_need sqlite3; pip_need machina django-machina==1.3.1 django==5.2.20 django-haystack==3.4.0 django-mptt==0.25.0
  # Its editor would load icons from a CDN.
  sed -i 's#https://maxcdn.bootstrapcdn.com/font-awesome/#data:text/css,#g' "$OPT"/machina/lib/*/site-packages/machina/static/machina/build/js/vendor/easymde.min.js
  django_need machina
}
start_app() { django_start machina /login/; }
main "$@"
