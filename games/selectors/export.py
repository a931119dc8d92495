"""All that the server keeps about one account."""

from collections.abc import Iterable
from uuid import UUID

from accounts.export import account_data
from accounts.models import User
from games.engine.log import Fields
from games.models import Report
from games.projections.access import sight_of
from games.projections.game import game_view
from games.projections.log import log_view
from games.selectors import chat, players
from games.store import log
from games.store.load import load_many


def all_but_games(user: User) -> Fields:
    reports = Report.objects.filter(reporter=user).order_by("id")
    return account_data(user) | {
        "profile": players.profile(user),
        "chat": [
            {"game": said.game_id, "number": said.number, "text": said.text, "at": said.at}
            for said in chat.written_by(user.pk)
        ],
        "reports": list(reports.values("id", "game", "reason", "status", "created_at")),
    }


def games(user_id: int, game_ids: Iterable[UUID]) -> list[Fields]:
    tables = [table for table in load_many(game_ids) if table.place_of(user_id) is not None]
    logs = log.read_many(log.Range(table.id, 0, table.version) for table in tables)
    return [
        game_view(table, user_id) | {"log": log_view(logs[table.id], sight_of(table, user_id))}
        for table in tables
    ]
