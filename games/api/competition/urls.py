from django.urls import path

import games.api.urls  # noqa: F401  It registers the converter for a game's id.
from games.api.competition import matching, ratings, sharing, spreadsheet

urlpatterns = [
    path("games/match/", matching.MatchView.as_view()),
    path("games/<game:id>/share/", sharing.ShareView.as_view()),
    path("shared/<str:code>/", sharing.SharedView.as_view()),
    path("me/games.csv/", spreadsheet.GamesCsvView.as_view()),
    path("users/<str:username>/ratings/", ratings.RatingsView.as_view()),
    path("users/<str:username>/versus/<str:other>/", ratings.VersusView.as_view()),
]
