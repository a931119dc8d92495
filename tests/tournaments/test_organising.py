import csv
from datetime import timedelta

import pytest

from accounts.sanctions import services as sanctions
from games.models import Report
from tests.moderation.desk import case_page, last_audit
from tests.support.players import PASSWORD, ok, refused
from tests.tournaments.steps import (
    announce,
    column,
    mails,
    patch,
    path,
    read,
    resign,
    run_worker,
    started,
)


@pytest.fixture
def ben(player):
    return player("ben", email="ben@example.com", email_confirmed=True)


def adjust(organiser, cup, username="ben", points=1, reason="Because", **more):
    body = {"username": username, "points": points, "reason": reason}
    return organiser.post(path(cup, "adjustments"), **body, **more)


def test_before_the_start_anything_changes_and_entrants_are_told(clock, ana, ben, cat):
    cup = announce(ana, [ben, cat], game={"rules": {"hand_size": 5}, "turn_seconds": 60})
    ok(patch(ana, cup, name="Cup", game={"turn_seconds": 60}))
    assert mails("tournament_changed") == {}
    soon = (clock.now + timedelta(hours=1)).isoformat()
    changes = {"stages": 5, "visibility": "private", "description": "Bring\ncake"}
    cup = ok(patch(ana, cup, **changes, starts_at=soon, game={"rules": {"skip": False}}))
    assert (cup == cup | changes, bool(cup["invite_code"])) == (True, True)
    rules = cup["game"]["rules"]
    assert (cup["game"]["turn_seconds"], rules["hand_size"], rules["skip"]) == (60, 5, False)
    assert "number of stages" in mails("tournament_changed")["ben"].body
    refused(patch(ben, cup, name="Mine"), 403, "not_organiser")
    refused(patch(ana, cup, table_size=6, game={"rules": {"hand_size": 9}}), 400, "invalid")
    assert ok(patch(ana, cup, starts_at=""))["expires_at"]
    ok(patch(ana, cup, starts_at=soon))
    clock.advance(hours=1)
    run_worker()
    refused(patch(ana, cup, name="Plate", stages=2), 409, "tournament_not_waiting")
    assert read(ben, cup)["name"] == "Cup"
    assert ok(patch(ana, cup, name="Plate", stages=5))["name"] == "Plate"


def test_nobody_is_led_into_a_rated_game_that_they_did_not_choose(ana, ben):
    rated, unrated = announce(ana, [ana]), announce(ana, [ben])
    ok(patch(ana, rated, game={"rated": True, "turn_seconds": 600}))
    ok(ben.post(path(rated, "join")))
    for cup, name, value in (
        *[(unrated, "rated", True), (rated, "turn_seconds", 599)],
        (rated, "time_limit_seconds", 86400),
    ):
        problem = refused(patch(ana, cup, game={name: value}), 400, "invalid")
        assert list(problem["errors"]) == [f"game.{name}"]
    ok(patch(ana, rated, game={"turn_seconds": 601}))
    ok(patch(ana, unrated, game={"turn_seconds": 60}))
    ok(ana.http.delete(path(unrated, "entrants/ben")))
    refused(patch(ana, unrated, game={"rated": True}), 400, "invalid")


def test_nobody_is_said_to_be_back_who_can_have_no_rank(ana, ben, cat):
    cup = started(ana, [ben, cat])
    ok(ana.http.delete(path(cup, "entrants/ben")))
    sanctions.suspend(ben.user, None, "For good")
    problem = refused(ana.post(path(cup, "entrants"), username="ben"), 400, "invalid")
    assert "suspended for good" in str(problem["errors"]["username"])


