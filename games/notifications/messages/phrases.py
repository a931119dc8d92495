"""How notices name players, cards and times, in the active language."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import npgettext, pgettext, pgettext_lazy

from accounts.models import User
from accounts.models.user import full_name
from games.engine.cards import SYMBOLS, Card, Suit
from games.models import SeatState
from games.store.table import Place, Table

# Whoever has no username, by their level as a bot.
_WITHIN_A_SENTENCE = {
    "easy": pgettext_lazy("name within a sentence", "the easy bot"),
    "medium": pgettext_lazy("name within a sentence", "the medium bot"),
    "hard": pgettext_lazy("name within a sentence", "the hard bot"),
    "expert": pgettext_lazy("name within a sentence", "the expert bot"),
    "": pgettext_lazy("name within a sentence", "a former player"),
}
_BEGINNING_A_SENTENCE = {
    "easy": pgettext_lazy("name that begins a sentence", "The easy bot"),
    "medium": pgettext_lazy("name that begins a sentence", "The medium bot"),
    "hard": pgettext_lazy("name that begins a sentence", "The hard bot"),
    "expert": pgettext_lazy("name that begins a sentence", "The expert bot"),
    "": pgettext_lazy("name that begins a sentence", "A former player"),
}
_CORNER_LETTERS = {
    "A": pgettext_lazy("corner letter of the Ace", "A"),
    "J": pgettext_lazy("corner letter of the Jack", "J"),
    "Q": pgettext_lazy("corner letter of the Queen", "Q"),
    "K": pgettext_lazy("corner letter of the King", "K"),
}
_SUITS: dict[str, object] = {
    Suit.CLUBS: pgettext_lazy("suit that an Eight names", "clubs"),
    Suit.DIAMONDS: pgettext_lazy("suit that an Eight names", "diamonds"),
    Suit.HEARTS: pgettext_lazy("suit that an Eight names", "hearts"),
    Suit.SPADES: pgettext_lazy("suit that an Eight names", "spades"),
}


def name(place: Place) -> str:
    if not place.username:
        return str(_WITHIN_A_SENTENCE[place.bot or ""])
    both = full_name(place.username, place.display_name)
    return _("{name} (bot)").format(name=both) if place.is_bot_account else both


def account(user: User) -> str:
    place = Place(username=user.username, display_name=user.display_name)
    return name(place._replace(is_bot_account=user.is_bot_account))


def subject(place: Place) -> str:
    """A name at the start of a sentence. A username keeps its case."""
    return name(place) if place.username else str(_BEGINNING_A_SENTENCE[place.bot or ""])


def others(table: Table, user: User) -> str:
    """The names of those who sit with a player, or nothing."""
    seated = [place for place in table.places if place.state == SeatState.TAKEN]
    return ", ".join(name(place) for place in seated if place.user_id != user.pk)


def rank(shown: str) -> str:
    return str(_CORNER_LETTERS.get(shown, shown))


def suit(named: str) -> str:
    return str(_SUITS[named])


def card(shown: Card) -> str:
    return f"{rank(shown.rank)}{SYMBOLS[shown.suit]}"


def when(moment: datetime, user: User) -> str:
    """A time in the player's zone, by its full name: abbreviations such as IST mean several."""
    # Translators: A Django date format for "Monday 05 March, 18:30". E is the month's genitive,
    # and a backslash keeps a letter as it is.
    pattern = pgettext("date format of a deadline", "l d F, H:i")
    return f"{dateformat.format(local(moment, user), pattern)} {user.timezone}"


def local(moment: datetime, user: User) -> datetime:
    return moment.astimezone(ZoneInfo(user.timezone))


def duration(seconds: int) -> str:
    """An exact length of time, such as "1 day 12 hours"."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = [
        (days, npgettext("nominative", "{count} day", "{count} days", days)),
        (hours, npgettext("nominative", "{count} hour", "{count} hours", hours)),
        (
            minutes,
            npgettext("nominative", "{count} minute", "{count} minutes", minutes),
        ),
        (
            seconds,
            npgettext("nominative", "{count} second", "{count} seconds", seconds),
        ),
    ]
    return " ".join(words.format(count=count) for count, words in parts if count)


def link(table: Table) -> str:
    return f"{settings.PUBLIC_URL}/#/games/{table.id}"
