from django.urls import path

from games.lobby.api import blocks, preview, quick_match, seats, tables

urlpatterns = [
    path("games/", tables.GamesView.as_view()),
    path("games/match/", quick_match.MatchView.as_view()),
    path("games/<game:id>/preview/", preview.PreviewView.as_view()),
    path("games/<game:id>/join/", seats.JoinView.as_view()),
    path("games/<game:id>/leave/", seats.LeaveView.as_view()),
    path("games/<game:id>/start/", seats.StartView.as_view()),
    path("games/<game:id>/invitations/", seats.InvitationsView.as_view()),
    path("games/<game:id>/seats/<int:seat>/", seats.SeatView.as_view()),
    path("games/<game:id>/rematch/", seats.RematchView.as_view()),
    path("me/blocks/", blocks.BlocksView.as_view()),
    path("me/blocks/<str:username>/", blocks.BlockView.as_view()),
]
