"""`eights arena`, as a bot's author runs it."""

import json
import re
import subprocess

import pytest

from games.arena.command import main
from games.arena.contenders import BotFault, load
from games.arena.match import Match, play_deal
from games.arena.rules import parse_rules
from games.engine.rules import PRESETS
from tests.support.server import EIGHTS

BOTS = """
import json, os, random, sys

def by_chance(view, log):
    assert "django" not in sys.modules
    print("thinking")
    moves = view["you"]["legal_moves"]
    return random.choice(moves[:-1] or moves)

def telling(view, log):
    if view["round"]["number"] == 1:
        print(json.dumps(log[0]["hands"]))
    return view["you"]["legal_moves"][0]

def vandal(view, log):
    move = view["you"]["legal_moves"][0]
    for each in (view["you"]["hand"], view["last_round"] or {}, *log, view):
        each.clear()
    return move

def cheat(view, log):
    view["you"]["legal_moves"].append({"action": "fly"})
    return {"action": "fly"}

def silent(view, log):
    pass

def careless(view, log):
    return log[999]

def quitter(view, log):
    sys.exit(0)

def dying(view, log):
    os._exit(0)

if __name__ == "__main__":
    raise RuntimeError("This file was run as a script.")
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)  # So that what loading adds to the path is undone.
    (path := tmp_path / "my bots.py").write_text(BOTS)
    return path


def arena(*words):
    return subprocess.run([EIGHTS, "arena", "--match", *words], capture_output=True, text=True)


@pytest.mark.process
def test_it_prints_the_share_and_its_interval_alone_and_the_same_each_time(file):
    words = (f"{file}:by_chance", "Easy", "--games", "11", "--players", "3", "--seed", "5")
    first, second = arena(*words), arena(*words)
    assert first.returncode == 0, first.stderr
    told = r".* against 2 Easy: won (\S+)% \(95% interval (\S+)% to (\S+)%\) of 11 games\..*\n"
    share, low, high = map(float, re.fullmatch(told, first.stdout).groups())
    assert low < share < high
    assert second.stdout == first.stdout
    assert "11/11" in first.stderr
    assert "thinking" in first.stderr


@pytest.mark.parametrize(
    ("function", "told"), [("careless", "IndexError"), ("dying", "ended its process")]
)
@pytest.mark.process
def test_a_fault_ends_the_match_with_a_report(file, function, told):
    done = arena(f"{file}:{function}", "hard")
    assert (done.returncode, done.stdout) == (1, "")
    assert told in done.stderr
    assert not re.search(r"games/arena|concurrent", done.stderr)


def test_each_deal_is_played_from_every_seat(file, capsys):
    def hands(bot, others):
        play_deal(Match(bot, others, 3, 3, 1), 0)
        deals = map(json.loads, capsys.readouterr().err.splitlines())
        return {(seat, *hand) for deal in deals for seat, hand in enumerate(deal) if hand}

    held = hands(f"{file}:telling", "easy")
    assert sorted(seat for seat, *_ in held) == [0, 1, 2]
    assert hands("easy", f"{file}:telling") == held


def test_a_function_may_change_what_it_is_given(file):
    def tally(function):
        return play_deal(Match(f"{file}:{function}", "medium", 4, 4, 1), 0)

    assert tally("vandal") == tally("telling")


@pytest.mark.parametrize(
    ("function", "told"),
    [
        ("cheat", "returned {'action': 'fly'}, which is not one of you.legal_moves"),
        ("silent", "returned None"),
        ("careless", "return log[999]"),
        ("quitter", "SystemExit"),
    ],
)
def test_a_report_gives_the_fault_and_the_position(file, function, told):
    with pytest.raises(BotFault) as caught:
        play_deal(Match(f"{file}:{function}", "easy", 8, 4, 7), 1)
    report = str(caught.value)
    view, log = json.loads(report.splitlines()[-1])
    assert report.startswith(f"In game 5 of seed 7, {file}:{function} ")
    assert told in report
    assert f"Hand: {' '.join(view['you']['hand'])}\n" in report
    assert log[0]["type"] == "deal"


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["master", "easy"], "'master' is not a bot"),
        (["easy", "{file}"], "FILE.py:FUNCTION"),
        (["nowhere.py:choose", "easy"], "There is no file nowhere.py"),
        (["{file}:choose", "easy"], "has no function called choose"),
        (["easy", "easy", "--games", "0"], "at least 1"),
        (["easy", "easy", "--players", "7"], "--players"),
    ],
)
def test_bad_arguments_are_named(file, capsys, words, told):
    with pytest.raises(SystemExit, match="2"):
        main(["--match", *(word.format(file=file) for word in words)])
    assert told in capsys.readouterr().err


def test_a_file_that_does_not_compile_is_told_with_its_line(file):
    file.write_text("def choose(:\n")
    with pytest.raises(BotFault, match=r"(?s)cannot be loaded.*line 1.*SyntaxError"):
        load(f"{file}:choose")


@pytest.mark.parametrize(
    "words",
    [
        ["family", "hand_size=4", "skip_rank=7", "reshuffle=false"],
        ["Family, hand-size=4,skip_rank=7 RESHUFFLE=False"],
        ["family", '{"hand_size": 4, "skip_rank": "7", "reshuffle": false}'],
    ],
)
def test_rules_are_a_preset_with_changes(words):
    wanted = PRESETS["family"]._replace(hand_size=4, skip_rank="7", reshuffle=False)
    assert parse_rules(words, 8) == wanted


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--rules", "uno"], "'uno' is not a preset"),
        (["--rules", "jokers=2"], "'jokers' is not a rule"),
        (["--rules", "hand_size=11"], "hand_size: expected a whole number from 3 to 10"),
        (["--rules", "skip_rank=a"], "skip_rank: One rank cannot both"),
        (["--rules", "{penalty"], "not JSON"),
        (["--players", "8"], "8 players cannot have 7 each"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(words, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--match", "easy", "easy", *words])
    assert cause in capsys.readouterr().err


@pytest.mark.process
def test_the_result_as_json_is_that_of_the_rules_given(capsys):
    words = ["--match", "medium", "medium", "--games", "16", "--players", "8", "--rules", "family"]
    assert main([*words, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    match = Match("medium", "medium", 16, 8, 1, PRESETS["family"])
    wins = sum(play_deal(match, deal).wins for deal in range(2))
    low, high = result.pop("interval")
    assert low <= wins / 16 < high
    counted = {"rules": match.rules._asdict(), "wins": wins, "share": wins / 16}
    assert result == match._asdict() | counted
