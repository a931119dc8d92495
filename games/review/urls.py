from django.urls import path

from games.review import api

urlpatterns = [
    path("games/<game:id>/review/", api.ReviewView.as_view()),
    path("games/<game:id>/hint/", api.HintView.as_view()),
    path("games/<game:id>/practice/", api.PracticeView.as_view()),
]
