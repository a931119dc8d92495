"""`eights arena`."""

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import closing, redirect_stdout

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.arena.contenders import BotFault, load
from games.arena.match import Match, play_match
from games.arena.rules import parse_rules
from games.arena.score import DealResult, score
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS


def main(argv: Sequence[str]) -> int:
    match, as_json = _read(argv)
    try:
        deals = _play(match)
    except BotFault as fault:
        print(fault, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    print(_as_json(match, deals) if as_json else _in_words(match, deals))
    return 0


def _as_json(match: Match, deals: Sequence[DealResult]) -> str:
    share, low, high = score(deals)
    result = {"wins": sum(deal.wins for deal in deals), "share": share, "interval": [low, high]}
    return json.dumps(match._asdict() | {"rules": match.rules._asdict()} | result)


def _in_words(match: Match, deals: Sequence[DealResult]) -> str:
    share, low, high = score(deals)
    return (
        f"{match.bot} against {match.players - 1} {match.others}: won {share:.1%} "
        f"(95% interval {low:.1%} to {high:.1%}) of {match.games:,} games. "
        f"Chance is {1 / match.players:.1%}."
    )


def _read(argv: Sequence[str]) -> tuple[Match, bool]:
    """The match that is asked for, and whether to give its result as JSON."""
    parser = argparse.ArgumentParser(
        prog="eights arena",
        description="Play one bot against a table of others, with no server.",
        epilog="A bot is easy, medium, hard, expert or FILE.py:FUNCTION. The function takes a game "
        "view and that round's log, as the API gives them, and returns one of you.legal_moves.",
    )
    parser.add_argument("--match", nargs=2, required=True, metavar=("BOT", "OTHERS"))
    parser.add_argument("--games", type=int, default=1000, metavar="N", help="to play (1000)")
    parser.add_argument(
        "--players",
        type=int,
        default=4,
        choices=range(MIN_PLAYERS, MAX_PLAYERS + 1),
        metavar="N",
        help=f"at the table, {MIN_PLAYERS} to {MAX_PLAYERS} (4)",
    )
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="picks the deals (1)")
    parser.add_argument(
        "--rules",
        nargs="+",
        action="extend",
        default=[],
        metavar="RULE",
        help=f"a preset ({', '.join(PRESETS)}), OPTION=VALUE, or JSON as in the API (standard)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")
    options = parser.parse_args(argv)
    if options.games < 1:
        parser.error("--games must be at least 1")
    try:
        rules = parse_rules(options.rules, options.players)
    except ValueError as fault:
        parser.error(f"--rules: {fault}")
    bot, others = options.match
    match = Match(bot, others, options.games, options.players, options.seed, rules)
    try:
        with redirect_stdout(sys.stderr):
            load(match.bot)
            load(match.others)
    except BotFault as fault:
        parser.exit(2, f"{fault}\n")
    return match, options.json


def _play(match: Match) -> list[DealResult]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    deals = []
    with (
        Progress(*columns, console=Console(stderr=True)) as progress,
        closing(play_match(match)) as played,
    ):
        bar = progress.add_task("Games", total=match.games)
        for deal in played:
            deals.append(deal)
            progress.advance(bar, deal.games)
    return deals
