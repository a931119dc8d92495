import secrets

from playwright.sync_api import expect

from tests.support.players import ok
from tests.support.postgres import sqlite_run
from tests.support.server import eventually
from tests.tournaments.steps import games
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
    newcomer.sign_up(name)
    newcomer.button("Join").click()
    newcomer.sees("You have joined")
    for player in (rival, ousted):
        ok(player.post(f"tournaments/{cup['id']}/join/", invite_code=cup["invite_code"]))
    desk.sees("3 entrants")
    desk.button("Remove an entrant").click()
    desk.field("Entrant").select_option(ousted.name)
    desk.button("Remove").click()
    desk.sees("2 entrants")
    desk.button("Start now").click()
    desk.button("Start").click()
    desk.sees("Stage 1 of 2")

    newcomer.link("Go to your game").click()
    expect(newcomer.page.locator(".felt")).to_be_visible()
    for stage in (1, 2):
        [game] = eventually(lambda stage=stage: games(rival, cup, stage=stage))
        ok(rival.act(game, "resign"))
    desk.sees(f"{name} won")
    expect(desk.page.locator(".tournament-standings tbody tr").first).to_contain_text(name)
    desk.button("Stage 1").click()
    expect(desk.link("Table 1")).to_have_attribute("href", f"#/games/{games(rival, cup)[0]['id']}")
    newcomer.link("Tournament").first.click()
    newcomer.sees("Final standings")
    newcomer.check_access()
