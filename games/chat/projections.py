"""A chat message as the API shows it."""

from games.engine.log import Fields
from games.models import ChatMessage


def message_view(message: ChatMessage) -> Fields:
    return {
        "number": message.number,
        "seat": message.seat,
        "username": message.author.username,
        "display_name": message.author.display_name or None,
        "moderator": message.author.is_staff,
        "is_bot_account": message.author.is_bot_account,
        "text": None if message.hidden else message.text,
        "hidden": message.hidden,
        "deleted": message.author.deleted_at is not None,
        "at": message.at,
    }
