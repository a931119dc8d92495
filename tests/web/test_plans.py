"""Plans at the table, and the days that a length takes."""

import random
import re

from playwright.sync_api import expect

from games.terminal.lengths import DAYS
from tests.engine.positions import any_table
from tests.play.test_plans import any_plan, by_the_contract, put
from tests.support.decks import QUICK, stacked
from tests.support.players import ok, seat_all, sensible
from tests.support.postgres import postgres_run
from tests.support.server import eventually

pytestmark = postgres_run
LINE, OUTLOOK = ".notice.plan", ".plan-outlook"
LOW_PHONE = {"width": 360, "height": 560}
# The guest is on turn.
DEAL = stacked("2S 7S 3D 4D 5D 6D 7D | 3S 4S 5S 8H 4H 6H 7H", "9S", "KS QS")
FORESEE = """async (cases) => {
    const main = document.querySelector("script[type=module]").src;
    const { outlook } = await import(new URL("plans/outlook.js", main));
    return cases.map(([game, plan]) => outlook(game, plan));
}"""


def test_a_plan_takes_one_tap_and_tells_on_return_why_it_stopped(visit, host, guest):
    game = seat_all([host, guest], decks=[DEAL])
    visitor = visit(guest, LOW_PHONE).sit(game)
    visitor.card("3S").click(position={"x": 8, "y": 20})
    visitor.sees("Let the server play these in order?", LINE)
    expect(visitor.page.locator(".bar")).to_be_in_viewport(ratio=1)
    visitor.check_access()
    visitor.button("Plan it").click()
    visitor.sees("Your plan is set:", LINE)
    assert guest.view(game)["you"]["plan"] == ok(guest.ask(game, "plan/offer"))

    visitor.go("rules")
    host.move(game, "play", "7S")
    eventually(lambda: host.view(game)["you"]["your_turn"])
    visitor.sit(game).sees("Your plan played 4the Four of spades.", LINE)
    visitor.sees("(By plan.)", ".journal")
    host.move(game, "play", "4D")
    visitor.sees("Your plan played 4the Four of spades. Then it played 4the Four of hearts", LINE)


def test_new_cards_stop_a_plan_and_are_offered_next(visit, host, guest):
    game = seat_all([host, guest], decks=[DEAL])
    guest.move(game, "play", "3S")
    visitor = visit(guest, LOW_PHONE).sit(game)
    visitor.button("Plan it").click()
    visitor.sees("Your plan is set:", LINE)
    host.move(game, "play", "2S")
    visitor.sees("because you can play a card that it lacks: KKing of spades", LINE)
    guest.move(game, "play", "4S")
    visitor.sees("You have new cards.", LINE)
    ok(put(guest, game, guest.view(game)["you"]["hand"], stop_at=6))
    visitor.sees("Your plan is set:", LINE)
    host.move(game, "play", "7S")
    visitor.sees("because a rival is low on cards.", LINE)


def test_the_order_is_changed_by_tapping_and_by_keyboard(visit, host, guest):
    game = seat_all([host, guest], decks=[DEAL])
    visitor = visit(guest, LOW_PHONE).sit(game)
    page = visitor.page
    visitor.from_menu("Plan")
    visitor.sees("saving plays 3the Three of spades at once.", OUTLOOK)
    page.get_by_role("radio", name="Eight of hearts").check()
    visitor.button("First").click()
    visitor.sees("saving plays 8the Eight of hearts at once.", OUTLOOK)
    visitor.field("If it may, this Eight names").select_option("Clubs")
    visitor.check_access()
    visitor.button("Leave out").click()
    visitor.sees("a card that it lacks: 8Eight of hearts", OUTLOOK)
    visitor.button("Put in").click()

    page.get_by_role("radio", name="Eight of hearts").focus()
    while not page.get_by_role("radio", name="Five of spades").is_checked():
        page.keyboard.press("ArrowLeft")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("radio", name="Five of spades, place 2")).to_be_checked()
    visitor.button("Earlier").click()
    visitor.field("When a rival is low on cards").select_option("Wait for me at 1 card")
    assert guest.view(game)["you"]["plan"] is None
    visitor.button("Save the plan").click()
    visitor.sees("Your plan played 5the Five of spades.", LINE)
    plan = guest.view(game)["you"]["plan"]
    assert (plan["suits"], plan["stop_at"], plan["cards"][-1]) == ({"8H": "clubs"}, 1, "8H")

    visitor.button("Change the plan").click()
    page.get_by_label("Offer a plan after my moves").uncheck()
    visitor.button("End the plan").click()
    expect(page.locator(LINE)).not_to_contain_text("is set")
    assert guest.view(game)["you"]["plan"] is None
    expect(visitor.button("Plan it")).to_have_count(0)


