"""Why a visit to the provider can come to nothing. The web client has a page for each reason."""

from enum import StrEnum, auto


class Reason(StrEnum):
    UNREACHABLE = auto()
    MISCONFIGURED = auto()
    DECLINED = auto()
    INTERRUPTED = auto()
    EXPIRED_TOKEN = auto()
    WRONG_AUDIENCE = auto()
    WRONG_NONCE = auto()
    BAD_TOKEN = auto()
    CLOSED = auto()
    SPENT_INVITATION = auto()
    RATE_LIMITED = auto()
    SUSPENDED = auto()
    STAFF = auto()
    LAPSED = auto()
    TAKEN = auto()


class Failed(Exception):
    """Nobody was signed in, and nothing was linked. `cause` is for the operator's log."""

    def __init__(self, reason: Reason, cause: str = "") -> None:
        super().__init__(reason, cause)
        self.reason, self.cause = reason, cause
