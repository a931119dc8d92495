from django.urls import path, register_converter
from django.urls.converters import UUIDConverter

from games.api import (
    account,
    away,
    blocks,
    export,
    games,
    history,
    live,
    lobby,
    moves,
    players,
    talk,
)


class GameIdConverter(UUIDConverter):
    """Some languages print UUIDs in capitals."""

    regex = UUIDConverter.regex.replace("a-f", "a-fA-F")


register_converter(GameIdConverter, "game")

# Tried in order, so the busiest come first.
urlpatterns = [
    path("games/<game:id>/moves/", moves.MovesView.as_view()),
    path("games/<game:id>/", games.GameView.as_view()),
    path("games/<game:id>/log/", live.LogView.as_view()),
    path("games/<game:id>/stream/", live.GameStreamView.as_view()),
    path("games/<game:id>/seen/", talk.SeenView.as_view()),
    path("games/<game:id>/chat/", talk.ChatView.as_view()),
    path("games/<game:id>/join/", lobby.JoinView.as_view()),
    path("games/<game:id>/leave/", lobby.LeaveView.as_view()),
    path("games/<game:id>/start/", lobby.StartView.as_view()),
    path("games/<game:id>/invitations/", lobby.InvitationsView.as_view()),
    path("games/<game:id>/seats/<int:seat>/", lobby.SeatView.as_view()),
    path("games/<game:id>/resign/", moves.ResignView.as_view()),
    path("games/<game:id>/autoplay/", moves.AutoplayView.as_view()),
    path("games/<game:id>/rematch/", lobby.RematchView.as_view()),
    path("games/<game:id>/replay/", history.ReplayView.as_view()),
    path("games/<game:id>/record/", history.RecordView.as_view()),
    path("games/", games.GamesView.as_view()),
    path("me/games/", history.MyGamesView.as_view()),
    path("me/stream/", live.InboxStreamView.as_view()),
    path("me/export/", export.ExportView.as_view()),
    path("me/away/", away.AwayView.as_view()),
    path("me/blocks/", blocks.BlocksView.as_view()),
    path("me/blocks/<str:username>/", blocks.BlockView.as_view()),
    path("me/", account.MeView.as_view()),
    path("users/<str:username>/", players.ProfileView.as_view()),
    path("users/<str:username>/games/", history.PlayerGamesView.as_view()),
    path("leaderboard/", players.LeaderboardView.as_view()),
    path("reports/", talk.ReportsView.as_view()),
]
