"""Input fields that several routes about accounts have."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.conf import settings
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.auth.passwords import MAX_LENGTH
from accounts.models.user import DISPLAY_NAME_LENGTH
from config.api.fields import Choice
from config.api.problems import too_long


class Password(serializers.CharField):
    """A password, taken as typed, spaces and all."""

    def __init__(self, **kwargs: Any) -> None:
        style = {"input_type": "password"}
        super().__init__(max_length=MAX_LENGTH, trim_whitespace=False, style=style, **kwargs)


class Email(serializers.CharField):
    """An optional e-mail address. `accounts.mail.addresses` checks its form."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=254, required=False, allow_blank=True, **kwargs)


class Username(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=30, **kwargs)


class DisplayName(serializers.CharField):
    """A name as typed. `accounts.profile.display_names` checks it."""

    def __init__(self, **kwargs: Any) -> None:
        rule = "Up to 40 characters of any script. Show it as text, and never as markup."
        messages: dict[str, Any] = {"max_length": lazy(too_long, str)(DISPLAY_NAME_LENGTH)}
        # Accents that are typed apart from their letters count only once they are joined.
        super().__init__(max_length=200, help_text=rule, error_messages=messages, **kwargs)


def shown_name() -> serializers.CharField:
    """The display name in a reply."""
    meaning = "The player's own text, or null. Among strangers, show the username too."
    return serializers.CharField(allow_null=True, help_text=meaning)


class RegistrationCode(serializers.CharField):
    def __init__(self) -> None:
        needed = "The server's own, if it needs one, or an administrator's invitation."
        super().__init__(required=False, allow_blank=True, max_length=500, help_text=needed)


class LinkToken(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=500, help_text="The end of the link, or all of it.", **kwargs)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).rpartition("/")[2]


class Language(Choice):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(dict(settings.LANGUAGES), "Language", **kwargs)


class TimeZone(serializers.CharField):
    """An IANA name, whatever its case, and with spaces for underscores if need be."""

    def to_internal_value(self, data: Any) -> str:
        if zone := _zones().get(super().to_internal_value(data).lower().replace(" ", "_")):
            return zone
        raise serializers.ValidationError(_("Use an IANA time zone, such as Europe/Lisbon or UTC."))


@cache
def _zones() -> dict[str, str]:
    # "localtime" is whichever zone this machine is set to.
    return {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}
