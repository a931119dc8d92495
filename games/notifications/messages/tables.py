"""Notices of a table that is filling, and of its first deal."""

from django.utils.translation import gettext as _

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
    host, link = phrases.subject(table.host), phrases.link(table)
    # Translators: {seats} is the number of seats, from 2 to 8.
    held = _("{name} is holding a seat for you at a table of {seats}.")
    lines = [held.format(name=host, seats=len(table.places)), offer]
    lines += ["", _("Take it, or decline: {link}").format(link=link)]
    subject = _("{name} invites you to Crazy Eights").format(name=host)
    return Message(subject, "\n".join(lines), link)


@composer(Event.DECLINED)
def declined(user: User, context: Context) -> Message | None:
    table = facts.table_of(context)
    guest = facts.who_declined(table, user, context)
    if guest is None or facts.has_seen(table, user, context["version"]):
        return None
    name, link = phrases.account(guest), phrases.link(table)
    news = _("{name} has declined your invitation, and your table is still waiting.")
    lines = [news.format(name=name), terms.which(table, user)]
    lines += ["", _("See the table: {link}").format(link=link)]
    subject = _("{name} has declined your invitation to Crazy Eights").format(name=name)
    return Message(subject, "\n".join(lines), link)


@composer(Event.GAME_STARTED, channels=(Channel.PUSH, Channel.CHAT))
def game_started(user: User, context: Context) -> Message | None:
    table = facts.table_of(context)
    if table.over or facts.has_seen(table, user, context["version"]):
        return None
    dealt = _("The cards are dealt in your game with {names}.")
    return Message(
        _("Your game of Crazy Eights has started"),
        f"{dealt.format(names=phrases.others(table, user))} {terms.which(table, user)}",
        phrases.link(table),
    )
