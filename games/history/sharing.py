"""Links that replay a game for someone with no account."""

import secrets
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _

from accounts import players
from accounts.models import User
from accounts.personal_data.registry import register
from config import clock
from config.api.problems import Problem
from games.engine.log import Fields
from games.models import Share
from games.play.tables import require_seat, stored
from games.play.writing import once
from games.store.receipts import Done, Key
from games.store.table import Table


def share(game_id: UUID, user_id: int, key: Key | None = None) -> tuple[Share, bool]:
    """The game's link, and whether this request, or the first with its key, made it."""
    table = stored(game_id)
    require_seat(table, user_id)
    if not table.over:
        raise Problem(
            "game_not_over", _("A link shows every card. Share the game once it is over.")
        )

    def write() -> Done:
        players.lock_active(user_id)
        fresh = {"code": secrets.token_hex(12), "made_by_id": user_id, "created_at": clock.now()}
        _share, made = Share.objects.get_or_create(game_id=game_id, defaults=fresh)
        return Done(game_id, int(made))

    made = bool(once(key, write).first)
    if link := Share.objects.filter(game_id=game_id).first():
        return link, made
    raise Problem("not_found", _("A player has ended that link since. Share the game afresh."))


def link_to(game_id: UUID, user_id: int) -> Share | None:
    require_seat(stored(game_id), user_id)
    return Share.objects.filter(game_id=game_id).first()


def end(game_id: UUID, user_id: int) -> None:
    if link := link_to(game_id, user_id):
        link.delete()


def shared(code: str) -> Table:
    if link := Share.objects.filter(code=code.strip().lower()).first():
        return stored(link.game_id)
    raise Problem(
        "not_found", _("This link is mistyped, or a player has stopped sharing the game.")
    )


def describe(link: Share | None) -> Fields:
    return {
        "code": link and link.code,
        "url": link and f"{settings.PUBLIC_URL}/#/shared/{link.code}",
    }


def _export(user: User) -> list[Fields]:
    links = Share.objects.filter(made_by=user).order_by("created_at")
    return [{"game": link.game_id, "at": link.created_at} | describe(link) for link in links]


register(
    Share,
    erase=lambda user: Share.objects.filter(made_by=user).delete(),
    export={"shared_games": _export},
)
