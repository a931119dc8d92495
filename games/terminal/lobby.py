"""What a player can type anywhere: finding, opening, joining and leaving games."""

from collections.abc import Callable

from games.terminal import lengths, links, new_game
from games.terminal.api import Api, Json, entropy
from games.terminal.listing import by_urgency
from games.terminal.screen import Screen
from games.terminal.trouble import ApiError, Trouble, one_name
from games.terminal.whereabouts import Whereabouts
from games.terminal.words import is_host

_LISTED = 20


class LobbyCommands:
    def __init__(self, api: Api, screen: Screen, where: Whereabouts) -> None:
        self._api, self._screen, self._where = api, screen, where
        self.by_word: dict[str, Callable[[str], None]] = {
            "home": where.home,
            "games": self._games,
            "lobby": self._lobby,
            "live": self._live,
            "history": self._history,
            "open": self._open,
            "join": self._join,
            "leave": self._leave,
            "decline": self._leave,
            "next": self._next,
            "new": self._new,
            "match": self._match,
            "bots": self._bots,
            "rematch": self._rematch,
            "block": self._block,
            "unblock": self._unblock,
        }

    def _games(self, _: str) -> None:
        games = list(self._api.pages("me/games/", status="waiting,active"))
        self._list(by_urgency(games), "You have no games.", '"open NUMBER" goes to one.')

    def _lobby(self, _: str) -> None:
        games = self._api.get("games/", status="waiting", limit=_LISTED)["results"]
        self._list(games, 'No table is open. "new" opens one.', '"join NUMBER" takes a seat.')

    def _live(self, _: str) -> None:
        games = self._api.get("games/", status="active", limit=_LISTED)["results"]
        self._list(games, "No public game is being played.", '"watch NUMBER" follows one.')

    def _history(self, _: str) -> None:
        page = self._api.get("me/games/", status="finished", order="finished", limit=_LISTED)
        games = page["results"]
        self._list(games, "You have finished no game yet.", '"open NUMBER" shows how one ended.')

    def _list(self, games: list[Json], if_none: str, hint: str) -> None:
        self._screen.say(self._where.listing.table(games) if games else if_none)
        if games:
            self._screen.say(hint, "dim")

    def _open(self, typed: str) -> None:
        link = self._where.named(typed)
        with links.explaining(self._api, "games", link):
            game = self._api.get(f"games/{link.game_id}/", invite_code=link.invite_code)
        self._where.sit(game, link.invite_code)

    def _join(self, typed: str) -> None:
        game_id, code, *_ = self._where.named(typed)
        self._where.sit(
            self._api.act(f"games/{game_id}/join/", invite_code=code, entropy=entropy())
        )

    def _leave(self, typed: str) -> None:
        game_id, code, *_ = self._where.named(typed)
        game = self._api.get(f"games/{game_id}/", invite_code=code)
        if game["status"] == "waiting" and (game["you"] or game["invited"]):
            question = "You are the host. Call the game off?"
            if _closes_without_me(game) and not self._screen.confirm(question):
                return
            self._api.act(f"games/{game_id}/leave/")
            self._screen.say("You declined." if game["invited"] else "You left the table.")
        elif game["round"] and game["you"]:
            self._screen.say('The game goes on, and you keep your seat. "resign" gives it up.')
        self._where.home()

    def _next(self, _: str) -> None:
        games = self._api.get("me/games/", your_turn="true", limit=2)["results"]
        here = self._where.table.watch.game["id"] if self._where.table else None
        if not (others := [game for game in games if game["id"] != here]):
            raise Trouble(f"No {'other ' if here else ''}game is waiting on you.")
        self._where.sit(others[0])

    def _new(self, words: str) -> None:
        plan = new_game.read_plan(words) if words else new_game.ask_plan(self._screen)
        self._sit_at_new("games/", plan)

    def _match(self, words: str) -> None:
        self._sit_at_new("games/match/", new_game.read_wishes(words) | {"entropy": entropy()})

    def _sit_at_new(self, path: str, plan: Json) -> None:
        try:
            game = self._api.act(path, **plan)
        except ApiError as refusal:
            for field, word in (("turn_seconds", "clock"), ("time_limit_seconds", "limit")):
                if why := refusal.errors.get(field):
                    raise Trouble(f"{word}, in seconds: {why[0]}") from None
            raise
        self._where.sit(game)
        if note := lengths.note(game):
            self._screen.say(note)
        if game["status"] == "waiting":
            self._where.at_table().share()

    def _bots(self, words: str) -> None:
        plan = new_game.read_plan(" ".join(new_game.read_bots(words) or ["medium"] * 3))
        # A full table is dealt at once. Starting it ourselves lets us add to the shuffle.
        level = plan["bots"].pop(0)
        game = self._api.act("games/", **plan, visibility="private")
        self._where.sit(self._api.act(f"games/{game['id']}/start/", level=level, entropy=entropy()))

    def _rematch(self, typed: str) -> None:
        game_id = self._where.named(typed).game_id
        self._where.sit(self._api.act(f"games/{game_id}/rematch/", entropy=entropy()))

    def _block(self, typed: str) -> None:
        self._api.post("me/blocks/", username=(name := one_name(typed)))
        self._screen.say(f"You have blocked {name}.")

    def _unblock(self, typed: str) -> None:
        name = one_name(typed)
        try:
            self._api.delete(f"me/blocks/{name}/")
        except ApiError as refusal:
            if refusal.code == "not_found":
                raise Trouble(f"No player is called {name}.") from None
            raise
        self._screen.say(f"You no longer block {name}.")


def _closes_without_me(game: Json) -> bool:
    people = [seat for seat in game["seats"] if seat["state"] == "taken" and not seat["bot"]]
    held = any(seat["state"] == "invited" for seat in game["seats"])
    return is_host(game) and (game["visibility"] == "private" or held or len(people) < 2)
