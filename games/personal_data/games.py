"""This app's entries in `accounts.personal_data.registry`."""

from accounts.personal_data.registry import register
from games.models import Game, MoveLogEntry, Seat, Standing
from games.ratings import leaderboard

for _model in (Game, Seat, MoveLogEntry):
    register(
        _model,
        kept="A game is its other players' too, and holds ids and no names.",
        withheld="Games are exported in parts: see `games.personal_data.export`.",
    )
register(Standing, kept="Only numbers.", export={"profile": leaderboard.profile})
