"""Sentences about a table's terms: which game it is, and its length, clock and rules."""

from collections.abc import Callable, Iterator

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from accounts.models import User
from games.engine.rules import PRESETS, ROUND_LIMIT, Draw, Eights, Penalty, Rules, Scoring
from games.notifications.messages import phrases
from games.store.table import Table

# Each gives a sentence that names what a game belongs to, such as its tournament, or else None.
occasions: list[Callable[[Table], str | None]] = []

LOWEST_WINS = gettext_lazy("The lowest score wins.")
_OPTIONS: dict[str, object] = {
    Eights.ANYTIME: gettext_lazy("An Eight can be played on anything, and always names a suit."),
    Eights.ONLY_IF_MATCHING: gettext_lazy("An Eight must match the top card."),
    Draw.ONCE_AND_PASS: gettext_lazy("You draw one card, and your turn ends."),
    Draw.ONCE_AND_PLAY: gettext_lazy("You draw one card, and may play it."),
    Penalty.TAKE_AND_MISS: gettext_lazy("A Two also costs the turn."),
    Penalty.STACK: gettext_lazy("Twos stack."),
}


def which(table: Table, user: User) -> str:
    """What tells this game from another with the same people."""
    more = [] if table.tournament_id else [_opened(table, user), *_length(table)]
    return " ".join([*occasions_of(table), *more])


def offer(table: Table) -> str:
    """What someone needs to know before taking a seat."""
    # Translators: {duration} is in the nominative, such as "1 day 12 hours".
    clock = _("Each turn has a clock of {duration}.")
    told = [*_length(table), clock.format(duration=phrases.duration(table.turn_seconds))]
    told += [_("It is rated.")] if table.rated else []
    if differences := [str(sentence) for sentence in _differences(table.rules) if sentence]:
        return " ".join([*told, _("It has house rules."), *differences])
    return " ".join([*told, _("It has the standard rules.")])


def occasions_of(table: Table) -> list[str]:
    told = [sentence for name in occasions if (sentence := name(table))]
    if table.club:
        told.append(_('It is played in the club "{club}".').format(club=table.club.name))
    return told


def _opened(table: Table, user: User) -> str:
    opened = phrases.local(table.created_at, user)
    # Translators: A Django date format for "5 March". E is the month's genitive, and a backslash
    # keeps a letter as it is.
    day = dateformat.format(opened, pgettext("date format of a day", "j F"))
    return _("The table was opened on {day} at {time}.").format(day=day, time=f"{opened:%H:%M}")


def _length(table: Table) -> Iterator[str]:
    points, rounds = table.rules.target_score, table.max_rounds
    if rounds == 1:
        yield _("The game is one round.")
    else:
        yield ngettext(
            "The game goes to {count} point.", "The game goes to {count} points.", points
        ).format(count=points)
    if 1 < rounds < ROUND_LIMIT:
        yield ngettext(
            "It has at most {count} round.", "It has at most {count} rounds.", rounds
        ).format(count=rounds)
    if limit := table.time_limit_seconds:
        # Translators: "It" is the game. {duration} is in the nominative.
        yield _("Its time limit is {duration}.").format(duration=phrases.duration(limit))


def _differences(rules: Rules) -> Iterator[object]:
    """A sentence for each rule that differs from the standard one. Others give None, or nothing."""
    usual = PRESETS["standard"]
    if (size := rules.hand_size) != usual.hand_size:
        yield ngettext(
            "Each player is dealt {count} card.", "Each player is dealt {count} cards.", size
        ).format(count=size)
    yield _OPTIONS.get(rules.eights)
    yield _OPTIONS.get(rules.draw)
    yield _OPTIONS.get(rules.penalty) if rules.draw_two else _("A Two is an ordinary card.")
    if not rules.skip:
        yield _("No card skips.")
    elif rules.skip_rank != usual.skip_rank:
        # Translators: {rank} is what a card has in its corner, such as J or 7.
        yield _("The rank that skips is {rank}.").format(rank=phrases.rank(rules.skip_rank))
    if not rules.reverse:
        yield _("No card reverses.")
    elif rules.reverse_rank != usual.reverse_rank:
        yield _("The rank that reverses is {rank}.").format(rank=phrases.rank(rules.reverse_rank))
    if rules.reshuffle:
        yield _("The discards are reshuffled.")
    if rules.scoring == Scoring.LOWEST_WINS:
        yield LOWEST_WINS
