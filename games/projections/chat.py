from games.engine.log import Fields
from games.models import ChatMessage


def message_view(message: ChatMessage) -> Fields:
    return {
        "number": message.number,
        "seat": message.seat,
        "username": message.author.username,
        "text": None if message.hidden else message.text,
        "hidden": message.hidden,
        "at": message.at,
    }
