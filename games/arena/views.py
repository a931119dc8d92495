"""A game in memory, as the API would show it to a seat."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import uuid4

import orjson

from games.bots.levels import Level
from games.engine.events import Dealt, Event, RoundEnded
from games.engine.fairness import commitment
from games.engine.game import Game, legal_moves
from games.engine.log import MOVE_TYPES, By, Fields, round_result, write
from games.engine.moves import move_body
from games.engine.rules import ROUND_LIMIT
from games.engine.sight import Sight, public_round, visible_fields

_TURN = timedelta(days=3)


class ShownGame:
    """Follows a game's events. `levels` has None for each seat that a function plays.

    What it shows has been through JSON, so it has no more than a reply's types, and whoever gets
    it may change it.
    """

    game: Game

    def __init__(self, levels: Sequence[Level | None]) -> None:
        self.levels = levels
        self.names = [None if level else f"player{seat}" for seat, level in enumerate(levels)]
        self.id, self.now = uuid4(), datetime.now(UTC)
        self.commitment = commitment(self.id.bytes)
        self.version = len(levels)  # Each seat has joined.
        self.last_round: Fields | None = None
        self.logs: dict[int, list[Fields]] = {s: [] for s, name in enumerate(self.names) if name}

    def follow(self, game: Game, event: Event) -> None:
        self.game = game
        self.version += 1
        if isinstance(event, RoundEnded):
            self.last_round = round_result(event)
        for reader, log in self.logs.items():
            if isinstance(event, Dealt):
                log.clear()
            log.append(self._entry(event, reader))

    def log(self, seat: int) -> list[Fields]:
        """This round's entries, from its deal on."""
        return list(_as_sent(self.logs[seat]))

    def view(self, seat: int) -> Fields:
        """The game view of the seat that is on turn."""
        game, round_ = self.game, self.game.round
        view = {
            "id": self.id,
            "status": "active",
            "version": self.version,
            "visibility": "public",
            "rated": False,
            "practice": False,
            "turn_seconds": int(_TURN.total_seconds()),
            "max_rounds": ROUND_LIMIT,
            "time_limit_seconds": None,
            "host": self.names[0],
            "invited": False,
            "removed": False,
            "voided": False,
            "invite_code": None,
            "rematch_id": None,
            "tournament": None,
            "club": None,
            "created_at": self.now,
            "updated_at": self.now,
            "expires_at": None,
            "ends_at": None,
            "finished_at": None,
            "rules": game.rules._asdict(),
            "seats": [self._seat(each) for each in range(len(self.levels))],
            "round": public_round(round_, self.now + _TURN),
            "last_round": self.last_round,
            "you": {
                "seat": seat,
                "hand": round_.hands[seat],
                "legal_moves": [move_body(move) for move in legal_moves(game, seat)],
                "autoplay": "off",
                "plan": None,
                "your_turn": True,
            },
            "winner": None,
            "end_reason": None,
            "fairness": {
                "commitment": self.commitment,
                "entropy": [""] * len(self.levels),
                "secret": None,
            },
        }
        return dict(_as_sent(view))

    def _seat(self, seat: int) -> Fields:
        return {
            "seat": seat,
            "state": "taken",
            "username": self.names[seat],
            "display_name": None,
            "bot": self.levels[seat],
            "is_bot_account": self.levels[seat] is None,
            "forfeited": False,
            "forfeit_reason": None,
            "timeouts": 0,
            "away_until": None,
            "score": self.game.scores[seat],
            "card_count": len(self.game.round.hands[seat]),
            "rank": None,
            "rating_change": None,
        }

    def _entry(self, event: Event, reader: int) -> Fields:
        type_, round_number, seat, fields = write(event)
        entry: Fields = {"seq": self.version, "type": type_, "at": self.now, "round": round_number}
        if seat is not None:
            entry["seat"] = seat
            if type_ in MOVE_TYPES:
                fields["by"] = By.BOT if self.levels[seat] else By.PLAYER
        return entry | visible_fields(type_, seat, fields, Sight(reader))


def _as_sent(data: Any) -> Any:
    return orjson.loads(orjson.dumps(data, option=orjson.OPT_UTC_Z))
