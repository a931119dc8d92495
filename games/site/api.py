"""The fields that the operator's texts add to `GET server/`."""

from rest_framework import serializers as s

from accounts.api import server_facts
from config.api.fields import Shape
from games.site import selectors


class BannerSpan(Shape):
    text = s.CharField()
    url = s.CharField(allow_null=True, help_text="Where it links to. It may be relative to `/`.")
    bold = s.BooleanField()
    italic = s.BooleanField()


class ServerPage(Shape):
    name = s.CharField(help_text="`terms` or `privacy`.")
    title = s.CharField()
    url = s.CharField(help_text="A web page that needs no login.")


def register() -> None:
    shapes = {
        "name": s.CharField(),
        "contact": s.CharField(allow_null=True, help_text="How to reach the operator."),
        "paused": s.BooleanField(help_text="If true, no deadline passes. Moves are still taken."),
        "banner": s.CharField(allow_null=True, help_text="Plain text to show every player."),
        "banner_spans": BannerSpan(many=True, help_text="The banner, with its links and emphasis."),
        "pages": ServerPage(many=True, help_text="Link to these wherever people sign up."),
    }
    server_facts.register_all(shapes, selectors.facts)
