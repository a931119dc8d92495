"""The notice of chat that has stayed unread."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.mail.mime import Message
from accounts.models import User
from accounts.outbox import Context, Event, composer, describer
from games.models import ChatMessage
from games.notifications import unread
from games.notifications.messages import facts, phrases, programs, terms
from games.store.table import Table

_QUOTED, _MAX_QUOTE = 3, 120


@composer(Event.CHAT)
def chat(user: User, context: Context) -> Message | None:
    table = facts.table_of(context)
    if not (messages := _unread(table, user, context)):
        return None
    lines = [_opening(table, user), *map(_quote, messages[:_QUOTED])]
    lines += [_("More messages follow.")] if len(messages) > _QUOTED else []
    lines.append(terms.which(table, user))
    # A push replaces the last one with the same link, and chat must not replace a low clock.
    link = f"{phrases.link(table)}?about=chat"
    lines += ["", _("Answer: {link}").format(link=link)]
    return Message(_("Unread chat in Crazy Eights"), "\n".join(lines), link)


@describer(Event.CHAT)
def chat_data(user: User, context: Context) -> dict[str, Any] | None:
    table = facts.table_of(context)
    return programs.data(table, user, context) if _unread(table, user, context) else None


def _unread(table: Table, user: User, context: Context) -> list[ChatMessage]:
    """The first few unread messages, if they begin with the one that this notice is for."""
    own = ChatMessage.objects.filter(game_id=table.id, number=context["message"]).first()
    if own is None or table.seat_of(user.pk) is None:
        return []
    messages = list(unread.around(own, user.pk)[: _QUOTED + 1])
    return messages if messages[:1] == [own] else []


def _opening(table: Table, user: User) -> str:
    if others := phrases.others(table, user):
        return _("You have unread chat in your game with {names}.").format(names=others)
    return _("You have unread chat in your game.")


def _quote(message: ChatMessage) -> str:
    """A message on one line, so that it cannot pass for a part of the notice."""
    text = " ".join(message.text.split())
    shown = text if len(text) <= _MAX_QUOTE else f"{text[: _MAX_QUOTE - 1]}…"
    return _('{name} wrote: "{text}"').format(name=phrases.account(message.author), text=shown)
