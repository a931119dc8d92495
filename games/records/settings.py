"""Reads and checks what a record says was fixed before the first deal."""

from datetime import datetime
from typing import NamedTuple

from games.engine import clocks
from games.engine.cards import DECK, Card, Cards
from games.engine.fairness import FairShuffle, commitment
from games.engine.rules import (
    FREE_RANKS,
    HOUSE_RULES,
    MAX_HAND_SIZE,
    MAX_PLAYERS,
    MAX_TARGET_SCORE,
    MIN_HAND_SIZE,
    MIN_PLAYERS,
    ROUND_LIMIT,
    Draw,
    Eights,
    Penalty,
    Rules,
    Scoring,
    conflict,
)
from games.records.format import HOUSE_RULES_FORMAT
from games.records.values import Value

MOST_DECKS = 10
_UUID = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"


class Settings(NamedTuple):
    format_version: int
    rules: Rules
    players: int
    shuffle: FairShuffle
    rated: bool
    max_rounds: int = ROUND_LIMIT
    time_limit: int | None = None
    ends_at: datetime | None = None
    slow: bool = False  # Whether the clock is long enough for time away to count.


def read_settings(record: Value, version: int) -> Settings:
    record.field("id").text(_UUID, "a UUID")
    record.field("created_at").time()
    options = record.field("rules")
    rules = check_rules(options) if version >= HOUSE_RULES_FORMAT else _early_rules(options)
    players = len(record.field("seats").items(MIN_PLAYERS, MAX_PLAYERS))
    if fault := conflict(rules, players):
        options.field(fault[0]).refuse(fault[1].removesuffix("."))
    decks = [_deck(deck) for deck in record.field("decks").items(0, MOST_DECKS)]
    record.field("practice").must_be(bool(decks), "true exactly when decks are preset")
    rated = record.field("rated").flag()
    if decks:
        record.field("rated").must_be(False, "decks are preset")
    shortest = clocks.shortest_turn(rated)
    slow = record.field("turn_seconds").integer(shortest, clocks.LONGEST_TURN) >= clocks.SLOW_TURN
    shuffle = _shuffle(record.field("fairness"), players, decks)
    return Settings(version, rules, players, shuffle, rated, *_limits(record, rated), slow)


def _limits(record: Value, rated: bool) -> tuple[int, int | None, datetime | None]:
    """The round limit, the time limit and its end. A record of format 1 may leave all three out."""
    rounds, limit, ends = map(record.field, ("max_rounds", "time_limit_seconds", "ends_at"))
    max_rounds = ROUND_LIMIT if rounds.absent else rounds.integer(1, ROUND_LIMIT)
    if limit.absent:
        ends.must_be_absent()
        return max_rounds, None, None
    seconds = limit.integer(clocks.shortest_time_limit(rated), clocks.LONGEST_TIME_LIMIT)
    return max_rounds, seconds, None if ends.absent else ends.time()


def check_rules(rules: Value) -> Rules:
    """Reads a `rules` object that has every option. Raises BadRecord."""
    return _sheet_rules(rules)._replace(
        hand_size=rules.field("hand_size").integer(MIN_HAND_SIZE, MAX_HAND_SIZE),
        penalty=rules.field("penalty").choice(Penalty),
        reshuffle=rules.field("reshuffle").flag(),
        skip_rank=rules.field("skip_rank").choice(FREE_RANKS),
        reverse_rank=rules.field("reverse_rank").choice(FREE_RANKS),
        scoring=rules.field("scoring").choice(Scoring),
    )


def _early_rules(rules: Value) -> Rules:
    """The rules in a record of format 1 or 2, where a house rule is left out or has its default."""
    found, why = _sheet_rules(rules), f"house rules need format {HOUSE_RULES_FORMAT}"
    rules.field("draw").choice((Draw.UNTIL_PLAYABLE, Draw.ONCE_AND_PASS), why)
    for name in HOUSE_RULES:
        if not rules.field(name).absent:
            rules.field(name).must_be(getattr(found, name), why)
    return found


def _sheet_rules(rules: Value) -> Rules:
    return Rules(
        draw_two=rules.field("draw_two").flag(),
        skip=rules.field("skip").flag(),
        reverse=rules.field("reverse").flag(),
        eights=rules.field("eights").choice(Eights),
        draw=rules.field("draw").choice(Draw),
        target_score=rules.field("target_score").integer(1, MAX_TARGET_SCORE),
    )


def _deck(deck: Value) -> Cards:
    cards: list[Card] = []
    for item in deck.items(len(DECK), len(DECK)):
        if item.card() in cards:
            item.expected("a card that is not yet in this deck")
        cards.append(item.card())
    return tuple(cards)


def _shuffle(fairness: Value, players: int, decks: list[Cards]) -> FairShuffle:
    secret = bytes.fromhex(fairness.field("secret").text(r"[0-9a-f]{64}", "32 bytes in hex"))
    fairness.field("commitment").must_be(commitment(secret), "the SHA-256 of fairness.secret")
    entropy = [
        item.text(r"[A-Za-z0-9_-]{0,64}", "up to 64 letters, digits, _ or -")
        for item in fairness.field("entropy").items(players, players)
    ]
    return FairShuffle(secret, entropy, decks)
