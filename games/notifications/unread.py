"""Which of a table's messages a player has yet to read, and which of them bring a notice.

Only the first unread message is told of, so a table has one notice until its chat is read, or has
been silent for a day.
"""

from datetime import timedelta

from django.db.models import QuerySet

from accounts.profile import blocks
from games.chat import selectors as chat
from games.engine.log import EntryType
from games.models import ChatMessage, MoveLogEntry
from games.store.table import Table

_SILENCE = timedelta(days=1)
# A reader's marker may stop just short of the newest message, so the next few queue a notice too.
_CANDIDATES = 3


def readers_to_tell(table: Table, message: ChatMessage) -> list[int]:
    others = set(table.seated_ids) - {message.author_id}
    return [
        reader_id
        for reader_id in sorted(others - blocks.between(message.author_id, others))
        if around(message, reader_id)[: _CANDIDATES + 1].count() <= _CANDIDATES
    ]


def around(message: ChatMessage, reader_id: int) -> QuerySet[ChatMessage]:
    """The unread messages from a day before this one on, but none from before the reader came."""
    game_id = message.game_id
    joins = MoveLogEntry.objects.filter(game_id=game_id, type=EntryType.JOIN, user=reader_id)
    since = max([message.at - _SILENCE, *joins.values_list("at", flat=True)])
    unread = chat.readable(game_id, reader_id, chat.seen(game_id, reader_id)["chat"])
    return unread.filter(hidden=False, at__gte=since).exclude(author=reader_id)
