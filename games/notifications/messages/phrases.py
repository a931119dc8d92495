"""How notices name players, games, cards and times."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings

from accounts.models import User
from accounts.models.user import full_name
from games.engine.cards import SYMBOLS, Card
from games.models import SeatState
from games.store.table import Place, Table


def name(place: Place) -> str:
    if place.username:
        both = full_name(place.username, place.display_name)
        return f"{both} (bot)" if place.is_bot_account else both
    return f"the {place.bot} bot" if place.bot else "a former player"


def account(user: User) -> str:
    place = Place(username=user.username, display_name=user.display_name)
    return name(place._replace(is_bot_account=user.is_bot_account))


def subject(place: Place) -> str:
    """A name at the start of a sentence. A username keeps its case."""
    return name(place) if place.username else name(place).capitalize()


def game(table: Table, user: User) -> str:
    seated = [place for place in table.places if place.state == SeatState.TAKEN]
    others = ", ".join(name(place) for place in seated if place.user_id != user.pk)
    return f"your game with {others}" if others else "your game"


def card(shown: Card) -> str:
    return f"{shown.rank}{SYMBOLS[shown.suit]}"


def when(moment: datetime, user: User) -> str:
    """A time in the player's zone, by its full name: abbreviations such as IST mean several."""
    return f"{moment.astimezone(ZoneInfo(user.timezone)):%A %d %B, %H:%M} {user.timezone}"


def link(table: Table) -> str:
    return f"{settings.PUBLIC_URL}/#/games/{table.id}"
