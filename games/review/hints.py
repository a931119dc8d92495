"""The move that the coach would make in a player's place."""

import logging

from django.utils.translation import gettext as _

from config.api.problems import Problem
from games.engine.moves import Move
from games.engine.sight import Sight, seat_view
from games.play.search.searcher import Searcher, SearchFailed
from games.play.tables import require_seat
from games.projections.log import log_view
from games.store import log
from games.store.table import Table

logger = logging.getLogger(__name__)
searcher = Searcher(niceness=5, seconds=10)


def require_allowed(table: Table, user_id: int) -> None:
    # A seat that is forfeited, or whose account is deleted, still has its account's id.
    if table.user_ids != [user_id] or table.rated or table.tournament_id:
        detail = _("Hints are only for a table at which all the other players are bots.")
        raise Problem("hint_not_allowed", detail)
    if table.on_turn != user_id:
        raise Problem("hint_not_allowed", _("You can have a hint only on your turn."))


def hint(table: Table, user_id: int) -> Move:
    """The move for an account that is on turn."""
    assert table.game
    seat = require_seat(table, user_id)
    view = seat_view(table.game, seat)
    if len(legal := view.legal_moves) == 1:
        return legal[0]
    seen = log_view(log.read_round(table), Sight(seat))
    try:
        move: Move = searcher.run("games.bots.coach:hint", view, seen)
    except SearchFailed:
        logger.exception("A hint for game %s failed.", table.id)
        detail = _("The server could not work out a hint. Try again in a moment.")
        raise Problem("unavailable", detail) from None
    return move
