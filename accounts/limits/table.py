"""Every limit, its default, and the operator's changes to it in EIGHTS_LIMITS."""

import re
from enum import StrEnum, auto
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.core import checks
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext_lazy as _

MINUTE, HOUR, DAY = 60, 3600, 86400
_UNITS = {"s": 1, "m": MINUTE, "h": HOUR, "d": DAY}


class Rate(StrEnum):
    REQUEST = auto()
    REGISTER = auto()
    LOGIN = auto()
    WRONG_PASSWORD = auto()
    PROVIDER = auto()
    RESET = auto()
    RESET_MAIL = auto()
    LOGIN_MAIL = auto()
    LOGIN_LINK = auto()
    DISPLAY_NAME = auto()
    CONFIRM = auto()
    CONFIRM_MAIL = auto()
    CREATE_TOKEN = auto()
    CREATE_GAME = auto()
    SEATING = auto()
    INVITE = auto()
    CHAT = auto()
    SEEN = auto()
    REPORT = auto()
    EXPORT = auto()
    EXPORT_PART = auto()
    AWAY = auto()
    AUTOPLAY = auto()
    PLAN = auto()
    CREATE_TOURNAMENT = auto()
    EDIT_TOURNAMENT = auto()
    CORRECT = auto()
    POST = auto()
    ENTER = auto()
    CREATE_CLUB = auto()
    EDIT_CLUB = auto()
    MEMBERSHIP = auto()
    CALL = auto()
    REVIEW = auto()
    HINT = auto()
    CSV = auto()
    SHARE = auto()
    SHARED = auto()
    PREVIEW = auto()
    ADD_RECEIVER = auto()
    TEST_RECEIVER = auto()
    INVITE_NOTICE = auto()


class Quota(StrEnum):
    OPEN_GAMES = auto()
    STREAMS = auto()
    LONG_POLLS = auto()
    TOKENS = auto()
    BLOCKS = auto()
    WEBHOOKS = auto()
    PUSH_SUBSCRIPTIONS = auto()
    INVITATIONS = auto()
    OPEN_TOURNAMENTS = auto()
    CLUBS = auto()
    QUEUED_REVIEWS = auto()


class Allowance(NamedTuple):
    most: int
    seconds: int


# rate: (default, what a refusal says)
RATES = {
    Rate.REQUEST: (Allowance(12_000, MINUTE), _("Too many requests.")),
    Rate.REGISTER: (Allowance(300, HOUR), _("Too many sign-ups from your address.")),
    Rate.LOGIN: (Allowance(600, HOUR), _("Too many password checks from your address.")),
    Rate.WRONG_PASSWORD: (Allowance(10, 15 * MINUTE), _("Too many wrong passwords.")),
    Rate.PROVIDER: (Allowance(1200, HOUR), _("Too many visits to the provider from your address.")),
    Rate.RESET: (Allowance(100, HOUR), _("Too many links asked for from your address.")),
    Rate.RESET_MAIL: (Allowance(5, DAY), _("Too many reset mails.")),
    Rate.LOGIN_MAIL: (Allowance(5, HOUR), _("Too many mails with a login link.")),
    Rate.LOGIN_LINK: (Allowance(60, HOUR), _("Too many login links.")),
    Rate.DISPLAY_NAME: (Allowance(30, HOUR), _("Too many new display names.")),
    Rate.CONFIRM: (Allowance(10, DAY), _("Too many requests for a confirmation mail.")),
    Rate.CONFIRM_MAIL: (Allowance(5, DAY), _("Too many confirmation mails.")),
    Rate.CREATE_TOKEN: (Allowance(200, HOUR), _("Too many new tokens.")),
    Rate.CREATE_GAME: (Allowance(1000, HOUR), _("Too many new games.")),
    Rate.SEATING: (Allowance(2000, HOUR), _("Too many tables joined or left.")),
    Rate.INVITE: (Allowance(1000, HOUR), _("Too many invitations.")),
    Rate.CHAT: (Allowance(30, MINUTE), _("Too many chat messages.")),
    Rate.SEEN: (Allowance(6000, HOUR), _("Too many `seen` markers with an Idempotency-Key.")),
    Rate.REPORT: (Allowance(20, HOUR), _("Too many reports.")),
    Rate.EXPORT: (Allowance(20, HOUR), _("Too many exports.")),
    Rate.EXPORT_PART: (Allowance(5000, HOUR), _("Too many further parts of an export.")),
    Rate.AWAY: (Allowance(200, HOUR), _("Too many changes to your time away.")),
    Rate.AUTOPLAY: (Allowance(2000, HOUR), _("Too many changes of autoplay.")),
    Rate.PLAN: (Allowance(2000, HOUR), _("Too many changes to plans.")),
    Rate.CREATE_TOURNAMENT: (Allowance(100, HOUR), _("Too many new tournaments.")),
    Rate.EDIT_TOURNAMENT: (Allowance(60, HOUR), _("Too many changes to tournaments.")),
    Rate.CORRECT: (Allowance(1000, HOUR), _("Too many removals, readmissions and adjustments.")),
    Rate.POST: (Allowance(20, HOUR), _("Too many announcements.")),
    Rate.ENTER: (Allowance(2000, HOUR), _("Too many tournaments joined or left.")),
    Rate.CREATE_CLUB: (Allowance(100, HOUR), _("Too many new clubs.")),
    Rate.EDIT_CLUB: (Allowance(60, HOUR), _("Too many changes to clubs.")),
    Rate.MEMBERSHIP: (
        Allowance(2000, HOUR),
        _("Too many clubs joined or left, and changes to members."),
    ),
    Rate.CALL: (Allowance(20, DAY), _("Too many calls to a club's table.")),
    Rate.REVIEW: (Allowance(200, HOUR), _("Too many reviews.")),
    Rate.HINT: (Allowance(1200, HOUR), _("Too many hints.")),
    Rate.CSV: (Allowance(120, HOUR), _("Too many CSV files.")),
    Rate.SHARE: (Allowance(200, HOUR), _("Too many links to games.")),
    Rate.SHARED: (Allowance(1200, HOUR), _("Too many shared games opened from your address.")),
    Rate.PREVIEW: (Allowance(1200, HOUR), _("Too many links previewed from your address.")),
    Rate.ADD_RECEIVER: (Allowance(200, HOUR), _("Too many new webhooks and push subscriptions.")),
    Rate.TEST_RECEIVER: (Allowance(60, HOUR), _("Too many test notifications.")),
    Rate.INVITE_NOTICE: (
        Allowance(3, DAY),
        _("Too many notices of unaccepted invitations to one player."),
    ),
}
QUOTAS = {
    Quota.OPEN_GAMES: 100,
    Quota.STREAMS: 120,
    Quota.LONG_POLLS: 120,
    Quota.TOKENS: 100,
    Quota.BLOCKS: 1000,
    Quota.WEBHOOKS: 10,
    Quota.PUSH_SUBSCRIPTIONS: 20,
    Quota.INVITATIONS: 5,
    Quota.OPEN_TOURNAMENTS: 50,
    Quota.CLUBS: 50,
    Quota.QUEUED_REVIEWS: 50,
}


