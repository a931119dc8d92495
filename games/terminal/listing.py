"""Lists of games, each with a number to type."""

from collections.abc import Sequence
from datetime import datetime

from rich.table import Table
from rich.text import Text

from games.terminal import felt
from games.terminal.api import Json
from games.terminal.house_rules import differences
from games.terminal.words import (
    away_until,
    count,
    is_mine,
    moment,
    my_turn,
    seat_name,
    time_left,
    who,
)


class Listing:
    """Numbers games. Each keeps its number for the run, so a list that changes cannot mislead."""

    def __init__(self) -> None:
        self._numbers: dict[str, str] = {}

    def game_numbered(self, number: str) -> str | None:
        return next((game for game, given in self._numbers.items() if given == number), None)

    def table(self, games: Sequence[Json]) -> Table:
        table = Table.grid(padding=(0, 2))
        table.add_column(justify="right", style="bold cyan", no_wrap=True)
        table.add_column(overflow="fold")
        table.add_column(overflow="fold")
        for game in games:
            table.add_row(self._number(game), _state(game), _company(game))
        return table

    def lines(self, games: Sequence[Json]) -> list[Text]:
        return [Text(f"{self._number(game)}. {_state(game)}: {_company(game)}") for game in games]

    def _number(self, game: Json) -> str:
        return self._numbers.setdefault(game["id"], str(len(self._numbers) + 1))


def by_urgency(games: Sequence[Json]) -> list[Json]:
    def urgency(game: Json) -> tuple[bool, bool, str]:
        deadline = game["round"] and game["round"]["deadline"]
        return not _waits_for_me(game), not game["invited"], deadline or "later"

    return sorted(games, key=urgency)


def _waits_for_me(game: Json) -> bool:
    """Whether the game waits for this player. A turn that autoplay is about to take does not."""
    return my_turn(game) and bool(game["you"].get("your_turn", True))


def _state(game: Json) -> Text:
    if game["invited"]:
        return Text(f"{game['host']} invites you", "bold yellow")
    if game["status"] == "waiting":
        empty = sum(seat["state"] != "taken" for seat in game["seats"])
        return Text(f"Needs {count(empty, 'more player')}")
    if not (round_ := game["round"]):
        winner, nobody = game["winner"], "Tied" if game["status"] == "finished" else "Called off"
        result = nobody if winner is None else f"{who(game, winner)} won"
        day = datetime.fromisoformat(game["finished_at"] or game["updated_at"]).astimezone()
        return Text(f"{day:%Y-%m-%d}  {result}")
    clock = f", {time_left(round_['deadline'])}" if round_["deadline"] else ""
    if _waits_for_me(game):
        return Text(f"Your turn{clock}", "bold green")
    if game["you"] and game["seats"][game["you"]["seat"]]["forfeited"]:
        return Text("You forfeited", "dim")
    if is_mine(game, round_["turn"]):
        return Text("Autoplay is moving")
    if until := away_until(game, game["seats"][round_["turn"]]):
        clock = f", away until {moment(until)}"
    return Text(f"{who(game, round_['turn'])} to play{clock}")


def _company(game: Json) -> Text:
    others = [s for s in game["seats"] if s["state"] == "taken" and not is_mine(game, s["seat"])]
    names = [_marked(game, seat) for seat in others if not seat["bot"]]
    if bots := len(others) - len(names):
        names.append(count(bots, "bot"))
    whom = f"with {', '.join(names)}" if names else "nobody else yet"
    if game["you"]:
        return Text.assemble(whom, (", rated" if game["rated"] else "", "dim"))
    terms = "; ".join(filter(None, [felt.terms(game), differences(game["rules"])]))
    return Text.assemble(whom, (f" ({terms})", "dim"))


def _marked(game: Json, seat: Json) -> str:
    if game["status"] == "waiting" and (until := away_until(game, seat)):
        return f"{seat_name(seat)} (away until {moment(until)})"
    return seat_name(seat)
