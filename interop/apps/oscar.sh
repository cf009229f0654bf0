#!/bin/bash
# Oscar 4.2 (PyPI, BSD), a shop with its own dashboard, on SQLite. Login admin@example.test / Testbed-pass-1. It sends no mail.
. "$(dirname "$0")/stacks.sh"
configure() {
  django_project oscar <<X
import oscar
from oscar.defaults import *
INSTALLED_APPS = [app for app in oscar.INSTALLED_APPS if app != 'django.contrib.admin'] + ['sorl.thumbnail']
MIDDLEWARE += ['oscar.apps.basket.middleware.BasketMiddleware', 'django.contrib.flatpages.middleware.FlatpageFallbackMiddleware']
PROCESSORS += ['oscar.apps.search.context_processors.search_form', 'oscar.apps.checkout.context_processors.checkout', 'oscar.core.context_processors.metadata']
AUTHENTICATION_BACKENDS = ['oscar.apps.customer.auth_backends.EmailBackend', 'django.contrib.auth.backends.ModelBackend']
HAYSTACK_CONNECTIONS = {'default': {'ENGINE': 'haystack.backends.simple_backend.SimpleEngine'}}
OSCAR_SHOP_NAME = 'Tea House'; OSCAR_INITIAL_ORDER_STATUS = OSCAR_INITIAL_LINE_STATUS = 'Pending'
OSCAR_ORDER_STATUS_PIPELINE = {'Pending': ('Being processed', 'Shipped', 'Cancelled'), 'Being processed': ('Shipped', 'Cancelled'), 'Shipped': (), 'Cancelled': ()}
X
  echo "from django.apps import apps; from django.urls import include, path
urlpatterns = [path('i18n/', include('django.conf.urls.i18n')), path('', include(apps.get_app_config('oscar').urls[0]))]" > urls.py
}
install_app() {
  apt_need sqlite3; pip_need oscar django-oscar==4.2.1 django==5.2.20 sorl-thumbnail==12.11.0 django-treebeard==4.7.1
  # It would try a CDN before its own copy of jQuery.
  sed -i '/ajax.googleapis.com/d' "$OPT"/oscar/lib/*/site-packages/oscar/templates/oscar/base.html
  django_need oscar
}
start_app() { django_start oscar /accounts/login/; }
main "$@"
