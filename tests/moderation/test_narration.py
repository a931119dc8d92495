from datetime import timedelta

import pytest

from games.engine.events import EndReason, ForfeitReason
from games.engine.log import EntryType
from games.moderation.admin import narration, words
from tests.moderation.desk import game_page, user_page
from tests.support.clock import work
from tests.support.players import ok, seat_all

NAMES = ["ana", "ben"]
SEATING = {"seat": 1, "username": "ben", "bot": None}
HANDS = {"hands": [None, None]}
TOLD = {
    "join": (SEATING, "takes seat 1"),
    "invite": (SEATING, "is invited"),
    "leave": (SEATING, "leaves seat 1"),
    "decline": (SEATING, "declines"),
    "deal": ({"dealer": 0, "round": 1, "starter": "5H"} | HANDS, "deals round 1"),
    "play": ({"seat": 0, "card": "5H", "suit": "hearts", "auto": True}, "(autoplay)"),
    "draw": ({"seat": 0, "cards": None, "count": 1, "by": "timeout"}, "draws 1 card (out of time)"),
    "pass": ({"seat": 0, "by": "timeout", "excused": True}, "passes (out of time, excused)"),
    "forfeit": ({"seat": 0, "reason": "resigned"}, "resigns"),
    "round_end": ({"blocked": False, "winner": 1, "points": 2} | HANDS, "wins the round and 2"),
    "game_end": ({"winner": 0, "end_reason": "target_score"}, "ana wins"),
}


@pytest.mark.parametrize("kind", EntryType)
def test_every_kind_of_entry_has_its_own_sentence(kind):
    fields, expected = TOLD[kind]
    assert expected in narration.sentence({"type": kind, **fields}, NAMES)


def test_a_planned_move_is_told_from_one_by_hand():
    move = {"type": "pass", "seat": 0, "by": "player"}
    assert narration.sentence(move, NAMES).endswith("passes.")
    assert narration.sentence(move | {"planned": True}, NAMES).endswith("passes (by plan).")


def test_every_reason_has_words():
    assert set(words.ENDINGS) == set(EndReason)
    told = [{"type": "forfeit", "seat": 0, "reason": reason} for reason in ForfeitReason]
    assert len({narration.sentence(entry, NAMES) for entry in told}) == len(told)


def test_a_game_s_page_tells_of_stand_ins_bot_accounts_absences_and_limits(
    mod, ana, ben, player, clock
):
    robo = player("robo", is_bot_account=True)
    # One round can reach the usual target, which would then be the reason for the end.
    limits = {"max_rounds": 1, "time_limit_seconds": 7200, "rules": {"target_score": 1000}}
    game = seat_all([ana, ben, robo], turn_seconds=86400, **limits)
    ok(ana.post("me/away/", until=(clock.now + timedelta(days=2)).isoformat()))
    ok(ben.act(game, "resign"))
    work()
    page = mod.read(game_page(game))
    for expected in (
        "ben's stand-in",
        "robo (bot) takes seat 2",
        "1 round and 2 hours",
        "away until",
    ):
        assert expected in page
    for path in ("games/game/", "accounts/user/", user_page(robo)):
        assert "robo bot" in mod.read(path)
    clock.advance(hours=3)
    work()
    page = mod.read(game_page(game))
    assert "The game ends: its time ran out" in page
    assert "(out of time, excused)" in page
