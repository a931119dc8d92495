"""What a player can type about clubs: joining one, and finding or opening its tables."""

from collections.abc import Callable

from rich.table import Table

from games.terminal import address, help, posts
from games.terminal.api import Api, Json
from games.terminal.screen import Screen
from games.terminal.trouble import Trouble
from games.terminal.whereabouts import Whereabouts
from games.terminal.words import count, player_name

_LISTED = 20


class ClubCommands:
    def __init__(self, api: Api, screen: Screen, where: Whereabouts) -> None:
        self._api, self._screen, self._where = api, screen, where
        self._numbered: list[str] = []
        self.by_word: dict[str, Callable[[str], None]] = {
            "clubs": self._clubs,
            "club": self._club,
            "host": self._host,
            "call": self._call,
        }

    def _clubs(self, _: str) -> None:
        if not (clubs := self._own()):
            raise Trouble('You are in no club. "club LINK" joins one.')
        rows = [
            (str(self._number(club)), f"{club['name']} ({count(club['members'], 'member')})")
            for club in clubs
        ]
        self._screen.say(help.listed(rows))
        self._screen.say('"club NUMBER" shows one, and "host NUMBER" opens a table there.', "dim")

    def _club(self, typed: str) -> None:
        """Shows a club's tables and its leaders. With its link, it first offers to join."""
        club = self._named(typed)
        self._screen.say(f"{club['name']}: {count(club['members'], 'member')}", "bold")
        if club["description"]:
            self._screen.say(" ".join(club["description"].split()))
        if not club["you"] and (link := address.game_link(typed)):
            if not self._screen.confirm("Join this club?"):
                return
            self._api.act(f"clubs/{club['id']}/join/", invite_code=link.invite_code)
            self._screen.say("You have joined.")
        posts.show_latest(self._api, self._screen, f"clubs/{club['id']}/posts/")
        self._show_standings(club)
        path = f"clubs/{club['id']}/games/"
        games = [
            game
            for status in ("waiting", "active")
            for game in self._api.get(path, status=status, limit=_LISTED)["results"]
        ]
        self._screen.say(self._where.listing.table(games) if games else "No table is open.")
        hint = f'"join NUMBER" takes a seat, and "host {self._number(club)}" opens a table.'
        self._screen.say(hint, "dim")

    def _show_standings(self, club: Json) -> None:
        lines = self._api.get(f"clubs/{club['id']}/standings/", limit=10)["results"]
        table = Table("", "All time", "Points", "Games", "Wins", box=None, header_style="dim")
        for line in lines:
            points = f"{round(line['points'], 2):g}"
            cells = line["rank"], player_name(line), points, line["games"], line["wins"]
            table.add_row(*map(str, cells))
        if lines:
            self._screen.say(table)

    def _host(self, typed: str) -> None:
        club = self._named(typed)
        self._where.sit(self._api.act("games/", **club["game"], club=club["id"]))
        self._screen.say('Members find this table in the club. "call" tells them of it.', "dim")

    def _call(self, _: str) -> None:
        game = self._where.at_table().watch.game
        if not game.get("club"):
            raise Trouble("This table is in no club.")
        self._api.act(f"clubs/{game['club']['id']}/calls/", game=game["id"])
        self._screen.say("Members who have mail or push switched on are told, once for each table.")

    def _named(self, typed: str) -> Json:
        """The club that was typed or, with nothing typed, the player's only one."""
        if link := address.game_link(typed):
            return self._api.get(f"clubs/{link.game_id}/", invite_code=link.invite_code)
        clubs = self._own()
        if not typed and len(clubs) == 1:
            return clubs[0]
        for club in clubs:
            if typed.casefold() in (str(self._number(club)), club["name"].casefold()):
                return club
        raise Trouble('Which club? Give its name, its number in "clubs" or its link.')

    def _own(self) -> list[Json]:
        return list(self._api.pages("clubs/"))

    def _number(self, club: Json) -> int:
        """Each keeps its number for the run, so a list that changes cannot mislead."""
        if club["id"] not in self._numbered:
            self._numbered.append(club["id"])
        return self._numbered.index(club["id"]) + 1
