"""What people type: moves, tables, addresses and keys."""

from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.rules import PRESETS, Rules, read_rules
from games.terminal.account import read_return
from games.terminal.address import Link, game_link, server_url
from games.terminal.editor import Editor
from games.terminal.new_game import read_bots, read_plan, read_wishes
from games.terminal.trouble import Trouble
from games.terminal.typed_moves import read_move

ID = "5af6b260-3289-4011-990e-5e3829da7d76"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("9s", "play 9S"),
        ("8d spades", "play 8D spades"),
        ("8D, S", "play 8D spades"),
        ("8 of d", "play 8D"),
        ("8 d h", "play 8D hearts"),
        ("play 10♥", "play 10H"),
        ("10♥\ufe0f", "play 10H"),
        ("th", "play 10H"),
        ("as", "play AS"),
        ("p as", "play AS"),
        ("q h", "play QH"),
        ("Play the Queen of Spades.", "play QS"),
        ("eight of clubs as hearts", "play 8C hearts"),
        ("draw", "draw"),
        ("D", "draw"),
        ("pass", "pass"),
    ],
)
def test_moves(typed, meant):
    assert " ".join(read_move(typed).values()) == meant


@pytest.mark.parametrize("typed", ["play", "11s", "8d purple", "queen", "9s 9h"])
def test_a_move_that_is_unclear_is_not_guessed(typed):
    with pytest.raises(Trouble):
        read_move(typed)


@pytest.mark.parametrize("typed", ["", "hello", "the", "good game"])
def test_other_text_is_no_move(typed):
    assert read_move(typed) is None


def test_a_table_in_one_line():
    typed = "@Ben hard, players = 5 target=50 clock=12h public aces=off eights=anytime draw=once"
    assert read_plan(typed) == {
        "invite": ["ben"],
        "bots": ["hard"],
        "players": 5,
        "turn_seconds": 43200,
        "visibility": "public",
        "rules": {
            "target_score": 50,
            "reverse": False,
            "eights": "anytime",
            "draw": "once_and_pass",
        },
    }


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("ben", "Write @ before a name"),
        ("players=9", "from 2 to 8"),
        ("players=8 hand=6", "Deal 5 or fewer"),
        ("skip=a", "both skip and reverse"),
        ("reverse=8", "a rank other than 2 and 8"),
        ("clock=5", "such as 90s"),
        ("rounds=0", "from 1 to 200"),
        ("limit=53w", "from 2s to 365d"),
        ("@ben@example.org", "looks like an e-mail address"),
        ("twos=maybe", "on, off, take, miss or stack"),
        ("rated easy", "no bots"),
        ("easy " * 8, "need 9 seats"),
    ],
)
def test_a_table_that_cannot_be(typed, fault):
    with pytest.raises(Trouble, match=fault):
        read_plan(typed)


@pytest.mark.parametrize("read", [read_plan, read_wishes])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Family", PRESETS["family"]),
        ("hand=6 plain", PRESETS["plain"]._replace(hand_size=6)),
        ("cards=5 eights=anytime draw=play twos=stack reshuffle scoring=lowest", PRESETS["family"]),
        (
            "twos=miss skip=Jacks reverse=10",
            Rules(penalty="take_and_miss", skip_rank="J", reverse_rank="10"),
        ),
        ("skip=ace reverse=off", Rules(skip_rank="A", reverse=False, reverse_rank="Q")),
        ("standard players=8", Rules(hand_size=5)),
    ],
)
def test_house_rules(read, typed, meant):
    assert read_rules(read(typed)["rules"]) == meant


def test_lengths_wishes_and_returns():
    limits = {"max_rounds": 3, "time_limit_seconds": 7 * 86400}
    assert read_wishes("rounds=3 limit=1w") == {"players": 2, "rules": {}, **limits}
    assert read_return("until 2030-08-31 18:00") == datetime(2030, 8, 31, 18).astimezone()
    assert timedelta(days=9) < read_return("10 days") - datetime.now(UTC) <= timedelta(days=10)
    with pytest.raises(Trouble, match="To invite or add bots"):
        read_wishes("easy")


def test_bots_by_number_and_level():
    assert read_bots("2") == ["medium", "medium"]
    assert read_bots("easy and 2 Hard bots") == ["easy", "hard", "hard"]
    assert read_bots("2 expert") == ["expert", "expert"]
    assert read_bots("none") == read_bots("0") == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("localhost:8000", "http://localhost:8000"),
        ("192.168.1.5:8000/", "http://192.168.1.5:8000"),
        ("[::1]:8000", "http://[::1]:8000"),
        (" Club.Example/api/v1 ", "https://club.example"),
        ("http://club.example/api/v1/games/", "http://club.example"),
        ("https://club.example:443/cards/api/v1/", "https://club.example/cards"),
        (f"https://club.example/#/games/{ID}?invite_code=abc", "https://club.example"),
    ],
)
def test_addresses(typed, meant):
    assert server_url(typed) == meant


@pytest.mark.parametrize("typed", ["ftp://a", "http://", "a b", "a:b", "a:99999", "a..b", "[x"])
def test_what_is_no_address(typed):
    with pytest.raises(Trouble, match="not a server's address"):
        server_url(typed)


def test_links():
    assert game_link(ID.upper()) == Link(ID)
    assert game_link(f"{ID} abc") == game_link(f"/#/games/{ID}?invite_code=abc") == Link(ID, "abc")
    pasted = f"<https://club.example/#/games/{ID}?invite_code=abc>."
    assert game_link(pasted) == Link(ID, "abc", "https://club.example")
    assert game_link("12") is None


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("9x\x7fs", "9s"),
        ("8 s\x1b[D\x1bODd", "8d s"),
        ("ay\x01s\x05 hi", "say hi"),
        ("junk\x15say a b\x17c", "say a c"),
        ("ab\x1b[H\x1b[3~", "b"),
        ("\x1b[A!", "earlier!"),
        ("a\x1b[15~\x00b", "ab"),
    ],
)
def test_editing_keys_even_when_they_arrive_byte_by_byte(keys, line):
    editor = Editor()
    editor.receive("earlier\nsecret\n")
    assert (editor.line(), editor.line(secret=True)) == ("earlier", "secret")
    for key in keys:
        editor.receive(key)
        assert editor.line() is None
    editor.receive("\n")
    assert editor.line() == line


def test_a_long_line_scrolls_to_keep_the_cursor_in_sight():
    editor = Editor()
    editor.receive("say 你好 everyone at this table")
    editor.line()
    assert editor.shown(12).plain == " this table "


# The default alphabet, which Hypothesis would find by encoding every code point.
ANY_CHARACTER = st.characters(exclude_categories=["Cs"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(ANY_CHARACTER) | st.text("89sd ♥=@:/.[]h²playersclock"))
def test_any_text_is_read_or_refused_in_words(typed):
    for read in (read_move, read_plan, read_wishes, read_return, read_bots, server_url, game_link):
        try:
            read(typed)
        except Trouble as trouble:
            assert str(trouble).endswith(".")
