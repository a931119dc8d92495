"""The notice of a game's end: who won, why it ended, and why any seat was lost."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.mail.mime import Message
from accounts.models import User
from accounts.outbox import Context, Event, composer
from games.engine.events import EndReason
from games.engine.game import Game
from games.engine.rules import Scoring
from games.models import Status
from games.notifications.messages import facts, forfeits, phrases, terms
from games.store.table import Table

_CALLED_OFF: dict[str, object] = {
    EndReason.HOST_LEFT: gettext_lazy("The host left before the start."),
    EndReason.EXPIRED: gettext_lazy("The table did not fill in time."),
    # Translators: "It" is the game.
    EndReason.MODERATOR: gettext_lazy("A moderator stopped it."),
}


@composer(Event.GAME_OVER)
def game_over(user: User, context: Context) -> Message | None:
    table = facts.table_of(context)
    if facts.has_seen(table, user, table.version):
        return None
    link, which = phrases.link(table), terms.which(table, user)
    if table.game is None or table.status == Status.ABORTED:
        why = " ".join([_("Your game was called off."), str(_CALLED_OFF[table.end_reason])])
        subject = _("Your game of Crazy Eights is over: it was called off")
        return Message(subject, f"{why}\n{which}\n\n{link}", link)
    subject, result = _result(table, user)
    told = " ".join([result, *_why(table, table.game, table.seat_of(user.pk))])
    if table.tournament_id:
        again = _("See the game: {link}").format(link=link)
    else:
        again = _("See the game, or ask for a rematch: {link}").format(link=link)
    return Message(subject, f"{told}\n{which}\n\n{_scores(table, table.game)}\n\n{again}", link)


def _result(table: Table, user: User) -> tuple[str, str]:
    """Who won, as a subject and as a sentence."""
    winner = ""
    if table.winner is None:
        subject = _("Your game of Crazy Eights is over: a tie")
        sentence = _("The result of your game with {names}: a tie.")
    elif table.winner == table.seat_of(user.pk):
        subject = _("Your game of Crazy Eights is over: you won")
        sentence = _("The result of your game with {names}: you won.")
    else:
        winner = phrases.name(table.places[table.winner])
        subject = _("Your game of Crazy Eights is over: {name} won")
        sentence = _("The result of your game with {names}: {name} won.")
    others = phrases.others(table, user)
    return subject.format(name=winner), sentence.format(names=others, name=winner)


def _why(table: Table, game: Game, mine: int | None) -> Iterator[str]:
    """Why it ended, and then why the reader's seat was lost, if that is another reason."""
    last = game.forfeits[-1] if table.end_reason == EndReason.FORFEIT else None
    if last is not None:
        place = table.places[last]
        yield forfeits.ended_by_reader(place) if last == mine else forfeits.ended_by(place)
    elif table.end_reason == EndReason.TARGET_SCORE:
        yield _target_reached(table, game, mine)
    elif table.end_reason == EndReason.TIME_LIMIT:
        yield _("It ended because its time limit came.")
    else:
        yield _("It ended because round {number} was its last.").format(number=game.round.number)
    if mine is not None and mine != last and mine in game.forfeits:
        yield forfeits.earlier(table.places[mine])


def _target_reached(table: Table, game: Game, mine: int | None) -> str:
    seat, count = game.scores.index(max(game.scores)), game.rules.target_score
    if seat == mine and seat in game.forfeits:
        words = ngettext(
            "It ended because the bot that stood in for you reached {count} point.",
            "It ended because the bot that stood in for you reached {count} points.",
            count,
        )
    elif seat in game.forfeits:
        words = ngettext(
            "It ended because the bot that stood in for {name} reached {count} point.",
            "It ended because the bot that stood in for {name} reached {count} points.",
            count,
        )
    elif seat == mine:
        words = ngettext(
            "It ended because you reached {count} point.",
            "It ended because you reached {count} points.",
            count,
        )
    else:
        words = ngettext(
            "It ended because {name} reached {count} point.",
            "It ended because {name} reached {count} points.",
            count,
        )
    return words.format(name=phrases.name(table.places[seat]), count=count)


def _scores(table: Table, game: Game) -> str:
    lines = sorted(_line(table, game, seat) for seat in range(len(table.places)))
    if game.rules.scoring == Scoring.LOWEST_WINS:
        lines.append(_("At this table the lowest score wins."))
    if game.forfeits:
        lines.append(_("A forfeited seat ranks below the others, whatever its points."))
    return "\n".join(lines)


def _line(table: Table, game: Game, seat: int) -> str:
    place, count = table.places[seat], game.scores[seat]
    score = ngettext("{name}: {count} point", "{name}: {count} points", count)
    line = f"{table.ranks[seat]}. {score.format(name=phrases.name(place), count=count)}"
    return f"{line} ({forfeits.label(place)})" if seat in game.forfeits else line
