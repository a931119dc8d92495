"""The options that a table chooses."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from games.engine.cards import ACE, EIGHT, QUEEN, RANKS, TWO
from games.engine.sentences import Sentence
from games.engine.sentences import gettext as _

MIN_PLAYERS, MAX_PLAYERS = 2, 8
MIN_HAND_SIZE, HAND_SIZE, MAX_HAND_SIZE = 3, 7, 10
MAX_DEALT = 44
MAX_RESHUFFLES = 10  # In a round, which could otherwise go on for ever.
MAX_TARGET_SCORE = 1000
ROUND_LIMIT = 200
TIMEOUTS_TO_FORFEIT = 3
# The ranks that may be chosen to skip or to reverse.
FREE_RANKS = tuple(rank for rank in RANKS if rank not in (TWO, EIGHT))


class Eights(StrEnum):
    ONLY_IF_MATCHING = "only_if_matching"
    SUIT_IF_MATCHING = "suit_if_matching"
    ANYTIME = "anytime"


class Draw(StrEnum):
    UNTIL_PLAYABLE = "until_playable"
    ONCE_AND_PASS = "once_and_pass"
    ONCE_AND_PLAY = "once_and_play"


class Penalty(StrEnum):
    TAKE_AND_PLAY = "take_and_play"
    TAKE_AND_MISS = "take_and_miss"
    STACK = "stack"


class Scoring(StrEnum):
    WINNER_TAKES = "winner_takes"
    LOWEST_WINS = "lowest_wins"


class Rules(NamedTuple):
    draw_two: bool = True
    skip: bool = True
    reverse: bool = True
    eights: Eights = Eights.SUIT_IF_MATCHING
    draw: Draw = Draw.UNTIL_PLAYABLE
    target_score: int = 100
    hand_size: int = HAND_SIZE
    penalty: Penalty = Penalty.TAKE_AND_PLAY
    reshuffle: bool = False
    skip_rank: str = QUEEN
    reverse_rank: str = ACE
    scoring: Scoring = Scoring.WINNER_TAKES


# The options that the rule sheet does not have. Nor has it `Draw.ONCE_AND_PLAY`.
HOUSE_RULES = ("hand_size", "penalty", "reshuffle", "skip_rank", "reverse_rank", "scoring")
ENUMERATED: dict[str, type[StrEnum]] = {
    "eights": Eights,
    "draw": Draw,
    "penalty": Penalty,
    "scoring": Scoring,
}
PRESETS = {
    "standard": Rules(),
    "family": Rules(
        hand_size=5,
        eights=Eights.ANYTIME,
        draw=Draw.ONCE_AND_PLAY,
        penalty=Penalty.STACK,
        reshuffle=True,
        scoring=Scoring.LOWEST_WINS,
    ),
    "plain": Rules(
        hand_size=5,
        eights=Eights.ANYTIME,
        reshuffle=True,
        draw_two=False,
        skip=False,
        reverse=False,
    ),
}


def read_rules(options: Mapping[str, Any]) -> Rules:
    """The rules that a `rules` object of the API stands for, with defaults for what it lacks."""
    members = {name: kind(options[name]) for name, kind in ENUMERATED.items() if name in options}
    return Rules(**{**options, **members})


def most_players(rules: Rules) -> int:
    return min(MAX_PLAYERS, MAX_DEALT // rules.hand_size)


def conflict(rules: Rules, players: int) -> tuple[str, Sentence] | None:
    """The option that does not go with the others or with so many players, and why, if any."""
    if players * rules.hand_size > MAX_DEALT:
        # Translators: {dealt} is 44, and each other number is from 5 to 10.
        return "hand_size", _(
            "At most {dealt} cards can be dealt, so {players} players cannot have "
            "{size} each. Deal {most} or fewer, or seat fewer players.",
            dealt=MAX_DEALT,
            players=players,
            size=rules.hand_size,
            most=MAX_DEALT // players,
        )
    if rules.skip_rank == rules.reverse_rank:
        changed = "skip_rank" if rules.reverse_rank == ACE else "reverse_rank"
        return changed, _("One rank cannot both skip and reverse. Choose two different ranks.")
    return None
