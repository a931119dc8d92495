import secrets
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.players import ok
from tests.support.postgres import sqlite_run
from tests.support.server import eventually
from tests.tournaments.steps import announce, games, path, read, started
from tests.web.conftest import visit  # noqa: F401
from tests.web.visitor import PHONE

NAME = "<b>Spring</b> & cup"


@sqlite_run
def test_an_organiser_who_does_not_play_takes_a_tournament_to_a_winner(server, visit):  # noqa: F811
    organiser, rival, ousted = (server.player() for _ in range(3))
    desk = visit(organiser).go("tournaments")
    desk.link("Announce a tournament").click()
    desk.field("Name").fill(NAME)
    desk.field("Stages").fill("2")
    desk.page.get_by_label("Private").check()
    desk.check_access()
    desk.button("Create the tournament").click()
    expect(desk.page.locator("h1")).to_have_text(NAME)
    link = desk.field("Link to this tournament").input_value()
    [cup] = ok(organiser.get("tournaments/", mine="true"))["results"]

    newcomer, name = visit(screen=PHONE), f"new{secrets.token_hex(4)}"
    newcomer.page.goto(link)
    newcomer.sees("invites you to the tournament")
    newcomer.sign_up(name)
    newcomer.button("Join").click()
    newcomer.sees("You have joined")
    for player in (rival, ousted):
        ok(player.post(f"tournaments/{cup['id']}/join/", invite_code=cup["invite_code"]))
    desk.sees("3 entrants")
    desk.button("Remove an entrant").click()
    expect(desk.field("Entrant")).to_have_value("")
    desk.field("Entrant").select_option(ousted.name)
    desk.button("Remove").click()
    desk.sees("2 entrants")
    desk.link("Change it").click()
    desk.field("Description (optional)").fill("<i>Bring cake")
    desk.field("Start (optional)").fill(f"{datetime.now(UTC) + timedelta(days=9):%FT%R}")
    desk.button("Save").click()
    desk.button("Make an announcement").click()
    desk.field("Your announcement").fill("<i>Soon")
    desk.button("Post it").click()
    for words in ("<i>Bring cake", "<i>Soon"):
        newcomer.sees(words)
    desk.button("Start now").click()
    desk.sees("Entrants expect it to start on", "dialog")
    desk.button("Start").click()
    desk.sees("Stage 1 of 2")
    desk.sees("Entry is closed.")

    newcomer.link("Go to your game").click()
    expect(newcomer.page.locator(".felt")).to_be_visible()
    newcomer.sees(f"Stage 1 · {NAME}")
    for stage in (1, 2):
        [game] = eventually(lambda stage=stage: games(rival, cup, stage=stage))
        ok(rival.act(game, "resign"))
    desk.sees(f"{name} won")
    expect(desk.page.locator(".tournament-standings tbody tr").first).to_contain_text(name)
    desk.button("Correct a result").click()
    desk.field("Entrant").select_option(rival.name)
    desk.field("Points").fill("0.5")
    desk.field("Reason").fill("<i>Power cut")
    desk.check_access()
    desk.button("Correct the points").click()
    desk.sees("Corrected by +0.5: <i>Power cut")
    with desk.page.expect_download() as saved:
        desk.button("Save as CSV").click()
    assert f"2,{rival.name},playing,0.5," in saved.value.path().read_text()
    desk.button("Stage 1").click()
    expect(desk.link("Table 1")).to_have_attribute("href", f"#/games/{games(rival, cup)[0]['id']}")
    newcomer.link("Tournament").first.click()
    newcomer.sees("Final standings")
    newcomer.check_access()


@sqlite_run
def test_those_who_are_not_playing_are_told_why(server, visit):  # noqa: F811
    organiser, ousted, late, *entrants = (server.player() for _ in range(6))
    cup = announce(organiser, [ousted, *entrants], visibility="private", table_size=2)
    ok(organiser.http.delete(path(cup, f"entrants/{ousted.name}")))
    [resting] = [
        line["username"]
        for line in ok(organiser.post(path(cup, "start")))["standings"]
        if line["byes"]
    ]
    visitor = visit(ousted).go("notices")
    visitor.link("See the tournament").click()
    visitor.sees("The organiser has removed you")
    expect(visitor.button("Join")).to_have_count(0)

    visitor = visit(late).go(f"tournaments/{cup['id']}?invite_code={cup['invite_code']}")
    visitor.sees("This tournament has started, and entry is closed.")
    visitor.excuse(404)

    with_bye, playing, _ = sorted(entrants, key=lambda each: each.name != resting)
    visit(with_bye).go(f"tournaments/{cup['id']}").sees("You have a bye in stage 1")
    visitor = visit(playing, screen=PHONE).go(f"tournaments/{cup['id']}")
    visitor.button("Leave the tournament").click()
    visitor.button("Leave after my game").click()
    visitor.sees("You have left this tournament")
    assert games(organiser, cup)[0]["status"] == "active"
    ok(organiser.post(path(cup, "abort")))  # Or the shared worker would look at it twice a second.


@sqlite_run
def test_a_large_one_shows_its_tables_when_asked_and_takes_someone_back(server, visit):  # noqa: F811
    organiser, ousted, *others = (server.player() for _ in range(66))
    cup = started(organiser, [ousted, *others], table_size=6, game={"turn_seconds": 600})
    ok(organiser.http.delete(path(cup, f"entrants/{ousted.name}")))
    desk = visit(organiser).go(f"tournaments/{cup['id']}")
    tables = desk.page.locator(".game-row")
    expect(desk.button("Show the tables")).to_be_visible()
    expect(tables).to_have_count(0)
    desk.button("Show the tables").click()
    expect(tables).to_have_count(11)

    desk.button("Let someone back in").click()
    expect(desk.page.locator("#out-of-it option")).to_have_attribute("value", ousted.name)
    desk.field("Username").fill(f"@{ousted.name} ")
    desk.button("Let them back in").click()
    expect(desk.page.locator(".tournament-standings")).not_to_contain_text("removed")
    assert read(ousted, cup)["you"]["state"] == "playing"
    ok(organiser.post(path(cup, "abort")))
