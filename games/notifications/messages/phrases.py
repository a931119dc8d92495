"""How notices name players, games and times."""

from datetime import datetime
from zoneinfo import ZoneInfo

from django.conf import settings

from accounts.models import User
from games.store.table import Place, Table


def name(place: Place) -> str:
    if place.username:
        return f"{place.username} (bot)" if place.is_bot_account else place.username
    return f"the {place.bot} bot" if place.bot else "a former player"


def game(table: Table, user: User) -> str:
    others = ", ".join(name(place) for place in table.places if place.user_id != user.pk)
    return f"your game with {others}"


def when(moment: datetime, user: User) -> str:
    """A time in the player's zone, by its full name: abbreviations such as IST mean several."""
    return f"{moment.astimezone(ZoneInfo(user.timezone)):%A %d %B, %H:%M} {user.timezone}"


def link(table: Table) -> str:
    return f"{settings.PUBLIC_URL}/#/games/{table.id}"
