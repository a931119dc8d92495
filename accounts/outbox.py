"""Where every notice is posted, in the transaction of what it reports.

A notice is a kind and some ids. Each channel words it when it sends it, and drops it if it is no
longer true. Mail waits in `accounts.mail.queue`, and the rest for `accounts.notify`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime, timedelta
from enum import StrEnum, auto
from functools import partial
from typing import Any, TypeVar

from django.db.models import BooleanField, ExpressionWrapper

from accounts.mail import queue as mail_queue
from accounts.models import User
from accounts.models.receiver import Delivery, Receiver
from config import clock
from config.db.sql import fetch, is_postgres

Context = dict[str, Any]
Words = TypeVar("Words")
Describer = Callable[[User, Context], dict[str, Any] | None]
TEST, SWITCHED_OFF = "test", "webhook_off"
WAKE_UP = "eights_deliveries"


class Event(StrEnum):
    """What a receiver can choose among. Each that goes by mail is also one of `SWITCHES`."""

    INVITATION = auto()
    GAME_STARTED = auto()
    YOUR_TURN = auto()
    CLOCK_LOW = auto()
    TIMED_OUT = auto()
    GAME_OVER = auto()
    DECLINED = auto()
    CHAT = auto()
    TOURNAMENT = auto()
    ANNOUNCEMENT = auto()
    CLUB = auto()
    CLUB_TABLE = auto()


class Channel(StrEnum):
    MAIL = auto()
    PUSH = auto()
    CHAT = auto()  # Webhooks that people read: Discord and Slack.
    PROGRAM = auto()  # Standard webhooks.


_CHANNELS: dict[str, Channel] = {
    Receiver.Format.STANDARD: Channel.PROGRAM,
    Receiver.Format.DISCORD: Channel.CHAT,
    Receiver.Format.SLACK: Channel.CHAT,
    Receiver.Format.PUSH: Channel.PUSH,
}
BY_MAIL = (Channel.MAIL,)
PEOPLE = (Channel.MAIL, Channel.PUSH, Channel.CHAT)
# A player who is at the table sees these there, and their client needs a moment to say so.
_SEEN_AT_THE_TABLE = (Event.GAME_STARTED, Event.GAME_OVER, Event.DECLINED)
GRACE = timedelta(seconds=5)
# A suspended player cannot answer these. The last three are plain facts to a program, but their
# words ask a person to act.
_CALLS = (Event.INVITATION, Event.YOUR_TURN, Event.CLOCK_LOW, Event.CHAT, Event.CLUB_TABLE)
_CALLS_TO_PEOPLE = (*_CALLS, Event.GAME_STARTED, Event.TIMED_OUT, Event.DECLINED)

briefs: dict[str, mail_queue.Composer] = {}
describers: dict[str, Describer] = {}
_events: dict[str, str] = {}


def composer(
    kind: str, switch: str = "", channels: Collection[Channel] = PEOPLE
) -> Callable[[mail_queue.Composer], mail_queue.Composer]:
    """Declares a kind, by registering what words it. None from that drops the notice.

    It is called with its reader's language active. Push and chat show the body's first paragraph.
    A kind that is not itself a switch can name the `switch` that it obeys. If that is an `Event`,
    webhooks get the kind as that event.
    """
    event = switch or kind

    def register(compose: mail_queue.Composer) -> mail_queue.Composer:
        worded = _unless_suspended(compose) if event in _CALLS_TO_PEOPLE else compose
        if Channel.MAIL in channels:
            mail_queue.composers[kind] = worded
            if switch:
                mail_queue.switches[kind] = switch
        if Channel.PUSH in channels or Channel.CHAT in channels:
            briefs[kind] = worded
        if event in tuple(Event):
            _events[kind] = event
            describers.setdefault(kind, partial(_describe_by_words, worded))
        return compose

    return register


def describer(kind: str) -> Callable[[Describer], Describer]:
    """Registers what gives a standard webhook's `data`, in place of the kind's words.

    None from it drops the notice.
    """

    def register(describe: Describer) -> Describer:
        describers[kind] = _unless_suspended(describe) if kind in _CALLS else describe
        return describe

    return register


def event_of(kind: str) -> str:
    """What a receiver knows a kind as."""
    return _events.get(kind, kind)


def _describe_by_words(
    compose: mail_queue.Composer, user: User, context: Context
) -> dict[str, Any] | None:
    if (message := compose(user, context)) is None:
        return None
    return {
        "game": context.get("game"),
        "version": context.get("version"),
        "username": user.username,
        "deadline": None,
        "url": message.url,
        "text": message.brief,
        **{name: context[name] for name in ("tournament", "club") if name in context},
    }


def _unless_suspended(
    word: Callable[[User, Context], Words | None],
) -> Callable[[User, Context], Words | None]:
    return lambda user, context: None if user.suspended else word(user, context)


def post(
    kind: str,
    user_ids: Iterable[int],
    context: Context,
    channels: Collection[Channel] = tuple(Channel),
    wait: timedelta = timedelta(),
) -> None:
    """Queues a notice on each channel where a user takes it. Put ids in `context`, not names."""
    formats = {format_ for format_, channel in _CHANNELS.items() if channel in channels}
    # One statement for all channels, so that those which an account does not use cost nothing.
    rows = User.objects.filter(id__in=user_ids).values_list(
        "id",
        ExpressionWrapper(mail_queue.takes(kind), BooleanField()),
        *(f"receivers__{name}" for name in ("id", "active", "format", "events")),
    )
    if Channel.MAIL in channels:
        mail_queue.add(kind, {user_id for user_id, by_mail, *_ in rows if by_mail}, context, wait)
    send(
        Delivery(receiver_id=pk, kind=kind, context=context, due_at=_due(format_, kind) + wait)
        for _, _, pk, active, format_, events in rows
        if active and format_ in formats and _wants(format_, events, kind)
    )


def post_each(kind: str, contexts: Mapping[int, Context], channels: Collection[Channel]) -> None:
    """Like `post` for many users who each have a context of their own. It sends no mail."""
    formats = [format_ for format_, channel in _CHANNELS.items() if channel in channels]
    receivers = Receiver.objects.filter(user__in=list(contexts), active=True, format__in=formats)
    due = {format_: _due(format_, kind) for format_ in formats}
    send(
        Delivery(receiver_id=pk, kind=kind, context=contexts[user_id], due_at=due[format_])
        for pk, user_id, format_, events in receivers.values_list("id", "user", "format", "events")
        if _wants(format_, events, kind)
    )


def _due(format_: str, kind: str) -> datetime:
    waits = kind in _SEEN_AT_THE_TABLE and format_ != Receiver.Format.STANDARD
    return clock.now() + GRACE if waits else clock.now()


def _wants(format_: str, events: list[str], kind: str) -> bool:
    """Whether a receiver takes this kind. Those that cannot be chosen go to browsers alone."""
    event = event_of(kind)
    return event in events if event in tuple(Event) else format_ == Receiver.Format.PUSH


def send(deliveries: Iterable[Delivery]) -> None:
    """Queues deliveries, and wakes the worker when they are committed."""
    if Delivery.objects.bulk_create(deliveries) and is_postgres():
        fetch(f"SELECT pg_notify('{WAKE_UP}', '')")
