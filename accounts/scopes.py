"""What a token may do."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Self

from config.http.endpoint import Needs
from config.http.problems import Problem


class Scope(StrEnum):
    READ = auto()
    PLAY = auto()
    NOTIFY = auto()


class Credential(int):
    """The token that a request came with. As a number, it is the token's id."""

    scopes: frozenset[str]  # Empty if it can do everything.
    named: bool  # False for a login's token.

    def __new__(cls, token_id: int, scopes: Iterable[str] = (), named: bool = False) -> Self:
        credential = super().__new__(cls, token_id)
        credential.scopes, credential.named = frozenset(scopes), named
        return credential

    @property
    def token_id(self) -> int:
        return int(self)

    def allows(self, needed: Needs) -> bool:
        if not self.scopes or needed == "any":
            return True
        return needed in self.scopes or (needed == "read" and Scope.PLAY in self.scopes)

    def require(self, needed: Needs) -> None:
        if not self.allows(needed):
            wanted = f"the scope `{needed}`" if needed else "no scopes, such as a login's"
            held = ", ".join(f"`{scope}`" for scope in Scope if scope in self.scopes)
            raise Problem(
                "insufficient_scope", f"This needs a token with {wanted}. Yours has {held}."
            )
