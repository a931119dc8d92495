"""All that a game's page shows. Templates get these projections, and never the stored table."""

from bisect import bisect_right
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from games.engine.cards import SYMBOLS
from games.engine.log import EntryType, Fields
from games.engine.sight import Sight
from games.history.selectors import table_at
from games.moderation.admin import narration, words
from games.projections.game import game_view, seats_with_hands
from games.projections.log import log_view
from games.store import log
from games.store.table import Place, Table


def describe(table: Table, seq: int | None, sight: Sight) -> dict[str, Any]:
    """The page's context, as of entry `seq` or as the game is now."""
    game = game_view(table, None)
    seq = table.version if seq is None else max(1, min(seq, table.version))
    names = [narration.occupant(seat) for seat in game["seats"]]
    # Two bots of one level would read as one player.
    names = [f"{n} (seat {seat})" if names.count(n) > 1 else n for seat, n in enumerate(names)]
    entries = log_view(log.read_all(table), sight)
    entries = narration.with_context(entries, game)
    now = game | {"seats": seats_with_hands(table, sight)}
    then = now if seq == table.version else table_at(table, seq, sight)
    return {
        "game": game,
        "live": not table.over,
        "rules": words.rules(table.rules),
        "clock": words.duration(timedelta(seconds=table.turn_seconds)),
        "time_limit": table.time_limit_seconds
        and words.duration(timedelta(seconds=table.time_limit_seconds)),
        "ending": words.ENDINGS[table.end_reason] if table.over else None,
        "seats": [
            seat | {"name": name, "user_id": place.user_id, "away_until": _away_until(table, place)}
            for seat, name, place in zip(game["seats"], names, table.places, strict=True)
        ],
        "felt": _felt(then),
        "seq": seq,
        "happened": narration.sentence(entries[seq - 1], names),
        "log": [
            {"seq": entry["seq"], "at": entry["at"], "words": narration.sentence(entry, names)}
            for entry in _round_with(entries, seq)
        ],
        "rounds": _rounds(entries, names),
    }


def _away_until(table: Table, place: Place) -> datetime | None:
    away = not table.over and place.away_until and place.away_until > timezone.now()
    return place.away_until if away else None


def _felt(then: Fields) -> Fields:
    round_ = then["round"]
    return {
        "status": then["status"],
        "round": round_,
        "turn": round_["turn"] if round_ and not _decided(then) else None,
        "top_card": round_ and words.cards([round_["top_card"]]),
        "symbol": round_ and SYMBOLS[round_["suit"]],
        "seats": [
            seat
            | {
                "name": narration.occupant(seat),
                "faces": words.cards(seat["hand"] or ()),
                "backs": range(seat["card_count"] if seat["hand"] is None else 0),
            }
            for seat in then["seats"]
        ],
    }


def _decided(then: Fields) -> bool:
    """Whether the round is over, so that nobody is to play until the next deal."""
    scored = then["last_round"] and then["last_round"]["number"] == then["round"]["number"]
    return bool(scored) or not all(seat["card_count"] for seat in then["seats"])


def _round_with(entries: list[Fields], seq: int) -> list[Fields]:
    """The entries of one round. The seating belongs to the first."""
    later_deals = [entry["seq"] for entry in entries if entry["type"] == EntryType.DEAL][1:]
    starts = [1, *later_deals, len(entries) + 1]
    at = bisect_right(starts, seq)
    return entries[starts[at - 1] - 1 : starts[at] - 1]


def _rounds(entries: list[Fields], names: list[str]) -> list[Fields]:
    rounds: list[Fields] = []
    for entry in entries:
        if entry["type"] == EntryType.DEAL:
            dealer = names[entry["dealer"]]
            rounds.append({"number": entry["round"], "seq": entry["seq"], "dealer": dealer})
        elif entry["type"] == EntryType.ROUND_END:
            rounds[-1] |= {"result": narration.sentence(entry, names), "scores": entry["scores"]}
    return rounds
