"""The rows that stand for a table: what `commit` writes, and what `load` reads back."""

from typing import Any

import orjson

from games.engine.plan import plan_body
from games.engine.round import Round
from games.store.table import Entry, Table

Columns = dict[str, Any]


def fixed_game_row(table: Table) -> Columns:
    return table.rules._asdict() | {
        "id": table.id,
        "players": len(table.places),
        "visibility": table.visibility,
        "rated": table.rated,
        "turn_seconds": table.turn_seconds,
        "decks": "\n".join(" ".join(deck) for deck in table.decks),
        "secret": table.secret,
        "invite_code": table.invite_code,
        "created_at": table.created_at,
        "max_rounds": table.max_rounds,
        "time_limit_seconds": table.time_limit_seconds,
        "club_id": table.club and table.club.id,
        "tournament_id": table.tournament_id,
        "stage": table.stage,
        "audience": _ids(table.audience),
    }


def game_row(table: Table) -> Columns:
    return {
        "status": str(table.status),
        "version": table.version,
        "host_id": table.host_id,
        "updated_at": table.updated_at,
        "expires_at": table.expires_at,
        "finished_at": table.finished_at,
        "round_number": table.game.round.number if table.game else 0,
        "last_round": table.last_round,
        "waiting_on_id": table.waiting_on,
        "deadline": table.deadline,
        "winner": table.winner,
        "end_reason": str(table.end_reason),
        "record_format": table.record_format,
        "ends_at": table.ends_at,
        "removed": _ids(table.removed),
    }


def seat_rows(table: Table) -> list[Columns]:
    game = table.game
    forfeits = game.forfeits if game else ()
    return [
        {
            "state": str(place.state),
            "user_id": place.user_id,
            "bot": str(place.bot),
            "entropy": place.entropy,
            "timeouts": place.timeouts,
            "score": game.scores[seat] if game else 0,
            "forfeit_order": forfeits.index(seat) if seat in forfeits else None,
            "rank": rank,
            "status": str(table.status),
            "finished_at": table.finished_at,
            "forfeit_reason": str(place.forfeit_reason),
            "autoplay": str(place.autoplay),
            "away_until": place.away_until,
            "matched": place.matched,
            "leeway": place.leeway,
            "plan": place.plan and plan_body(place.plan),
            "plan_edits": place.plan_edits,
        }
        for seat, (place, rank) in enumerate(zip(table.places, table.ranks, strict=True))
    ]


def round_row(round_: Round) -> Columns:
    return {
        "dealer": round_.dealer,
        "turn": round_.turn,
        "direction": round_.direction,
        "stock": " ".join(round_.stock),
        "discards": " ".join(round_.discards),
        "suit": round_.suit.value,
        "passes": round_.passes,
        "owed": round_.owed,
        "drawn": round_.drawn,
        "reshuffles": round_.reshuffles,
    }


def hand_rows(round_: Round) -> list[Columns]:
    return [hand_row(round_, seat) for seat in range(len(round_.hands))]


def hand_row(round_: Round, seat: int) -> Columns:
    return {"round_number": round_.number, "seat": seat, "cards": " ".join(round_.hands[seat])}


def entry_row(table: Table, entry: Entry) -> Columns:
    columns = entry._asdict() | {"game_id": table.id, "type": str(entry.type)}
    del columns["username"]
    return columns


def _ids(accounts: frozenset[int]) -> str:
    return " ".join(map(str, sorted(accounts)))


def as_json(value: Any) -> str:
    return orjson.dumps(value).decode()
