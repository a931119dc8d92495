"""Reminders of a turn that waits. A push or a chat message is about one game, and a mail all."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.mail.mime import Message
from accounts.models import Roundup, User
from accounts.outbox import Channel, Context, Event, composer
from config import clock
from games.engine.rules import TIMEOUTS_TO_FORFEIT
from games.models import Seat, Status
from games.notifications.messages import facts, news, phrases, terms
from games.play import schedule
from games.store.load import load_many
from games.store.table import Table

# For this long, a mail that its reader has not acted on stands for later turns too.
_STANDS_FOR = timedelta(hours=12)


@composer(Event.YOUR_TURN, channels=[Channel.MAIL])
def your_turn(user: User, context: Context) -> Message | None:
    return _mail(Event.YOUR_TURN, user, context)


@composer(Event.CLOCK_LOW, channels=[Channel.MAIL])
def clock_low(user: User, context: Context) -> Message | None:
    return _mail(Event.CLOCK_LOW, user, context)


@composer(Event.YOUR_TURN, channels=[Channel.PUSH, Channel.CHAT])
def your_turn_in_brief(user: User, context: Context) -> Message | None:
    table = _still_waiting(user, context)
    return table and _reminder(Event.YOUR_TURN, user, [table])


@composer(Event.CLOCK_LOW, channels=[Channel.PUSH, Channel.CHAT])
def clock_low_in_brief(user: User, context: Context) -> Message | None:
    table = _still_waiting(user, context)
    return table and _reminder(Event.CLOCK_LOW, user, [table])


def _still_waiting(user: User, context: Context) -> Table | None:
    table = facts.table_of(context)
    moved = facts.moves_since(table.id, context["version"])
    return table if table.waiting_on == user.pk and not moved.exists() else None


@transaction.atomic
def _mail(kind: Event, user: User, context: Context) -> Message | None:
    """Lists every turn that calls for this kind of mail, unless another mail did."""
    last, _ = Roundup.objects.select_for_update().get_or_create(user=user, kind=kind)
    tables = _waiting(kind, user)
    if last.carrier != context:
        table = _still_waiting(user, context)
        if table is None:
            return None
        if _predates_return(last, user):
            last.listed = {}
        if last.listed.get(context["game"], -1) >= context["version"]:
            return None
        if kind == Event.YOUR_TURN and _stands_for(table, last, tables, user):
            return None
    last.carrier, last.at = context, clock.now()
    last.listed = {str(table.id): table.version for table in tables}
    last.save()
    return _reminder(kind, user, tables) if tables else None


def _predates_return(last: Roundup, user: User) -> bool:
    """Whether the player has come back from an absence since this digest."""
    ran_out = user.away_until is not None and user.away_until <= clock.now()
    back = user.away_until if ran_out else user.away_counted_at
    return bool(last.listed and back and last.at < back)


def _waiting(kind: Event, user: User) -> list[Table]:
    """The slow games that wait for a player, by deadline. A quick one would outrun the mail."""
    seats = Seat.objects.filter(user=user, status=Status.ACTIVE, game__waiting_on_id=user.pk)
    ids = seats.order_by("game__deadline").values_list("game_id", flat=True)
    return [
        table
        for table in load_many(ids)
        if table.waiting_on == user.pk
        and schedule.is_slow(table)
        and (kind == Event.YOUR_TURN or _is_low(table))
    ]


def _is_low(table: Table) -> bool:
    due = [at for at, kind in schedule.reminders(table) if kind == Event.CLOCK_LOW]
    return bool(due) and due[0] <= clock.now()


def _stands_for(table: Table, last: Roundup, waiting: list[Table], user: User) -> bool:
    """Whether the last digest covers this turn: its reader has yet to come, and must in time."""
    listed = [each for each in waiting if last.listed.get(str(each.id)) == each.version]
    if not listed or len(listed) < len(last.listed) or clock.now() - last.at > _STANDS_FOR:
        return False
    own = facts.moves_since(table.id, 0).filter(seat=table.seat_of(user.pk), at__gt=last.at)
    return table in waiting[waiting.index(listed[0]) :] and not own.exists()


def _reminder(kind: Event, user: User, tables: list[Table]) -> Message:
    body = "\n\n".join(_turn(kind, each, user) for each in tables)
    return Message(_subject(kind, tables), body, phrases.link(tables[0]))


def _subject(kind: Event, tables: list[Table]) -> str:
    count = len(tables)
    if kind == Event.YOUR_TURN:
        one = _("Your turn in Crazy Eights")
        several = ngettext(
            "Your turn in {count} game of Crazy Eights",
            "Your turn in {count} games of Crazy Eights",
            count,
        )
    elif any(map(_seat_at_stake, tables)):
        return _("Last warning: your seat is at stake in Crazy Eights")
    else:
        one = _("Your clock is running low in Crazy Eights")
        several = ngettext(
            "Your clock is running low in {count} game of Crazy Eights",
            "Your clock is running low in {count} games of Crazy Eights",
            count,
        )
    return one if count == 1 else several.format(count=count)


def _turn(kind: Event, table: Table, user: User) -> str:
    """One game's part. Discord and Slack show no subject, so a warning is in the words too."""
    assert table.deadline, "A turn that waits has one."
    call = _call(kind, table).format(names=phrases.others(table, user))
    then = _at_the_deadline(table).format(
        time=phrases.when(table.deadline, user), count=TIMEOUTS_TO_FORFEIT
    )
    lines = [f"{call} {then}", news.of_turn(table, user), terms.which(table, user)]
    return "\n".join([*lines, "", _("Play: {link}").format(link=phrases.link(table))])


def _call(kind: Event, table: Table) -> str:
    if kind == Event.YOUR_TURN:
        # Translators: {names} is a list of players, in the nominative, such as "ana, the easy bot".
        return _("It is your turn in your game with {names}.")
    if _seat_at_stake(table):
        return _("Last warning: your seat is at stake in your game with {names}.")
    return _("Warning: your clock is running low in your game with {names}.")


def _at_the_deadline(table: Table) -> str:
    if table.deadline == table.ends_at:
        return _(
            "If you have not moved by {time}, the game's time limit comes, and the server plays "
            "the round out for everyone."
        )
    if _seat_at_stake(table):
        return ngettext(
            "If you have not moved by {time}, you forfeit your seat, as it would be {count} "
            "timeout with no move.",
            "If you have not moved by {time}, you forfeit your seat, as it would be {count} "
            "timeouts with no move.",
            TIMEOUTS_TO_FORFEIT,
        )
    # Translators: {time} has the date format of a deadline, and then a time zone.
    return _("If you have not moved by {time}, the server plays this turn for you.")


def _seat_at_stake(table: Table) -> bool:
    assert table.game, "A turn that waits was dealt."
    seat = table.game.round.turn
    spared = schedule.excused(table, seat) or table.deadline == table.ends_at
    return table.places[seat].timeouts + 1 >= TIMEOUTS_TO_FORFEIT and not spared
