"""`POST games/{id}/practice/`."""

from io import StringIO
from uuid import UUID

from django.core.management import call_command

from games.engine.fairness import reshuffle_number
from games.play.tables import stored
from games.records.verify import verify
from tests.review.steps import cards_in, played, resigned
from tests.support.clock import work
from tests.support.decks import QUICK
from tests.support.players import ok, refused, sensible


def shuffles(game):
    table = stored(UUID(game["id"]))
    return [table.shuffle(number) for number in (1, 2, 3, 200, reshuffle_number(2, 1))]


def test_it_has_the_same_seat_rules_and_shuffles_with_bots_in_the_other_seats(ana, ben, cat):
    rules = {"reshuffle": True, "hand_size": 5}
    old = ana.create(players=4, bots=["easy"], rules=rules, max_rounds=7)
    ben.join(old, entropy="ben")
    dealt = cat.join(old, entropy="cat")
    for player in (ana, ben, cat):
        ok(player.act(old, "resign"))

    new = ok(cat.act(old, "practice", level="expert"), 201)

    assert (new["you"]["seat"], new["you"]["hand"]) == (2, dealt["you"]["hand"])
    assert [seat["bot"] for seat in new["seats"]] == ["expert", "expert", None, "easy"]
    assert (new["rules"], new["max_rounds"], new["host"]) == (dealt["rules"], 7, "cat")
    assert shuffles(new) == shuffles(old)


def test_preset_decks_are_kept(ana, ben):
    old = resigned([ana, ben], decks=[QUICK, QUICK[::-1]])
    assert shuffles(ok(ben.act(old, "practice"), 201)) == shuffles(old)


def test_it_counts_for_nothing_and_its_record_verifies(ana, ben):
    old = resigned([ana, ben], rated=True, decks=[], max_rounds=1)
    profile, view = ok(ben.get("users/ben/")), ok(ben.act(old, "practice"), 201)
    assert (view["practice"], view["rated"], view["seats"][0]["bot"]) == (True, False, "medium")
    while work() + 1 and (view := ben.view(view))["status"] == "active":
        ben.move(view, **sensible(view))
    assert view["status"] == "finished"
    assert ok(ben.get("users/ben/")) == profile
    verify(ok(ben.ask(view, "record")))
    call_command("verify_games", stdout=(said := StringIO()))
    assert "nothing is wrong" in said.getvalue()


def test_it_is_private_and_leaves_the_old_game_alone(ana, ben):
    old = ana.view(played([ana, ben]))
    new = ok(ben.act(old, "practice"), 201)
    refused(ana.ask(new), 404, "not_found")
    assert ana.view(old) == old
    assert "ana" not in str(ben.log(new))


def test_it_shows_nothing_that_the_record_of_a_game_that_ended_early_does_not(ana, ben):
    """Here the host has preset a round that was never dealt."""
    old = resigned([ana, ben], decks=[QUICK, QUICK[::-1]])
    record, new = ok(ben.ask(old, "record")), ok(ben.act(old, "practice"), 201)
    assert new["fairness"]["secret"] is None
    assert cards_in([new, ben.log(new)]) == {*new["you"]["hand"], new["round"]["top_card"]}
    ok(ben.act(new, "resign"))
    again = ok(ben.ask(new, "record"))
    assert (again["decks"], again["fairness"]) == (record["decks"], record["fairness"])


def test_its_rematch_counts_and_so_has_new_cards(ana, ben):
    practice = ok(ben.act(resigned([ana, ben], decks=[]), "practice"), 201)
    ok(ben.act(practice, "resign"))
    rematch = ok(ben.act(practice, "rematch"), 201)
    assert not rematch["practice"]
    assert not set(shuffles(rematch)) & set(shuffles(practice))


def test_a_game_that_was_never_dealt_has_no_deals_to_play(clock, ana):
    game = ana.create()
    clock.advance(days=14)
    work()
    refused(ana.act(game, "practice"), 409, "not_dealt")


def test_a_key_opens_one_table(ana, ben):
    old = resigned([ana, ben])
    first, again, other = (ok(ana.act(old, "practice", key), 201)["id"] for key in "aab")
    assert first == again != other


def test_it_is_limited_like_any_new_game(settings, ana, ben):
    old = resigned([ana, ben])
    assert "level" in refused(ben.act(old, "practice", level="best"), 400, "invalid")["errors"]
    settings.RATE_LIMITS, settings.LIMITS = True, "create_game=1/1h"
    ok(ben.act(old, "practice"), 201)
    refused(ben.act(old, "practice"), 429, "rate_limited")
    settings.LIMITS = "open_games=1"
    refused(ben.act(old, "practice"), 409, "too_many_games")
