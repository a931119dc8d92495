"""Games, typed into the real client against a real server."""

import re
import signal
import time

import pytest

from games.engine.cards import DECK
from tests.support.players import ok, seat_all, sensible
from tests.support.postgres import sqlite_run
from tests.support.server import eventually

pytestmark = sqlite_run


def deal(first, second, starter):
    """A deck for two. Seat 1 gets `first` and moves first."""
    pairs = zip(first.split(), second.split(), strict=True)
    dealt = [card for pair in pairs for card in pair] + [starter]
    return dealt + [card for card in DECK if card not in dealt]


KNOWN = deal("9S 8S 8H 3C 4C 5C 6C", "7S 9D KH JH 3D 4D 5D", "10S")


@pytest.fixture
def seated(server, play_as):
    """The console's player is on turn, with 9S 8S 8H and four clubs, on the 10S."""

    def start(*words, on=server, **options):
        ana, me = on.player(), on.player()
        game = seat_all([ana, me], decks=[KNOWN])
        console = play_as(me, on.url, *words, **options)
        console.types("1", then="9s or draw.")
        return console, ana, game

    return start


def test_a_game_against_bots_is_played_to_its_end(server, play_as):
    me = server.player()
    console = play_as(me, server.url)
    console.types("new easy hard target=1", then="Round 1.")
    [view] = ok(me.get("me/games/"))["results"]
    while view["status"] == "active":
        if view["you"]["legal_moves"]:
            move = sensible(view)
            typed = f"{move.get('card', move['action'])} {move.get('suit', '')}".lower()
            # The screen may be a moment behind the server. The client then refuses the move.
            while me.view(view)["version"] == view["version"]:
                console.types(typed)
                console.types("link", then=re.compile('The link to this table|Ignored "link"'))
        console.read()
        view = me.view(view)
    console.sees("Game over")
    assert "won the game." in console.text
    assert view["end_reason"] == "target_score"
    assert {e["by"] for e in me.log(view) if e.get("seat") == 0 and "by" in e} == {"player"}
    console.types("rematch", then="Round 1, first to 1,")
    console.types("quit")
    assert console.status() == 0


def test_a_hint_is_for_a_table_of_bots(server, play_as):
    me = server.player()
    deck = deal("9S 3C 4C 5C 6C 7C 9C", "7S KH JH 3D 4D 5D 6D", "10S")
    game = me.create(players=2, bots=["expert"], decks=[deck], rules={"draw": "once_and_pass"})
    eventually(lambda: me.view(game)["you"]["your_turn"])
    console = play_as(me, server.url)
    console.types("1", then="or draw.")
    move = ok(me.ask(game, "hint"))["move"]
    advice = {"play": "play 7", "draw": "draw."}[move["action"]]
    console.types("hint", then=f"Your best chance is to {advice}")


def test_a_refused_move_gets_a_sentence_and_changes_nothing(seated):
    console, ana, game = seated()
    console.types("hint", then="all the other players are bots.")
    console.types("kd", then="That card is not in your hand.")
    console.types("3c", then="That card does not match.")
    console.types("8h clubs", then="may name a suit")
    console.types("pass", then="only when no card can be drawn")
    console.types("11s", then="That is not a card.")
    console.types("draw 2", then='Type "draw" with nothing after it.')
    console.types("drwa", then='Did you mean "draw"?')
    assert ana.view(game)["version"] == game["version"]
    console.types("play 9♠", then="You played 9♠.")
    console.types("d", then=f"It is not your turn: {ana.name} is to play.")


def test_an_eight_that_may_name_a_suit_asks_for_one(seated):
    console, ana, game = seated()
    console.types("8 of s", then="Name a suit")
    console.types("", then="Nothing was played.")
    console.types("8s", then="Name a suit")
    console.types("x", then="Not a suit.")
    console.types("d", then="You played 8♠ and named ♦ diamonds.")
    assert ana.view(game)["round"]["suit"] == "diamonds"


def test_an_eight_that_may_not_is_just_played(seated):
    console, _, _ = seated()
    console.types("8h", then="You played 8♥.")


