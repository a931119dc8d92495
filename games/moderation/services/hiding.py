"""Hiding all of a player's messages, a batch at a time, so that no other write waits long.

The moderator's own transaction hides the newest, and leaves a `Hiding` for the worker to finish.
"""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from accounts.sanctions import audit
from games.chat import services as chat
from games.models import OPEN, ChatMessage, Hiding
from games.moderation import guards
from games.moderation.services.chat import subject
from games.store import locks

BATCH = 50

# What else an account has written that is still shown, by kind, such as "post". Its rows have
# `hidden`. They are few, and no table has to hear of them, so they are hidden at once.
other_texts: dict[str, Callable[[int], QuerySet[Any]]] = {}


class Hidden(NamedTuple):
    now: int = 0
    later: int = 0  # Left to the worker.


def shown(author_id: int) -> QuerySet[ChatMessage]:
    return ChatMessage.objects.filter(author=author_id, hidden=False)


def count_shown(author_id: int) -> int:
    """How much `hide_all` would hide."""
    return sum(texts(author_id).count() for texts in (shown, *other_texts.values()))


@transaction.atomic
def hide_all(actor: User, user_id: int, reason: str) -> Hidden:
    """Hides all that a player has written so far, with an audit entry for each message."""
    reason = guards.stated(reason)
    if hidden := hide_all_if_any(actor, user_id, reason):
        return hidden
    raise guards.Refused("This player has no message that is still shown.")


def hide_all_if_any(actor: User, user_id: int, reason: str) -> Hidden | None:
    """`hide_all` within the caller's transaction. None if there is nothing to hide."""
    author = _author(actor, user_id)
    total = count_shown(user_id)
    if not total:
        return None
    now = _hide_batch(actor, author, shown(user_id), reason) + _hide_others(actor, author, reason)
    return Hidden(now, total - now)


def hide_chosen(actor: User, user_id: int, ids: Collection[int], reason: str) -> Hidden:
    """Hides those of these messages that the player wrote, within the caller's transaction."""
    author = _author(actor, user_id)
    return Hidden(_hide(actor, author, shown(user_id).filter(pk__in=ids), reason))


def go_on() -> bool:
    """Hides one more batch. False if none is waiting."""
    author_id = Hiding.objects.values_list("pk", flat=True).first()
    if author_id is None:
        return False
    with transaction.atomic():
        locks.take(accounts=[author_id])
        # Another worker may have finished it meanwhile.
        if job := Hiding.objects.select_related("actor", "author").filter(pk=author_id).first():
            left = shown(author_id).filter(pk__lte=job.up_to)
            _hide_batch(job.actor, job.author, left, job.reason)
    return True


def _author(actor: User, user_id: int) -> User:
    guards.require(actor, guards.HIDE_MESSAGE)
    return guards.target(actor, user_id)


def _hide_batch(actor: User, author: User, among: QuerySet[ChatMessage], reason: str) -> int:
    """Hides the newest of these, and notes where to go on."""
    ids = list(among.order_by("-id").values_list("id", flat=True)[: BATCH + 1])
    if len(ids) > BATCH:
        rest = {"actor": actor, "reason": reason, "up_to": ids.pop()}
        Hiding.objects.update_or_create(author=author, defaults=rest)
    else:
        Hiding.objects.filter(author=author).delete()
    return _hide(actor, author, ChatMessage.objects.filter(pk__in=ids), reason)


def _hide_others(actor: User, author: User, reason: str) -> int:
    hidden = 0
    for kind, texts in other_texts.items():
        subjects = [f"{kind}:{pk}" for pk in texts(author.pk).values_list("pk", flat=True)]
        audit.record_each(actor, f"hide_{kind}", reason, subjects, user=author)
        hidden += texts(author.pk).update(hidden=True)
    return hidden


def _hide(actor: User, author: User, said: QuerySet[ChatMessage], reason: str) -> int:
    found = list(said.order_by("id").values_list("game_id", "number", "game__status"))
    said.update(hidden=True)
    subjects = (subject(game_id, number) for game_id, number, _ in found)
    audit.record_each(actor, "hide_message", reason, subjects, user=author)
    chat.note_edits({game_id for game_id, _, status in found if status in OPEN})
    return len(found)
