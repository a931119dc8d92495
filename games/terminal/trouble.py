"""What can go wrong. Each carries a sentence that is fit to show."""

import re


class Trouble(Exception):
    """A failure that is shown as it is, after which the player may try something else."""


class Unreachable(Trouble):
    """No answer, so nobody knows whether the request took effect."""


class ApiError(Trouble):
    """The server said no, and changed nothing."""

    def __init__(
        self,
        code: str,
        detail: str,
        errors: dict[str, list[str]] | None = None,
        removed: bool = False,
    ) -> None:
        super().__init__(_FOR_PLAYERS.get(code, detail))
        self.code = code
        self.errors = errors or {}
        self.removed = removed  # Whether a host has taken the player's seat away.

    @property
    def shuts_out(self) -> bool:
        """Whether every other request with this token would be refused too."""
        return self.code in ("not_authenticated", "suspended")


def required(text: str, example: str) -> str:
    if not text:
        raise Trouble(f'Write it like this: "{example}".')
    return text


def one_name(typed: str) -> str:
    if "@" in typed[1:]:
        raise Trouble(f"{typed} looks like an e-mail address. Give the player's username.")
    if not (found := re.fullmatch(r"@?([\w-]+)", typed)):
        raise Trouble("Give one player's name.")
    return found[1]


# The server words these for the author of a client.
_FOR_PLAYERS = {
    "not_authenticated": "Your login has ended. Log in again.",
    "bad_credentials": "Wrong name or password. The server's web page can reset a password.",
    "stale_version": "The table changed just before your move arrived. Look again, then move.",
    "not_your_turn": "It is not your turn.",
    "muted": 'A moderator has muted you, so you cannot chat. You may "appeal".',
}
