#!/bin/bash
# django-helpdesk 2.6 (PyPI, BSD) on SQLite, without Django's admin. Login admin / Testbed-pass-1. It sends no mail.
. "$(dirname "$0")/stacks.sh"
configure() {
  django_project helpdesk <<X
INSTALLED_APPS += ['rest_framework', 'helpdesk']
LOGIN_URL = '/login/'; LOGIN_REDIRECT_URL = '/dashboard/'
HELPDESK_USE_CDN = HELPDESK_TEAMS_MODE_ENABLED = HELPDESK_TICKETS_TIMELINE_ENABLED = False
X
  # Some pages link to Django's admin, and fail unless those links have an address. Here they lead home.
  cat > urls.py <<X
from django.shortcuts import redirect
from django.urls import include, path
home = lambda *_, **__: redirect('/')
lists = ['auth_user'] + ['helpdesk_' + model for model in 'queue presetreply kbcategory kbitem emailtemplate'.split()]
links = [path('<object_id>/', home, name='auth_user_change')] + [path('', home, name=name + '_changelist') for name in lists]
urlpatterns = [path('absent/', include((links, 'admin'))), path('', include('helpdesk.urls'))]
X
}
install_app() { apt_need sqlite3; pip_need helpdesk django-helpdesk==2.6.1 django==5.2.20 djangorestframework==3.18.3; django_need helpdesk; }
start_app() { django_start helpdesk /login/; }
main "$@"