def test_a_spent_plan_is_not_shown_and_an_open_editor_gives_way(visit, host, guest):
    game = seat_all([host, guest], decks=[QUICK], rules={"target_score": 1000})
    ok(put(host, game, "3C 4C 5C 6C 7C 9C 8D"))
    visitor = visit(host).sit(game)
    visitor.button("Change the plan").click()
    ok(put(guest, game, "QS QH QD QC KC JC 10C"))
    visitor.button("Continue").click()
    visitor.sees("It ended with its round.", LINE)
    expect(visitor.page.locator(".plan-editor")).to_have_count(0)
    expect(visitor.page.locator(LINE)).not_to_contain_text("is set")


def test_the_client_foresees_what_the_server_does(visit, host, guest):
    rng, players, cases = random.Random(0), [host, guest], []
    for _ in range(3):
        rules = any_table(rng)[0]._replace(eights="anytime")
        view = seat_all(players, rules=rules._asdict(), max_rounds=1)
        while view["status"] == "active" and len(cases) < 150:
            player = players[view["round"]["turn"]]
            view = player.view(view)
            cases += [(view, any_plan(view, rng)) for _ in range(3)]
            view = player.move(view, **sensible(view, rng))["game"]
    foreseen = visit(host).go().page.evaluate(FORESEE, [list(case) for case in cases])
    for (view, plan), outlook in zip(cases, foreseen, strict=True):
        rule, move = by_the_contract(view, plan)
        action, card, suit = move or ("stop" if rule == "stopped" else "ask", None, None)
        assert (outlook["does"], outlook.get("card")) == (action, card)
        assert outlook.get("suit") == (suit if rule in ("named", "longest") else None)


def test_each_form_says_how_many_days_and_warns_of_the_time_limit(visit, host):
    visitor, note = visit(host, LOW_PHONE).go("new"), ".days-note"
    visitor.sees("about {} days, or {} with autoplay, or {} with plans".format(*DAYS[4][1]), note)
    expect(visitor.page.locator(f"{note} .warning")).to_have_count(0)
    visitor.page.get_by_role("radio", name="A week").check()
    visitor.sees("The time limit will probably come first", note)
    visitor.field("Time for each turn").select_option("1 minute")
    expect(visitor.page.locator(note)).to_be_hidden()
    one_round = visitor.page.get_by_role("radio", name="One round")
    expect(one_round).to_have_accessible_name(re.compile(r"About 9 turns each"))

    visitor.go("tournaments/new")
    visitor.sees("about {1} days, or {2} with plans".format(*DAYS[4][0]), note)
    expect(visitor.page.locator(f"{note} .warning")).to_have_count(0)
    visitor.field("Time limit").select_option("7 days")
    visitor.sees("unless everybody uses plans.", note)

    club = ok(host.post("clubs/", name="Tuesdays", game={"time_limit_seconds": 86400}), 201)
    visitor.go(f"clubs/{club['id']}/change").sees("even with plans", note)

    visitor.go().button("Change the quick match").click()
    visitor.sees(f"about {DAYS[2][1][0]} days", note)
    visitor.field("Players").select_option("4")
    visitor.sees(f"about {DAYS[4][1][0]} days", note)
