"""Following a private link, which may have come too late."""

from collections.abc import Iterator
from contextlib import contextmanager

from games.terminal.address import Link
from games.terminal.api import Api
from games.terminal.trouble import ApiError, Trouble

_TOO_LATE = {
    ("games", "started"): "That table has started without you.",
    ("games", "closed"): "That table has closed.",
    ("tournaments", "started"): "That tournament has started without you.",
    ("tournaments", "closed"): "That tournament is over.",
}


@contextmanager
def explaining(api: Api, kind: str, link: Link) -> Iterator[None]:
    """Says so if the link is right but too late. `kind` is `games` or `tournaments`."""
    try:
        yield
    except ApiError as refusal:
        if refusal.code != "not_found" or refusal.removed or not link.invite_code:
            raise
        preview = api.get(f"{kind}/{link.game_id}/preview/", invite_code=link.invite_code)
        raise Trouble(_TOO_LATE.get((kind, preview["state"]), str(refusal))) from None
