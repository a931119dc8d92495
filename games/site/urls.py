from django.urls import path

from games.site import api, views
from games.site.models import PAGES

api.register()

urlpatterns = [path(f"{kind}/", views.page, {"kind": kind}) for kind in PAGES]
