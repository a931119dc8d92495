from django.urls import path

from games.tournaments import api

urlpatterns = [
    path("tournaments/", api.TournamentsView.as_view()),
    path("tournaments/<game:id>/", api.TournamentView.as_view()),
    path("tournaments/<game:id>/games/", api.GamesView.as_view()),
    path("tournaments/<game:id>/join/", api.JoinView.as_view()),
    path("tournaments/<game:id>/leave/", api.LeaveView.as_view()),
    path("tournaments/<game:id>/start/", api.StartView.as_view()),
    path("tournaments/<game:id>/abort/", api.AbortView.as_view()),
    path("tournaments/<game:id>/entrants/<str:username>/", api.EntrantView.as_view()),
]
