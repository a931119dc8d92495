"""What stays on the table while it is true: turns that the server took, and time away."""

from collections.abc import Sequence

from rich.text import Text

from games.engine.rules import TIMEOUTS_TO_FORFEIT
from games.terminal import narration, plans
from games.terminal.api import Json
from games.terminal.words import away_until, count, is_mine, moment, owner


def notices(game: Json, made_for_me: Sequence[Json]) -> list[Text]:
    """The lines to show on the table.

    `made_for_me` are the moves in the player's seat since they last chose one.
    """
    if not game["round"]:
        return []
    lines = [_away(game)]
    if game["you"] and not game["seats"][game["you"]["seat"]]["forfeited"]:
        late = [move for move in made_for_me if move["by"] == "timeout"]
        forced = [move for move in made_for_me if move.get("auto")]
        lines.append(_timed_out(game, late))
        lines.append(Text.assemble("Autoplay ", narration.deeds(forced), ".") if forced else None)
        lines += plans.lines(game, [move for move in made_for_me if move.get("planned")])
    return [line for line in lines if line]


def _timed_out(game: Json, moves: Sequence[Json]) -> Text | None:
    seat = game["seats"][game["you"]["seat"]]
    timeouts = seat.get("timeouts", 0)
    if not (timeouts or moves):
        return None
    did = narration.deeds(moves) if moves else "moved for you"
    stake = _excuse(moves)
    if timeouts:
        left = count(TIMEOUTS_TO_FORFEIT - timeouts, "more timeout")
        when = " once you are back" if away_until(game, seat) else ""
        stake += f" {left} without a move will forfeit your seat{when}."
    return Text.assemble(
        ("Your time ran out, so the server ", "yellow"), did, (f".{stake}", "yellow")
    )


def _excuse(moves: Sequence[Json]) -> str:
    excused = [move.get("excused") for move in moves]
    if not any(excused):
        return ""
    if all(excused):
        return " You were away, so that is excused."
    return " Turns while you were away are excused."


def _away(game: Json) -> Text | None:
    """A line that says the seat on turn is away, since that is who everybody waits for."""
    seat = game["seats"][game["round"]["turn"]]
    if not away_until(game, seat):
        return None
    verb, their = ("are", "Your") if is_mine(game, seat["seat"]) else ("is", "Their")
    effect = "clock stands still until then"
    if game["ends_at"]:
        effect = "turns still time out, but with no forfeit"
    until = moment(seat["away_until"])
    return Text(f"{owner(game, seat['seat'])} {verb} away until {until}. {their} {effect}.")
