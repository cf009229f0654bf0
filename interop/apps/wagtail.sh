#!/bin/bash
# Wagtail 8.1 (PyPI, BSD), a CMS, on SQLite, with one page type of our own. Login admin / Testbed-pass-1 at /cms/.
. "$(dirname "$0")/stacks.sh"
configure() {
  django_project wagtail <<X
INSTALLED_APPS += ['content', 'wagtail', 'modelcluster', 'taggit', 'django_filters']
INSTALLED_APPS += ['wagtail.' + app for app in 'contrib.redirects sites users snippets documents images search admin'.split()]
WAGTAIL_SITE_NAME = 'Town museum'; WAGTAILADMIN_BASE_URL = '${URL:-}'; WAGTAIL_ENABLE_UPDATE_CHECK = False; WAGTAIL_GRAVATAR_PROVIDER_URL = None
X
  cat > urls.py <<X
from django.urls import include, path
urlpatterns = [path('cms/', include('wagtail.admin.urls')), path('documents/', include('wagtail.documents.urls')), path('', include('wagtail.urls'))]
X
  mkdir -p content/migrations templates/content; touch content/{.,migrations}/__init__.py
  echo '<title>{{ page.title }}</title><h1>{{ page.title }}</h1><p>{{ page.intro }}</p>{{ page.body|safe }}' > templates/content/article.html
  cat > content/models.py <<X
from django.db import models
from wagtail.fields import RichTextField
from wagtail.models import Page
from wagtail.snippets.models import register_snippet
class Article(Page):
    intro = models.CharField(max_length=200, blank=True)
    body = RichTextField(blank=True)
    content_panels = Page.content_panels + ['intro', 'body']
@register_snippet
class Sponsor(models.Model):
    name = models.CharField(max_length=80)
    level = models.CharField(max_length=9, choices=[(c, c) for c in ('Bronze', 'Silver', 'Gold')], default='Bronze')
    def __str__(self): return self.name
X
  [ -f site.db ] || ./manage makemigrations -v0 content
}
install_app() { apt_need sqlite3; pip_need wagtail wagtail==8.1.1 django==5.2.20; django_need wagtail; }
start_app() { django_start wagtail /cms/login/; }
main "$@"
