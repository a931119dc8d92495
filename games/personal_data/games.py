"""This app's entries in `accounts.personal_data.registry`."""

from accounts.personal_data.registry import register
from games.models import Backlog, Game, MoveLogEntry, Seat, Standing
from games.ratings import leaderboard

for _model in (Game, Seat, MoveLogEntry):
    register(
        _model,
        kept="A game is its other players' too, and holds ids and no names.",
        withheld="Games are exported in parts: see `games.personal_data.export`.",
    )
register(Backlog, kept="It goes once the games are changed.", withheld="Only work to be done.")
register(Standing, kept="Only numbers.", export={"profile": leaderboard.profile})
