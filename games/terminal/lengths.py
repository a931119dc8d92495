"""How many days a game takes for people who look at it once or twice a day."""

from math import inf

from rich.text import Text

from games.engine.clocks import DAY, SLOW_TURN
from games.terminal.api import Json
from games.terminal.house_rules import lowest_wins

# By seats: the days of one round, of a game to 100 points, and of one in which the lowest score
# wins. Each is by hand, with autoplay and with plans, at one look a day.
# These are the medians of `eights manage simulate_waits --lengths`.
DAYS = {
    2: [[14, 6, 2], [81, 31, 11], [76, 28, 12]],
    3: [[17, 8, 3], [57, 27, 9], [71, 33, 12]],
    4: [[18, 10, 4], [43, 23, 8], [70, 37, 14]],
    5: [[20, 11, 4], [38, 21, 7], [77, 42, 15]],
    6: [[22, 12, 4], [39, 21, 7], [85, 47, 16]],
    7: [[21, 11, 4], [24, 13, 5], [83, 43, 18]],
    8: [[19, 9, 5], [20, 9, 5], [74, 33, 19]],
}


def note(game: Json) -> Text | None:
    """What a table's length comes to, and a warning if its time limit would come first."""
    people = sum(not seat["bot"] for seat in game["seats"])
    if game["turn_seconds"] < SLOW_TURN or people < 2:
        return None
    by_hand, forced, planned = _days(game, people)
    text = Text(
        f"At one look a day, a game takes about {by_hand} days, or {forced} with autoplay, or "
        f"{planned} with plans. Two looks a day halve that. House rules can change it."
    )
    if (limit := (game["time_limit_seconds"] or inf) / DAY) < by_hand:
        text.append(f"\n{_warning(limit, planned)}", "yellow")
    return text


def _days(game: Json, people: int) -> list[int]:
    """Days by hand, with autoplay and with plans, if no time limit ends the game."""
    seats, target = len(game["seats"]), game["rules"]["target_score"]
    round_, usual, lowest = DAYS[seats]
    lengths = [
        min(max(one, whole * target / 100), one * game["max_rounds"])
        for one, whole in zip(round_, lowest if lowest_wins(game) else usual, strict=True)
    ]
    return [max(1, round(days * people / seats)) for days in lengths]


def _warning(limit: float, planned: int) -> str:
    if limit >= planned:
        return (
            "At one look a day the time limit will probably come first, "
            "unless everybody uses plans."
        )
    if limit >= planned / 2:
        return (
            "The time limit will probably come first, "
            "unless everybody uses plans and looks twice a day."
        )
    return "The time limit will probably come first, even with plans and two looks a day."
