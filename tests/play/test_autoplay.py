import random
from uuid import UUID

import pytest

from games.integrity import checking
from games.models import Game, MoveLogEntry
from games.play import upkeep
from games.records.verify import BadRecord, verify
from tests.engine.positions import RULE_SETS
from tests.support.clock import work
from tests.support.decks import stacked
from tests.support.players import ok, refused, seat_all, sensible

# Ben has one playable card, the 5S. Then Ana has two.
ONE_CARD = stacked("6S 7S | 5S 3H 4H 6H 7H 10H JH", "9S")


def switch(player, game, mode="forced"):
    return ok(player.act(game, "autoplay", mode=mode))


def inbox(player):
    return ok(player.get("me/games/", your_turn="true"))["results"]


def test_a_forced_turn_is_played_at_once_and_is_in_no_inbox(ana, ben):
    game = seat_all([ana, ben], decks=[ONE_CARD])
    assert len(inbox(ben)) == 1
    view = switch(ben, game)
    assert (view["version"], view["you"]["autoplay"]) == (game["version"], "forced")
    assert (view["you"]["your_turn"], inbox(ben)) == (False, [])
    assert ana.view(game) == game
    assert work() == 1
    [played] = ana.log(game)[game["version"] :]
    assert (played["card"], played["by"], played["auto"]) == ("5S", "player", True)


def test_it_looks_again_after_a_draw_and_leaves_an_eight_to_the_player(ana, ben):
    hands = "6S 7S | 3H 4H 5H 6H 7H 10H JH"
    plain, eight = (
        seat_all([ana, ben], decks=[stacked(hands, "9S", f"3D {card}")]) for card in ("5S", "8S")
    )
    for game in (plain, eight):
        switch(ben, game)
    work()
    assert [entry["type"] for entry in ben.log(plain)[-2:]] == ["draw", "play"]
    assert ben.log(eight)[-1]["type"] == "draw"
    [waiting] = inbox(ben)
    assert waiting["id"] == eight["id"]
    assert waiting["round"]["deadline"] == eight["round"]["deadline"]


def test_the_accounts_default_is_for_seats_taken_afterwards(ana, ben):
    before = seat_all([ana, ben])
    ok(ben.http.patch("me/", json={"autoplay": "forced"}))
    games = (before, seat_all([ana, ben]), ben.create())
    assert [ben.view(game)["you"]["autoplay"] for game in games] == ["off", "forced", "forced"]
    assert switch(ben, games[2], "off")["you"]["autoplay"] == "off"


@pytest.mark.parametrize("interference", ["move", "switch off"])
def test_a_player_who_gets_in_first_leaves_autoplay_nothing(ana, ben, monkeypatch, interference):
    game = seat_all([ana, ben], decks=[ONE_CARD])
    switch(ben, game)
    autoplay = upkeep._play_for_people

    def slowly(draft):
        autoplay(draft)
        if interference == "move":
            ben.move(game, "play", "5S")
        else:
            switch(ben, game, "off")

    monkeypatch.setattr(upkeep, "_play_for_people", slowly)
    work()
    if interference == "switch off":
        ben.move(game, "play", "5S", version=game["version"])
    [played] = ana.log(game)[game["version"] :]
    assert "auto" not in played


def test_a_table_that_everyone_has_left_on_autoplay_ends_by_timeouts(clock, ana, ben, cat):
    view = seat_all([ana, ben, cat], turn_seconds=60, rules={"target_score": 1000})
    for player in (ana, ben, cat):
        switch(player, view)
    while work() + 1 and (view := ana.view(view))["status"] == "active":
        clock.advance(seconds=60)
    assert view["end_reason"] == "forfeit"
    assert [seat["timeouts"] for seat in view["seats"] if seat["forfeit_reason"]] == [3, 3]
    checking.check(UUID(view["id"]))


def test_the_worker_plays_just_the_forced_moves(ana, ben):
    """The record checker refuses an `auto` move that was not forced, and here none is left over."""
    rng, players = random.Random(0), [ana, ben]
    for player in players:
        ok(player.http.patch("me/", json={"autoplay": "forced"}))
    for rules in RULE_SETS[::9]:
        game = seat_all(players, rules=rules._asdict())
        for _ in range(2):
            work()
            player = players[Game.objects.get(pk=game["id"]).waiting_on_id == ben.user.pk]
            view = player.view(game)
            cards = {move["card"] for move in view["you"]["legal_moves"][:-1]}
            assert len(cards) > 1 or (cards.pop()[0] == "8" and len(view["you"]["hand"]) > 1)
            player.move(game, **sensible(view, rng))
        ok(ana.act(game, "resign"))
        verify(ok(ana.ask(game, "record")))


def test_the_checkers_refuse_a_false_auto_and_a_false_format(ana, ben):
    game = seat_all([ana, ben], decks=[ONE_CARD])
    switch(ben, game)
    work()
    [chosen] = ana.move(game, "play", "6S")["entries"]
    row = MoveLogEntry.objects.filter(game=game["id"], seq=chosen["seq"])
    fields = row.get().fields
    row.update(fields=fields | {"auto": True})
    with pytest.raises(checking.Fault, match="the move was not forced"):
        checking.check(UUID(game["id"]))
    row.update(fields=fields)
    ok(ana.act(game, "resign"))
    record = ok(ana.ask(game, "record"))
    verify(record)
    with pytest.raises(BadRecord, match="format_version: expected 2"):
        verify(record | {"format_version": 1})
    record["log"][-3]["auto"] = True
    with pytest.raises(BadRecord, match="the move was not forced"):
        verify(record)


def test_only_a_playing_seat_has_autoplay(ana, ben, cat, dan):
    game = seat_all([ana, ben, cat])
    assert "mode" in refused(ana.act(game, "autoplay", mode="always"), 400, "invalid")["errors"]
    refused(dan.act(game, "autoplay", mode="forced"), 403, "not_seated")
    ok(cat.act(game, "resign"))
    refused(cat.act(game, "autoplay", mode="forced"), 403, "forfeited")
    ok(ben.act(game, "resign"))
    refused(ana.act(game, "autoplay", mode="forced"), 409, "game_not_active")
