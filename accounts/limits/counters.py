"""Rate limits counted in the database, so that they are exact across threads and processes.

A window opens with the first use. Spending inside a transaction is undone with it.
"""

import ipaddress
import math
from datetime import timedelta

from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.digests import digest
from accounts.limits.table import HOUR, MINUTE, RATES, Rate, allowance
from accounts.models import Counter
from config.api.problems import Problem
from config.db.sql import fetch

# Checks and counts in one statement, under the row's lock. A refusal returns no row.
_SPEND = """
    INSERT INTO accounts_counter AS old ("key", used, resets_at) VALUES (%s, %s, %s)
    ON CONFLICT ("key") DO UPDATE SET
        used = excluded.used + CASE WHEN old.resets_at > %s THEN old.used ELSE 0 END,
        resets_at = CASE WHEN old.resets_at > %s THEN old.resets_at ELSE excluded.resets_at END
    WHERE old.resets_at <= %s OR old.used + excluded.used <= %s
    RETURNING used
"""


def spend(rate: Rate, who: int | str, amount: int = 1) -> None:
    if wait := try_spend(rate, who, amount):
        raise too_many(rate, wait)


def try_spend(rate: Rate, who: int | str, amount: int = 1) -> int:
    """Spends and gives 0 or, over the limit, spends nothing and gives the seconds to wait."""
    allowed = allowance(rate)
    if allowed is None or amount <= 0:
        return 0
    if amount > allowed.most:
        return allowed.seconds
    key, now = _key(rate, who), timezone.now()
    resets_at = now + timedelta(seconds=allowed.seconds)
    if fetch(_SPEND, [key, amount, resets_at, now, now, now, allowed.most]):
        return 0
    ends = Counter.objects.filter(key=key).values_list("resets_at", flat=True).first() or now
    return max(1, min(allowed.seconds, math.ceil((ends - now).total_seconds())))


def refund(rate: Rate, who: int | str, amount: int = 1) -> None:
    if allowance(rate):
        spent = Counter.objects.filter(key=_key(rate, who), used__gte=amount)
        spent.update(used=F("used") - amount)


def forget(rate: Rate, who: int | str) -> None:
    Counter.objects.filter(key=_key(rate, who)).delete()


def too_many(rate: Rate, wait: int) -> Problem:
    detail = f"{RATES[rate][1]} {_when_to_try_again(wait)}"
    return Problem("rate_limited", detail, retry_after=wait)


def client_address(request: HttpRequest | None) -> str:
    """Whom a limit by address counts. One IPv6 subscriber has a whole /64 to choose from."""
    try:
        address = ipaddress.ip_address(request.META.get("REMOTE_ADDR", "") if request else "")
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def _key(rate: Rate, who: int | str) -> str:
    return f"{rate}:{digest(str(who))[:32]}"


def _when_to_try_again(seconds: int) -> str:
    if seconds >= 2 * HOUR:
        count = math.ceil(seconds / HOUR)
        text = ngettext("Try again in {count} hour.", "Try again in {count} hours.", count)
    elif seconds >= 2 * MINUTE:
        count = math.ceil(seconds / MINUTE)
        text = ngettext("Try again in {count} minute.", "Try again in {count} minutes.", count)
    else:
        count = seconds
        text = ngettext("Try again in a second.", "Try again in {count} seconds.", count)
    return text.format(count=count)
