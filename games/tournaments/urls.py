from django.urls import path

from games.tournaments.api import boards, entering, organising, reading, tournaments

urlpatterns = [
    path("tournaments/", tournaments.TournamentsView.as_view()),
    path("tournaments/<game:id>/", tournaments.TournamentView.as_view()),
    path("tournaments/<game:id>/preview/", reading.PreviewView.as_view()),
    path("tournaments/<game:id>/games/", reading.GamesView.as_view()),
    path("tournaments/<game:id>/standings.csv/", reading.StandingsCsvView.as_view()),
    path("tournaments/<game:id>/posts/", boards.PostsView.as_view()),
    path("tournaments/<game:id>/join/", entering.JoinView.as_view()),
    path("tournaments/<game:id>/leave/", entering.LeaveView.as_view()),
    path("tournaments/<game:id>/start/", organising.StartView.as_view()),
    path("tournaments/<game:id>/abort/", organising.AbortView.as_view()),
    path("tournaments/<game:id>/adjustments/", organising.AdjustmentsView.as_view()),
    path("tournaments/<game:id>/entrants/", organising.EntrantsView.as_view()),
    path("tournaments/<game:id>/entrants/<str:username>/", organising.EntrantView.as_view()),
]
