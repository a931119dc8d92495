"""Input that is strict about what it means and lenient about how it is typed."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from django.core.validators import BaseValidator
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

MAX_INTEGER = 2**31 - 1
# DRF's own catalogues lack these in some of our languages, so ours have them.
gettext_noop("Must be a valid boolean.")
gettext_noop("Must be a valid UUID.")
gettext_noop("Not a valid string.")


class Shape(serializers.Serializer[Any]):
    """A reply, for the OpenAPI schema alone. Replies are built as plain dicts.

    Its own docstring and its fields' `help_text` are published, so write them for client authors.
    """

    has_address = False  # Whether a 201 with this shape has a Location header.


class Tagged(Shape):
    """One of several shapes, told apart by `type`. `otherwise` is for types of later releases."""

    variants: Mapping[str, type[Shape]]
    otherwise: type[Shape]


class Input(serializers.Serializer[Any]):
    """A body or a query: an unknown field is refused by name, and null means "not given"."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for field in fields.values():
            _word_limits_afresh(field)
        return fields

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, dict):
            raise serializers.ValidationError({"body": [_("Send a JSON object.")]})
        known = self.fields
        if unknown := [name for name in data if name not in known]:
            message = _("Unknown field. None is taken here.")
            if known:
                message = _("Unknown field. Use only: {fields}.").format(fields=", ".join(known))
            raise serializers.ValidationError({name[:80]: [message] for name in unknown[:20]})
        given = {name: value for name, value in data.items() if value is not None}
        return super().to_internal_value(given)


def _word_limits_afresh(field: Any) -> None:
    """DRF words a limit once, so every caller would get the language of the first to exceed it."""
    for validator in field.validators:
        if isinstance(validator, BaseValidator):
            code, limit = validator.code, validator.limit_value
            validator.message = format_lazy(
                field.error_messages[code], count=limit, **{code: limit}
            )
    if child := getattr(field, "child", None):
        _word_limits_afresh(child)


class Choice(serializers.ChoiceField):
    """One of some strings, or of a StrEnum's members, whatever its case and spacing.

    The schema lists the values once, under `name` or else the name of the StrEnum.
    """

    def __init__(self, choices: Iterable[str], name: str = "", **kwargs: Any) -> None:
        if isinstance(choices, type):
            name = name or f"{choices.__module__}.{choices.__name__}"
        self.name = name
        self.members = {str(member): member for member in choices}
        super().__init__(list(self.members), **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str) and (member := self.members.get(data.strip().lower())):
            return member
        raise self.refusal()

    def refusal(self) -> serializers.ValidationError:
        values = ", ".join(self.members)
        return serializers.ValidationError(_("Use one of: {values}.").format(values=values))


@extend_schema_field({"type": "string"})
class Choices(Choice):
    """Several choices in a query, with commas between."""

    def to_internal_value(self, data: Any) -> Any:
        read = super().to_internal_value
        return {read(word) for word in str(data).strip(", ").split(",")}


class Items(serializers.ListField):
    """A list of a stated length at most, which is checked before any item is read."""

    def __init__(self, *, max_length: int, **kwargs: Any) -> None:
        self.most = max_length
        super().__init__(max_length=max_length, **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, list) and len(data) > self.most:
            raise serializers.ValidationError(self.wrong_length(len(data)))
        return super().to_internal_value(data)

    def wrong_length(self, length: int) -> str:
        return ngettext(
            "Give at most {count} item. This list has {length}.",
            "Give at most {count} items. This list has {length}.",
            self.most,
        ).format(count=self.most, length=length)


class Count(serializers.IntegerField):
    """A whole number that fits the database's columns."""

    def __init__(self, min_value: int = 0, max_value: int = MAX_INTEGER, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=max_value, **kwargs)


class Moment(serializers.DateTimeField):
    """An RFC 3339 time (UTC if it has no offset), or a date: its start, or else its end."""

    def __init__(self, *, end_of_day: bool = False, **kwargs: Any) -> None:
        self.end_of_day = end_of_day
        super().__init__(**kwargs)

    def to_internal_value(self, value: Any) -> datetime:
        # The "+" of an offset that was not escaped reaches us as a space.
        text = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d:?\d\d)$", r"\1+\2", str(value).strip().upper())
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(text)
            if self.end_of_day and len(text) <= len("2026-01-31"):
                moment += timedelta(days=1, microseconds=-1)
            return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
        raise serializers.ValidationError(_("Write a time like 2026-01-31T18:00:00Z, or a date."))