def test_a_result_is_corrected_after_the_end_for_all_to_see(ana, ben, cat):
    refused(adjust(ana, announce(ana, [ben])), 409, "tournament_not_started")
    cup = started(ana, [ben, cat], stages=1)
    resign(ben, cup)
    run_worker()
    for points in (0, "nan", 101):
        refused(adjust(ana, cup, points=points), 400, "invalid")
    refused(adjust(ana, cup, "ana"), 404, "not_found")
    refused(adjust(ben, cup), 403, "not_organiser")
    for _ in range(2):
        ok(adjust(ana, cup, points=1.33, reason="=1+1\nsaid so", key="k"), 201)
    first = read(cat, cup)["standings"][0]
    assert (first["username"], first["points"]) == ("ben", 4 / 3)
    assert [made["reason"] for made in first["adjustments"]] == ["=1+1 said so"]
    assert "+1.33" in mails("tournament_adjusted")["ben"].body
    rows = list(csv.DictReader(cat.get(f"{path(cup)}standings.csv").text.splitlines()))
    assert [(row["rank"], row["username"], row["points"], row["reasons"]) for row in rows] == [
        *[("1", "ben", "1.3333", "'=1+1 said so"), ("2", "cat", "1", "")]
    ]
    assert len(ok(ben.get("me/export/"))["tournament_adjustments"]) == 1


def test_a_mute_stops_all_of_an_organisers_words(clock, ana, ben, cat):
    cup = started(ana, [ben, cat])
    sanctions.mute(ana.user, None, "Spam")
    for response in (
        *[patch(ana, cup, name="Loud"), patch(ana, cup, description="Loud"), adjust(ana, cup)],
        ana.post(path(cup, "posts"), text="Loud"),
    ):
        refused(response, 403, "muted")
    ok(patch(ana, cup, name="Cup", late_entry=True))


def test_a_post_is_told_reported_hidden_exported_and_erased(ana, ben, cat, mod):
    cup = announce(ana, [ben], visibility="private")
    refused(ben.post(path(cup, "posts"), text="Me too"), 403, "not_organiser")
    etag = ben.get(path(cup)).headers["etag"]
    post, again = (ok(ana.post(path(cup, "posts"), key="k", text="<b>Hi"), 201) for _ in range(2))
    assert ben.get(path(cup)).headers["etag"] != etag
    assert [post] == [again] == ok(ben.get(path(cup, "posts")))["results"]
    assert "<b>Hi" in mails("tournament_post")["ben"].body
    refused(cat.post("reports/", post=post["id"], reason="Rude"), 404, "not_found")
    ok(ben.post("reports/", post=post["id"], reason="Rude"), 201)
    assert Report.objects.get().player == ana.user
    page = f"posts/post/{post['id']}/"
    assert page in mod.get(case_page(ana)).content.decode()
    mod.do(f"{page}hide/")
    assert last_audit()[1] == "hide_post"
    assert ok(ben.get(path(cup, "posts")))["results"] == [post | {"text": None, "hidden": True}]
    assert mails("tournament_post") == {"ben": None}
    assert "<b>Hi" in mod.read(f"tournaments/tournament/{cup['id']}/change/")
    assert [each["text"] for each in ok(ana.get("me/export/"))["posts"]] == ["<b>Hi"]
    ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    assert ok(ben.get(path(cup, "posts")))["results"] == []


@pytest.mark.parametrize("eraser", ["a moderator", "the organiser's deletion"])
def test_a_description_and_reasons_can_be_reported_and_erased(ana, ben, cat, mod, eraser):
    cup = started(ana, [ben, cat], description="Rude")
    ok(adjust(ana, cup, reason="Ruder"), 201)
    ok(ben.post("reports/", tournament=cup["id"], reason="Look"), 201)
    page = f"tournaments/tournament/{cup['id']}/"
    assert "Ruder" in mod.read(f"{page}change/")
    if eraser == "a moderator":
        mod.do(f"{page}erase/")
    else:
        ok(ana.http.request("DELETE", "me/", json={"password": PASSWORD}), 204)
    cup = read(ben, cup)
    [made] = column(cup, "adjustments")["ben"]
    assert (cup["description"], made["reason"], made["points"]) == ("", None, 1)
