"""Reads an id in a URL."""

from django.urls.converters import UUIDConverter


class IdConverter(UUIDConverter):
    """A UUID in either case, since some languages print them in capitals."""

    regex = UUIDConverter.regex.replace("a-f", "a-fA-F")
