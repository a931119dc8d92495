"""Every value of a record is changed in turn, and then many at random."""

import contextlib
import json
import random

import pytest

from games.engine.cards import CARDS, SUITS
from games.engine.rules import Rules
from games.records.reading import parse
from games.records.verify import BadRecord, verify
from tests.engine.positions import SAMPLE_DECK, move
from tests.records.scribe import Scribe

GONE = object()
JUNK = [None, True, False, 0, -1, 1.0, 10**400, float("nan"), "", "\x1b[2J\ud800", [], [[]], {}]


def record_with_everything():
    """Short, because it is checked once for each change."""
    scribe = Scribe(seed=5, decks=[SAMPLE_DECK], rules=Rules(target_score=1))
    scribe.seat("invite", 1, "ben").seat("decline", 1, "ben").seat("join", 1, "cy_1")
    scribe.seat("leave", 1, "cy_1").fill(bots=1)
    for text in ("9S", "2S", "QS", "QC", "AC"):
        scribe.move(move(text), "bot" if scribe.game.round.turn == 3 else "player")
    return scribe.forfeit(2).finish().record()


def places(node, path=()):
    parts = node.items() if isinstance(node, dict) else enumerate(node)
    for key, value in list(parts):
        yield node, key, (*path, key)
        if isinstance(value, dict | list):
            yield from places(value, (*path, key))


@contextlib.contextmanager
def changed(parent, key, value):
    before = parent.copy()
    if value is GONE:
        del parent[key]
    else:
        parent[key] = value
    yield
    parent.clear()
    parent.update(before) if isinstance(parent, dict) else parent.extend(before)


def near_misses(value):
    if isinstance(value, bool):
        return [not value, int(value)]
    if isinstance(value, int):
        return [value + 1, bool(value) if value in (0, 1) else float(value)]
    if isinstance(value, str) and value in CARDS:
        return ["AS" if value != "AS" else "KS"]
    if value in SUITS:
        return [SUITS[SUITS.index(value) - 1]]
    if isinstance(value, str):
        return [value + "!"]
    return [0] if value is None else [None]


def passes(record):
    try:
        verify(record)
    except BadRecord as problem:
        assert str(problem).isascii() and str(problem).isprintable()
        return False
    return True


def test_no_value_can_be_changed_or_left_out_unnoticed():
    record = record_with_everything()
    assert passes(record)
    assert {"draw", "forfeit", "round_end", "leave"} <= {entry["type"] for entry in record["log"]}
    unnoticed = set()
    for parent, key, path in places(record):
        for value in (GONE, *near_misses(parent[key])):
            with changed(parent, key, value):
                if passes(record):
                    unnoticed.add(path)
    # A clock leaves no trace, the points pass a target of 2 as well, and the stock never runs out.
    assert unnoticed == {("turn_seconds",), ("rules", "target_score"), ("rules", "reshuffle")}


def test_no_two_entries_can_change_places_once_the_seats_are_taken():
    record = record_with_everything()
    log = record["log"]
    deal = [entry["type"] for entry in log].index("deal")
    for at in range(deal - 1, len(log) - 1):
        if "forfeit" in (log[at]["type"], log[at + 1]["type"]):
            continue  # A player may resign at any moment.
        swapped = [log[at + 1] | {"seq": at + 1}, log[at] | {"seq": at + 2}]
        assert not passes(record | {"log": log[:at] + swapped + log[at + 2 :]}), at


def test_junk_anywhere_is_a_bad_record_and_never_a_crash():
    record, rng = record_with_everything(), random.Random(1)
    spots = list(places(record))
    refused = 0
    for _ in range(500):
        (parent, key, _), (other, other_key, _) = rng.sample(spots, 2)
        with changed(parent, key, rng.choice([*JUNK, *[other[other_key]] * 6])):
            refused += not passes(record)
    assert refused > 475


@pytest.mark.parametrize("junk", [*JUNK, b"{}", {1: 2}, object()])
def test_junk_in_place_of_a_record(junk):
    assert not passes(junk)


def test_damaged_bytes_are_a_bad_record_and_never_a_crash():
    text, rng = json.dumps(Scribe(2).fill().turn().forfeit(0).record()), random.Random(2)
    refused = 0
    for _ in range(1000):
        data = bytearray(text.encode(rng.choice(["utf-8", "utf-16", "utf-16-be", "utf-32"])))
        start = rng.choice([0, rng.randrange(len(data))])
        data[start : start + rng.randint(1, 3)] = rng.randbytes(rng.randint(0, 3))
        try:
            refused += not passes(parse(bytes(data)))
        except BadRecord:
            refused += 1
    assert refused > 900
