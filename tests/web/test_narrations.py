"""The web client, the terminal and the admin each tell every kind of log entry in its own words."""

import re

from games.engine.events import EndReason, ForfeitReason
from games.engine.log import MOVE_TYPES, SEATING_TYPES, By, EntryType
from games.engine.rules import PRESETS, Rules
from games.moderation.admin import narration as admin
from games.terminal import narration as terminal
from tests.support.postgres import sqlite_run

pytestmark = sqlite_run

NAMES = ["ana", "ben", "cat"]
GAME = {
    "status": "finished",
    "you": None,
    "rules": Rules()._asdict(),
    "last_round": {"number": 3},
    "max_rounds": 3,
    "ends_at": None,
    "seats": [
        {"seat": seat, "username": name, "bot": None, "forfeited": False, "score": 60 * seat}
        for seat, name in enumerate(NAMES)
    ],
}
HANDS = [["3C"], [], ["KD", "4H"]]
PLAY = {"card": "8S", "suit": "spades", "by": By.PLAYER}
RESULT = {"number": 1, "winner": 1, "points": 17, "blocked": False, "hands": HANDS}
MOVES = {EntryType.PLAY: PLAY, EntryType.DRAW: {"count": 2, "cards": None}, EntryType.PASS: {}}
CAUSES = [
    {"by": By.PLAYER},
    {"by": By.PLAYER, "auto": True},
    {"by": By.TIMEOUT},
    {"by": By.TIMEOUT, "excused": True},
]
KINDS = [
    *((type_, {"username": "ben", "bot": None}) for type_ in sorted(SEATING_TYPES)),
    (EntryType.JOIN, {"username": None, "bot": "easy"}),
    (EntryType.JOIN, {"username": None, "bot": None}),
    (EntryType.LEAVE, {"username": "ben", "bot": None, "removed": True}),
    (EntryType.DEAL, {"dealer": 0, "starter": "10S", "hands": [None] * 3}),
    *((type_, MOVES[type_] | cause) for type_ in sorted(MOVE_TYPES) for cause in CAUSES),
    (EntryType.PLAY, PLAY | {"suit": "hearts"}),
    (EntryType.PLAY, PLAY | {"skipped": 0}),
    (EntryType.PLAY, PLAY | {"reversed": True}),
    (EntryType.PLAY, PLAY | {"penalty": {"seat": 0, "count": 2, "cards": None}}),
    (EntryType.DRAW, {"count": 2, "cards": ["3C", "4S"], "by": By.PLAYER}),
    (EntryType.DRAW, {"count": 2, "cards": None, "by": By.PLAYER, "reshuffled": True}),
    (EntryType.PLAY, PLAY | {"reshuffled": True}),
    *((EntryType.FORFEIT, {"reason": reason}) for reason in ForfeitReason),
    (EntryType.ROUND_END, RESULT),
    (EntryType.ROUND_END, RESULT | {"blocked": True}),
    (EntryType.ROUND_END, RESULT | {"blocked": True, "winner": None, "points": 0}),
    *((EntryType.GAME_END, {"winner": None, "end_reason": reason}) for reason in EndReason),
    (EntryType.GAME_END, {"winner": 2, "end_reason": EndReason.TARGET_SCORE}),
]
ENTRIES = [
    {"seq": 9, "at": "2030-01-01T00:00:00Z", "round": 1, "seat": 1, "type": type_, **fields}
    for type_, fields in KINDS
]
IN_THE_BROWSER = """async ([game, entries]) => {
    const main = document.querySelector("script[type=module]").src;
    const { plainSentence } = await import(new URL("table/narrate.js", main));
    return entries.map((entry) => plainSentence(game, entry));
}"""


def check(sentences):
    for entry, sentence in zip(ENTRIES, sentences, strict=True):
        assert "." in sentence, entry
        assert not re.search(r"None|null|undefined|false|NaN|object|_", sentence), entry
        assert sentences.count(sentence) == 1, entry


def test_the_samples_hold_every_type_of_entry():
    assert {entry["type"] for entry in ENTRIES} == set(EntryType)


def test_each_kind_of_entry_has_a_sentence_of_its_own_in_the_web_client(visit):
    check(visit().go("rules").page.evaluate(IN_THE_BROWSER, [GAME, ENTRIES]))


def test_each_kind_of_entry_has_a_sentence_of_its_own_in_the_terminal():
    check([terminal.sentence(GAME, entry).plain for entry in ENTRIES])


def test_each_kind_of_entry_has_a_sentence_of_its_own_in_the_admin():
    check([admin.sentence(entry, NAMES) for entry in ENTRIES])


def test_all_three_tell_of_stacked_twos_and_of_scoring_ones_own_hand(visit):
    seats = [seat | {"is_bot_account": False} for seat in GAME["seats"]]
    game = GAME | {"rules": PRESETS["family"]._asdict(), "seats": seats}
    entries = [
        ENTRIES[0] | PLAY | {"type": EntryType.PLAY, "card": "2S"},
        ENTRIES[0] | RESULT | {"type": EntryType.ROUND_END},
    ]
    for two, result in (
        visit().go("rules").page.evaluate(IN_THE_BROWSER, [game, entries]),
        [terminal.sentence(game, entry).plain for entry in entries],
        [admin.sentence(entry, NAMES) for entry in admin.with_context(entries, game)],
    ):
        assert re.search("adds 2 to take|2 more cards are owed", two)
        assert "adds the points left in" in result
        assert "17" not in result


def test_a_game_that_its_time_ended_before_that_had_a_reason_of_its_own_says_so(visit):
    game = GAME | {"last_round": {"number": 2}}
    end = ENTRIES[0] | {"type": EntryType.GAME_END, "winner": 1, "end_reason": "round_limit"}
    [in_browser] = visit().go("rules").page.evaluate(IN_THE_BROWSER, [game, [end]])
    for told in (in_browser, terminal.sentence(game, end).plain):
        assert told.startswith("The game reached its time limit")
