"""The words of each notice about a tournament, chosen when it is sent."""

from uuid import UUID

from django.conf import settings

from accounts.mail.mime import Message
from accounts.models import User
from accounts.outbox import Context, composer
from games.engine.log import Fields
from games.models import Status
from games.tournaments import selectors
from games.tournaments.models import Tournament, TournamentEnd
from games.tournaments.projections import tournament_view

CALLED_OFF: dict[str, str] = {
    TournamentEnd.TOO_FEW_ENTRANTS: "Fewer than two entrants could play at the start.",
    TournamentEnd.EXPIRED: "It was not started in time.",
    TournamentEnd.ORGANISER: "Its organiser called it off, or deleted their account.",
    TournamentEnd.MODERATOR: "A moderator called it off.",
}
_LINES_SHOWN = 10


@composer("tournament_over", switch="game_over")
def tournament_over(user: User, context: Context) -> Message:
    tournament = _tournament(context)
    if tournament.status == Status.ABORTED:
        why = CALLED_OFF[tournament.end_reason]
        playing_on = " A game that was running plays on." if tournament.stage else ""
        return _message(tournament, "Your tournament was called off", why + playing_on)
    standings = tournament_view(selectors.progress(tournament), None)["standings"]
    lines = [
        f"{line['rank']}. {_name(line)}: {round(line['points'], 2):g}"
        for place, line in enumerate(standings)
        if place < _LINES_SHOWN or line["username"] == user.username
    ]
    winners = [line for line in standings if line["rank"] == 1]
    winner = "you" if winners[0]["username"] == user.username else _name(winners[0])
    result = "first place is shared" if len(winners) > 1 else f"{winner} won"
    return _message(tournament, f"Your tournament is over: {result}", "\n".join(lines))


@composer("tournament_bye", switch="game_over")
def tournament_bye(user: User, context: Context) -> Message | None:
    tournament = _tournament(context)
    if tournament.over or tournament.stage != context["stage"]:
        return None
    words = f"You have no game in stage {tournament.stage}, and get 1 point for it."
    return _message(tournament, "You have a bye in your tournament", words)


@composer("tournament_removed", switch="game_over")
def tournament_removed(user: User, context: Context) -> Message:
    tournament, subject = _tournament(context), "You were removed from a tournament"
    if tournament.entrants.filter(user=user, barred=False).exists():
        words = "The organiser removed you, so you are not paired again. A running game plays on."
        return _message(tournament, subject, words)
    # They may no longer see its page.
    return _message(
        tournament, subject, "The organiser removed you before the start.", linked=False
    )


def _name(line: Fields) -> str:
    return f"{line['username'] or 'a former player'}{' (bot)' * line['is_bot_account']}"


def _tournament(context: Context) -> Tournament:
    return selectors.stored(UUID(context["tournament"]))


def _message(tournament: Tournament, subject: str, words: str, linked: bool = True) -> Message:
    """Builds a notice. The name is someone's own text, so it is quoted and not in the subject."""
    link = f"{settings.PUBLIC_URL}/#/tournaments{f'/{tournament.pk}' if linked else ''}"
    onward = "See it" if linked else "Find another"
    body = f'The Crazy Eights tournament "{tournament.name}":\n{words}\n\n{onward}: {link}'
    return Message(subject, body, link)
