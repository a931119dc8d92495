from django.urls import path

from games.history.api import games, sharing, spreadsheet

urlpatterns = [
    path("me/games/", games.MyGamesView.as_view()),
    path("me/games.csv/", spreadsheet.GamesCsvView.as_view()),
    path("users/<str:username>/games/", games.PlayerGamesView.as_view()),
    path("games/<game:id>/replay/", games.ReplayView.as_view()),
    path("games/<game:id>/record/", games.RecordView.as_view()),
    path("games/<game:id>/share/", sharing.ShareView.as_view()),
    path("shared/<str:code>/", sharing.SharedView.as_view()),
]
