import re

from playwright.sync_api import expect

from games.engine.rules import Rules
from tests.support.players import ok
from tests.support.postgres import sqlite_run
from tests.web.tables import known_table

pytestmark = sqlite_run
CHAT = re.compile(r"/chat/\?")


def resigned(host, guest):
    game = known_table(host, guest)
    ok(host.act(game, "resign"))
    return game


def test_home_lists_the_most_urgent_turn_first_and_keeps_up(visit, host, guest):
    slow = known_table(host, guest, turn_seconds=3 * 86400)
    known_table(host, guest, turn_seconds=8 * 3600)
    known_table(host, guest, turn_seconds=7 * 86400)
    visitor = visit(guest).go()
    clocks = visitor.page.locator(".due .countdown")
    expect(clocks).to_have_text(["8 hours left", "3 days left", "7 days left"])
    guest.move(slow, "play", "9S")
    expect(clocks).to_have_text(["8 hours left", "7 days left"])
    visitor.sees(f"{host.name} to play")


def test_invitations_arrive_and_can_be_declined_or_accepted(visit, host, guest):
    visitor = visit(guest).go()
    visitor.sees("None in play")
    declined = host.create(players=2, invite=[guest.name])
    visitor.button("Decline").click()
    visitor.sees("None in play")
    assert host.view(declined)["seats"][1]["state"] == "open"
    host.create(players=2, invite=[guest.name])
    visitor.button("Accept").click()
    visitor.awaits_turn()


def test_an_open_table_can_be_joined_and_left(visit, host, guest):
    game = host.create(players=3)
    visitor = visit(guest).go()
    # The chat is the last thing that the page asks for, and is refused to someone who has left.
    with visitor.page.expect_response(CHAT):
        visitor.page.locator(".lobby li", has_text=host.name).get_by_role("button").click()
    visitor.sees("Waiting for players")
    assert host.view(game)["seats"][1]["username"] == guest.name
    visitor.button("Leave the table").click()
    visitor.sees("None in play")


def test_the_form_sets_every_option_and_the_host_fills_the_table(visit, host, guest):
    visitor = visit(host).go("new")
    visitor.field("Seats").select_option("3")
    visitor.field("Time for each turn").select_option("1 hour")
    week = visitor.page.get_by_role("radio", name="A week")
    week.check()
    visitor.sees(re.compile(r"a game takes about \d+ days"))
    visitor.field("Target score").fill("250")
    expect(week).not_to_be_checked()
    visitor.field("Rounds").fill("3")
    visitor.page.get_by_text("Change single rules").click()
    for label in ("Skips a player", "Turns play round"):
        visitor.field(label).select_option("No card")
    for label in ("Twos are ordinary", "Eights are fully wild", "Draw one card", "Private"):
        visitor.page.get_by_label(label).check()
    visitor.field("Invite players").fill("ben@example.org")
    visitor.button("Create the table").click()
    visitor.sees("ben@example.org looks like an e-mail address", ".field:has([name=invite])")
    visitor.field("Invite players").fill("no-such-player")
    visitor.button("Create the table").click()
    visitor.sees("No player is called", ".field:has([name=invite])")
    visitor.excuse(400)
    visitor.field("Invite players").fill(f" @{guest.name.upper()}, ")
    visitor.button("Create the table").click()

    visitor.button(f"Remove {guest.name}").click()
    visitor.confirm("Remove")
    expect(visitor.link(guest.name)).to_have_count(0)
    visitor.field("Invite by username").fill(guest.name)
    visitor.button("Invite").click()
    expect(visitor.link(guest.name)).to_be_visible()
    visitor.field("Bots for empty seats").select_option("Expert")
    visitor.button("Start now").click()
    visitor.sees(f"Start without {guest.name}?", "dialog")
    visitor.confirm("Start")
    visitor.sees("Round 1 of 3 first to 250 · ends ", "h1")
    visitor.button("Rules").click()
    for words in ("No card skips", "Eights are fully wild", "Draw one card", "1 hour a turn"):
        visitor.sees(words, "dialog")

    [game] = ok(host.get("me/games/"))["results"]
    off = dict.fromkeys(("draw_two", "skip", "reverse"), False)
    assert game["rules"] == Rules()._asdict() | off | {
        "eights": "anytime",
        "draw": "once_and_pass",
        "target_score": 250,
    }
    assert (game["visibility"], game["turn_seconds"]) == ("private", 3600)
    assert (game["max_rounds"], game["time_limit_seconds"]) == (3, 7 * 86400)
    assert [seat["bot"] for seat in game["seats"]] == [None, "expert", "expert"]
    assert len(game["fairness"]["entropy"][0]) == 32


def test_a_cut_off_link_is_called_that(visit, host):
    visitor = visit(host).go("games/abc")
    visitor.sees("This link to a game is cut off")


def test_a_game_against_bots_that_cannot_start_leaves_no_table(visit, host):
    visitor = visit(host).go()
    refusal = {"code": "rate_limited", "detail": "Wait a little."}
    visitor.page.route("**/start/", lambda route: route.fulfill(status=429, json=refusal))
    visitor.button("Play against bots").click()
    visitor.sees("Wait a little.", "#toasts")
    assert [game["status"] for game in ok(host.get("me/games/"))["results"]] == ["aborted"]
    visitor.excuse(429)


