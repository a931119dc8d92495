"""What the moderators tell a player, kept until the player has read it and afterwards."""

from typing import Any

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import Notice, User
from accounts.sanctions.notice_texts import text_of
from config.api.problems import Problem


def acknowledge(user: User, notice_id: int) -> Notice:
    own = Notice.objects.filter(user=user, pk=notice_id)
    own.filter(acknowledged_at=None).update(acknowledged_at=timezone.now())
    if notice := own.first():
        return notice
    raise Problem("not_found", _("You have no notice with that id. `me/notices/` lists yours."))


def describe(notice: Notice, language: str) -> dict[str, Any]:
    with translation.override(language):
        text = text_of(notice)
    return {
        "id": notice.pk,
        "kind": notice.kind,
        "text": text,
        "reason": notice.reason or None,
        "game": notice.game_id,
        "tournament": notice.tournament_id,
        "at": notice.at,
        "acknowledged_at": notice.acknowledged_at,
    }
