"""Telling people about a tournament. The words of mail and push are chosen when they are sent."""

from collections.abc import Iterable
from uuid import UUID

from django.conf import settings

from accounts import outbox
from accounts.mail.mime import Message
from accounts.models import Notice, User
from accounts.models.user import full_name
from accounts.outbox import Context, Event, composer
from games.engine.log import Fields
from games.models import Status
from games.moderation.services import notices
from games.notifications.messages import phrases, terms
from games.posts import selectors as posts
from games.store import clubs
from games.store.table import Table
from games.tournaments import selectors, snapshots
from games.tournaments.models import Adjustment, EntrantState, Tournament, TournamentEnd
from games.tournaments.scoring import POINT

ONE_MORE_FORFEIT = (
    "You forfeited a tournament game. If you forfeit the next one too, you are dropped from the "
    "tournament."
)
DROPPED = (
    "You forfeited two tournament games running, so you are not paired again. The organiser can "
    "let you back in."
)
READMITTED = "The organiser of a tournament has put you back in its standings."
_CALLED_OFF: dict[str, str] = {
    TournamentEnd.TOO_FEW_ENTRANTS: "Your tournament was called off, as fewer than two could play.",
    TournamentEnd.EXPIRED: "Your tournament was called off, as it was not started in time.",
    TournamentEnd.ORGANISER: "The organiser called your tournament off.",
    TournamentEnd.MODERATOR: "A moderator called your tournament off.",
}
_CHANGES = {
    "name": "It has a new name.",
    "description": "Its description has changed.",
    "stages": "The number of stages has changed.",
    "table_size": "The size of its tables has changed.",
    "game": "The rules or the clocks of its games have changed.",
    "visibility": "Who can see it has changed.",
    "starts_at": "The time of its start has changed.",
    "late_entry": "Whether people can join late has changed.",
    "pause_seconds": "The time between its stages has changed.",
}
_LINES_SHOWN = 10


def tell(kind: str, tournament: Tournament, user_ids: Iterable[int], **context: object) -> None:
    outbox.post(kind, _inside(tournament, user_ids), {"tournament": str(tournament.pk), **context})


def _inside(tournament: Tournament, user_ids: Iterable[int]) -> list[int]:
    """Leaves out whoever is no longer in the tournament's club."""
    ids = sorted(user_ids)
    return sorted(clubs.members_among(tournament.club, ids)) if tournament.club else ids


def notify(kind: str, tournament: Tournament, user_ids: Iterable[int], words: str) -> None:
    """Tells them, and leaves a notice as well, which reaches those with neither mail nor push."""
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
    return f'This is stage {table.stage} of the tournament "{name}".'


terms.occasions.append(_occasion)


def why_called_off(tournament: Tournament) -> str:
    deleted_at = tournament.organiser.deleted_at
    by_organiser = tournament.end_reason == TournamentEnd.ORGANISER
    if by_organiser and deleted_at and deleted_at <= (tournament.finished_at or deleted_at):
        return "Your tournament was called off, as its organiser deleted their account."
    return _CALLED_OFF[tournament.end_reason]


def why_removed(tournament: Tournament) -> str:
    if not tournament.stage:
        return "The organiser removed you from a tournament before the start."
    if tournament.over:
        return "The organiser removed you from a tournament that is over, so you have no rank."
    return (
        "The organiser removed you from a tournament, so you have no rank and are not paired "
        "again. A running game plays on."
    )


@composer("tournament_over", switch=Event.TOURNAMENT)
def tournament_over(user: User, context: Context) -> Message:
    snapshot = snapshots.latest(UUID(context["tournament"]))
    tournament = snapshot.tournament
    if tournament.status == Status.ABORTED:
        words = [why_called_off(tournament)]
        words += ["A game that was running plays on."] if tournament.stage else []
        return _message(tournament, "Your tournament was called off", " ".join(words))
    standings = snapshot.standings()
    lines = [
        f"{line['rank']}. {_name(line)}: {round(line['points'], 2):g}"
        for place, line in enumerate(standings)
        if line["rank"] and (place < _LINES_SHOWN or line["username"] == user.username)
    ]
    if tournament.end_reason == TournamentEnd.NOBODY_PLAYED:
        lines.insert(0, f"It ended early, because nobody played in stage {tournament.stage}.")
    winners = [line for line in standings if line["rank"] == 1]
    return _message(tournament, _result(user, winners), "\n".join(lines))


