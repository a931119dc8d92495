"""Notices of a table that is filling, and of its first deal."""

from accounts.mail.mime import Message
from accounts.models import User
from accounts.outbox import Channel, Context, Event, composer
from games.notifications.messages import facts, phrases, terms


@composer(Event.INVITATION)
def invitation(user: User, context: Context) -> Message | None:
    table = facts.table_of(context)
    if not facts.holds_a_seat_for(table, user):
        return None
    offer = " ".join([*terms.occasions_of(table), terms.offer(table)])
    host, link = phrases.name(table.host), phrases.link(table)
    return Message(
        f"{host} invites you to Crazy Eights",
        f"{host} is holding a seat for you at a table of {len(table.places)}.\n"
        f"{offer}\n\nTake it, or decline: {link}",
        link,
    )


@composer(Event.DECLINED)
def declined(user: User, context: Context) -> Message | None:
    table = facts.table_of(context)
    guest = facts.who_declined(table, user, context)
    if guest is None or facts.has_seen(table, user, context["version"]):
        return None
    name, link = phrases.account(guest), phrases.link(table)
    return Message(
        f"{name} has declined your invitation to Crazy Eights",
        f"{name} has declined your invitation, and your table is still waiting.\n"
        f"{terms.which(table, user)}\n\nSee the table: {link}",
        link,
    )


@composer(Event.GAME_STARTED, channels=(Channel.PUSH, Channel.CHAT))
def game_started(user: User, context: Context) -> Message | None:
    table = facts.table_of(context)
    if table.over or facts.has_seen(table, user, context["version"]):
        return None
    return Message(
        "Your game of Crazy Eights has started",
        f"The cards are dealt in {phrases.game(table, user)}. {terms.which(table, user)}",
        phrases.link(table),
    )
