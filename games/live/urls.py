from django.urls import path

from games.live import api

urlpatterns = [
    path("games/<game:id>/log/", api.LogView.as_view()),
    path("games/<game:id>/stream/", api.GameStreamView.as_view()),
    path("me/stream/", api.InboxStreamView.as_view()),
]
