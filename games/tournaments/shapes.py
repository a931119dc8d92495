"""The replies about tournaments, as the OpenAPI schema describes them."""

from rest_framework import serializers as s

from config.api.fields import Choice, Shape
from games.api.shapes import Rules
from games.models import Status, Visibility
from games.personal_data.api.shapes import Export
from games.tournaments.models import EntrantState, TournamentEnd


class TournamentTerms(Shape):
    """How each game of a tournament is played."""

    rules = Rules()
    turn_seconds = s.IntegerField()
    max_rounds = s.IntegerField()
    time_limit_seconds = s.IntegerField()
    rated = s.BooleanField()


class TournamentStanding(Shape):
    rank = s.IntegerField(help_text="Equals share one.")
    username = s.CharField(allow_null=True, help_text="Null for a deleted account.")
    is_bot_account = s.BooleanField()
    state = Choice(EntrantState, help_text="Only those who are `playing` are paired again.")
    points = s.FloatField()
    games = s.IntegerField(help_text="How many of their games have ended.")
    byes = s.ListField(child=s.IntegerField(), help_text="The stages in which they had a bye.")
    opponents_points = s.FloatField(help_text="The mean of their opponents' points.")
    card_points = s.IntegerField(help_text="Their scores in finished games, added up.")


class OwnEntry(Shape):
    state = Choice(EntrantState)
    game = s.UUIDField(allow_null=True, help_text="Your game that is running.")


class Tournament(Shape):
    has_address = True

    id = s.UUIDField()
    name = s.CharField(help_text="The organiser's own text. Never markup.")
    status = Choice(Status)
    end_reason = Choice(TournamentEnd, allow_null=True)
    organiser = s.CharField(allow_null=True)
    visibility = Choice(Visibility)
    invite_code = s.CharField(allow_null=True, help_text="If private, for organiser and entrants.")
    stage = s.IntegerField(help_text="The latest to have begun: 0 before the start.")
    stages = s.IntegerField()
    table_size = s.IntegerField()
    game = TournamentTerms()
    created_at = s.DateTimeField()
    starts_at = s.DateTimeField(allow_null=True)
    expires_at = s.DateTimeField(allow_null=True, help_text="When it gives up, if not started.")
    started_at = s.DateTimeField(allow_null=True)
    finished_at = s.DateTimeField(allow_null=True)
    you = OwnEntry(allow_null=True, help_text="Null unless you have entered.")
    standings = TournamentStanding(many=True, help_text="Every entrant, best first.")


class ExportedTournament(Shape):
    id = s.UUIDField()
    name = s.CharField()
    status = Choice(Status)
    visibility = Choice(Visibility)
    stages = s.IntegerField()
    table_size = s.IntegerField()
    game = TournamentTerms()
    starts_at = s.DateTimeField(allow_null=True)
    created_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)


class ExportedEntrant(Shape):
    tournament = s.UUIDField()
    state = Choice(EntrantState)
    byes = s.ListField(child=s.IntegerField())
    joined_at = s.DateTimeField()


Export.include(
    tournaments_organised=ExportedTournament(many=True),
    tournaments_entered=ExportedEntrant(many=True),
)
