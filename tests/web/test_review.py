"""The review of a game, the same deal again, and hints."""

from playwright.sync_api import expect

from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.web.tables import bot_table, thrown_away
from tests.web.visitor import PHONE

pytestmark = sqlite_run


def test_a_review_shows_a_mistake_on_its_table_and_the_deal_can_be_played_again(visit, host, guest):
    game = thrown_away(host, guest)
    visitor = visit(guest, screen=PHONE).sit(game)
    with visitor.holding("**/review/") as asked:
        visitor.link("Review my play").click()
        asked()
        expect(visitor.page.get_by_role("progressbar")).to_be_visible()
    mistake = visitor.page.locator(".mistakes li", has_text="the Nine of clubs")
    expect(mistake).to_contain_text("You drew")
    review = ok(guest.ask(game, "review"))
    figures = visitor.page.locator(".balance bdi").all_text_contents()
    shown = [int(each.translate(str.maketrans("−±", "-+"))) for each in figures]
    lost = sum(each["loss"] for each in review["decisions"] if each["mistake"])
    assert shown == [round(100 * x) for x in (review["deal_luck"], review["draw_luck"], -lost)]

    mistake.get_by_role("button", name="Show this move").click()
    visitor.sees("Step 9 of")
    visitor.sees("It was better to play", ".verdict")
    assert visitor.hand(".advised") == {"9C"}
    for part in (".plot", ".verdict", ".discard", ".follow", ".hand"):
        expect(visitor.page.locator(part)).to_be_in_viewport(ratio=0.9)
    visitor.check_access()

    graph = visitor.page.get_by_role("slider", name="Graph of your chances")
    chances = [each["chance"] for each in review["rounds"][0]["chances"]]
    for key, step in (("Home", 1), ("End", 10), ("ArrowLeft", 9), ("ArrowLeft", 8)):
        graph.press(key)
        visitor.sees(f"Step {step} of")
        told = graph.get_attribute("aria-valuetext").removesuffix("%").split()[-1]
        assert abs(int(told) - 100 * chances[step - 1]) < 0.51
    assert not visitor.hand(".advised")
    ring = visitor.page.locator(".plot .mistake").last.bounding_box()
    visitor.page.mouse.click(ring["x"], ring["y"] + ring["height"] / 2)
    visitor.sees("Step 9 of")

    visitor.button("Play this deal again").click()
    visitor.awaits_turn()
    assert visitor.hand() == {"QS", "QH", "QD", "QC", "KC", "JC", "9C"}
    visitor.sees("practice", "h1")


def test_a_refused_review_says_why_and_can_be_asked_for_again(visit, host, guest):
    game = seat_all([host, guest])
    visitor = visit(guest).sit(game)
    expect(visitor.button("Hint")).to_be_hidden()
    visitor.go(f"games/{game['id']}/review").sees("once it is over")
    ok(guest.act(game, "resign"))
    refusal = {"code": "too_many_reviews", "detail": "Wait for your other reviews."}
    visitor.page.route("**/review/", lambda route: route.fulfill(status=409, json=refusal), times=1)
    visitor.go(f"games/{game['id']}/replay").link("Review").click()
    visitor.sees(refusal["detail"], ".findings")
    visitor.excuse(409)
    visitor.button("Try again").click()
    visitor.sees("You made no move in which you had a choice.", ".findings")
    visitor.check_access()


def test_no_chance_is_shown_for_moves_after_the_players_forfeit(visit, host, guest):
    game = seat_all([host, guest], bots=["easy"])
    ok(host.act(game, "resign"))
    guest.move(game, "draw")
    ok(guest.act(game, "resign"))
    visitor = visit(host).sit(game)
    visitor.link("Review my play").click()
    visitor.sees("Your chance of winning the round", ".commentary")
    visitor.button("Next round").click()
    expect(visitor.page.locator(".commentary")).to_be_hidden()
    visitor.button("Previous round").click()
    expect(visitor.page.locator(".commentary")).to_be_visible()


def test_a_hint_points_out_a_move_and_does_not_make_it(visit, host):
    game = bot_table(host)
    visitor = visit(host, screen=PHONE).sit(game)
    visitor.awaits_turn()
    version, move = host.view(game)["version"], ok(host.ask(game, "hint"))["move"]
    visitor.button("Hint").click()
    visitor.sees("Hint: play the", "#announcer")
    visitor.sees("Hint: play", ".ticker")
    assert visitor.hand(".advised") == {move["card"]}
    assert host.view(game)["version"] == version
    visitor.check_access()
    visitor.button("Draw").click()
    expect(visitor.page.locator(".advised, .hinted")).to_have_count(0)
