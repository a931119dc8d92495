from django.urls import path

from games.web import views

urlpatterns = [
    path("", views.index, name="web"),
    path("manifest.webmanifest/", views.manifest),
    path("service-worker.js/", views.service_worker),
    path("static/client/<str:version>/<path:name>", views.asset),
]
