"""What a turn's notice and an invitation say, on each channel that people read."""

import random
import re
from uuid import UUID

import pytest

from games.engine.cards import CARDS
from games.engine.rules import PRESETS
from games.models import Seat
from games.notifications.messages import news, phrases
from games.play.tables import stored
from tests.support.clock import work
from tests.support.decks import QUICK, stacked, win_quickly
from tests.support.players import address, ok, seat_all

PLAIN = stacked("3C 2H QH 8H 7C 9C 10C | 3H 4H 5H 6H 7D 9D 10D", "3S", "KC JC KH JH")


def all_say(heard, *sentences):
    for [words] in heard.people:
        for sentence in sentences:
            assert sentence in words


def test_a_turn_says_what_has_happened_since_the_last_move(heard, clock, ana, ben):
    game = seat_all([ana, ben], decks=[PLAIN])
    ben.move(game, "play", "3H")
    ana.move(game, "play", "QH"), ana.move(game, "play", "2H")
    heard()
    clock.advance(minutes=5)
    all_say(
        heard(),
        "for you. ana played Q♥. You were skipped. ana played 2♥. You had to take 2 cards. "
        "The top card is 2♥. You hold 8 cards. The score in round 1: ana 0, you 0.",
    )
    ben.move(game, "play", "4H")
    ana.move(game, "draw"), ana.move(game, "draw"), ana.move(game, "play", "8H", suit="clubs")
    clock.advance(minutes=5)
    all_say(
        heard(),
        "for you. ana drew 2 cards. ana played 8♥ and named clubs. "
        "The top card is 8♥, and the suit is clubs.",
    )


def test_a_turn_gives_the_last_round_and_says_when_lower_is_better(heard, clock, ana, ben):
    game = seat_all([ben, ana], decks=[QUICK, PLAIN], rules={"scoring": "lowest_wins"})
    win_quickly([ben, ana], game)
    heard()
    clock.advance(minutes=5)
    all_say(
        heard(),
        "for you. ana won round 1. The top card is 3♠. You hold 7 cards. "
        "The score in round 2: you 77, ana 0. The lowest score wins.",
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_news_holds_no_hidden_card(clock, ana, ben, preset):
    chance, players = random.Random(1), [ana, ben]
    rules = PRESETS[preset]._asdict() | {"target_score": 1000}
    game = seat_all(players, rules=rules, bots=["easy"])
    for _ in range(40):
        work()
        table = stored(UUID(game["id"]))
        number, player = table.game.round.number, players[table.game.round.turn]
        played = {
            entry["card"]
            for entry in player.log(game)
            if entry["type"] == "play" and entry["round"] == number
        }
        public = {phrases.card(CARDS[each]) for each in {*played, table.game.round.top_card}}
        named = set(re.findall(r"\w+[♣♦♥♠]", news.of_turn(table, player.user)))
        assert named
        assert named <= public
        player.move(game, **chance.choice(player.view(game)["you"]["legal_moves"]))


def test_a_plan_brings_no_notice_and_is_in_none(heard, clock, ana, ben):
    game = seat_all([ana, ben], decks=[PLAIN])
    heard()
    ok(ben.http.put(address(game, "plan"), json={"round": 1, "cards": ["3H", "5H", "7D"]}))
    work()
    ok(ana.http.put(address(game, "plan"), json={"round": 1, "cards": ["9C", "10C"]}))
    clock.advance(minutes=5)
    assert heard().counts == [0] * 5
    ana.move(game, "play", "QH"), ana.move(game, "play", "2H")
    assert heard().types == ["your_turn"]
    clock.advance(minutes=5)
    told = heard()
    all_say(told, "The server played 3♥ for you. ana played Q♥.")
    for [words] in told.people:
        assert set(re.findall(r"\w+[♣♦♥♠]", words)) == {"3♥", "Q♥", "2♥"}
        assert "plan" not in words.lower()


def test_games_with_the_same_people_are_told_apart(heard, clock, ana, ben):
    ok(ben.http.patch("me/", json={"timezone": "Asia/Tokyo"}))
    seat_all([ana, ben], max_rounds=1)
    for _ in range(2):
        seat_all([ana, ben], time_limit_seconds=7 * 86400)
        clock.advance(minutes=1)
    heard()
    clock.advance(minutes=5)
    told = [words.partition("The table was opened on ")[2] for words in heard().push]
    assert len(set(told)) == 3
    assert sorted(each.partition(". ")[2] for each in told) == [
        *["The game goes to 100 points. Its time limit is 7 days."] * 2,
        "The game is one round.",
    ]


def test_a_low_clock_is_a_warning_on_every_channel(heard, clock, ana, ben):
    for timeouts, warning in ((0, "Warning: your clock is"), (2, "Last warning: your seat is")):
        game = seat_all([ana, ben], turn_seconds=3600)
        Seat.objects.filter(user=ben.user).update(timeouts=timeouts)
        clock.advance(minutes=5)
        assert not any("arning" in words for each in heard().people for words in each)
        clock.advance(minutes=43)
        low = heard()
        assert all(words.removeprefix("ben: ").startswith(warning) for [words] in low.people)
        assert low.types == ["clock_low"]
        ok(ana.act(game, "resign"))
        heard()


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        (
            {"turn_seconds": 86400, "rated": True},
            "The game goes to 100 points. Each turn has a clock of 1 day. It is rated. "
            "It has the standard rules.",
        ),
        (
            {"turn_seconds": 5400, "max_rounds": 3, "rules": PRESETS["family"]._asdict()},
            "The game goes to 100 points. It has at most 3 rounds. Each turn has a clock of 1 hour "
            "30 minutes. It has house rules. Each player is dealt 5 cards. An Eight can be played "
            "on anything, and always names a suit. You draw one card, and may play it. Twos stack. "
            "The discards are reshuffled. The lowest score wins.",
        ),
        (
            {"rules": {"draw_two": False, "skip_rank": "J", "reverse": False}},
            "A Two is an ordinary card. The rank that skips is J. No card reverses.",
        ),
    ],
)
def test_an_invitation_gives_rules_length_and_clock(heard, ana, terms, words):
    ana.create(invite=["ben"], **terms)
    all_say(heard(), words)
