"""Sentences about a table's terms: which game it is, and its length, clock and rules."""

from collections.abc import Callable
from zoneinfo import ZoneInfo

from accounts.models import User
from games.engine.rules import PRESETS, ROUND_LIMIT, Draw, Eights, Penalty, Rules, Scoring
from games.store.table import Table

# Each gives a sentence that names what a game belongs to, such as its tournament, or else None.
occasions: list[Callable[[Table], str | None]] = []

LOWEST_WINS = "The lowest score wins."
_OPTIONS: dict[str, str] = {
    Eights.ANYTIME: "An Eight can be played on anything, and always names a suit.",
    Eights.ONLY_IF_MATCHING: "An Eight must match the top card.",
    Draw.ONCE_AND_PASS: "You draw one card, and your turn ends.",
    Draw.ONCE_AND_PLAY: "You draw one card, and may play it.",
    Penalty.TAKE_AND_MISS: "A Two also costs the turn.",
    Penalty.STACK: "Twos stack.",
}
_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


def which(table: Table, user: User) -> str:
    """What tells this game from another with the same people."""
    opened = table.created_at.astimezone(ZoneInfo(user.timezone))
    began = f"The table was opened on {opened.day} {opened:%B} at {opened:%H:%M}."
    occasion = occasions_of(table)
    return " ".join(occasion if table.tournament_id else [*occasion, began, _length(table)])


def offer(table: Table) -> str:
    """What someone needs to know before taking a seat."""
    clock = f"Each turn has a clock of {_duration(table.turn_seconds)}."
    rated = ["It is rated."] if table.rated else []
    return " ".join([_length(table), clock, *rated, *_rules(table.rules)])


def occasions_of(table: Table) -> list[str]:
    club = [f'It is played in the club "{table.club.name}".'] if table.club else []
    return [*(sentence for name in occasions if (sentence := name(table))), *club]


def _length(table: Table) -> str:
    points = _count(table.rules.target_score, "point")
    if table.max_rounds == 1:
        length = "The game is one round."
    elif table.max_rounds < ROUND_LIMIT:
        length = f"The game goes to {points}, in at most {table.max_rounds} rounds."
    else:
        length = f"The game goes to {points}."
    if table.time_limit_seconds:
        return f"{length} Its time limit is {_duration(table.time_limit_seconds)}."
    return length


def _rules(rules: Rules) -> list[str]:
    """How the rules differ from the standard ones."""
    usual = PRESETS["standard"]
    differences = [
        rules.hand_size != usual.hand_size and f"Each player is dealt {rules.hand_size} cards.",
        _OPTIONS.get(rules.eights),
        _OPTIONS.get(rules.draw),
        _OPTIONS.get(rules.penalty) if rules.draw_two else "A Two is an ordinary card.",
        rules.skip_rank != usual.skip_rank and f"The rank that skips is {rules.skip_rank}."
        if rules.skip
        else "No card skips.",
        rules.reverse_rank != usual.reverse_rank
        and f"The rank that reverses is {rules.reverse_rank}."
        if rules.reverse
        else "No card reverses.",
        rules.reshuffle and "The discards are reshuffled.",
        rules.scoring == Scoring.LOWEST_WINS and LOWEST_WINS,
    ]
    told = [sentence for sentence in differences if sentence]
    return ["It has house rules.", *told] if told else ["It has the standard rules."]


def _duration(seconds: int) -> str:
    """An exact length of time, such as "1 day 12 hours"."""
    parts = []
    for unit, size in _UNITS.items():
        whole, seconds = divmod(seconds, size)
        parts += [_count(whole, unit)] if whole else []
    return " ".join(parts)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
