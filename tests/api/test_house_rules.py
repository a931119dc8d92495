"""Tables with house rules, through the API and the database."""

import random
from uuid import UUID

import pytest

from games.engine.rules import PRESETS
from games.integrity import checking
from games.lobby.api.tables import NewGame
from games.models import Standing
from games.store import receipts
from tests.engine.positions import any_table
from tests.support.clock import work
from tests.support.decks import QUICK, QUICK_POINTS, stacked, win_quickly
from tests.support.players import local_client, ok, play_out, refused, seat_all, sensible
from tests.support.rows import game_rows

FAMILY = PRESETS["family"]._asdict()


def test_each_preset_that_the_server_lists_opens_such_a_table(ana):
    presets = ok(local_client().get("server/"))["presets"]
    assert [preset["name"] for preset in presets] == ["standard", "family", "plain"]
    for preset in presets:
        game = ana.create(rules=preset["rules"])
        assert game["rules"] == ana.view(game)["rules"] == PRESETS[preset["name"]]._asdict()


@pytest.mark.parametrize("route", ["games/", "games/match/"])
@pytest.mark.parametrize(
    ("players", "rules", "field"),
    [
        (7, {}, "hand_size"),
        (5, {"hand_size": 9}, "hand_size"),
        *[(2, {"hand_size": size}, "hand_size") for size in (2, 11)],
        *[(2, {"skip_rank": rank}, "skip_rank") for rank in ("A", "2", 8, "", True, ["J"], "QS")],
        (2, {"reverse_rank": "Q"}, "reverse_rank"),
        (2, {"skip_rank": "7", "reverse_rank": "7"}, "reverse_rank"),
        (2, {"penalty": "double"}, "penalty"),
        (2, {"scoring": "highest"}, "scoring"),
    ],
)
def test_rules_that_are_not_allowed_are_refused_by_field(ana, route, players, rules, field):
    before = game_rows()
    problem = refused(ana.post(route, players=players, rules=rules), 400, "invalid")
    assert (list(problem["errors"]), game_rows()) == ([f"rules.{field}"], before)


@pytest.mark.parametrize(("typed", "rank"), [(" j", "J"), ("Kings", "K"), (7, "7"), ("t", "10")])
def test_a_rank_is_read_as_people_write_it(ana, typed, rank):
    assert ana.create(rules={"skip_rank": typed})["rules"]["skip_rank"] == rank


@pytest.mark.parametrize(
    ("body", "stored_by_1_1"),
    [({}, -2390261460693498960), ({"players": 2, "rules": {"skip": False}}, -5301377415098189432)],
)
def test_a_key_used_before_the_upgrade_still_fits_its_request(body, stored_by_1_1):
    request = NewGame(data=body)
    assert request.is_valid()
    assert receipts.key_for(1, "", "", request.validated_data).fingerprint == stored_by_1_1


def test_a_debt_and_a_drawn_card_are_stored_shown_and_replayed(ana, ben):
    deck = stacked("2H 4S | 2S 9H", "5S", "AC 3C 4C 5C 6H")
    game = seat_all([ana, ben], decks=[deck], rules={"penalty": "stack", "draw": "once_and_play"})
    ben.move(game, "play", "2S")
    refused(ana.act(game, "moves", action="play", card="4S"), 422, "card_not_playable")
    owing = ana.move(game, "play", "2H")["game"]
    assert ben.view(game)["round"]["owed"] == 4
    assert ben.move(game, "draw")["entries"][0]["cards"] == ["AC", "3C", "4C", "5C"]
    ana.move(game, "draw")
    view = ana.view(game)
    assert (view["round"]["owed"], view["round"]["drawn"]) == (0, True)
    assert view["you"]["legal_moves"] == [{"action": "play", "card": "6H"}, {"action": "pass"}]
    refused(ana.act(game, "moves", action="draw"), 422, "already_drawn")
    for then in (owing, view):
        replayed = ok(ben.ask(game, "replay", seq=then["version"]))
        assert replayed["round"] == then["round"] | {"deadline": None}
    checking.check(UUID(game["id"]))


def test_eight_play_the_family_game_and_its_rematch_is_the_same(player):
    players = [player(f"seat{seat}") for seat in range(8)]
    game = seat_all(players, rules=FAMILY, max_rounds=1)
    end = play_out(players, game)
    by_score = sorted(end["seats"], key=lambda seat: seat["score"])
    assert by_score[0]["rank"] == 1 < by_score[-1]["rank"]
    checking.check(UUID(game["id"]))
    again = ok(players[0].act(game, "rematch"), 201)
    assert (again["rules"], len(again["seats"])) == (FAMILY, 8)


def test_the_lowest_score_gains_the_rating_and_the_points_that_it_won(ana, ben):
    game = seat_all([ana, ben], rated=True, rules={"scoring": "lowest_wins", "target_score": 50})
    seats = play_out([ana, ben], game)["seats"]
    low, high = sorted(seats, key=lambda seat: seat["score"])
    assert (low["rank"], high["rank"]) == (1, 2)
    assert low["rating_change"] > 0 >= high["rating_change"]
    ends = [entry for entry in ana.log(game) if entry["type"] == "round_end"]
    for seat in seats:
        won = sum(end["points"] for end in ends if end["winner"] == seat["seat"])
        standing = Standing.objects.get(user__username=seat["username"])
        assert (standing.points, standing.wins) == (won, seat is low)


def test_the_lowest_score_is_a_win_in_lists_and_spreadsheets(ana, ben):
    game = seat_all([ana, ben], decks=[QUICK], max_rounds=1, rules={"scoring": "lowest_wins"})
    end = win_quickly([ana, ben], game)["game"]
    assert ([seat["score"] for seat in end["seats"]], end["winner"]) == ([QUICK_POINTS, 0], 1)
    assert [len(ok(p.get("me/games/", result="won"))["results"]) for p in (ana, ben)] == [0, 1]
    row = ben.get("me/games.csv").text.splitlines()[1].split(",")
    assert (row[4:7], row[-1]) == (["won", "1", "0"], "lowest_wins")


@pytest.mark.parametrize("seed", range(12))
def test_people_autoplay_timeouts_and_bots_play_any_table_to_a_sound_record(clock, ana, ben, seed):
    rng = random.Random(seed)
    rules, players = any_table(rng)
    bots = [rng.choice(["easy", "medium", "hard"]) for _ in range(players - 2)]
    limits = {"max_rounds": 1, "turn_seconds": 60, "time_limit_seconds": 200}
    game = seat_all([ana, ben], bots=bots, rules=rules._asdict(), **limits)
    ok(ben.act(game, "autoplay", mode="forced"))
    work()
    while (view := ana.view(game))["status"] == "active":
        if rng.random() < 0.2:
            clock.advance(seconds=60)
        else:
            mover = [ana, ben][view["round"]["turn"]]
            mover.move(game, **sensible(mover.view(game), rng))
        work()
    assert view["status"] == "finished"
    checking.check(UUID(game["id"]))
