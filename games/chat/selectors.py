"""Reading a table's chat, and a player's markers."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Block
from games.models import ChatMessage, Seat


def readable(game_id: UUID, reader_id: int, after: int) -> QuerySet[ChatMessage]:
    """The messages for a seated reader. A block, made by either side, hides the other's."""
    author = OuterRef("author")
    blocks = Block.objects.filter(
        Q(blocker=reader_id, blocked=author) | Q(blocker=author, blocked=reader_id)
    )
    messages = ChatMessage.objects.filter(~Exists(blocks), game_id=game_id, number__gt=after)
    return messages.select_related("author").order_by("number")


def seen(game_id: UUID, user_id: int) -> dict[str, int]:
    """How far a player has read. The markers go with the seat, so one who left has read nothing."""
    seats = Seat.objects.filter(game_id=game_id, user_id=user_id)
    seq, chat = next(iter(seats.values_list("seen_seq", "seen_chat")), (0, 0))
    return {"seq": seq, "chat": chat}
