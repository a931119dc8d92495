"""An account's time away and its allowance. `games.play.away` applies it to games."""

from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from accounts.models import User
from config import clock
from config.api.problems import invalid
from config.languages import times

FULL = timedelta(days=30)
LEAST_USED = timedelta(days=1)  # By each absence, or short ones could stop a clock for ever.
DAYS_TO_REGAIN_ONE = 12
_COLUMNS = ["away_since", "away_until", "away_seconds_left", "away_counted_at"]


def describe(user: User) -> dict[str, Any]:
    now = clock.now()
    return {
        "until": user.away_until if is_away(user, now) else None,
        "seconds_left": int(allowance(user, now).total_seconds()),
    }


def is_away(user: User, now: datetime) -> bool:
    return user.away_until is not None and user.away_until > now


def allowance(user: User, now: datetime) -> timedelta:
    """How much longer the account may be away. Nothing is regained during an absence."""
    if user.away_counted_at is None:
        return FULL
    left, home_since = timedelta(seconds=user.away_seconds_left), user.away_counted_at
    if user.away_since and user.away_until:
        if is_away(user, now):
            return left - (now - user.away_since)
        left -= max(user.away_until - user.away_since, LEAST_USED)
        home_since = user.away_until
    return min(left + (now - home_since) / DAYS_TO_REGAIN_ONE, FULL)


def begin(locked: User, until: datetime, now: datetime) -> None:
    """Starts an absence, or moves the end of the present one."""
    left = allowance(locked, now)
    if until <= now:
        raise invalid("until", _("That time has passed. Give the time at which you will be back."))
    if not is_away(locked, now):
        if left < LEAST_USED:
            raise invalid("until", _("An absence uses at least a day, and you have less left."))
        _count(locked, left, now)
        locked.away_since = now
    if until - now > left:
        latest = times.written((now + left).astimezone(ZoneInfo(locked.timezone)))
        message = _("That is longer than your allowance. Be back by {time}.")
        raise invalid("until", message.format(time=latest))
    locked.away_until = until.astimezone(UTC)
    locked.save(update_fields=_COLUMNS)


def end(locked: User, now: datetime) -> None:
    """Ends the present absence, which is charged for what it took."""
    locked.away_until = now
    _count(locked, allowance(locked, now), now)
    locked.away_since = locked.away_until = None
    locked.save(update_fields=_COLUMNS)


def _count(user: User, left: timedelta, now: datetime) -> None:
    user.away_seconds_left, user.away_counted_at = max(int(left.total_seconds()), 0), now
