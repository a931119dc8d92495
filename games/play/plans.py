"""Setting and ending one's plan. `upkeep` follows it."""

from uuid import UUID

from django.utils.translation import gettext as _

from config.api.problems import Problem
from games.engine.plan import Plan, offered_plan
from games.play import schedule
from games.play.draft import Draft
from games.play.tables import stored
from games.play.turns import playing_seat
from games.play.writing import change
from games.store.table import Table


def set_plan(game_id: UUID, user_id: int, plan: Plan) -> Table:
    def decide(draft: Draft) -> None:
        seat = playing_seat(draft.table, user_id)
        round_ = draft.game.round
        if plan.round != round_.number:
            detail = _(
                "The game is in round {actual}, not {sent}. Read it again, then make a plan."
            )
            raise Problem("stale_version", detail.format(actual=round_.number, sent=plan.round))
        if not set(plan.cards) <= set(round_.hands[seat]):
            raise Problem("card_not_in_hand", _("The plan has a card that is not in your hand."))
        _replace(draft, seat, plan)

    return change(game_id, decide).table


def end_plan(game_id: UUID, user_id: int) -> None:
    change(game_id, lambda draft: _replace(draft, playing_seat(draft.table, user_id), None))


def offer(game_id: UUID, user_id: int) -> Plan:
    table = stored(game_id)
    seat = playing_seat(table, user_id)
    assert table.game, "A running game has been dealt."
    return offered_plan(table.game, seat)


def _replace(draft: Draft, seat: int, plan: Plan | None) -> None:
    """Changes only what no other viewer is shown: the seat's plan, and when the worker looks."""
    place = draft.table.places[seat]
    if place.plan != plan:
        draft.update_place(seat, plan=plan, plan_edits=place.plan_edits + 1)
        draft.update(due_at=schedule.next_due(draft.table, draft.now))
