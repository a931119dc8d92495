from django.urls import path

from games.web import views

urlpatterns = [
    path("", views.index, name="web"),
    path("static/client/<str:version>/<path:name>", views.asset),
]
