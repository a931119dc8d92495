"""A match: each deal is played from every seat, on all cores."""

import multiprocessing
import os
import random
import signal
import sys
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from typing import NamedTuple

from games.arena.contenders import BotFault, Function, load
from games.arena.score import DealResult
from games.arena.views import ShownGame
from games.bots.levels import Level
from games.bots.simulation import player
from games.bots.table import Player, play
from games.engine.events import GameEnded
from games.engine.rules import Rules

_BATCHES = 500


class Match(NamedTuple):
    bot: str
    others: str
    games: int
    players: int
    seed: int
    rules: Rules = Rules()


def play_match(match: Match) -> Generator[DealResult, None, None]:
    """Plays a match, and gives the bot's result for each deal, in order. Raises BotFault."""
    deals = range(-(-match.games // match.players))
    size = len(deals) // _BATCHES + 1
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(mp_context=context, initializer=_follow_parent) as pool:
        try:
            # Not `map`, which cancels what is left: Python 3.11's pool then fails as it is stopped.
            batches = [deals[first : first + size] for first in deals[::size]]
            for played in [pool.submit(_play_deals, match, batch) for batch in batches]:
                yield from played.result()
        except BrokenProcessPool:
            raise BotFault("A bot ended its process, or the process was killed.") from None
        except BaseException:
            # Or the pool would wait for a function that may never return.
            for child in context.active_children():
                child.terminate()
            raise


def _play_deals(match: Match, deals: range) -> list[DealResult]:
    return [play_deal(match, deal) for deal in deals]


def play_deal(match: Match, deal: int) -> DealResult:
    """Plays the same decks with the bot in each seat, as far as the match's games go."""
    games = min(match.players, match.games - deal * match.players)
    wins = 0
    with redirect_stdout(sys.stderr):  # What a function prints is not part of the result.
        for seat in range(games):
            bots = [load(match.others)] * match.players
            bots[seat] = load(match.bot)
            try:
                wins += play_game(match.rules, bots, f"arena {match.seed} {deal}") == seat
            except BotFault as fault:
                number = deal * match.players + seat + 1
                raise BotFault(f"In game {number:,} of seed {match.seed}, {fault}") from None
    return DealResult(games, wins)


def play_game(rules: Rules, bots: Sequence[Level | Function], seed: str) -> int | None:
    """Plays one game, and gives the seat that wins."""
    random.seed(seed)  # For functions that choose by chance.
    table = ShownGame([bot if isinstance(bot, Level) else None for bot in bots])
    for game, event in play(rules, [_player(bot, table) for bot in bots], seed):
        table.follow(game, event)
    assert isinstance(event, GameEnded)
    return event.winner


def _player(bot: Level | Function, table: ShownGame) -> Player:
    if isinstance(bot, Level):
        return player(bot)
    return Player(lambda *_: bot.move(table), reads_log=False)


def _follow_parent() -> None:
    """Leaves Ctrl-C to the command's own process, and ends with that however it ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
