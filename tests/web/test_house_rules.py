"""Choosing house rules, and playing by them."""

from itertools import combinations

from playwright.sync_api import expect

from games.engine.rules import PRESETS, Rules
from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.web.tables import family_table, quick_table, stacked, win_quickly
from tests.web.visitor import DESKTOP, LOW_PHONE

pytestmark = sqlite_run


def newest_rules(player):
    games = ok(player.get("me/games/"))["results"]
    return max(games, key=lambda game: game["created_at"])["rules"]


def create(visitor):
    visitor.button("Create the table").click()
    visitor.sees("Waiting for players")


def test_a_preset_is_one_tap_and_the_last_choice_is_remembered(visit, host):
    visitor = visit(host, LOW_PHONE).go("new")
    family = visitor.page.get_by_role("radio", name="Family")
    expect(visitor.page.get_by_role("radio", name="Standard Seven")).to_be_checked()
    expect(visitor.field("Skips a player")).to_be_hidden()
    family.check()
    create(visitor)
    assert newest_rules(host) == PRESETS["family"]._asdict()
    expect(visitor.page.locator(".rules .house")).to_have_count(6)

    expect(visitor.go("new").page.get_by_role("radio", name="Family")).to_be_checked()
    visitor.page.get_by_text("Change single rules").click()
    expect(visitor.field("Skips a player").get_by_role("option", name="Aces")).to_be_disabled()
    visitor.field("Turns play round").select_option("No card")
    visitor.field("Skips a player").select_option("Aces")
    expect(family).not_to_be_checked()
    visitor.check_access()
    create(visitor)
    own = {"skip_rank": "A", "reverse": False, "reverse_rank": "Q"}
    assert newest_rules(host) == PRESETS["family"]._asdict() | own
    expect(visitor.go("new").field("Skips a player")).to_be_visible()
    visitor.go().sees("House rules: 5 cards each, wild Eights, Twos stack, Aces skip, no turning")


def test_quick_match_looks_for_the_chosen_preset(visit, host, guest):
    table = guest.create(players=5, rules=PRESETS["family"]._asdict())
    visitor = visit(host, LOW_PHONE).go()
    visitor.button("Change the quick match").click()
    visitor.field("Players").select_option("5")
    visitor.page.get_by_role("radio", name="Family").check()
    visitor.check_access()
    visitor.button("Save").click()
    visitor.sees("It has the family rules.")
    visitor.button("Quick match").click()
    visitor.sees("Waiting for players")
    assert visitor.page.url.endswith(table["id"])
    ok(host.act(table, "leave"), 204), ok(guest.act(table, "leave"), 204)


def test_eight_seats_get_the_hands_that_the_deck_allows(visit, host):
    visitor = visit(host).go("new")
    visitor.field("Seats").select_option("8")
    visitor.sees("With 8 seats, the deck has enough for 5 cards each.")
    create(visitor)
    assert newest_rules(host) == Rules(hand_size=5)._asdict()
    create(visitor.go("new"))
    assert newest_rules(host) == Rules()._asdict()


def test_the_tournament_form_has_the_presets_too(visit, host):
    visitor = visit(host).go("tournaments/new")
    visitor.field("Name").fill("Plain cup")
    visitor.page.get_by_role("radio", name="Plain").check()
    with visitor.page.expect_response("**/tournaments/") as made:
        visitor.button("Create the tournament").click()
    wanted = PRESETS["plain"]._replace(scoring="lowest_wins")
    assert made.value.json()["game"]["rules"] == wanted._asdict()
    visitor.sees("No card skips a player")


def test_the_table_shows_what_is_owed_and_the_card_just_drawn(visit, host, guest):
    game = family_table(host, guest)
    visitor, other = visit(guest, LOW_PHONE).sit(game), visit(host).sit(game)
    visitor.card("2S").click()
    other.sees("Play a Two or take 2", ".signs")
    other.card("2H").click()
    visitor.sees("Play a Two or take 4", ".signs")
    visitor.awaits_turn()
    expect(visitor.page.locator(".hand")).not_to_have_attribute("aria-disabled", "true")
    visitor.card("4H").click(force=True)
    visitor.sees("Only a Two can be played now.", "#toasts")
    visitor.button("Take 4").click()
    expect(visitor.page.locator(".held.fresh")).to_have_count(4)

    other.button("Draw").click()
    other.sees("Play the card that you drew, or pass.", ".ticker")
    assert other.hand(".fresh") == other.hand(".playable") == {"7H"}
    other.check_access()
    other.button("Pass").click()
    visitor.sees(f"{host.name} passed.", ".ticker")


def test_a_reshuffle_shows_and_empties_the_pile(visit, host, guest):
    hands = ["3H 4H 5H", "9S 5C 6C"]
    rules = {"hand_size": 3, "reshuffle": True}
    game = seat_all([host, guest], decks=[stacked(hands, "10S")], rules=rules)
    view = guest.move(game, "play", "9S")["game"]
    while view["round"]["stock"]:
        view = host.move(game, "draw")["game"]
    visitor = visit(host).sit(game)
    expect(visitor.page.locator(".discard .card")).to_have_count(2)
    visitor.button("Draw").click()
    visitor.sees("The discards were reshuffled.", ".ticker")
    visitor.sees("Reshuffled", ".stock")
    expect(visitor.page.locator(".discard .card")).to_have_count(1)


def test_the_lead_and_the_result_follow_the_scoring(visit, host, guest):
    visitor = visit(host)
    for scoring, gain in (("winner_takes", "+28 · score 28"), ("lowest_wins", "+0 · score 0")):
        game = quick_table(host, guest, rules={"scoring": scoring})
        visitor.sit(game)
        expect(visitor.page.locator(".lead")).to_have_count(0)
        win_quickly(host, guest, game)
        visitor.sees(gain, "dialog .won")
        visitor.button("Continue").click()
        visitor.sees("In the lead", '[data-seat="1"]')
        expect(visitor.page.locator(".lead")).to_have_count(1)
    game = quick_table(host, guest, rules={"scoring": "lowest_wins", "target_score": 20})
    win_quickly(host, guest, game)
    visitor.sit(game).sees("You reached 20 points, which ends the game.", ".over")
    visitor.sees(f"{guest.name} wins", ".over h2")


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_eight_seats_are_all_in_view_and_cover_nothing(visit, host, guest):
    game = seat_all([host, guest], bots=["easy"] * 6, rules=PRESETS["family"]._asdict())
    visitor = visit(guest).sit(game)
    visitor.awaits_turn()
    parts = visitor.page.locator(".ring .seat, .piles, .follow, .hand, .bar")
    expect(parts).to_have_count(11)
    for screen in (DESKTOP, {"width": 640, "height": 360}, LOW_PHONE):
        visitor.page.set_viewport_size(screen)
        for part in parts.all():
            expect(part).to_be_in_viewport(ratio=0.99)
        boxes = [part.bounding_box() for part in parts.all()]
        assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)], screen
    visitor.check_access()
