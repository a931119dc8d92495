"""The announcements of a tournament or a club."""

from games.terminal.api import Api
from games.terminal.screen import Screen
from games.terminal.words import moment, player_name

_SHOWN = 3


def show_latest(api: Api, screen: Screen, path: str, **query: str) -> None:
    """Shows the newest few on the board at `path`, in the order in which they were made."""
    for post in reversed(api.get(path, limit=_SHOWN, **query)["results"]):
        if not post["hidden"]:
            screen.say(f"{player_name(post)} announced on {moment(post['at'])}: {post['text']}")
