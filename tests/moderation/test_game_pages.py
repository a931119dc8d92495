from datetime import UTC, datetime

import pytest

from games.models import Game, MoveLogEntry, Seat
from games.moderation.admin.section import PAGE
from tests.moderation.desk import cards_on, game_page
from tests.support.decks import QUICK, QUICK_POINTS, win_quickly
from tests.support.players import ok, seat_all


def found(desk, **query):
    return [str(game["id"]) for game in desk.get("games/game/", **query).context["games"]]


def test_a_game_is_found_by_id_player_status_and_date(mod, ana, ben, cat):
    old, new = seat_all([ana, ben])["id"], cat.create(visibility="private", invite=["ana"])["id"]
    then = datetime(2020, 5, 17, 23, 59, tzinfo=UTC)
    Game.objects.filter(pk=old).update(created_at=then)
    Seat.objects.filter(game=old).update(created_at=then)
    assert found(mod) == found(mod, player=" ANA ") == [new, old]
    for typed in (
        old,
        old[:8].upper(),
        f" Game {old[:13]}",
        f"https://x.test/#/games/{old}",
        "Ben",
    ):
        assert found(mod, q=typed) == [old]
    assert found(mod, player=f"#{cat.user.pk}") == found(mod, status="waiting") == [new]
    assert found(mod, q="ben", player="ana") == found(mod, player="ana", status="active") == [old]
    assert found(mod, since="2020-05-17", until="2020-05-17") == [old]
    assert found(mod, player="ana", since="2020-05-18") == [new]
    assert found(mod, q=old, player="cat") == found(mod, q="nobody") == []


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({"player": "nobody"}, "No account has that name"),
        ({"player": "#" + "9" * 28}, "No account has that name"),
        ({"status": "lost"}, "Select a valid choice"),
        ({"since": "2020-13-45"}, "Enter a valid date"),
        ({"after": "x"}, "link to a later page is damaged"),
        ({"until": "0001-01-01"}, "No games"),
        ({"since": "9999-12-31", "until": "9999-12-31"}, "No games"),
    ],
)
def test_a_bad_search_says_why(mod, sample, query, words):
    assert words in mod.read("games/game/", **query)


@pytest.mark.parametrize("query", [{}, {"player": "ana"}])
def test_paging_misses_no_game_made_at_the_same_moment(mod, ana, settings, query):
    settings.RATE_LIMITS = False
    made = [ana.create()["id"] for _ in range(PAGE + 3)]
    for model in (Game, Seat):
        model.objects.update(created_at=datetime(2020, 1, 1, tzinfo=UTC))
    first = found(mod, **query)
    assert f"after={first[-1]}" in mod.get("games/game/", **query).content.decode()
    assert first + found(mod, after=first[-1], **query) == sorted(made, reverse=True)


def test_the_log_reads_as_sentences_and_can_be_stepped_through(mod, sample, ben, cat, dan):
    ben.move(sample, "play", "9S")
    cat.move(sample, "play", "2S")
    dan.move(sample, "play", "QS")
    ben.move(sample, "draw")
    ok(cat.act(sample, "resign"))
    page = mod.read(game_page(sample))
    for sentence in (
        "dan takes seat 3.",
        "ana deals round 1. The starter is 10♠",
        "cat plays 2♠ ; dan takes 2 cards.",
        "dan plays Q♠ ; ana is skipped.",
        "ben draws 4 cards.",
        "cat resigns.",
    ):
        assert sentence in page
    assert "Entry 6 of 10: ben plays 9♠" in (earlier := mod.read(game_page(sample), seq=6))
    assert "Stock: 23 9♠ Top card" in earlier
    assert "cat to play" in earlier
    assert "No cards have been dealt" in mod.read(game_page(sample), seq=0)
    for odd in ("99", "9" * 5000, "x", "-1", "²"):
        assert "Entry 10 of 10" in mod.read(game_page(sample), seq=odd)


def test_a_game_that_is_over_shows_every_hand_at_every_step(mod, ana, ben):
    game = seat_all([ana, ben], decks=[QUICK], rules={"target_score": 1})
    game = win_quickly([ana, ben], game)["game"]
    page = mod.read(game_page(game))
    assert f"ben wins the round and {QUICK_POINTS} points" in page
    assert game["fairness"]["secret"] in page
    for seq in range(1, game["version"] + 1):
        assert cards_on(mod.get(game_page(game), seq=seq)) == set(QUICK[:15])


def test_nobody_is_to_play_between_a_last_card_and_the_next_deal(mod, ana, ben):
    game = seat_all([ana, ben], decks=[QUICK])
    last_card, end, deal = win_quickly([ana, ben], game)["entries"]
    pages = [mod.read(game_page(game), seq=entry["seq"]) for entry in (last_card, end, deal)]
    assert ["to play" in page for page in pages] == [False, False, True]


def test_the_log_is_shown_a_round_at_a_time(mod, ana, ben):
    game = seat_all([ana, ben], decks=[QUICK])
    win_quickly([ana, ben], game)
    assert "ben plays" not in mod.read(game_page(game))
    assert "ben plays" in mod.read(game_page(game), seq=3)


def test_a_game_whose_log_does_not_replay_can_be_opened_and_aborted(mod, sample, ben):
    ben.move(sample, "play", "9S")
    MoveLogEntry.objects.filter(type="play").update(seat=0)
    assert "Abort the game" in mod.read(game_page(sample))
    mod.do(game_page(sample, "abort"))
