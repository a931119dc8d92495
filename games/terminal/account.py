"""What a player can type about their account: time away, autoplay, and moderators' notices."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from games.terminal import new_game, welcome
from games.terminal.api import Api, Json
from games.terminal.options import SWITCH, choose
from games.terminal.screen import Screen
from games.terminal.trouble import ApiError, Trouble, required
from games.terminal.whereabouts import Whereabouts
from games.terminal.words import count, moment

_AUTOPLAY = "It moves when you have no choice, and others can tell that you had none."
_HOW_LONG = 'Say for how long or until when: "away 10d", "away 2030-08-31". "away off" ends it.'
_LISTED = 10


class AccountCommands:
    def __init__(self, api: Api, screen: Screen, where: Whereabouts) -> None:
        self._api, self._screen, self._where = api, screen, where
        self.by_word: dict[str, Callable[[str], None]] = {
            "autoplay": self._autoplay,
            "away": self._away,
            "timezone": self._timezone,
            "notices": self._notices,
            "appeal": self._appeal,
            "name": self._name,
            "keep": self._keep,
        }

    def tell_news(self) -> None:
        """Shows the moderators' unread notices, which a token with scopes may not read."""
        with suppress(ApiError):
            for notice in list(self._api.pages("me/notices/", unread="true")):
                self._screen.say(_notice(notice), "bold yellow")
                if notice["kind"] == "warning":
                    self._screen.say('Type "notices" to acknowledge that.', "yellow")
                else:
                    self._acknowledge(notice)

    def _acknowledge(self, notice: Json) -> None:
        self._api.post(f"me/notices/{notice['id']}/acknowledge/")

    def _autoplay(self, typed: str) -> None:
        """Shows or sets autoplay for this table or, away from one, for seats taken from here on."""
        table = self._where.table
        if typed:
            on = choose("autoplay", typed.lower(), SWITCH)
            mode = "forced" if on else "off"
            if table:
                table.watch.show(self._api.post(f"{table.watch.path}autoplay/", mode=mode))
            else:
                self._api.patch("me/", autoplay=mode)
        else:
            mine = table.watch.game["you"] if table else self._api.get("me/")
            on = bool(mine) and mine["autoplay"] == "forced"
        state = f"{'on' if on else 'off'} {'at this table' if table else 'in your new games'}"
        other = f'"autoplay {"off" if on else "on"}" changes that.'
        self._screen.say(f"Autoplay is {state}. {_AUTOPLAY} {other}")

    def _away(self, typed: str) -> None:
        if typed.lower() in ("off", "back", "end"):
            self._api.delete("me/away/")
        elif typed:
            self._api.post("me/away/", until=read_return(typed).isoformat())
        away = self._api.get("me/")["away"]
        days, hours = divmod(away["seconds_left"] // 3600, 24)
        left = count(days, "day") + (f" and {count(hours, 'hour')}" if hours else "")
        state = f"away until {moment(away['until'])}" if away["until"] else "not away"
        included = ", the rest of this absence included" if away["until"] else ""
        self._screen.say(f"You are {state}. Your allowance is {left}{included}.")
        if not typed:
            self._screen.say(_HOW_LONG, "dim")

    def _timezone(self, zone: str) -> None:
        me = self._api.patch("me/", timezone=zone) if zone else self._api.get("me/")
        self._screen.say(f"Times in your notifications are for {me['timezone']}.")

    def _notices(self, _: str) -> None:
        notices = self._api.get("me/notices/", limit=_LISTED)["results"]
        self._screen.say("\n".join(map(_notice, notices)) or "You have no notices.")
        for notice in list(self._api.pages("me/notices/", unread="true")):
            question = f"Acknowledge the warning of {moment(notice['at'])}?"
            if notice["kind"] == "warning" and self._screen.confirm(question):
                self._acknowledge(notice)

    def _appeal(self, text: str) -> None:
        self._api.act("me/appeal/", text=required(text, "appeal I was quoting someone else"))
        self._screen.say('The moderators have your appeal. "notices" will show their answer.')

    def _name(self, name: str) -> None:
        self._api.post("me/name/", username=required(name, "name ana"))
        self._take_new_name()

    def _keep(self, name: str) -> None:
        if not self._api.get("me/")["guest"]:
            raise Trouble("This is a full account already.")
        name = required(name, "keep ana")
        self._api.post("me/claim/", username=name, password=welcome.new_password(self._screen))
        self._take_new_name()

    def _take_new_name(self) -> None:
        self._where.username = self._api.get("me/")["username"]
        self._screen.say(f"You are now called {self._where.username}.")
        self._where.home()


def read_return(typed: str) -> datetime:
    """Reads `10d`, `36 hours`, or a date with or without a time, in this computer's zone."""
    text = typed.lower().removeprefix("until ").removeprefix("for ")
    try:
        if seconds := new_game.read_seconds(text.replace(" ", "")):
            return datetime.now().astimezone() + timedelta(seconds=seconds)
        return datetime.fromisoformat(text.upper()).astimezone()
    except (ValueError, OverflowError, OSError):
        raise Trouble(_HOW_LONG) from None


def _notice(notice: Json) -> str:
    why = f" The reason given: {notice['reason']}" if notice["reason"] else ""
    if notice["tournament"]:
        see = f'"standings {notice["tournament"]}" shows it.'
        return f"{moment(notice['at'])}: {notice['text']} {see}"
    if notice["kind"] == "club":
        return f"{moment(notice['at'])}: {notice['text']}"
    return f"From the moderators, {moment(notice['at'])}: {notice['text']}{why}"
