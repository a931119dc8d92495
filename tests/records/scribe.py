"""Plays games through the engine and writes them down as the server does."""

import json
import random

from games.bots import easy
from games.engine.events import ForfeitReason, GameEnded, RoundEnded
from games.engine.fairness import FairShuffle, commitment
from games.engine.game import apply, ends_turn, forfeit, ranks, start
from games.engine.log import round_result, write
from games.engine.rules import Rules
from games.engine.sight import seat_view

AT = "2030-01-31T18:00:00.250000Z"
OPEN = {"state": "open", "username": None, "bot": None}


class Scribe:
    def __init__(self, players=4, seed=0, decks=(), rules=None):
        self.rules, self.decks, self.rng = rules or Rules(), decks, random.Random(seed)
        self.secret, self.entropy = self.rng.randbytes(32), [""] * players
        self.shuffle = FairShuffle(self.secret, self.entropy, decks)
        self.places, self.timeouts = [OPEN] * players, [0] * players
        self.log, self.game, self.last_round, self.end = [], None, None, None
        self.seat("join", 0, "ana")

    def note(self, type_, **fields):
        self.log.append({"seq": len(self.log) + 1, "type": type_, "at": AT, **fields})

    def seat(self, type_, seat, username=None, bot=None, **more):
        self.note(type_, seat=seat, username=username, bot=bot, **more)
        state = {"join": "taken", "invite": "invited"}.get(type_)
        self.places[seat] = {"state": state, "username": username, "bot": bot} if state else OPEN
        if all(place["state"] == "taken" for place in self.places):
            people = frozenset(s for s, place in enumerate(self.places) if not place["bot"])
            self.step(start(self.rules, len(self.places), people, self.shuffle))
        return self

    def fill(self, bots=0):
        for seat in range(1, len(self.places)):
            if seat < len(self.places) - bots:
                self.entropy[seat] = f"luck-{seat}"
                self.seat("join", seat, f"guest{seat}")
            else:
                self.seat("join", seat, bot="easy")
        return self

    def step(self, step, **first):
        self.game, events = step
        for event in events:
            type_, round_, seat, fields = write(event)
            place = {"round": round_, "seat": seat}
            self.note(type_, **{k: v for k, v in place.items() if v is not None}, **fields, **first)
            first = {}
            if isinstance(event, RoundEnded):
                self.last_round = round_result(event)
            elif isinstance(event, GameEnded):
                self.end = event

    def move(self, move, by):
        self.step(apply(self.game, self.game.round.turn, move, self.shuffle), by=by)

    def turn(self, late=False, forfeits=True):
        seat = self.game.round.turn
        by = "timeout" if late else "player"
        if seat not in self.game.people or seat in self.game.forfeits:
            by = "bot"
        while True:
            self.move(move := easy.choose(seat_view(self.game, seat), self.rng), by)
            if ends_turn(move, seat, self.game):
                break
        if by != "bot":
            self.timeouts[seat] = self.timeouts[seat] + 1 if late else 0
        if forfeits and by == "timeout" and self.timeouts[seat] == 3 and not self.end:
            self.forfeit(seat, "timeout")
        return self

    def forfeit(self, seat, reason="resigned"):
        self.step(forfeit(self.game, seat, ForfeitReason(reason)))
        return self

    def finish(self, lateness=0.0):
        while not self.end:
            self.turn(late=self.rng.random() < lateness)
        return self

    def abort(self, reason):
        self.note("game_end", winner=None, end_reason=reason)
        self.end = GameEnded(None, reason)
        return self

    def record(self):
        game = self.game
        finished = bool(game and game.end_reason)
        seats = [
            {
                "seat": seat,
                **place,
                "forfeited": bool(game) and seat in game.forfeits,
                "score": game.scores[seat] if game else 0,
                "card_count": len(game.round.hands[seat]) if game else 0,
                "rank": ranks(game)[seat] if finished else None,
            }
            for seat, place in enumerate(self.places)
        ]
        record = {
            "format_version": 3,
            "id": "5b0e7c1a-93d4-4f6e-8a21-0c7d9e3f4b58",
            "status": "finished" if finished else "aborted",
            "rated": False,
            "practice": bool(self.decks),
            "turn_seconds": 259200,
            "created_at": AT,
            "finished_at": AT,
            "rules": self.rules._asdict(),
            "seats": seats,
            "winner": self.end.winner,
            "end_reason": self.end.reason,
            "last_round": self.last_round,
            "decks": self.decks,
            "fairness": {
                "commitment": commitment(self.secret),
                "entropy": self.entropy,
                "secret": self.secret.hex(),
            },
            "log": self.log,
        }
        return json.loads(json.dumps(record))
