"""All that the server keeps about one account."""

from itertools import islice

from accounts.export import account_data
from accounts.models import User
from games.engine.log import Fields
from games.models import Report, Seat
from games.projections.access import sight_of
from games.projections.game import game_view
from games.projections.log import log_view
from games.selectors import chat, players
from games.store import log
from games.store.load import load_many

# A bot's account may have millions of entries. Older logs are left to `games/{id}/log/`.
GAMES_WITH_LOGS = 500


def everything_of(user: User) -> Fields:
    reports = Report.objects.filter(reporter=user).order_by("id")
    return account_data(user) | {
        "profile": players.profile(user),
        "games": _games(user.pk),
        "chat": [
            {"game": said.game_id, "number": said.number, "text": said.text, "at": said.at}
            for said in chat.written_by(user.pk)
        ],
        "reports": list(reports.values("id", "game", "reason", "status", "created_at")),
    }


def _games(user_id: int) -> list[Fields]:
    seats = Seat.objects.filter(user_id=user_id).order_by("-created_at")
    tables = load_many(seats.values_list("game_id", flat=True))
    tables = [table for table in tables if table.place_of(user_id) is not None]
    logs = log.read_many(log.Range(t.id, 0, t.version) for t in islice(tables, GAMES_WITH_LOGS))
    return [
        game_view(table, user_id)
        | {"log": log_view(logs[table.id], sight_of(table, user_id)) if table.id in logs else None}
        for table in tables
    ]
