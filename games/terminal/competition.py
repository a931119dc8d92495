"""What a player can type to see how they stand: statistics, the leaderboard and tournaments."""

import re
from collections.abc import Callable, Iterable, Sequence

from rich.table import Table

from games.terminal import address, help, links, posts
from games.terminal.address import Link
from games.terminal.api import Api, Json
from games.terminal.options import choose
from games.terminal.screen import Screen
from games.terminal.trouble import Trouble, one_name
from games.terminal.whereabouts import Whereabouts
from games.terminal.words import count, player_name

_LISTED = 20
_BOARDS: dict[str, Json] = {
    "all": {},
    "established": {"established": "true"},
    "bots": {"bots": "true"},
}
_STATUSES = {"waiting": "Open to enter", "finished": "Finished", "aborted": "Called off"}


class CompetitionCommands:
    def __init__(self, api: Api, screen: Screen, where: Whereabouts) -> None:
        self._api, self._screen, self._where = api, screen, where
        self._numbered: list[str] = []
        self.by_word: dict[str, Callable[[str], None]] = {
            "stats": self._stats,
            "leaders": self._leaders,
            "tournaments": self._tournaments,
            "standings": self._standings,
            "enter": self._enter,
            "withdraw": self._withdraw,
        }

    def _stats(self, typed: str) -> None:
        me = self._where.username
        player = self._api.get(f"users/{one_name(typed) if typed else me}/")
        rows = _figures(player)
        if player["username"] != me:
            met = self._api.get(f"users/{me}/versus/{player['username']}/")
            score = f"you were ahead in {met['ahead']}, behind in {met['behind']}"
            rows.append(("Against you", f"{count(met['games'], 'game')}: {score}"))
        self._screen.say(player_name(player), "bold")
        self._screen.say(help.listed(rows))

    def _leaders(self, typed: str) -> None:
        board = choose("The leaderboard", typed.lower() or "all", _BOARDS)
        rows = self._api.get("leaderboard/", limit=_LISTED, **board)["results"]
        lines = [(row["rank"], player_name(row), _rating(row)) for row in rows]
        self._list(("", "Player", "Rating"), lines, "Nobody is on this leaderboard yet.")

    def _tournaments(self, _: str) -> None:
        found = self._api.get("tournaments/", limit=_LISTED, standings="false")["results"]
        self._numbered += [each["id"] for each in found if each["id"] not in self._numbered]
        lines = [(self._numbered.index(t["id"]) + 1, t["name"], _progress(t)) for t in found]
        self._list(("", "Tournament", ""), lines, "There is no tournament yet.")
        if found:
            self._screen.say('"standings NUMBER" shows one, and "enter NUMBER" joins it.', "dim")

    def _standings(self, typed: str) -> None:
        link = self._named(typed)
        with links.explaining(self._api, "tournaments", link):
            found = self._api.get(f"tournaments/{link.game_id}/", invite_code=link.invite_code)
        self._show(found, link)
        if found["status"] == "waiting" and address.game_link(typed):
            self._screen.say(f"To take part, type: enter {link.game_id} {link.invite_code}", "dim")

    def _enter(self, typed: str) -> None:
        link = self._named(typed)
        with links.explaining(self._api, "tournaments", link):
            found = self._api.act(f"tournaments/{link.game_id}/join/", invite_code=link.invite_code)
        self._show(found, link)
        self._screen.say("You have entered. Its games will show among yours as they start.")

    def _withdraw(self, typed: str) -> None:
        link = self._named(typed)
        if self._screen.confirm("Leave this tournament, and resign any game that you have in it?"):
            self._api.act(f"tournaments/{link.game_id}/leave/")
            self._screen.say("You have left the tournament.")
        elif self._is_playing_in(link) and self._screen.confirm(
            "Leave it after that game instead?"
        ):
            self._api.act(f"tournaments/{link.game_id}/leave/", after_game=True)
            self._screen.say("You have left the tournament. Your running game still counts.")

    def _is_playing_in(self, link: Link) -> bool:
        you = self._api.get(f"tournaments/{link.game_id}/", standings="false")["you"]
        return bool(you and you["state"] == "playing" and you["game"] and not you["forfeited"])

    def _named(self, typed: str) -> Link:
        """The tournament that was typed or, with nothing typed, that of the player's table."""
        table = self._where.table
        if not typed and table and (tournament := table.watch.game.get("tournament")):
            return Link(tournament["id"])
        if re.fullmatch("[1-9][0-9]{0,3}", typed) and int(typed) <= len(self._numbered):
            return Link(self._numbered[int(typed) - 1])
        if link := address.game_link(typed):
            return link
        raise Trouble('Which tournament? Give its number in "tournaments", its id or a link.')

    def _show(self, tournament: Json, link: Link) -> None:
        self._screen.say(f"{tournament['name']}: {_progress(tournament)}", "bold")
        if tournament["description"]:
            self._screen.say(" ".join(tournament["description"].split()))
        lines = [
            (row["rank"] or "-", player_name(row), f"{round(row['points'], 2):g}", row["games"])
            for row in tournament["standings"]
        ]
        if lines or not tournament["entrants"]:
            self._list(("", "Player", "Points", "Games"), lines, "Nobody has entered yet.")
        for row in tournament["standings"]:
            for made in row["adjustments"]:
                change, why = f"{round(made['points'], 2):+g}", made["reason"] or "erased"
                self._screen.say(f"{player_name(row)} was corrected by {change}. Reason: {why}")
        # Someone who was removed before a private one's start may read only that they were.
        if tournament["you"] and tournament["you"]["state"] == "removed":
            self._screen.say("The organiser has removed you from this tournament.", "yellow")
            return
        path = f"tournaments/{link.game_id}/posts/"
        posts.show_latest(self._api, self._screen, path, invite_code=link.invite_code)

    def _list(
        self, headings: Iterable[str], rows: Sequence[Iterable[object]], if_none: str
    ) -> None:
        table = Table(*headings, box=None, header_style="dim")
        table.columns[0].justify, table.columns[0].style = "right", "bold cyan"
        for row in rows:
            table.add_row(*map(str, row))
        self._screen.say(table if rows else if_none)


def _progress(tournament: Json) -> str:
    running = f"Stage {tournament['stage']} of {tournament['stages']}"
    return _STATUSES.get(tournament["status"], running)


def _rating(player: Json) -> str:
    if player["rating"] is None:
        return "None before a first rated game"
    return f"{player['rating']}{' (provisional)' if player.get('provisional') else ''}"


def _figures(player: Json) -> list[tuple[str, str]]:
    stats = player["stats"]
    figures = [(name.replace("_", " ").capitalize(), str(value)) for name, value in stats.items()]
    return [("Rating", _rating(player)), *figures]
