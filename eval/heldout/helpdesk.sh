#!/bin/bash
# django-helpdesk 2.6 (PyPI, BSD) on SQLite, without Django's admin. Login admin / Testbed-pass-1. It sends no mail.
. "$(dirname "$0")/../../interop/apps/stacks.sh"
configure() {
  django_project helpdesk <<X
INSTALLED_APPS += ['rest_framework', 'helpdesk']
LOGIN_URL = '/login/'; LOGIN_REDIRECT_URL = '/dashboard/'
HELPDESK_USE_CDN = HELPDESK_TEAMS_MODE_ENABLED = HELPDESK_TICKETS_TIMELINE_ENABLED = False
X
  echo "from django.urls import include, path; urlpatterns = [path('', include('helpdesk.urls'))]" > urls.py
}
install_app() { apt_need sqlite3; pip_need helpdesk django-helpdesk==2.6.1 django==5.2.20 djangorestframework==3.18.3; django_need helpdesk; }
start_app() { django_start helpdesk /login/; }
main "$@"
