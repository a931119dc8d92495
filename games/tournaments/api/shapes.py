"""The replies about tournaments, as the OpenAPI schema describes them."""

from enum import StrEnum, auto

from rest_framework import serializers as s

from accounts.api.fields import shown_name
from config.api.fields import Choice, Shape
from games.api.shapes import InClub, Rules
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


class Adjustment(Shape):
    """Points that the organiser gave, or took away."""

    points = s.FloatField()
    reason = s.CharField(allow_null=True, help_text="Null once erased. Never markup.")
    at = s.DateTimeField()


class TournamentStanding(Shape):
    rank = s.IntegerField(
        allow_null=True,
        help_text="Equals share one. Null for whoever is removed, or suspended for good.",
    )
    username = s.CharField(allow_null=True, help_text="Null for a deleted account.")
    display_name = shown_name()
    is_bot_account = s.BooleanField()
    state = Choice(EntrantState, help_text="Only those who are `playing` are paired again.")
    points = s.FloatField(help_text="With their `adjustments`.")
    adjustments = Adjustment(many=True)
    games = s.IntegerField(help_text="How many of their games have ended.")
    byes = s.ListField(child=s.IntegerField(), help_text="The stages in which they had a bye.")
    opponents_points = s.FloatField(help_text="The mean of their opponents' points.")
    card_points = s.IntegerField(help_text="What they won in their rounds, added up.")


class OwnEntry(Shape):
    state = Choice(EntrantState)
    game = s.UUIDField(allow_null=True, help_text="Your game that is running.")
    forfeited = s.BooleanField(help_text="Whether your seat in that game is forfeited.")
    forfeits_running = s.IntegerField(help_text="In games that have ended. Two drop you.")


class Tournament(Shape):
    has_address = True

    id = s.UUIDField()
    name = s.CharField(help_text="The organiser's own text. Never markup.")
    description = s.CharField(help_text="Likewise. It may be empty.")
    status = Choice(Status)
    end_reason = Choice(TournamentEnd, allow_null=True)
    organiser = s.CharField(allow_null=True)
    visibility = Choice(Visibility)
    club = InClub(allow_null=True)
    invite_code = s.CharField(allow_null=True, help_text="If private, for organiser and entrants.")
    stage = s.IntegerField(help_text="The latest to have begun: 0 before the start.")
    stages = s.IntegerField()
    table_size = s.IntegerField()
    game = TournamentTerms()
    late_entry = s.BooleanField()
    pause_seconds = s.IntegerField()
    entrants = s.IntegerField(help_text="How many lines the standings have.")
    created_at = s.DateTimeField()
    starts_at = s.DateTimeField(allow_null=True)
    expires_at = s.DateTimeField(allow_null=True, help_text="When it gives up, if not started.")
    started_at = s.DateTimeField(allow_null=True)
    next_stage_at = s.DateTimeField(
        allow_null=True, help_text="With `pause_seconds`, the earliest that the next stage begins."
    )
    finished_at = s.DateTimeField(allow_null=True)
    you = OwnEntry(allow_null=True, help_text="Null unless you have entered.")
    standings = TournamentStanding(
        many=True, help_text="Every entrant, best first. Empty with `standings=false`."
    )


class EntryState(StrEnum):
    OPEN = auto()
    STARTED = auto()
    CLOSED = auto()


class TournamentPreview(Shape):
    """Enough of a tournament to decide whether to join."""

    state = Choice(EntryState, help_text="Only one that is `open` can be joined.")
    host = s.CharField(allow_null=True, help_text="The organiser.")
    host_display_name = shown_name()
    name = s.CharField(help_text="The organiser's own text. Never markup.")
    description = s.CharField(help_text="Likewise. It may be empty.")
    entrants = s.IntegerField()
    stages = s.IntegerField()
    table_size = s.IntegerField()
    game = TournamentTerms()
    starts_at = s.DateTimeField(allow_null=True)


class ExportedTournament(Shape):
    id = s.UUIDField()
    name = s.CharField()
    description = s.CharField()
    status = Choice(Status)
    visibility = Choice(Visibility)
    stages = s.IntegerField()
    table_size = s.IntegerField()
    game = TournamentTerms()
    starts_at = s.DateTimeField(allow_null=True)
    created_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)


class ExportedAdjustment(Shape):
    tournament = s.UUIDField()
    points = s.FloatField()
    reason = s.CharField(allow_null=True)
    at = s.DateTimeField()


class ExportedEntrant(Shape):
    tournament = s.UUIDField()
    state = Choice(EntrantState)
    byes = s.ListField(child=s.IntegerField())
    joined_at = s.DateTimeField()


Export.include(
    tournaments_organised=ExportedTournament(many=True),
    tournaments_entered=ExportedEntrant(many=True),
    tournament_adjustments=ExportedAdjustment(many=True),
)
