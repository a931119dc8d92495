"""Posting to a table's chat, and marking how far one has read."""

from collections.abc import Callable, Iterable
from uuid import UUID

from django.db.models import F
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import lock_active
from config.api.problems import Problem, invalid
from games.models import ChatMessage, Game, Seat
from games.play.tables import require_seat, stored
from games.play.writing import once
from games.store import stamps
from games.store.receipts import Done, Key
from games.store.table import Table

# Each runs in the transaction that adds a message.
on_message: list[Callable[[Table, ChatMessage], None]] = []


def say(game_id: UUID, user: User, text: str, key: Key | None = None) -> ChatMessage:
    def write() -> Done:
        table = stored(game_id)
        seat = require_seat(table, user.pk)
        # Locked, or a message could land just after its author's messages were erased.
        if lock_active(user.pk).muted:
            raise Problem("muted", _("A moderator has muted you, so you cannot chat."))
        # The row stays locked until the commit, so messages become visible in their order.
        stamps.touch([game_id], chat_count=F("chat_count") + 1)
        number = Game.objects.values_list("chat_count", flat=True).get(pk=game_id)
        message = ChatMessage.objects.create(
            game_id=game_id, number=number, author=user, seat=seat, text=text, at=timezone.now()
        )
        for hook in on_message:
            hook(table, message)
        return Done(game_id, number)

    number = once(key, write).first
    return ChatMessage.objects.select_related("author").get(game_id=game_id, number=number)


def note_edits(game_ids: Iterable[UUID]) -> None:
    """Tells open streams to read the chat again. Call it in the transaction that edits it."""
    stamps.touch(game_ids, chat_edits=F("chat_edits") + 1)


def mark_seen(game_id: UUID, user_id: int, seq: int, chat: int, key: Key | None) -> None:
    """Moves a player's markers on, but never back, so that two devices cannot undo each other."""

    def write() -> Done:
        table = stored(game_id)
        require_seat(table, user_id)
        if seq > table.version:
            raise invalid("seq", _("The log ends at {number}.").format(number=table.version))
        if chat > table.chat_count:
            raise invalid("chat", _("The chat ends at {number}.").format(number=table.chat_count))
        Seat.objects.filter(game_id=game_id, user_id=user_id).update(
            seen_seq=Greatest("seen_seq", seq), seen_chat=Greatest("seen_chat", chat)
        )
        return Done(game_id)

    once(key, write)
