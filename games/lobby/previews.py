"""A table as its link shows it."""

from uuid import UUID

from games.engine.log import Fields
from games.models import SeatState, Status, Visibility
from games.play.tables import no_such_game, stored
from games.projections.access import opens

_STATES: dict[str, str] = {Status.WAITING: "open", Status.ACTIVE: "started"}


def preview(game_id: UUID, invite_code: str) -> Fields:
    table = stored(game_id)
    if table.visibility != Visibility.PUBLIC and not opens(table, invite_code):
        raise no_such_game()
    free = [place for place in table.places if place.state == SeatState.OPEN]
    return {
        "state": _STATES.get(table.status, "closed"),
        "host": table.host.username,
        "host_display_name": table.host.display_name or None,
        "players": len(table.places),
        "open_seats": 0 if table.over else len(free),
        "rated": table.rated,
        "practice": bool(table.decks),
        "turn_seconds": table.turn_seconds,
        "max_rounds": table.max_rounds,
        "time_limit_seconds": table.time_limit_seconds,
        "rules": table.rules._asdict(),
    }
