from django.urls import path

from games.chat import api

urlpatterns = [
    path("games/<game:id>/seen/", api.SeenView.as_view()),
    path("games/<game:id>/chat/", api.ChatView.as_view()),
]
