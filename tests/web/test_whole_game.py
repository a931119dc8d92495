import re
import secrets
from contextlib import suppress

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect

from tests.support.players import Player, ok
from tests.support.server import eventually
from tests.web.visitor import PHONE

# In order of precedence.
CLICKABLE = [
    ".round-result + button",
    ".suit-picker button",
    ".my-turn:not(.sending) .held.playable",
    ".my-turn:not(.sending) .draw[aria-disabled=false]",
    ".standings",
]


def click_something(visitor):
    """Does what the screen asks for, if anything. Gives whether the game is over."""
    wanted = visitor.page.evaluate("all => all.find(one => document.querySelector(one))", CLICKABLE)
    if wanted and wanted != ".standings":
        # A round's result may open over the target, or replace it. Then the next look finds that.
        with suppress(PlaywrightError):
            visitor.page.locator(wanted).first.click(force=True, timeout=5000)
    return wanted == ".standings"


def test_two_browsers_and_two_bots_play_a_whole_game(server, visit):
    names = [f"{name}{secrets.token_hex(3)}" for name in ("ana", "ben")]
    ana, ben = visit().go(), visit(screen=PHONE)
    ana.sign_up(names[0])
    ana.link("Set up a table").click()
    ana.field("Bots").select_option("2")
    ana.page.get_by_label("Private").check()
    ana.field("Target score").fill("1")
    ana.button("Create the table").click()
    link = ana.field("Link to this table").input_value()

    ben.page.goto(link)
    ben.sign_up(names[1])
    ben.button("Take a seat").click()

    ben.awaits_turn()
    eventually(lambda: click_something(ben) or ben.page.locator(".own .on-turn").count() == 0)
    ben.page.reload()
    eventually(lambda: all([click_something(ana), click_something(ben)]), seconds=180)

    token = ana.page.evaluate("JSON.parse(localStorage['eights.login']).token")
    account = Player(server.client(token), names[0], token)
    [game] = ok(account.get("me/games/"))["results"]
    assert (game["status"], game["end_reason"]) == ("finished", "target_score")
    assert len(game["fairness"]["entropy"][1]) == 32
    log = account.log(game)
    assert {entry["by"] for entry in log if "by" in entry and entry["seat"] < 2} == {"player"}
    scores = [str(seat["score"]) for seat in sorted(game["seats"], key=lambda seat: seat["rank"])]
    for visitor in (ana, ben):
        rows = visitor.page.locator(".standings li > :last-child")
        expect(rows).to_have_text([re.compile(f"^{score} pts?$") for score in scores])
        shown = visitor.page.locator(".entries li").evaluate_all(
            "all => all.map(li => +li.dataset.seq)"
        )
        assert shown == [entry["seq"] for entry in reversed(log)]

    ana.button("Rematch").click()
    ana.sees("Waiting for players")
    ben.button("Join the rematch").click()
    for visitor in (ana, ben):
        visitor.sees("Round 1", "h1")


def test_one_click_starts_a_game_against_bots(visit, host):
    visitor = visit(host, reduced_motion="no-preference", pace="quick").go()
    visitor.button("Play against bots").dblclick()
    visitor.awaits_turn()
    [game] = ok(host.get("me/games/"))["results"]
    assert [seat["bot"] for seat in game["seats"]] == [None, "easy", "medium", "medium"]
    assert len(game["fairness"]["entropy"][0]) == 32
    assert visitor.hand() == set(game["you"]["hand"])