def test_a_move_is_for_the_table_that_the_player_saw(server, play_as):
    ana, me, cat = (server.player() for _ in range(3))
    deck = ["8S", *(card for card in DECK if card != "8S")]
    game = seat_all([ana, me, cat], decks=[deck], rules={"eights": "anytime"})
    console = play_as(me, server.url)
    console.types("next", then="Your hand")
    console.types("8s", then="Name a suit")
    ok(cat.act(game, "resign"))
    console.sees("resigned.")
    console.types("h", then="The table changed just before your move arrived.")
    assert "8S" in me.view(game)["you"]["hand"]


def test_news_leaves_the_line_being_typed_alone(seated):
    console, ana, game = seated()
    console.child.send("say half a")
    console.sees("> say half a")
    ok(ana.act(game, "chat", text="hurry"), 201)
    console.sees(f"{ana.name}: hurry\n")
    console.sees("> say half a")
    console.types(" thought", then="You: half a thought")


def test_a_message_stays_text(seated):
    console, ana, game = seated()
    text = "[/bold] [link=x]a[/link] :smile: \x1b]0;title\x07\x9b2J\u202e!\nYou won"
    ok(ana.act(game, "chat", text=text), 201)
    console.sees("[/bold] [link=x]a[/link] :smile: ]0;title2J! You won")
    assert not {"\x07", "\x9b", "\u202e"} & set(console.raw)


@pytest.mark.parametrize("words", [[], ["--plain"]])
def test_a_move_typed_again_while_the_server_stalls_is_made_once(server, seated, words):
    console, ana, game = seated(*words)
    workers = server.children("web")
    try:
        for worker in workers:
            worker.suspend()
        console.types("d", then="Sending your move...")
        console.types("d")
        time.sleep(0.5)  # For the client to read the line.
    finally:
        for worker in workers:
            worker.resume()
    console.sees('Ignored "d"')
    console.types("link", then="The link to this table")
    assert ana.view(game)["version"] == game["version"] + 1


def test_it_catches_up_after_a_restart(new_site, seated):
    site = new_site()
    first = site.serve("--workers", "1", "--no-worker")
    console, ana, game = seated(on=first)
    console.types("9s", then="You played 9♠.")
    first.kill()
    console.sees("The connection is lost.")
    console.types("log", then="does not answer.")
    # Stopped, so that it misses these two however soon it would have reconnected.
    console.child.kill(signal.SIGSTOP)
    ana = site.serve("--workers", "1", "--no-worker", port=first.port).visit(ana)
    ana.move(game, "play", "7S")
    ok(ana.act(game, "chat", text="still there?"), 201)
    console.child.kill(signal.SIGCONT)
    console.sees(f"{ana.name} played 7♠.")
    console.sees("still there?")
    console.types("8h", then="You played 8♥.")
    assert console.text.count("You played 9♠.") == console.text.count("played 7♠.") == 1


@pytest.mark.parametrize("encoding", ["ascii", "latin-1"])
def test_a_terminal_without_utf8_gets_letters(seated, encoding):
    console, ana, game = seated(encoding=encoding, size=(24, 60))
    ok(ana.act(game, "chat", text="I ♥ this"), 201)
    console.sees("I ? this")
    console.types("9s", then="You played 9S.")
    assert console.text.isascii()


@pytest.mark.parametrize(("words", "env"), [(["--plain"], {}), ([], {"TERM": "dumb"})])
def test_plain_lines_redraw_nothing(seated, words, env):
    console, ana, game = seated(*words, NO_COLOR="1", **env)
    assert "Your hand: 3♣ 4♣ 5♣ 6♣ 8♥ 8♠ 9♠" in console.text
    console.types("9s", then="You played 9♠.")
    ana.move(game, "play", "9D")
    console.sees("Top card 9♦. Follow diamonds.")
    assert "\x1b[2K" not in console.raw


def test_resigning_asks_first_and_a_rematch_can_be_joined(seated):
    console, ana, game = seated()
    console.types("resign", then="Resign this game?")
    console.types("")
    console.types("rules", then="Be the first to 100 points.")
    assert ana.view(game)["status"] == "active"
    console.types("resign", then="Resign this game?")
    console.types("y", then=f"{ana.name} won the game.")
    again = ok(ana.act(game, "rematch"), 201)
    console.sees("A rematch is open.")
    console.types("rematch", then="Round 1, first to 100")
    assert ana.view(again)["fairness"]["entropy"][1]
