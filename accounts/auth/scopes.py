"""What a token may do."""

from enum import StrEnum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _

from config.api.endpoint import Needs
from config.api.problems import Problem


class Scope(StrEnum):
    READ = auto()
    PLAY = auto()
    NOTIFY = auto()


class Credential(NamedTuple):
    """The token that a request came with."""

    token_id: int
    scopes: frozenset[str]  # Empty if it can do everything.
    named: bool  # False for a login's token.
    digest: str

    def allows(self, needed: Needs) -> bool:
        if not self.scopes or needed == "any":
            return True
        return needed in self.scopes or (needed == "read" and Scope.PLAY in self.scopes)

    def require(self, needed: Needs) -> None:
        if not self.allows(needed):
            detail = _("This needs a token with no scopes, such as a login's. Yours has {held}.")
            if needed:
                detail = _("This needs a token with the scope `{needed}`. Yours has {held}.")
            held = ", ".join(f"`{scope}`" for scope in Scope if scope in self.scopes)
            raise Problem("insufficient_scope", detail.format(needed=needed, held=held))
