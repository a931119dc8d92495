from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView

from config.http import health, metrics

# No model has a page for "view on site" to lead to, and that route fails on a malformed id.
_admin = [url for url in admin.site.get_urls() if getattr(url, "name", "") != "view_on_site"]

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", SpectacularSwaggerView.as_view(url_name="schema"), name="docs"),
    path("healthz/", health.healthz),
    path("metrics/", metrics.scrape),
    path("admin/", include((_admin, "admin"))),
    path("", include("games.web.urls")),
]

handler400 = "config.http.errors.bad_request"
handler404 = "config.http.errors.not_found"
handler500 = "config.http.errors.server_error"