def _result(user: User, winners: list[Fields]) -> str:
    if not winners:
        return "Your tournament is over: nobody won"
    if len(winners) > 1:
        return "Your tournament is over: first place is shared"
    if winners[0]["username"] == user.username:
        return "Your tournament is over: you won"
    return f"Your tournament is over: {_name(winners[0])} won"


@composer("tournament_bye", switch=Event.TOURNAMENT)
def tournament_bye(user: User, context: Context) -> Message | None:
    tournament = _tournament(context)
    if tournament.over or tournament.stage != context["stage"]:
        return None
    words = f"You have no game in stage {tournament.stage}, and get 1 point for it."
    return _message(tournament, "You have a bye in your tournament", words)


@composer("tournament_stage", switch=Event.TOURNAMENT)
def tournament_stage(user: User, context: Context) -> Message | None:
    tournament = _tournament(context)
    if tournament.over or tournament.stage != context["stage"]:
        return None
    words = f"The games of stage {tournament.stage} of {tournament.stages} are dealt."
    return _message(tournament, f"Stage {tournament.stage} of your tournament has begun", words)


@composer("tournament_changed", switch=Event.TOURNAMENT)
def tournament_changed(user: User, context: Context) -> Message | None:
    words = " ".join(_CHANGES[name] for name in context["fields"])
    subject = "The organiser has changed your tournament"
    return _while(EntrantState.PLAYING, user, context, subject, words)


@composer("tournament_removed", switch=Event.TOURNAMENT)
def tournament_removed(user: User, context: Context) -> Message | None:
    # A letter that 1.1 queued has no words.
    words = context.get("words") or why_removed(_tournament(context))
    return _while(EntrantState.REMOVED, user, context, "You were removed from a tournament", words)


@composer("tournament_readmitted", switch=Event.TOURNAMENT)
def tournament_readmitted(user: User, context: Context) -> Message | None:
    return _while(EntrantState.PLAYING, user, context, "You are back in a tournament", READMITTED)


@composer("tournament_forfeit", switch=Event.TOURNAMENT)
def tournament_forfeit(user: User, context: Context) -> Message | None:
    subject = "One more forfeit drops you from your tournament"
    return _while(EntrantState.PLAYING, user, context, subject, ONE_MORE_FORFEIT)


@composer("tournament_dropped", switch=Event.TOURNAMENT)
def tournament_dropped(user: User, context: Context) -> Message | None:
    subject = "You were dropped from a tournament"
    return _while(EntrantState.DROPPED, user, context, subject, DROPPED)


@composer("tournament_adjusted", switch=Event.TOURNAMENT)
def tournament_adjusted(user: User, context: Context) -> Message:
    made = Adjustment.objects.get(pk=context["adjustment"])
    words = [f"The organiser has changed your points by {round(made.points / POINT, 2):+g}."]
    words += [f'The reason given: "{made.reason}"'] if made.reason else []
    return _message(_tournament(context), "Your tournament points were corrected", " ".join(words))


@composer("tournament_post", switch=Event.ANNOUNCEMENT)
def tournament_post(user: User, context: Context) -> Message | None:
    if (post := posts.to_tell(context)) is None:
        return None
    organiser = phrases.account(post.author)
    words = f'Its organiser, {organiser}, writes: "{" ".join(post.text.split())}"'
    return _message(selectors.stored(post.board_id), "News of your tournament", words)


def _while(state: str, user: User, context: Context, subject: str, words: str) -> Message | None:
    """A message that is true only while its reader's entry has that state."""
    tournament = _tournament(context)
    true = tournament.entrants.filter(user=user, state=state).exists()
    return _message(tournament, subject, words) if true else None


def _name(line: Fields) -> str:
    name = full_name(line["username"] or "a former player", line["display_name"])
    return f"{name} (bot)" if line["is_bot_account"] else name


def _tournament(context: Context) -> Tournament:
    return selectors.stored(UUID(context["tournament"]))


def _message(tournament: Tournament, subject: str, words: str) -> Message:
    """Builds a message. The name is someone's own text, so it is quoted and not in the subject."""
    link = f"{settings.PUBLIC_URL}/#/tournaments/{tournament.pk}"
    body = f'The Crazy Eights tournament "{tournament.name}":\n{words}\n\nSee it: {link}'
    return Message(subject, body, link)
