"""Telling people about a tournament. The words of mail and push are chosen when they are sent."""

from collections.abc import Iterable
from uuid import UUID

from django.conf import settings
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import outbox
from accounts.mail.mime import Message
from accounts.models import Notice, User
from accounts.outbox import Context, Event, composer
from games.engine.log import Fields
from games.models import Status
from games.moderation.services import notices
from games.notifications.messages import phrases, terms
from games.posts import selectors as posts
from games.store import clubs
from games.store.table import Place, Table
from games.tournaments import selectors, snapshots
from games.tournaments.models import Adjustment, EntrantState, Tournament, TournamentEnd
from games.tournaments.scoring import POINT

ONE_MORE_FORFEIT = gettext_noop(
    "You forfeited a tournament game. If you forfeit the next one too, you are dropped from the "
    "tournament."
)
DROPPED = gettext_noop(
    "You forfeited two tournament games running, so you are not paired again. The organiser can "
    "let you back in."
)
READMITTED = gettext_noop("The organiser of a tournament has put you back in its standings.")
_CALLED_OFF: dict[str, str] = {
    TournamentEnd.TOO_FEW_ENTRANTS: gettext_noop(
        "Your tournament was called off, as fewer than two could play."
    ),
    TournamentEnd.EXPIRED: gettext_noop(
        "Your tournament was called off, as it was not started in time."
    ),
    TournamentEnd.ORGANISER: gettext_noop("The organiser called your tournament off."),
    TournamentEnd.MODERATOR: gettext_noop("A moderator called your tournament off."),
}
_CHANGES = {
    # Translators: "It" is the tournament.
    "name": gettext_noop("It has a new name."),
    "description": gettext_noop("Its description has changed."),
    "stages": gettext_noop("The number of stages has changed."),
    "table_size": gettext_noop("The size of its tables has changed."),
    "game": gettext_noop("The rules or the clocks of its games have changed."),
    "visibility": gettext_noop("Who can see it has changed."),
    "starts_at": gettext_noop("The time of its start has changed."),
    "late_entry": gettext_noop("Whether people can join late has changed."),
    "pause_seconds": gettext_noop("The time between its stages has changed."),
}
_LINES_SHOWN = 10


def tell(kind: str, tournament: Tournament, user_ids: Iterable[int], **context: object) -> None:
    outbox.post(kind, _inside(tournament, user_ids), {"tournament": str(tournament.pk), **context})


def _inside(tournament: Tournament, user_ids: Iterable[int]) -> list[int]:
    """Leaves out whoever is no longer in the tournament's club."""
    ids = sorted(user_ids)
    return sorted(clubs.members_among(tournament.club, ids)) if tournament.club else ids


def notify(kind: str, tournament: Tournament, user_ids: Iterable[int], words: str) -> None:
    """Tells them, and leaves a notice as well, which reaches those with neither mail nor push.

    `words` is a message id, which each of them reads in their own language.
    """
    tell(kind, tournament, user_ids := _inside(tournament, user_ids), words=words)
    notices.leave_all(
        Notice(user_id=each, kind=Notice.Kind.TOURNAMENT, text=words, tournament_id=tournament.pk)
        for each in user_ids
    )


def _occasion(table: Table) -> str | None:
    """Names a game's tournament, in the notices about that game."""
    if table.tournament_id is None:
        return None
    name = selectors.stored(table.tournament_id).name
    words = _('This is stage {number} of the tournament "{tournament}".')
    return words.format(number=table.stage, tournament=name)


terms.occasions.append(_occasion)


def why_called_off(tournament: Tournament) -> str:
    deleted_at = tournament.organiser.deleted_at
    by_organiser = tournament.end_reason == TournamentEnd.ORGANISER
    if by_organiser and deleted_at and deleted_at <= (tournament.finished_at or deleted_at):
        return gettext_noop(
            "Your tournament was called off, as its organiser deleted their account."
        )
    return _CALLED_OFF[tournament.end_reason]


def why_removed(tournament: Tournament) -> str:
    if not tournament.stage:
        return gettext_noop("The organiser removed you from a tournament before the start.")
    if tournament.over:
        return gettext_noop(
            "The organiser removed you from a tournament that is over, so you have no rank."
        )
    return gettext_noop(
        "The organiser removed you from a tournament, so you have no rank and are not paired "
        "again. A running game plays on."
    )


@composer("tournament_over", switch=Event.TOURNAMENT)
def tournament_over(user: User, context: Context) -> Message:
    snapshot = snapshots.latest(UUID(context["tournament"]))
    tournament = snapshot.tournament
    if tournament.status == Status.ABORTED:
        words = [_(why_called_off(tournament))]
        words += [_("A game that was running plays on.")] if tournament.stage else []
        return _message(tournament, _("Your tournament was called off"), " ".join(words))
    standings = snapshot.standings()
    lines = [
        _line(line)
        for place, line in enumerate(standings)
        if line["rank"] and (place < _LINES_SHOWN or line["username"] == user.username)
    ]
    if tournament.end_reason == TournamentEnd.NOBODY_PLAYED:
        early = _("It ended early, because nobody played in stage {number}.")
        lines.insert(0, early.format(number=tournament.stage))
    winners = [line for line in standings if line["rank"] == 1]
    return _message(tournament, _result(user, winners), "\n".join(lines))


