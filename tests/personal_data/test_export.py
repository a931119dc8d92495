import tracemalloc
from uuid import UUID

import pytest

from games.models import Game, Hand, MoveLogEntry
from games.personal_data import export
from tests.ratings.steps import every, one_round, play, ratings
from tests.support.players import ok, refused, seat_all


def parts(player):
    found = [ok(player.get("me/export/"))]
    while found[-1]["next"]:
        found.append(ok(player.http.get(found[-1]["next"])))
    return found


def test_a_part_is_bounded_by_its_entries_and_only_the_first_is_an_export(
    ana, ben, settings, monkeypatch
):
    settings.LIMITS = "export=1/h"
    monkeypatch.setattr(export, "ENTRIES_A_PART", 6)
    monkeypatch.setattr(export, "ENTRIES_A_READ", 2)
    games = [one_round(ana, ben), *(seat_all([ana, ben]) for _ in range(5))]
    found = parts(ana)
    assert [len(part["games"]) for part in found] == [2, 2, 1, 1]
    assert [game for part in found for game in part["games"]] == [
        ana.view(game) | {"log": ana.log(game)} for game in reversed(games)
    ]
    refused(ana.get("me/export/"), 429, "rate_limited")


def test_a_long_log_is_held_only_as_json(ana, ben, monkeypatch):
    monkeypatch.setattr(export, "ENTRIES_A_READ", 50)
    game = seat_all([ana, ben])
    last, length = MoveLogEntry.objects.filter(game=game["id"]).values().get(type="deal"), 2000
    MoveLogEntry.objects.bulk_create(
        MoveLogEntry(**last | {"seq": seq}) for seq in range(last["seq"] + 1, length + 1)
    )
    Game.objects.update(version=length)
    ok(ben.get("me/export/"))
    tracemalloc.start()
    try:
        response = ana.get("me/export/")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(ok(response)["games"][0]["log"]) == length
    assert peak < 6 * len(response.content)


@pytest.mark.parametrize(
    "damage",
    [
        lambda game: Hand.objects.filter(game=game).update(cards="ZZ"),
        lambda game: Game.objects.filter(pk=game).update(eights="x"),
        lambda game: MoveLogEntry.objects.filter(game=game, seq=4).update(type="mystery"),
        lambda game: MoveLogEntry.objects.filter(game=game, type="deal").update(fields={}),
    ],
)
def test_a_damaged_game_fails_alone(ana, ben, damage):
    sound, damaged = one_round(ana, ben), seat_all([ana, ben], rated=True)
    play(damaged, lambda table: table.last_round)
    damage(UUID(damaged["id"]))
    [part] = parts(ana)
    assert [game["id"] for game in part["games"]] == [sound["id"]]
    assert part["damaged_games"] == [damaged["id"]]
    for path in ("games/", "me/games/", "users/ben/games/"):
        assert sound["id"] in [game["id"] for game in every(ana, path, limit=1)]
    assert damaged["id"] in ana.get("me/games.csv").text
    assert len(ratings(ana)) == 1
