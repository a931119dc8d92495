"""The replies about clubs, as the OpenAPI schema describes them."""

from rest_framework import serializers as s

from accounts.api.fields import shown_name
from config.api.fields import Choice, Shape
from games.api.shapes import Rules
from games.clubs.models import Role
from games.personal_data.api.shapes import Export


class ClubTerms(Shape):
    """The settings with which to fill in a new table. `POST games/` takes them as they are."""

    players = s.IntegerField()
    rules = Rules()
    turn_seconds = s.IntegerField()
    max_rounds = s.IntegerField()
    time_limit_seconds = s.IntegerField(allow_null=True)
    rated = s.BooleanField()


class OwnMembership(Shape):
    role = Choice(Role)


class Club(Shape):
    has_address = True

    id = s.UUIDField()
    name = s.CharField(help_text="An admin's own text. Never markup.")
    description = s.CharField(help_text="Likewise. It may be empty.")
    game = ClubTerms()
    invite_code = s.CharField(allow_null=True, help_text="For members.")
    members = s.IntegerField(help_text="How many it has.")
    created_at = s.DateTimeField()
    you = OwnMembership(allow_null=True, help_text="Null unless you are a member.")


class ClubPreview(Shape):
    """Enough of a club to decide whether to join."""

    state = Choice(
        ["open", "started", "closed"], name="EntryState", help_text="`closed` while it is full."
    )
    host = s.CharField(allow_null=True, help_text="The owner.")
    host_display_name = shown_name()
    name = s.CharField(help_text="An admin's own text. Never markup.")
    description = s.CharField(help_text="Likewise. It may be empty.")
    members = s.IntegerField()


class ClubMember(Shape):
    username = s.CharField()
    display_name = shown_name()
    is_bot_account = s.BooleanField()
    role = Choice(Role, allow_null=True, help_text="Null for someone who was removed.")
    joined_at = s.DateTimeField()


class ClubStanding(Shape):
    rank = s.IntegerField(help_text="By `points`. Equals share one.")
    username = s.CharField()
    display_name = shown_name()
    is_bot_account = s.BooleanField()
    games = s.IntegerField()
    wins = s.IntegerField(help_text="A shared first place is none.")
    points = s.FloatField(help_text="For each game the share of opponents beaten, from 0 to 1.")


class ExportedMembership(Shape):
    """Of a club from which you were removed, only the id and when you had joined."""

    id = s.UUIDField()
    name = s.CharField(allow_null=True)
    description = s.CharField(allow_null=True)
    game = ClubTerms(allow_null=True)
    role = Choice(Role, allow_null=True)
    joined_at = s.DateTimeField()


class ExportedDescription(Shape):
    club = s.UUIDField()
    text = s.CharField()


class ExportedResult(Shape):
    club = s.UUIDField()
    game = s.UUIDField()
    points = s.FloatField()


Export.include(
    clubs=ExportedMembership(many=True),
    club_descriptions=ExportedDescription(many=True),
    club_results=ExportedResult(many=True),
)
