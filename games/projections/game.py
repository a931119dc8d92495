"""The game view, and its short form for the inbox's stream."""

from games.engine.fairness import commitment
from games.engine.game import legal_moves
from games.engine.log import Fields
from games.engine.moves import Move
from games.engine.round import CLOCKWISE
from games.models import Status
from games.store.table import Table


def game_view(table: Table, user_id: int | None) -> Fields:
    seat = table.seat_of(user_id)
    waiting = table.status == Status.WAITING
    return {
        "id": table.id,
        "status": table.status,
        "version": table.version,
        "visibility": table.visibility,
        "rated": table.rated,
        "practice": bool(table.decks),
        "turn_seconds": table.turn_seconds,
        "host": table.places[0].username,
        "invited": waiting and seat is None and table.place_of(user_id) is not None,
        "invite_code": None if seat is None else table.invite_code or None,
        "rematch_id": table.rematch_id,
        "created_at": table.created_at,
        "updated_at": table.updated_at,
        "expires_at": table.expires_at,
        "finished_at": table.finished_at,
        "rules": table.rules._asdict(),
        "seats": seat_views(table),
        "round": round_view(table),
        "last_round": table.last_round,
        "you": None if seat is None else _you(table, seat, table.waiting_on == user_id),
        "winner": table.winner,
        "end_reason": table.end_reason or None,
        "fairness": {
            "commitment": commitment(bytes.fromhex(table.secret)),
            "entropy": [place.entropy for place in table.places],
            "secret": table.secret if table.over else None,
        },
    }


def summary(table: Table, user_id: int) -> Fields:
    return {
        "id": table.id,
        "status": table.status,
        "version": table.version,
        "your_turn": table.waiting_on == user_id,
    }


def seat_views(table: Table) -> list[Fields]:
    game, ranks = table.game, table.ranks
    return [
        {
            "seat": seat,
            "state": place.state,
            "username": place.username,
            "bot": place.bot or None,
            "forfeited": seat in game.forfeits if game else False,
            "score": game.scores[seat] if game else 0,
            "card_count": len(game.round.hands[seat]) if game else 0,
            "rank": ranks[seat],
        }
        for seat, place in enumerate(table.places)
    ]


def round_view(table: Table) -> Fields | None:
    if table.game is None or table.over:
        return None
    round_ = table.game.round
    return {
        "number": round_.number,
        "dealer": round_.dealer,
        "turn": round_.turn,
        "direction": "clockwise" if round_.direction == CLOCKWISE else "counterclockwise",
        "top_card": round_.top_card,
        "suit": round_.suit,
        "stock": len(round_.stock),
        "deadline": table.deadline,
    }


def _you(table: Table, seat: int, on_turn: bool) -> Fields:
    game = table.game
    return {
        "seat": seat,
        "hand": game.round.hands[seat] if game else (),
        "legal_moves": [_body(move) for move in legal_moves(game, seat)]
        if game and on_turn
        else [],
    }


def _body(move: Move) -> Fields:
    return {name: value for name, value in zip(Move._fields, move, strict=True) if value}