def test_joining_a_rematch_adds_to_the_shuffle(visit, host, guest):
    game = resigned(host, guest)
    again = ok(host.act(game, "rematch"), 201)
    visitor = visit(guest).sit(game)
    visitor.button("Join the rematch").click()
    visitor.sees("Round 1", "h1")
    assert len(guest.view(again)["fairness"]["entropy"][1]) == 32


def test_a_rematch_that_cannot_be_joined_says_why(visit, host, guest):
    visitor = visit(guest)
    for act, words in (("leave", "was called off"), ("start", "gone ahead without you")):
        game = resigned(host, guest)
        again = ok(host.act(game, "rematch"), 201)
        with visitor.holding("**/rematch/") as asked:
            visitor.sit(game).button("Join the rematch").click()
            asked()
            assert host.act(again, act).is_success
        visitor.sees(words, "#toasts")
    visitor.sees("Change single rules")
    visitor.excuse(409, "/rematch/")
    visitor.sit(game).sees("The rematch has gone ahead without you.")
    expect(visitor.page.locator(".rematch button")).to_have_count(0)
    visitor.excuse(404, again["id"])


def test_a_rematch_after_a_block_is_explained_to_both(visit, host, guest):
    game = resigned(host, guest)
    ok(guest.post("me/blocks/", username=host.name), 201)
    opener = visit(host).sit(game)
    words = f"{guest.name} cannot join this rematch, so their seat was left open."
    opener.button("Rematch").click()
    opener.sees(words)
    again = host.view(game)["rematch_id"]
    opener.go().page.locator(f'a[href="#/games/{again}"]').first.click()
    opener.sees(words)

    left_out = visit(guest).sit(game)
    left_out.sees(f"A rematch was opened without you, as you have blocked {host.name}.")
    expect(left_out.page.locator(".rematch button")).to_have_count(0)
    left_out.excuse(404, again)

    ok(guest.http.delete(f"me/blocks/{host.name}/"), 204)
    ok(host.act(again, "invitations", username=guest.name))
    expect(opener.link(guest.name)).to_be_visible()
    expect(opener.page.locator(".notice")).to_be_hidden()


def test_a_blocked_player_is_refused_a_rematch_once_and_not_asked_again(visit, host, guest):
    game = resigned(host, guest)
    ok(host.post("me/blocks/", username=guest.name), 201)
    again = ok(host.act(game, "rematch"), 201)
    left_out = visit(guest).sit(game)
    left_out.sees("no seat there is held for you.")
    expect(left_out.button("Join the rematch")).to_have_count(0)
    left_out.button("Ask for a seat").click()
    left_out.sees("A block keeps", ".rematch")
    expect(left_out.page.locator(".rematch button")).to_have_count(0)
    left_out.excuse(403, "/rematch/")
    left_out.excuse(404, again["id"])


def test_a_removed_guest_is_told_so_and_offered_no_seat(visit, host, guest):
    visitor = visit(guest)
    for visibility, words in (("public", "The host removed you"), ("private", "no seat here")):
        game = host.create(visibility=visibility)
        guest.join(game, invite_code=game["invite_code"])
        with visitor.page.expect_response(CHAT):
            visitor.go(f"games/{game['id']}").sees("Fill the table")
        ok(host.http.delete(f"games/{game['id']}/seats/1/"))
        visitor.sees(words)
        expect(visitor.button("Take a seat")).to_have_count(0)
    visitor.excuse(404, game["id"])


def test_a_guest_removed_between_the_table_and_its_chat_is_told_so(visit, host, guest):
    visitor = visit(guest)
    for visibility, by_link, status, words in (
        ("public", False, 403, "You can come back only if they invite you"),
        ("private", True, 404, "You can come back only if they invite you"),
        ("private", False, 404, "You have no seat here"),
    ):
        game = host.create(visibility=visibility)
        guest.join(game, invite_code=game["invite_code"])
        query = f"?invite_code={game['invite_code']}" if by_link else ""
        with visitor.holding(CHAT) as asked:
            visitor.go(f"games/{game['id']}{query}")
            asked()
            ok(host.http.delete(f"games/{game['id']}/seats/1/"))
        visitor.sees(words)
        expect(visitor.button("Take a seat")).to_have_count(0)
        visitor.excuse(status, f"{game['id']}/chat/")
    visitor.excuse(404, game["id"])


def test_a_late_removal_spares_whoever_has_taken_the_seat(server, visit, host, guest):
    game, newcomer = host.create(), server.player()
    guest.join(game)
    visitor = visit(host).go(f"games/{game['id']}")
    visitor.button(f"Remove {guest.name}").click()
    ok(guest.act(game, "leave"), 204)
    newcomer.join(game)
    with visitor.page.expect_response("**/seats/**") as answer:
        visitor.confirm("Remove")
    assert answer.value.json()["code"] == "seat_changed"
    assert host.view(game)["seats"][1]["username"] == newcomer.name
    visitor.excuse(409, "/seats/")


def test_a_late_removal_of_a_bot_spares_whoever_has_taken_its_seat(server, visit, host, guest):
    game = host.create(players=3, bots=["easy"])
    visitor = visit(host).go(f"games/{game['id']}")
    with visitor.holding("**/seats/**") as asked:
        visitor.page.get_by_role("button", name="Remove").click()
        asked()
        ok(host.act(game, "invitations", username=server.player().name))
        ok(host.http.delete(f"games/{game['id']}/seats/2/"))
        guest.join(game)
    visitor.sees("Someone else has that seat by now.", "#toasts")
    assert host.view(game)["seats"][2]["username"] == guest.name
    visitor.excuse(409, "/seats/")
