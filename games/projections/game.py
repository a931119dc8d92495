"""The game view, and its short form for the inbox's stream."""

from datetime import datetime

from django.utils import timezone

from games.engine.fairness import commitment
from games.engine.game import legal_moves
from games.engine.log import Fields
from games.engine.moves import move_body
from games.engine.plan import plan_body
from games.engine.sight import Sight, public_round
from games.models import Status
from games.store.table import Place, Table


def game_view(table: Table, user_id: int | None) -> Fields:
    seat, over = table.seat_of(user_id), table.over
    waiting = table.status == Status.WAITING
    return {
        "id": table.id,
        "status": table.status,
        "version": table.version,
        "visibility": table.visibility,
        "rated": table.rated,
        "practice": bool(table.decks),
        "turn_seconds": table.turn_seconds,
        "max_rounds": table.max_rounds,
        "time_limit_seconds": table.time_limit_seconds,
        "tournament": table.tournament_id and {"id": table.tournament_id, "stage": table.stage},
        "club": table.club and table.club._asdict(),
        "host": table.host.username,
        "invited": waiting and seat is None and table.place_of(user_id) is not None,
        "removed": user_id in table.removed,
        "invite_code": None if seat is None else table.invite_code or None,
        "rematch_id": table.rematch_id,
        "created_at": table.created_at,
        "updated_at": table.updated_at,
        "expires_at": table.expires_at,
        "ends_at": table.ends_at,
        "finished_at": table.finished_at,
        "voided": table.voided_at is not None,
        "rules": table.rules._asdict(),
        "seats": seat_views(table, with_absences=waiting or (seat is not None and not over)),
        "round": round_view(table),
        "last_round": table.last_round,
        "you": None if seat is None else _you(table, seat, table.on_turn == user_id),
        "winner": table.winner,
        "end_reason": table.end_reason or None,
        "fairness": {
            "commitment": commitment(bytes.fromhex(table.secret)),
            "entropy": [place.entropy for place in table.places],
            "secret": table.secret if over else None,
        },
    }


def summary(table: Table, user_id: int) -> Fields:
    return {
        "id": table.id,
        "status": table.status,
        "version": table.version,
        "your_turn": table.waiting_on == user_id,
    }


def seat_views(table: Table, *, with_absences: bool = False) -> list[Fields]:
    game, ranks = table.game, table.ranks
    return [
        {
            "seat": seat,
            "state": place.state,
            "username": place.username,
            "display_name": place.display_name or None,
            "bot": place.bot or None,
            "forfeited": seat in game.forfeits if game else False,
            "score": game.scores[seat] if game else 0,
            "card_count": len(game.round.hands[seat]) if game else 0,
            "rank": ranks[seat],
            "is_bot_account": bool(place.is_bot_account),
            "timeouts": place.timeouts,
            "away_until": _away_until(place) if with_absences else None,
            "forfeit_reason": place.forfeit_reason or None,
            "rating_change": place.rating_change,
        }
        for seat, place in enumerate(table.places)
    ]


def seats_with_hands(table: Table, sight: Sight) -> list[Fields]:
    """The seats, each with its `hand`, which is None where `sight` cannot see it."""
    hands = table.game.round.hands if table.game else [()] * len(table.places)
    return [
        view | {"hand": hand if sight.sees_cards_of(view["seat"]) else None}
        for view, hand in zip(seat_views(table), hands, strict=True)
    ]


def round_view(table: Table) -> Fields | None:
    if table.game is None or table.over:
        return None
    return public_round(table.game.round, table.deadline)


def _away_until(place: Place) -> datetime | None:
    return place.away_until if place.away_until and place.away_until > timezone.now() else None


def _you(table: Table, seat: int, on_turn: bool) -> Fields:
    game, place = table.game, table.places[seat]
    return {
        "seat": seat,
        "hand": game.round.hands[seat] if game else (),
        "legal_moves": [move_body(move) for move in legal_moves(game, seat)]
        if game and on_turn
        else [],
        "your_turn": on_turn and table.automatic_move is None,
        "autoplay": place.autoplay,
        "plan": place.plan and plan_body(place.plan),
    }
