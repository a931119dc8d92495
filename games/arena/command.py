"""`eights arena`."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import closing, redirect_stdout

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from games.arena.contenders import BotFault, load
from games.arena.match import Match, play_match
from games.arena.score import DealResult, score
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS


def main(argv: Sequence[str]) -> int:
    match = _read(argv)
    try:
        share, low, high = score(_play(match))
    except BotFault as fault:
        print(fault, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    print(
        f"{match.bot} against {match.players - 1} {match.others}: won {share:.1%} "
        f"(95% interval {low:.1%} to {high:.1%}) of {match.games:,} games. "
        f"Chance is {1 / match.players:.1%}."
    )
    return 0


def _read(argv: Sequence[str]) -> Match:
    parser = argparse.ArgumentParser(
        prog="eights arena",
        description="Play one bot against a table of others, by the default rules, with no server.",
        epilog="A bot is easy, medium, hard or FILE.py:FUNCTION. The function takes a game view "
        "and that round's log, as the API gives them, and returns one of you.legal_moves.",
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
    options = parser.parse_args(argv)
    if options.games < 1:
        parser.error("--games must be at least 1")
    match = Match(options.match[0], options.match[1], options.games, options.players, options.seed)
    try:
        with redirect_stdout(sys.stderr):
            load(match.bot)
            load(match.others)
    except BotFault as fault:
        parser.exit(2, f"{fault}\n")
    return match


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
