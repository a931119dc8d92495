"""The notice of a game's end: who won, why it ended, and why any seat was lost."""

from accounts.mail.mime import Message
from accounts.models import User
from accounts.outbox import Context, Event, composer
from games.engine.events import EndReason, ForfeitReason
from games.engine.game import Game
from games.engine.rules import TIMEOUTS_TO_FORFEIT, Scoring
from games.models import Status
from games.notifications.messages import facts, phrases, terms
from games.store.table import Table

_CALLED_OFF: dict[str, str] = {
    EndReason.HOST_LEFT: "The host left before the start.",
    EndReason.EXPIRED: "The table did not fill in time.",
    EndReason.MODERATOR: "A moderator stopped it.",
}
_LOST_BY: dict[str, str] = {
    ForfeitReason.RESIGNED: "resigned",
    ForfeitReason.TIMEOUT: f"ran out of time {TIMEOUTS_TO_FORFEIT} times without a move",
    ForfeitReason.REMOVED: "had the seat taken away",
}


@composer(Event.GAME_OVER)
def game_over(user: User, context: Context) -> Message | None:
    table = facts.table_of(context)
    if facts.has_seen(table, user, table.version):
        return None
    link, which = phrases.link(table), terms.which(table, user)
    if table.game is None or table.status == Status.ABORTED:
        return Message(
            "Your game of Crazy Eights is over: it was called off",
            f"Your game was called off. {_CALLED_OFF[table.end_reason]}\n{which}\n\n{link}",
            link,
        )
    result = "a tie" if table.winner is None else f"{_who(table, table.winner, user)} won"
    again = "See the game" if table.tournament_id else "See the game, or ask for a rematch"
    return Message(
        f"Your game of Crazy Eights is over: {result}",
        f"The result of {phrases.game(table, user)}: {result}. {_why(table, table.game, user)}\n"
        f"{which}\n\n{_scores(table, table.game)}\n\n{again}: {link}",
        link,
    )


def _why(table: Table, game: Game, user: User) -> str:
    """Why it ended, and then why the reader's seat was lost, if that is another reason."""
    told = game.forfeits[-1] if table.end_reason == EndReason.FORFEIT else None
    if told is not None:
        cause = f"{_who(table, told, user)} {_lost_by(table, told)}"
    elif table.end_reason == EndReason.TARGET_SCORE:
        seat = game.scores.index(max(game.scores))
        who = _who(table, seat, user)
        if seat in game.forfeits:
            who = f"the bot that stood in for {who}"
        cause = f"{who} reached {game.rules.target_score} points"
    elif table.end_reason == EndReason.TIME_LIMIT:
        cause = "its time limit came"
    else:
        cause = f"round {game.round.number} was its last"
    mine = table.seat_of(user.pk)
    if mine is not None and mine != told and mine in game.forfeits:
        cause += f". You had lost your seat earlier, when you {_lost_by(table, mine)}"
    return f"It ended because {cause}."


def _scores(table: Table, game: Game) -> str:
    lines = [
        f"{rank}. {phrases.name(place)}: {game.scores[seat]} points"
        + (f" (forfeited: {_lost_by(table, seat)})" if seat in game.forfeits else "")
        for seat, (place, rank) in enumerate(zip(table.places, table.ranks, strict=True))
    ]
    lines.sort()
    if game.rules.scoring == Scoring.LOWEST_WINS:
        lines.append("At this table the lowest score wins.")
    if game.forfeits:
        lines.append("A forfeited seat ranks below the others, whatever its points.")
    return "\n".join(lines)


def _who(table: Table, seat: int, user: User) -> str:
    return "you" if seat == table.seat_of(user.pk) else phrases.name(table.places[seat])


def _lost_by(table: Table, seat: int) -> str:
    return _LOST_BY.get(table.places[seat].forfeit_reason, "left the game")
