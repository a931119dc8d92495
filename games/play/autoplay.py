"""Leaving one's forced turns to the server. `upkeep` plays them."""

from uuid import UUID

from games.models import Status
from games.play import schedule
from games.play.draft import Draft
from games.play.tables import require_seat
from games.play.turns import playing_seat
from games.play.writing import change
from games.store.receipts import Key
from games.store.table import Table


def switch(game_id: UUID, user_id: int, mode: str, key: Key | None = None) -> Table:
    def decide(draft: Draft) -> None:
        table = draft.table
        waiting = table.status == Status.WAITING
        seat = require_seat(table, user_id) if waiting else playing_seat(table, user_id)
        if table.places[seat].autoplay != mode:
            draft.update_place(seat, autoplay=str(mode))
            draft.update(due_at=schedule.next_due(draft.table, draft.now))

    return change(game_id, decide, key).table
