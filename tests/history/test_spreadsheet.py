import csv
import io

import pytest

from games.history import scorebook
from tests.ratings.steps import every, walkover
from tests.support.players import ok, refused, seat_all


def sheet(player, **query):
    response = player.get("me/games.csv", **query)
    assert response.headers["content-type"] == "text/csv; charset=utf-8"
    return list(csv.DictReader(io.StringIO(response.text, newline="")))


def test_a_row_a_game_with_the_filters_and_order_of_the_list(clock, ana, ben, cat, monkeypatch):
    monkeypatch.setattr(scorebook, "_BATCH", 2)
    long = seat_all([ana, ben, cat], bots=["hard"])
    clock.advance(days=1)
    lost = walkover(ben, ana)
    clock.advance(days=1)
    waiting = ana.create()
    for leaver in (ana, ben, cat):
        ok(leaver.act(long, "resign"))
    ben.create(invite=["ana"])

    rows = sheet(ana)

    assert [row["game"] for row in rows] == [waiting["id"], lost["id"], long["id"]]
    when = lost["finished_at"][:19].replace("T", " ")
    assert list(rows[1].values())[1:] == [
        *(when, when, "finished", "lost", "2", "0", "True", str(lost["seats"][1]["rating_change"])),
        *("2", "1", "forfeit", "True", "False", "False", "ben", "winner_takes"),
    ]
    assert (rows[0]["result"], rows[2]["opponents"]) == ("", "ben, cat, hard bot")
    for query in ({"order": "finished"}, {"opponent": "cat"}, {"result": "won"}, {"seated": False}):
        listed = every(ana, "me/games/", **query)
        assert [row["game"] for row in sheet(ana, **query)] == [game["id"] for game in listed]
    refused(ana.get("me/games.csv", result="drawn"), 400, "invalid")


@pytest.mark.parametrize("name", ["-1-1", "-A1", "007", "1e5", "1-2-3", "TRUE", "Mar-1", "may5"])
def test_a_name_that_a_spreadsheet_would_misread_stays_text(ana, player, name):
    seat_all([ana, player(name)])
    seat_all([ana, player("maya", is_bot_account=True)])
    assert [row["opponents"] for row in sheet(ana)] == ["maya (bot)", f"'{name}"]
