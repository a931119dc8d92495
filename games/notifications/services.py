"""Decides who is told of a change to a game, and posts that in the change's own transaction.

The package `messages` gives each notice its words when it is sent.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings

from accounts import outbox
from accounts.notify import receivers, throttle
from accounts.outbox import PEOPLE, Channel, Event
from games.engine.events import EndReason
from games.engine.log import By, EntryType
from games.models import ChatMessage, SeatState, Status
from games.notifications import unread
from games.play import schedule
from games.play.draft import Draft
from games.store import locks, stamps
from games.store.table import Table

_PROGRAMS = (Channel.PROGRAM,)
# An event, whom it is for, and the channels that are to carry it.
_News = tuple[Event, int, Sequence[Channel]]


def queue(draft: Draft) -> None:
    """Adds effects for what a draft gives its players to hear of. Most moves need none."""
    table = draft.table
    if draft.before.status == Status.WAITING:
        _note_acceptance(draft)
    for entry in draft.entries:
        if entry.type == EntryType.INVITE and entry.user_id:
            draft.effects.append(partial(_invite, table, entry.user_id))
        elif entry.type == EntryType.DECLINE and not entry.fields.get("removed"):
            context = _context(table) | {"guest": entry.user_id}
            draft.effects.append(partial(outbox.post, Event.DECLINED, [table.host_id], context))
    if table.reminders > draft.before.reminders:
        # If the worker was away and several are due, only the latest is worth sending.
        _, kind = schedule.reminders(table)[table.reminders - 1]
        draft.effects.append(partial(_remind, table, kind))
    for event, user_id, channels in (*_start(draft), *_timeout(draft), *_turn(draft)):
        if channels:
            context = _context(table)
            if event == Event.TIMED_OUT:
                timeouts = table.places[draft.entries[0].seat or 0].timeouts
                context |= {"since": draft.before.version, "timeouts": timeouts}
            draft.effects.append(partial(outbox.post, event, [user_id], context, channels))


def _invite(table: Table, guest_id: int) -> None:
    """Tells a guest of an invitation. The commit has their account locked, so each one counts."""
    if throttle.admit(table.host_id, guest_id, table.id):
        outbox.post(Event.INVITATION, [guest_id], _context(table))


def _remind(table: Table, kind: str) -> None:
    if user_id := table.waiting_on:
        # Programs were told of the turn as it began.
        programs = _PROGRAMS if kind == Event.CLOCK_LOW else ()
        outbox.post(kind, [user_id], _context(table), (*_people(table), *programs))


def game_over(table: Table) -> None:
    closer = table.host.user_id if table.end_reason == EndReason.HOST_LEFT else None
    others = [user_id for user_id in table.seated_ids if user_id != closer]
    outbox.post(Event.GAME_OVER, others, _context(table))
    if closer:
        outbox.post(Event.GAME_OVER, [closer], _context(table), _PROGRAMS)


def message_said(table: Table, message: ChatMessage) -> None:
    """Queues a notice for each player who may leave this as their first unread message."""
    if readers := unread.readers_to_tell(table, message):
        context = _context(table) | {"message": message.number}
        wait = timedelta(seconds=settings.TURN_MAIL_SECONDS)
        outbox.post(Event.CHAT, readers, context, wait=wait)


@receivers.on_new_webhook
def _note_webhook(user_id: int) -> None:
    """Marks the account's tables as changed, since one in memory says that it has no webhook."""
    stamps.touch(locks.account_and_games(user_id))


def _note_acceptance(draft: Draft) -> None:
    for was, now in zip(draft.before.places, draft.table.places, strict=True):
        accepted = (was.state, now.state) == (SeatState.INVITED, SeatState.TAKEN)
        if accepted and now.user_id and now.user_id == was.user_id:
            draft.effects.append(partial(throttle.take_up, now.user_id, draft.table.id))


def _start(draft: Draft) -> Iterator[_News]:
    """News of the first deal. Whoever filled the table, if anyone did, is looking at it already."""
    table = draft.table
    if (draft.before.status, table.status) != (Status.WAITING, Status.ACTIVE):
        return
    last = [entry for entry in draft.entries if entry.type == EntryType.JOIN][-1]
    starter = None if table.tournament_id else last.user_id or table.host_id
    for user_id in table.seated_ids:
        people = () if user_id == starter else (Channel.PUSH, Channel.CHAT)
        yield Event.GAME_STARTED, user_id, (*people, *_programs(table, user_id))


def _timeout(draft: Draft) -> Iterator[_News]:
    """News of a timeout. People are spared what is excused, and what the result will tell them."""
    table, user_id = draft.table, draft.before.on_turn
    if not (user_id and draft.entries and draft.entries[0].fields.get("by") == By.TIMEOUT):
        return
    excused = draft.entries[0].fields.get("excused")
    if excused and draft.out_of_time:
        return
    seat_lost = draft.game.forfeits != (draft.before.game and draft.before.game.forfeits)
    people = () if excused or table.over else PEOPLE if seat_lost else _people(table)
    yield Event.TIMED_OUT, user_id, (*people, *_programs(table, user_id))


def _turn(draft: Draft) -> Iterator[_News]:
    """News of a turn that passes to a player, even the same one, or at which autoplay stops."""
    if (user_id := draft.table.waiting_on) and (channels := _programs(draft.table, user_id)):
        again = any(entry.type in (EntryType.PLAY, EntryType.PASS) for entry in draft.entries)
        if again or user_id != draft.before.waiting_on:
            yield Event.YOUR_TURN, user_id, channels


def _programs(table: Table, user_id: int) -> Sequence[Channel]:
    hooked = any(place.webhooks for place in table.places if place.user_id == user_id)
    return _PROGRAMS if hooked else ()


def _people(table: Table) -> Sequence[Channel]:
    """The channels that reach people: none at a quick table, where they are at their screens."""
    return PEOPLE if schedule.is_slow(table) else ()


def _context(table: Table) -> dict[str, Any]:
    return {"game": str(table.id), "version": table.version}
