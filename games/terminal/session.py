"""Reads a logged-in player's lines, and hands each to its command."""

from collections.abc import Callable
from difflib import get_close_matches

from games.terminal import address, help, welcome
from games.terminal.account import AccountCommands
from games.terminal.api import Api
from games.terminal.clubs import ClubCommands
from games.terminal.competition import CompetitionCommands
from games.terminal.lobby import LobbyCommands
from games.terminal.screen import Screen
from games.terminal.trouble import ApiError, Trouble
from games.terminal.typed_moves import read_move
from games.terminal.whereabouts import Whereabouts

_ALIASES = {
    **{"?": "help", "h": "help", "exit": "quit", "q": "quit", "accept": "join", "watch": "open"},
    **{"back": "home", "inbox": "home", "create": "new", "n": "next", "log out": "logout"},
    **{"leaderboard": "leaders", "statistics": "stats", "tournament": "standings"},
}
_TABLE_WORDS = (
    *("say", "chat", "rules", "log", "link", "share", "unshare"),
    *("plan", "invite", "start", "resign", "report"),
)


class LoggingOut(Exception):
    """The player asked to log out."""


class Session:
    def __init__(self, api: Api, screen: Screen, username: str) -> None:
        self._api, self._screen = api, screen
        self._where = Whereabouts(api, screen, username)
        self._by_word = LobbyCommands(api, screen, self._where).by_word
        self._account = AccountCommands(api, screen, self._where)
        self._by_word |= self._account.by_word
        self._by_word |= CompetitionCommands(api, screen, self._where).by_word
        self._by_word |= ClubCommands(api, screen, self._where).by_word
        self._by_word |= {"help": self._help, "logout": self._log_out, "quit": self._quit}

    def run(self, first_command: str = "") -> None:
        """Runs commands until EOFError, LoggingOut or a refusal that shuts the player out."""
        try:
            self._account.tell_news()
            self._where.home()
            self._attempt(lambda: self._obey(first_command))
            while True:
                self._attempt(lambda: self._obey(self._read()))
        finally:
            self._where.go(None)

    def _attempt(self, action: Callable[[], None]) -> None:
        try:
            action()
        except Trouble as trouble:
            if isinstance(trouble, ApiError) and trouble.shuts_out:
                raise
            self._screen.say(str(trouble), "yellow")

    def _read(self) -> str:
        try:
            return self._screen.ask("> ")
        except ApiError as refusal:
            if refusal.shuts_out or not self._where.table:
                raise
            # From the follower: a private table has started without us, or the host removed us.
            why = f" {refusal}" if refusal.removed else ""
            self._screen.say(f"That table is no longer open to you.{why}", "yellow")
            return "home"

    def _obey(self, line: str) -> None:
        word, _, rest = line.lstrip("/").partition(" ")
        word = _ALIASES.get(line.lower()) or _ALIASES.get(word.lower(), word.lower())
        commands = self._by_word | (self._where.table.by_word if self._where.table else {})
        link = address.game_link(line)
        if link and link.tournament and (word in ("open", "join") or word not in commands):
            word, rest = "enter" if word == "join" else "standings", line
        elif link and link.club and (word in ("open", "join") or word not in commands):
            word, rest = "club", line
        # "q h" is a Queen, not a wish to quit.
        if word in commands and not (word == "quit" and rest):
            commands[word](rest.strip())
        elif link or (line.isdigit() and not self._where.table):
            commands["open"](line)
        elif line.isdigit():
            raise Trouble(f'Add the suit to play a card, or type "open {line}" for that game.')
        elif move := read_move(line):
            self._where.at_table().move(move)
        elif word in _TABLE_WORDS:
            self._where.at_table()
        elif word in ("draw", "d", "pass", "quit"):
            raise Trouble(f'Type "{word}" with nothing after it.')
        elif line:
            near = get_close_matches(word, [*commands, "draw", "pass"], 1, 0.7)
            guess = f'Did you mean "{near[0]}"?' if near else '"help" lists the commands.'
            raise Trouble(f'"{word}" is not a command. {guess}')
        else:
            self._screen.repeat_summary()

    def _help(self, topic: str) -> None:
        if topic.lower() == "new":
            self._screen.say('Any of these may follow "new", as in: new @ben hard target=50')
            self._screen.say(help.listed(help.NEW_GAME))
        elif self._where.table and not topic:
            self._screen.say(help.listed(help.AT_A_TABLE))
        else:
            self._screen.say(help.listed(help.ANYWHERE))

    def _log_out(self, _: str) -> None:
        if welcome.may_end_login(self._api, self._screen, "Log out?"):
            raise LoggingOut

    def _quit(self, _: str) -> None:
        raise EOFError
