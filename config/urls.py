from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerView

from config.http import health, metrics, published

# Without OPTIONS, which these views would list in Allow and then refuse.
_READS = {"http_method_names": ["get", "head"]}

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("accounts.api.urls")),
    path("api/v1/", include("accounts.notify.urls")),
    path("api/v1/", include("games.api.competition.urls")),
    path("api/v1/", include("games.api.moderation.urls")),
    path("api/v1/", include("games.tournaments.urls")),
    path("api/schema/", published.SchemaView.as_view(**_READS), name="schema"),
    path("api/docs/", SpectacularSwaggerView.as_view(url_name="schema", **_READS), name="docs"),
    path("healthz/", health.healthz),
    path("metrics/", metrics.scrape),
    path("admin/", admin.site.urls),
    path("", include("games.web.urls")),
]

handler400 = "config.http.errors.bad_request"
handler404 = "config.http.errors.not_found"
handler500 = "config.http.errors.server_error"