def _result(user: User, winners: list[Fields]) -> str:
    if not winners:
        return _("Your tournament is over: nobody won")
    if len(winners) > 1:
        return _("Your tournament is over: first place is shared")
    if winners[0]["username"] == user.username:
        return _("Your tournament is over: you won")
    return _("Your tournament is over: {name} won").format(name=_name(winners[0]))


@composer("tournament_bye", switch=Event.TOURNAMENT)
def tournament_bye(user: User, context: Context) -> Message | None:
    tournament = _tournament(context)
    if tournament.over or tournament.stage != context["stage"]:
        return None
    words = _("You have no game in stage {number}, and get 1 point for it.")
    subject = _("You have a bye in your tournament")
    return _message(tournament, subject, words.format(number=tournament.stage))


@composer("tournament_stage", switch=Event.TOURNAMENT)
def tournament_stage(user: User, context: Context) -> Message | None:
    tournament = _tournament(context)
    if tournament.over or tournament.stage != context["stage"]:
        return None
    stage = {"number": tournament.stage, "total": tournament.stages}
    words = _("The games of stage {number} of {total} are dealt.").format(**stage)
    subject = _("Stage {number} of your tournament has begun").format(**stage)
    return _message(tournament, subject, words)


@composer("tournament_changed", switch=Event.TOURNAMENT)
def tournament_changed(user: User, context: Context) -> Message | None:
    words = " ".join(_(_CHANGES[name]) for name in context["fields"])
    subject = _("The organiser has changed your tournament")
    return _while(EntrantState.PLAYING, user, context, subject, words)


@composer("tournament_removed", switch=Event.TOURNAMENT)
def tournament_removed(user: User, context: Context) -> Message | None:
    # A letter that 1.1 queued has no words.
    words = context.get("words") or why_removed(_tournament(context))
    subject = _("You were removed from a tournament")
    return _while(EntrantState.REMOVED, user, context, subject, _(words))


@composer("tournament_readmitted", switch=Event.TOURNAMENT)
def tournament_readmitted(user: User, context: Context) -> Message | None:
    subject = _("You are back in a tournament")
    return _while(EntrantState.PLAYING, user, context, subject, _(READMITTED))


@composer("tournament_forfeit", switch=Event.TOURNAMENT)
def tournament_forfeit(user: User, context: Context) -> Message | None:
    subject = _("One more forfeit drops you from your tournament")
    return _while(EntrantState.PLAYING, user, context, subject, _(ONE_MORE_FORFEIT))


@composer("tournament_dropped", switch=Event.TOURNAMENT)
def tournament_dropped(user: User, context: Context) -> Message | None:
    subject = _("You were dropped from a tournament")
    return _while(EntrantState.DROPPED, user, context, subject, _(DROPPED))


@composer("tournament_adjusted", switch=Event.TOURNAMENT)
def tournament_adjusted(user: User, context: Context) -> Message:
    made = Adjustment.objects.get(pk=context["adjustment"])
    change = number_format(f"{round(made.points / POINT, 2):+g}")
    words = [_("The organiser has changed your points by {change}.").format(change=change)]
    words += [_('The reason given: "{reason}"').format(reason=made.reason)] if made.reason else []
    subject = _("Your tournament points were corrected")
    return _message(_tournament(context), subject, " ".join(words))


@composer("tournament_post", switch=Event.ANNOUNCEMENT)
def tournament_post(user: User, context: Context) -> Message | None:
    if (post := posts.to_tell(context)) is None:
        return None
    words = _('Its organiser, {name}, writes: "{text}"').format(
        name=phrases.account(post.author), text=" ".join(post.text.split())
    )
    return _message(selectors.stored(post.board_id), _("News of your tournament"), words)


def _while(state: str, user: User, context: Context, subject: str, words: str) -> Message | None:
    """A message that is true only while its reader's entry has that state."""
    tournament = _tournament(context)
    true = tournament.entrants.filter(user=user, state=state).exists()
    return _message(tournament, subject, words) if true else None


def _line(line: Fields) -> str:
    points = number_format(f"{round(line['points'], 2):g}")
    # Translators: A line of a tournament's standings.
    words = _("{rank}. {name}: {points}")
    return words.format(rank=line["rank"], name=_name(line), points=points)


def _name(line: Fields) -> str:
    place = Place(username=line["username"], display_name=line["display_name"])
    return phrases.name(place._replace(is_bot_account=line["is_bot_account"]))


def _tournament(context: Context) -> Tournament:
    return selectors.stored(UUID(context["tournament"]))


def _message(tournament: Tournament, subject: str, words: str) -> Message:
    """Builds a message. The name is someone's own text, so it is quoted and not in the subject."""
    link = f"{settings.PUBLIC_URL}/#/tournaments/{tournament.pk}"
    heading = _('The Crazy Eights tournament "{tournament}":').format(tournament=tournament.name)
    foot = _("See it: {link}").format(link=link)
    return Message(subject, f"{heading}\n{words}\n\n{foot}", link)
