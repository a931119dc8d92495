"""What a player can type at a table."""

from collections.abc import Callable

from rich.text import Text

from games.engine.cards import CARDS
from games.terminal import address, faces, help, new_game, plans
from games.terminal.api import Api, Json, entropy
from games.terminal.options import choose
from games.terminal.screen import Screen
from games.terminal.trouble import Trouble, Unreachable, one_name, required
from games.terminal.typed_moves import read_suit
from games.terminal.watch import Watch
from games.terminal.words import is_host, is_mine, my_turn, seat_name, who

_LOG_LENGTH = 20


class TableCommands:
    def __init__(self, api: Api, screen: Screen, watch: Watch) -> None:
        self._api, self._screen, self.watch = api, screen, watch
        self.by_word: dict[str, Callable[[str], None]] = {
            "say": self._say,
            "chat": self._say,
            "plan": self._plan,
            "hint": self._hint,
            "rules": self._rules,
            "log": self._log,
            "link": self.share,
            "share": self._share_replay,
            "unshare": self._unshare,
            "invite": self._invite,
            "start": self._start,
            "resign": self._resign,
            "report": self._report,
        }

    def move(self, move: dict[str, str]) -> None:
        # Taken before any question: the move is meant for the table that the player saw.
        game = self.watch.game
        if game["round"] and game["you"] and not my_turn(game):
            raise Trouble(_why_not_now(game))
        ways = [way for way in _legal(game) if "card" in move and way.get("card") == move["card"]]
        if len(ways) > 1 and "suit" not in move and len(game["you"]["hand"]) > 1:
            move = move | {"suit": self._ask_suit()}
        with self._screen.sending():
            made = self._act("moves", **move, version=game["version"])
        self.watch.show(made["game"], made["entries"])

    def share(self, _: str = "") -> None:
        game = self.watch.game
        link = address.share_link(self._api.url, game["id"], game["invite_code"])
        self._screen.say(f"The link to this table:\n{link}")

    def _share_replay(self, _: str) -> None:
        if self.watch.game["status"] in ("waiting", "active"):
            self.share()
            return
        url = self._act("share")["url"]
        self._screen.say(f'Anyone can replay this game here, until you "unshare":\n{url}')

    def _unshare(self, _: str) -> None:
        self._api.delete(f"{self.watch.path}share/")
        self._screen.say("This game is not shared any more.")

    def _ask_suit(self) -> str:
        while typed := self._screen.ask("Name a suit (c, d, h or s; Enter keeps the card): "):
            try:
                return read_suit(typed)
            except Trouble as trouble:
                self._screen.say(str(trouble), "yellow")
        raise Trouble("Nothing was played.")

    def _say(self, text: str) -> None:
        self._act("chat", text=required(text, "say good luck"))

    def _plan(self, typed: str) -> None:
        self.watch.show(plans.obey(self._api, self._screen, self.watch.game, typed))

    def _hint(self, _: str) -> None:
        move = self._api.get(f"{self.watch.path}hint/")["move"]
        self._screen.say(Text.assemble("Your best chance is to ", _advice(move), "."))

    def _rules(self, _: str) -> None:
        self._screen.say(help.listed(help.rules_of(self.watch.game)))

    def _log(self, _: str) -> None:
        version = self.watch.game["version"]
        self.watch.tell(self.watch.log(max(version - _LOG_LENGTH, 0), version))

    def _invite(self, names: str) -> None:
        for name in required(names, "invite ben").replace(",", " ").split():
            try:
                self.watch.show(self._act("invitations", username=one_name(name)))
            except Trouble as trouble:
                if isinstance(trouble, Unreachable) or getattr(trouble, "shuts_out", False):
                    raise
                self._screen.say(f"{name} was not invited. {trouble}", "yellow")

    def _start(self, level: str) -> None:
        level = choose("A bot", level.lower() or "medium", new_game.LEVELS)
        game = self.watch.game
        held = [seat_name(seat) for seat in game["seats"] if seat["state"] == "invited"]
        question = f"Bots would take the seats held for {', '.join(held)}. Start without them?"
        if held and is_host(game) and not self._screen.confirm(question):
            return
        self.watch.show(self._act("start", level=level, entropy=entropy()))

    def _resign(self, _: str) -> None:
        game = self.watch.game
        # Where there is nothing to resign, the server's refusal says why.
        if not (game["round"] and game["you"]) or self._screen.confirm(_resigning(game)):
            self.watch.show(self._act("resign"))

    def _report(self, text: str) -> None:
        name, _, reason = text.partition(" ")
        reason = required(reason.strip(), "report ben insults me in the chat")
        game_id = self.watch.game["id"]
        self._api.act("reports/", username=name.lstrip("@"), game=game_id, reason=reason)
        self._screen.say("The moderators have your report.")

    def _act(self, route: str, **body: object) -> Json:
        return self._api.act(f"{self.watch.path}{route}/", **body)


def _legal(game: Json) -> list[Json]:
    return list(game["you"]["legal_moves"]) if game["you"] else []


def _advice(move: Json) -> Text:
    if "card" not in move:
        return Text(move["action"])
    play, suit = Text.assemble("play ", faces.card(move["card"])), move.get("suit")
    if suit in (None, CARDS[move["card"]].suit):
        return play
    return Text.assemble(play, " and name ", faces.suit(move["suit"]))


def _resigning(game: Json) -> str:
    others = [s for s in game["seats"] if not s["forfeited"] and not is_mine(game, s["seat"])]
    if len(others) > 1 and not all(seat["bot"] for seat in others):
        return "A bot would take over your cards. Resign this game?"
    return "That would end it at once, as a loss. Resign this game?"


def _why_not_now(game: Json) -> str:
    turn = game["round"]["turn"]
    if is_mine(game, turn) or game["seats"][game["you"]["seat"]]["forfeited"]:
        return "You have forfeited, and a bot plays your seat."
    return f"It is not your turn: {who(game, turn)} is to play."
