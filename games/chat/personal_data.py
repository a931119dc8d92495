"""A player's messages in their export, and when their account is deleted."""

from accounts.models import User
from accounts.personal_data.registry import register
from games.engine.log import Fields
from games.models import ChatMessage


def _erase(user: User) -> None:
    """Hides the messages. Moderation erases their text, once no open report needs it."""
    ChatMessage.objects.filter(author=user).update(hidden=True)


def _export(user: User) -> list[Fields]:
    return [
        {"game": said.game_id, "number": said.number, "text": said.text, "at": said.at}
        for said in ChatMessage.objects.filter(author=user).order_by("id")
    ]


register(ChatMessage, erase=_erase, export={"chat": _export})
