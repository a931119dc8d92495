"""Where the player is: at home with their games, or at one table."""

from contextlib import suppress

from games.terminal import address
from games.terminal.address import Link
from games.terminal.api import Api, Json
from games.terminal.following import Follower
from games.terminal.inbox import Inbox
from games.terminal.listing import Listing
from games.terminal.screen import Screen
from games.terminal.table import TableCommands
from games.terminal.trouble import Trouble
from games.terminal.watch import Watch


class Whereabouts:
    def __init__(self, api: Api, screen: Screen, username: str) -> None:
        self._api, self._screen, self.username = api, screen, username
        self._follower: Follower | None = None
        self.listing = Listing()
        self.table: TableCommands | None = None

    def go(self, place: Inbox | Watch | None) -> None:
        if self._follower:
            self._follower.stop()
        self._screen.pinned = place
        self._screen.repeat_summary()
        self._follower = Follower(self._api, self._screen, place) if place else None
        self.table = None
        if isinstance(place, Watch):
            self.table = TableCommands(self._api, self._screen, place)

    def sit(self, game: Json, invite_code: str = "") -> None:
        if self.table and self.table.watch.game["id"] == game["id"]:
            self.table.watch.show(game)
            return
        watch = Watch(self._api, self._screen, game, invite_code)
        show_recap = watch.fetch()
        self._screen.divide()
        if tournament := game.get("tournament"):
            self._name_tournament(tournament)
        show_recap()
        self.go(watch)

    def _name_tournament(self, tournament: Json) -> None:
        # Someone who has left a club keeps their game, but may not read its tournament.
        with suppress(Trouble):
            name = self._api.get(f"tournaments/{tournament['id']}/", standings="false")["name"]
            self._screen.say(f'This is stage {tournament["stage"]} of the tournament "{name}".')

    def at_table(self) -> TableCommands:
        if self.table is None:
            raise Trouble("Open a game first: type its number.")
        return self.table

    def named(self, typed: str) -> Link:
        """The game that was typed or, with nothing typed, the table at which the player is."""
        if not typed and self.table:
            return Link(self.table.watch.game["id"], self.table.watch.invite_code)
        if game_id := self.listing.game_numbered(typed.lstrip("#")):
            return Link(game_id)
        if not (link := address.game_link(typed)):
            raise Trouble("Which game? Give its number in a list, its id or a link.")
        if link.server and not address.same_server(link.server, self._api.url):
            raise Trouble(f"That game is on another server. Run: eights play --url {link.server}")
        return link

    def home(self, _: str = "") -> None:
        self.go(Inbox(self._api, self.listing, self.username))
