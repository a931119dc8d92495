"""Display names: which are allowed, where they show, and how they go."""

import csv

import pytest

from accounts.sanctions import services as sanctions
from tests.moderation.desk import case_page, user_page
from tests.support.players import PASSWORD, ok, refused

NAME = "=Бен <i>"


def call(player, name):
    return player.http.patch("me/", json={"display_name": name})


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ana \u00a0María ", "Ana María"),
        ("e\u0301" * 40, "é" * 40),
        ("山田\u3000太郎", "山田 太郎"),
        ("علی\u200cرضا", "علی\u200cرضا"),
        ("👩\u200d🌾", "👩\u200d🌾"),
        ("श्रीमती", "श्रीमती"),
        ("", None),
    ],
)
def test_any_script_will_do(ana, typed, kept):
    ok(call(ana, "Before"))
    assert ok(call(ana, typed))["display_name"] == kept


@pytest.mark.parametrize(
    "typed",
    [
        *(f"a{each}b" for each in "\n\t\x1b\x85\u2028\u202e\u2066\u200f\u061c\u200b\ufeff"),
        *("x" * 41, "\u3164", "\u200d", "\u0301", "x" + "\u0301" * 20),
    ],
)
def test_what_would_hide_or_disturb_is_refused(ana, typed):
    assert list(refused(call(ana, typed), 400, "invalid")["errors"]) == ["display_name"]


def test_a_mute_stops_choosing_one_but_not_removing_it(ana):
    ok(call(ana, "Ana"))
    sanctions.mute(ana.user, None, "Insults")
    refused(call(ana, "An insult"), 403, "muted")
    ok(call(ana, "Ana"))
    assert ok(call(ana, ""))["display_name"] is None


@pytest.fixture
def places(sample, said, ana, ben):
    """The pages on which ana sees ben's name. Each has been read, and may be cached."""
    cup = ok(ben.post("tournaments/", name="Cup", visibility="public"), 201)["id"]
    club = ok(ana.post("clubs/", name="Club"), 201)
    for player in (ana, ben):
        ok(player.post(f"tournaments/{cup}/join/"))
    assert ben.post(f"clubs/{club['id']}/join/", invite_code=club["invite_code"]).is_success
    ok(ben.post(f"tournaments/{cup}/start/"))
    paths = [
        *(f"games/{sample['id']}/{page}" for page in ("", "chat/")),
        *(f"tournaments/{cup}/{page}" for page in ("", "preview/", "standings.csv")),
        f"games/{ben.create()['id']}/preview/",
        f"clubs/{club['id']}/members/",
        "me/games/",
    ]
    for path in paths:
        assert ana.get(path).is_success
    ok(call(ben, NAME))
    assert [path for path in paths if NAME not in ana.get(path).text] == []
    return paths


def test_a_spreadsheet_takes_it_as_text(places, ana):
    rows = csv.DictReader(ana.get(places[4]).text.splitlines())
    assert {row["username"]: row["display_name"] for row in rows} == {"ana": "", "ben": f"'{NAME}"}


@pytest.mark.parametrize("how", ["removed", "taken away", "deleted"])
def test_it_goes_from_everywhere(places, mod, ana, ben, how):
    if how == "removed":
        ok(call(ben, ""))
    elif how == "taken away":
        mod.do(user_page(ben, "rename"))
    else:
        ok(ben.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    assert [path for path in places if "Бен" in ana.get(path).text] == []


def test_a_moderator_sees_it_and_takes_each_away_for_good(mod, ana, ben):
    ok(call(ben, NAME))
    ok(ana.post("reports/", username="ben", reason="His name"), 201)
    assert "=Бен &lt;i&gt;" in mod.get(case_page(ben)).text
    mod.do(user_page(ben, "rename"))
    neutral = ok(ben.get("me/"))["username"]
    refused(call(ben, NAME), 400, "invalid")
    ok(call(ana, NAME))
    ok(call(ben, "No better"))
    mod.do(user_page(ben, "rename"))
    me = ok(ben.get("me/"))
    assert (me["username"], me["display_name"]) == (neutral, None)
