"""Telling people about a club. The words of mail and push are chosen when they are sent."""

from collections.abc import Iterable
from uuid import UUID

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import outbox
from accounts.mail.mime import Message
from accounts.models import Notice, User
from accounts.outbox import Context, Event, composer
from games.clubs import selectors
from games.clubs.models import Member, Role
from games.models import SeatState, Status
from games.moderation.services import notices
from games.notifications.messages import phrases, terms
from games.play.tables import stored
from games.posts import selectors as posts

# These name no club, because their reader may be no member by the time they read them.
REMOVED = gettext_noop(
    "An admin removed you from one of your clubs. You keep the games that you sat in."
)
READMITTED = gettext_noop("An admin has let you back into a club.")
DELETED = gettext_noop(
    "The owner of one of your clubs has deleted it. You keep the games that you sat in."
)
CLOSED = gettext_noop(
    "A moderator has closed one of your clubs. You keep the games that you sat in."
)
NEW_OWNER = gettext_noop("You are now the owner of one of your clubs.")


def notify(words: str, user_ids: Iterable[int]) -> None:
    """Tells them, and leaves a notice as well, which reaches those with neither mail nor push.

    `words` is a message id, which each of them reads in their own language.
    """
    outbox.post("club_news", user_ids := sorted(user_ids), {"words": words})
    _leave_notices(words, user_ids)


def tell_new_owner(owner: Member) -> None:
    outbox.post("club_owner", [owner.user_id], {"club": str(owner.club_id)})
    _leave_notices(NEW_OWNER, [owner.user_id])


def _leave_notices(words: str, user_ids: Iterable[int]) -> None:
    notices.leave_all(Notice(user_id=each, kind=Notice.Kind.CLUB, text=words) for each in user_ids)


@composer("club_news", switch=Event.CLUB)
def club_news(user: User, context: Context) -> Message:
    link = f"{settings.PUBLIC_URL}/#/clubs"
    paragraphs = [_(context["words"]), _("Your clubs: {link}").format(link=link)]
    return Message(_("News of your club"), "\n\n".join(paragraphs), link)


@composer("club_owner", switch=Event.CLUB)
def club_owner(user: User, context: Context) -> Message | None:
    reader = _member(UUID(context["club"]), user)
    if reader is None or reader.role != Role.OWNER:
        return None
    return _message(reader, _("You now own a club"), _("You are now its owner."))


@composer("club_post", switch=Event.ANNOUNCEMENT)
def club_post(user: User, context: Context) -> Message | None:
    post = posts.to_tell(context)
    if post is None or (reader := _member(post.board_id, user)) is None:
        return None
    words = _('{name} writes: "{text}"').format(
        name=phrases.account(post.author), text=" ".join(post.text.split())
    )
    return _message(reader, _("News of your club"), words)


@composer(Event.CLUB_TABLE)
def club_table(user: User, context: Context) -> Message | None:
    table = stored(UUID(context["game"]))
    free = any(place.state == SeatState.OPEN for place in table.places)
    if user.pk in table.user_ids or not (free and table.status == Status.WAITING):
        return None
    if table.club is None or (reader := _member(table.club.id, user)) is None:
        return None
    # Translators: {seats} is the number of seats, from 2 to 8.
    call = _("{name} has opened a table of {seats}, and a seat is free.")
    lines = [call.format(name=phrases.subject(table.host), seats=len(table.places))]
    words = "\n".join([*lines, terms.offer(table)])
    return _message(reader, _("A table is open in your club"), words, f"games/{table.id}")


def _member(club_id: UUID, user: User) -> Member | None:
    return selectors.members(club_id).filter(user=user).select_related("club").first()


def _message(reader: Member, subject: str, words: str, page: str = "") -> Message:
    """Builds a message. The name is someone's own text, so it is quoted and not in the subject."""
    link = f"{settings.PUBLIC_URL}/#/{page or f'clubs/{reader.club_id}'}"
    heading = _('The Crazy Eights club "{club}":').format(club=reader.club.name)
    foot = _("See it: {link}").format(link=link)
    return Message(subject, f"{heading}\n{words}\n\n{foot}", link)
