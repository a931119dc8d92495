"""Finding, opening, joining and leaving games."""

from tests.support.players import ok, seat_all
from tests.support.postgres import sqlite_run
from tests.support.server import eventually
from tests.terminal.console import save_login

pytestmark = sqlite_run


def only_game(player):
    [game] = ok(player.get("me/games/"))["results"]
    return game


def test_the_inbox_is_live_and_keeps_its_numbers(server, play_as):
    ana, me = server.player(), server.player()
    console = play_as(me, server.url)
    invitation = ana.create(invite=[me.name])
    console.sees(f"1  {ana.name} invites you")
    seat_all([ana, me], turn_seconds=7200 * 2)
    console.sees("2  Your turn, 4 hours left")
    console.types("decline 1", then="You declined.")
    assert ana.view(invitation)["seats"][1]["state"] == "open"


def test_a_pasted_link_opens_a_private_table_and_join_gives_entropy(server, play_as):
    ana, me = server.player(), server.player()
    game = ana.create(players=2, visibility="private")
    link = f"{server.url}/#/games/{game['id']}?invite_code={game['invite_code']}"
    console = play_as(me, server.url)
    console.types(f"join {game['id']}", then="There is no such game")
    console.types(link.replace(server.url, "https://club.example"), then="on another server")
    console.types(link, then='Type "join" to take a seat')
    console.types("join", then="Your hand")
    assert len(ana.view(game)["fairness"]["entropy"][1]) == 32


def test_a_table_is_joined_from_the_lobby_and_left(server, play_as):
    ana, me = server.player(), server.player()
    console = play_as(me, server.url)
    game = ana.create()
    console.types("lobby", then=f"with {ana.name}")
    console.types("join 1", then="when every seat is taken")
    assert ana.view(game)["seats"][1]["username"] == me.name
    console.types("leave", then="You left the table.")
    assert ana.view(game)["seats"][1]["state"] == "open"


def test_the_questions_open_a_table_that_the_host_starts(server, play_as):
    ben, me = server.player(), server.player()
    console = play_as(me, server.url)
    console.types("new", then="Invite whom?")
    console.types("cancel", then="No table was opened.")
    console.types("new", then="Invite whom?")
    console.types(ben.name, then="Bots?")
    console.types("1 hard", then="Enter for 3")
    console.types("2", then="need 3 seats")
    console.types("4", then="Any of these?")
    console.types("clock=10m twos=off", then="?invite_code=")
    ben.join(game := only_game(me))
    console.sees(f"{ben.name} sat down.")
    console.types("start easy", then="Your hand")
    game = me.view(game)
    assert [seat["bot"] for seat in game["seats"]] == [None, None, "easy", "hard"]
    assert (game["turn_seconds"], game["rules"]["draw_two"]) == (600, False)
    assert game["fairness"]["entropy"][0]


def test_one_word_starts_a_game_against_bots(server, play_as):
    me = server.player()
    play_as(me, server.url).types("bots", then="Your hand")
    game = only_game(me)
    assert [seat["bot"] for seat in game["seats"]] == [None, "medium", "medium", "medium"]
    assert game["fairness"]["entropy"][0]


def test_someone_removed_from_a_private_table_goes_home(server, play_as):
    ana, me = server.player(), server.player()
    game = ana.create(invite=[me.name])
    console = play_as(me, server.url)
    console.types("join 1", then="when every seat is taken")
    ok(ana.http.delete(f"games/{game['id']}/seats/1/"))
    console.sees("That table is no longer open to you.")
    console.sees("You have no games.")


def test_a_player_can_be_reported_and_blocked(server, play_as):
    ana, me = server.player(), server.player()
    seat_all([ana, me])
    console = play_as(me, server.url)
    console.types("say hello", then="Open a game first")
    console.types("1", then="Your hand")
    console.types(f"report {ana.name} is rude", then="The moderators have your report.")
    console.types(f"block {ana.name}", then="You have blocked")
    assert ok(me.get("me/blocks/"))["results"][0]["username"] == ana.name
    console.types(f"unblock {ana.name}", then="You no longer block")
    assert not ok(me.get("me/blocks/"))["results"]


def test_refusals_use_the_words_that_the_player_types(server, play_as):
    console = play_as(server.player(), server.url)
    console.types("unblock nobody", then="No player is called nobody.")
    console.types("new clock=5s rated", then="clock, in seconds: A rated game needs")
    assert "turn_seconds" not in console.text


def test_what_the_moderators_did_is_told_once_and_can_be_answered(server, backstage, play_as):
    me = server.player()
    mine = f"User.objects.named({me.name!r}).pk"
    backstage.run(
        f"from games.moderation.services import renaming; me = {mine}\n"
        "players.warn(root, me, 'Be kind')\n"
        "players.mute(root, me, None, 'Too [b]loud', shown=True); renaming.rename(root, me, 'Rude')"
    )
    console = play_as(me, server.url, "--plain", size=(40, 400))
    assert "The reason given: Too [b]loud" in console.text
    assert [n["kind"] for n in ok(me.get("me/notices/", unread=True))["results"]] == ["warning"]
    console.types("appeal I was cheering", then="The moderators have your appeal.")
    console.types(f"name new{me.name}", then=f"You are now called new{me.name}.")
    console.types("notices", then="Too [b]loud")
    console.sees("Acknowledge the warning")
    console.types("y")
    eventually(lambda: not ok(me.get("me/notices/", unread=True))["results"])


def test_links_that_come_too_late_say_so(server, play_as):
    ana, ben, me = server.player(), server.player(), server.player()
    game = seat_all([ana, ben], visibility="private")
    console = play_as(me, server.url)
    link = f"{server.url}/#/games/{game['id']}?invite_code={game['invite_code']}"
    console.types(link, then="That table has started without you.")
    console.types(f"{link}x", then="There is no such game")


def test_a_tournaments_link_can_be_the_url(server, play, tmp_path):
    ana, me = server.player(), server.player()
    cup = ok(ana.post("tournaments/", name="Winter Cup", visibility="private"), 201)
    save_login(tmp_path, server.url, me.token)
    link = f"{server.url}/#/tournaments/{cup['id']}?invite_code={cup['invite_code']}"
    console = play("--url", link)
    console.sees("Winter Cup: Open to enter")
    console.types(f"join {link}", then="You have entered.")


def test_plain_invites_all_who_exist_and_tells_the_ending_once(server, play_as):
    ben, me = server.player(), server.player()
    game = me.create(players=2, visibility="private")
    console = play_as(me, server.url, "--plain")
    console.types(game["id"], then="Waiting for players")
    console.types(f"invite ghost, {ben.name}", then="ghost was not invited.")
    console.sees(f"{ben.name} was invited.")
    ben.join(game)
    console.sees("Your hand")
    console.types("resign", then="[y/N]")
    console.types("y", then='Type "rematch"')
    console.types("quit")
    assert console.status() == 0
    assert console.text.count("Only one player was left") == 1
