"""A review, as its player sees it."""

from itertools import groupby
from operator import itemgetter
from uuid import UUID

import orjson
from django.utils.translation import gettext as _

from config.api.problems import Problem
from games.engine.log import Fields
from games.play.tables import require_seat, stored
from games.review.models import Review
from games.store.table import Table

_LUCKS = ("luck", "deal_luck", "draw_luck")


def played(game_id: UUID, user_id: int) -> Table:
    """A game that is over, in which the account had a seat. Raises a Problem for any other."""
    table = stored(game_id)
    require_seat(table, user_id)
    if not table.over:
        raise Problem("game_not_over", _("This game is not over. Ask once it is."))
    return table


def review_of(table: Table, user_id: int) -> Fields:
    review = Review.objects.defer("rounds").filter(user_id=user_id, game_id=table.id).first()
    if review is None:
        raise Problem("not_found", _("You have not asked for a review of this game."))
    if review.failed:
        raise Problem("review_failed", _("The server could not review this game. Ask again."))
    if not review.ready:
        nothing: Fields = {"decisions": [], "rounds": [], **dict.fromkeys(_LUCKS)}
        return {"status": "pending", "progress": review.reached / table.version, **nothing}
    stretches = [orjson.loads(line) for line in review.rounds.splitlines()]
    by_round = groupby(stretches, itemgetter("number"))
    return {
        "status": "ready",
        "progress": 1.0,
        "decisions": [decision for each in stretches for decision in each["decisions"]],
        "rounds": [_round(number, list(parts)) for number, parts in by_round],
        **_luck(stretches),
    }


def _round(number: int, stretches: list[Fields]) -> Fields:
    chances = [chance for each in stretches for chance in each["chances"]]
    return {"number": number, **_luck(stretches), "chances": chances}


def _luck(stretches: list[Fields]) -> Fields:
    deal = sum((each["deal_luck"] for each in stretches), 0.0)
    draws = sum((each["draw_luck"] for each in stretches), 0.0)
    return dict(zip(_LUCKS, (round(luck, 4) for luck in (deal + draws, deal, draws)), strict=True))