class Limits(NamedTuple):
    rates: dict[Rate, Allowance | None]
    quotas: dict[Quota, int | None]


def allowance(rate: Rate) -> Allowance | None:
    """The rate in force, or None if it is lifted."""
    return parse(settings.LIMITS).rates[rate] if settings.RATE_LIMITS else None


def quota(name: Quota) -> int | None:
    """The cap in force, or None if it is lifted."""
    return parse(settings.LIMITS).quotas[name] if settings.RATE_LIMITS else None


def in_force() -> dict[str, Any]:
    """The limits as `me/` shows them."""
    rates = {rate.value: (given := allowance(rate)) and given._asdict() for rate in Rate}
    return {name.value: quota(name) for name in Quota} | {"rates": rates}


def check_limits(**kwargs: Any) -> list[checks.CheckMessage]:
    try:
        parse(settings.LIMITS)
    except ImproperlyConfigured as error:
        return [checks.Error(str(error), id="accounts.E001")]
    return []


@cache
def parse(text: str) -> Limits:
    """The defaults, changed by text such as `open_games=200, chat=60/60s, export=off`."""
    limits = Limits({rate: default for rate, (default, _refusal) in RATES.items()}, dict(QUOTAS))
    for item in re.sub(r"\s*([=/])\s*", r"\1", text.lower()).replace(",", " ").split():
        name, _sign, value = item.partition("=")
        if name in QUOTAS:
            limits.quotas[Quota(name)] = None if value == "off" else _read_quota(name, value)
        elif name in RATES:
            limits.rates[Rate(name)] = None if value == "off" else _read_rate(name, value)
        else:
            known = ", ".join([*Quota, *Rate])
            raise ImproperlyConfigured(f"EIGHTS_LIMITS names {name!r}. The limits are: {known}.")
    return limits


def _read_quota(name: str, value: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", value):
        raise _unreadable(name, value, "200")
    return int(value)


def _read_rate(name: str, value: str) -> Allowance:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,8})/([1-9][0-9]{0,4})?([smhd])", value)):
        raise _unreadable(name, value, "60/15m (the units are s, m, h and d)")
    return Allowance(int(match[1]), int(match[2] or 1) * _UNITS[match[3]])


def _unreadable(name: str, value: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"EIGHTS_LIMITS sets {name} to {value!r}. Write it like {name}={example}, or {name}=off."
    )
