from django.contrib import admin
from django.urls import include, path
from drf_spectacular.views import SpectacularSwaggerView

from config.api.schema import view as published
from config.server import health
from config.server.metrics import view as metrics

# Without OPTIONS, which these views would list in Allow and then refuse.
_READS = {"http_method_names": ["get", "head"]}
# Tried in order, so the busiest come first.
_FEATURES = (
    *("games.play", "games.live", "games.chat", "games.lobby", "games.history", "games.ratings"),
    *("games.personal_data", "games.moderation", "games.tournaments", "games.clubs"),
    *("games.review", "accounts.api", "accounts.notify", "accounts.provider"),
)

urlpatterns = [
    *(path("api/v1/", include(f"{feature}.urls")) for feature in _FEATURES),
    path("api/schema/", published.SchemaView.as_view(**_READS), name="schema"),
    path("api/docs/", SpectacularSwaggerView.as_view(url_name="schema", **_READS), name="docs"),
    path("healthz/", health.healthz),
    path("metrics/", metrics.scrape),
    path("admin/", admin.site.urls),
    path("", include("games.web.urls")),
    path("", include("games.site.urls")),
]

handler400 = "config.api.errors.bad_request"
handler404 = "games.web.views.not_found"
handler500 = "config.api.errors.server_error"
