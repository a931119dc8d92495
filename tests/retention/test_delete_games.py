"""`eights manage delete_games`."""

from datetime import timedelta
from io import StringIO
from uuid import UUID

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import UUIDField

from accounts.models import Letter, Notice
from games import models
from games.activity import weeks
from games.models import Game, KeptSeat, Receipt, Report, Standing
from games.ratings import voiding
from games.retention import references, selectors, services
from tests.ratings.steps import as_if_counted_by_1_0, one_round, play, profile, ratings, walkover
from tests.support.decks import SAMPLE
from tests.support.players import ok, refused, seat_all
from tests.support.rows import game_rows
from tests.tournaments import steps as cups

pytestmark = pytest.mark.usefixtures("db", "clock")


def manage(*words):
    call_command(*words, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.fixture
def delete(clock, monkeypatch):
    """Deletes all that has ended by now, two games at a time, and verifies the rest."""
    monkeypatch.setattr(services, "BATCH", 2)
    monkeypatch.setattr(references, "_RECEIPTS_AT_ONCE", 2)

    def run(before=None):
        clock.advance(seconds=1)
        said = manage("delete_games", "--before", (before or clock.now).isoformat(), "--yes")
        assert "nothing is wrong" in manage("verify_games")
        return said

    return run


def remaining():
    return {str(pk) for pk in Game.objects.values_list("pk", flat=True)}


def figures(*players):
    """All that the API says of ratings and statistics, but for the ids of games."""
    first = players[0]
    return (
        [profile(each) for each in players],
        [[row | {"game": None} for row in ratings(each, limit=2)] for each in players],
        [ok(each.get(f"users/{first.name}/versus/{players[1].name}/")) for each in players],
        ok(first.get("leaderboard/")),
    )


def test_every_reference_to_a_game_is_dealt_with():
    going = {Game, *(model for model, _ in references.DELETED)}
    of_other_things = {"tournament_id", "club_id", "board_id", "message_id"}
    found = {
        (model, field.name)
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.related_model in going
        or (isinstance(field, UUIDField) and field.name not in {"id", *of_other_things})
    }
    assert found == {*references.DELETED, *references.OTHERWISE}


def test_without_yes_it_only_says_what_it_would_do(ana, ben):
    walkover(ana, ben)
    ok(ana.post("reports/", reason="Rude", game=walkover(ana, ben)["id"]), 201)
    before = game_rows()
    assert manage("delete_games", "--before", "2999-01-31").splitlines() == [
        "Would delete 1 game that ended before 2999-01-31 00:00 UTC.",
        "Spared: 1 game with an open report.",
        "Their logs, chat and shared replays would go too. Ratings and statistics stay.",
        "Nothing was deleted. Add --yes to delete them for good.",
    ]
    assert game_rows() == before


@pytest.mark.parametrize("date", ["", "01/02/2025", "2025-02-30", "0001-01-01T00:00+09:00"])
def test_a_date_that_is_none_is_refused(date):
    with pytest.raises(CommandError, match="like 2025-01-31"):
        manage("delete_games", "--before", date, "--yes")


def test_only_games_that_ended_before_the_date_go(ana, ben, clock, delete):
    old, running, waiting = walkover(ana, ben), seat_all([ana, ben]), ana.create()
    ana.act(ana.create(), "leave")
    late = seat_all([ana, ben])
    clock.advance(days=1)
    ok(ana.act(late, "resign"))
    assert delete(clock.now).startswith("Deleted 2 games that ended before")
    assert remaining() == {game["id"] for game in (running, waiting, late)}
    refused(ana.ask(old), 404, "not_found")


def test_nothing_of_a_game_is_left_but_results(ana, ben, mod, delete):
    game = ok(ana.post("games/", key="made", players=2, invite=["ben"]), 201)
    ok(ben.act(game, "join", key="joined"))
    ok(ben.act(game, "chat", key="said", text="Hello"), 201)
    report = ok(ana.post("reports/", reason="Rude", game=game["id"], message=1), 201)["id"]
    ok(ben.act(game, "resign", key="left"))
    assert ana.act(game, "share").status_code == 201
    mod.do(f"games/report/{report}/dismiss/")
    Notice.objects.create(user=ana.user, kind="lifted", text="Voided.", game_id=game["id"])
    Letter.objects.create(user=ana.user, kind="game_over", context={"game": game["id"]})
    cup = ok(ana.post("tournaments/", key="cup", name="Cup"), 201)
    delete()
    naming = {
        model
        for model in apps.get_models()
        if game["id"] in str([list(map(str, row)) for row in model._base_manager.values_list()])
    }
    assert naming - {apps.get_model("accounts.AuditEntry")} == {KeptSeat}
    assert str(Receipt.objects.get().game_id) == cup["id"]
    for page in (f"games/report/{report}/change/", f"accounts/user/{ben.user.pk}/change/"):
        assert "Rude" in mod.read(page)
    mod.read("accounts/auditentry/")
    [result] = ok(ben.get("me/export/"))["deleted_games"]
    assert (result["rank"], result["forfeited"]) == (2, True)


def test_a_chain_of_rematches_can_be_cut_anywhere(ana, ben, delete):
    chain = [walkover(ana, ben)]
    for _ in range(3):
        chain.append(ok(ana.act(chain[-1], "rematch"), 201))
        ben.join(chain[-1])
        ok(ben.act(chain[-1], "resign"))
    ok(ana.post("reports/", reason="Rude", game=chain[0]["id"]), 201)
    waiting = ok(ana.act(chain[-1], "rematch"), 201)
    delete()
    assert remaining() == {chain[0]["id"], waiting["id"]}
    assert ana.view(chain[0])["rematch_id"] is None
    assert ben.join(waiting)["status"] == "active"


def test_ratings_and_statistics_stay_and_go_on(ana, ben, cat, dan, clock, delete):
    everyone = ana, ben, cat, dan
    for other in (ben, cat, dan, ben):
        one_round(ana, other, visibility="public" if other is ben else "private")
        clock.advance(hours=1)
    spared = walkover(ben, ana)
    ok(ana.post("reports/", reason="Rude", game=spared["id"]), 201)
    clock.advance(hours=1)
    walkover(ana, ben, visibility="private")
    voiding.void_all([UUID(one_round(ana, cat)["id"])])
    one_round(ana, ben, rated=False)
    play(seat_all(everyone, decks=[SAMPLE], max_rounds=1))
    before = figures(*everyone)
    delete()
    assert remaining() == {spared["id"]}
    assert figures(*everyone) == before
    assert [row["game"] for row in ratings(ana)] == [None, spared["id"], *[None] * 4]

    assert profile(ana)["provisional"]
    fifth = one_round(ana, ben)
    assert not profile(ana)["provisional"]
    voiding.void_all([UUID(fifth["id"])])
    assert figures(*everyone) == before
    assert "nothing is wrong" in manage("verify_games")


def test_a_rating_begun_under_1_0_keeps_its_opening_row(ana, ben, clock, delete):
    for _ in range(3):
        one_round(ana, ben)
        clock.advance(hours=1)
    as_if_counted_by_1_0()
    one_round(ana, ben)
    before = figures(ana, ben)
    for hours in (2.5, 0.5, -1):
        delete(clock.now - timedelta(hours=hours))
        assert figures(ana, ben) == before
    assert not remaining()


def test_a_running_tournament_is_spared_and_a_finished_one_keeps_its_standings(
    ana, ben, cat, dan, delete
):
    cup = cups.started(ana, [ana, ben, cat, dan], stages=2, table_size=2)
    for game in cups.games(ana, cup):
        play(game)
    cups.run_worker()
    assert "Spared: 2 games of a running tournament." in delete()
    last = cups.games(ana, cup, stage=2)
    for game in last:
        play(game)
    cups.run_worker()
    ok(ana.post("reports/", reason="Rude", game=last[0]["id"]), 201)
    before = cups.read(ana, cup)
    with transaction.atomic():
        voiding.void_all([UUID(last[0]["id"])])
        after_voiding = cups.read(ana, cup)
        transaction.set_rollback(True)
    assert delete().startswith("Deleted 3 games")
    assert cups.read(ana, cup) == before != after_voiding
    voiding.void_all([UUID(last[0]["id"])])
    assert cups.read(ana, cup) == after_voiding


def test_a_clubs_standings_stay(ana, ben, delete):
    club = ok(ana.post("clubs/", name="Club"), 201)
    ok(ben.post(f"clubs/{club['id']}/join/", invite_code=club["invite_code"]))
    game = ana.create(players=2, club=club["id"], max_rounds=1)
    ben.join(game)
    play(game)
    before = ok(ana.get(f"clubs/{club['id']}/standings/"))
    delete()
    assert (remaining(), len(before["results"])) == (set(), 2)
    assert ok(ana.get(f"clubs/{club['id']}/standings/")) == before


def test_the_weekly_counts_stay(ana, ben, delete):
    one_round(ana, ben)
    delete()
    weeks.bring_up_to_date()
    assert sum(week.finished_games for week in weeks.shown()) == 1


def test_a_report_that_comes_during_a_batch_undoes_it(ana, ben, clock, monkeypatch):
    game = walkover(ana, ben)
    ok(ana.post("reports/", reason="Rude", game=game["id"]), 201)
    truth, blind = selectors.deletable, [selectors.ended]
    monkeypatch.setattr(selectors, "deletable", lambda at: (blind.pop() if blind else truth)(at))
    assert list(services.delete(clock.now + timedelta(days=1))) == [0]
    assert (remaining(), Report.objects.get().game_id) == ({game["id"]}, UUID(game["id"]))
    assert models.Seat.objects.count() == 2 and not KeptSeat.objects.exists()


def test_verify_games_still_finds_a_wrong_standing(ana, ben, delete):
    one_round(ana, ben)
    delete()
    Standing.objects.filter(user=ana.user).update(games=2)
    with pytest.raises(CommandError, match="1 standing failed"):
        manage("verify_games")
