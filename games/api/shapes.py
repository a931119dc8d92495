"""The replies about games, as the OpenAPI schema describes them."""

from typing import Any

from rest_framework import serializers as s

from accounts.api.fields import shown_name
from accounts.models.user import Autoplay
from config.api.fields import Choice, Shape, Tagged
from games.api.fields import CardField, SuitField
from games.bots.levels import Level
from games.engine import events, log, moves, rules
from games.models import SeatState, Status, Visibility

_HIDDEN = "Null where you may not see the cards."
_RESHUFFLED = "The stock ran out, and the discards under the top card became the new one."
STOP_AT = "A turn with a choice waits for you while another seat holds this many cards or fewer."
_RANK_NAMES = {"ACE": "A", "T": "10", "JACK": "J", "QUEEN": "Q", "KING": "K"}


def pile(**kwargs: Any) -> s.ListField:
    return s.ListField(child=CardField(), **kwargs)


class Rank(Choice):
    """A rank that can skip or reverse, which people may also write as `q`, `queen` or 7."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(rules.FREE_RANKS, name="SpecialRank", **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        typed = str(data).strip().upper()
        if (rank := _RANK_NAMES.get(typed.removesuffix("S"), typed)) in self.members:
            return rank
        raise self.refusal()


class Rules(Shape):
    draw_two = s.BooleanField()
    skip = s.BooleanField()
    reverse = s.BooleanField()
    eights = Choice(rules.Eights)
    draw = Choice(rules.Draw)
    target_score = s.IntegerField()
    hand_size = s.IntegerField()
    penalty = Choice(rules.Penalty)
    reshuffle = s.BooleanField()
    skip_rank = Rank()
    reverse_rank = Rank()
    scoring = Choice(rules.Scoring)


class Preset(Shape):
    """A set of rules with a name. Send its `rules` to play by it."""

    name = s.CharField()
    rules = Rules()


class Seat(Shape):
    seat = s.IntegerField()
    state = Choice(SeatState)
    username = s.CharField(
        allow_null=True, help_text="Null if open, a bot's or a deleted account's."
    )
    bot = Choice(Level, allow_null=True)
    display_name = shown_name()
    is_bot_account = s.BooleanField(help_text="A program plays this account.")
    forfeited = s.BooleanField()
    forfeit_reason = Choice(events.ForfeitReason, allow_null=True)
    timeouts = s.IntegerField(help_text="Since its own last move. The third forfeits the seat.")
    away_until = s.DateTimeField(
        allow_null=True, help_text="While the player is away. Null for onlookers after the deal."
    )
    score = s.IntegerField()
    card_count = s.IntegerField()
    rank = s.IntegerField(allow_null=True, help_text="Once the game is finished.")
    rating_change = s.IntegerField(allow_null=True, help_text="Once a rated game is finished.")


class Round(Shape):
    number = s.IntegerField()
    dealer = s.IntegerField()
    turn = s.IntegerField()
    direction = Choice(["clockwise", "counterclockwise"], name="Direction")
    top_card = CardField()
    suit = SuitField(help_text="The suit to follow.")
    stock = s.IntegerField(help_text="How many cards are left to draw.")
    owed = s.IntegerField(help_text="Cards that the seat on turn must take, or pass on with a Two.")
    drawn = s.BooleanField(help_text="The seat on turn may play the card that it drew, or pass.")
    reshuffles = s.IntegerField(help_text="How often the discards have become the stock.")
    deadline = s.DateTimeField(allow_null=True, help_text="Null only in a replay.")


class RoundResult(Shape):
    number = s.IntegerField()
    winner = s.IntegerField(allow_null=True)
    points = s.IntegerField()
    blocked = s.BooleanField()
    hands = s.ListField(child=pile(), help_text="By seat, the cards left.")


class LegalMove(Shape):
    action = Choice(moves.Action)
    card = CardField(required=False)
    suit = SuitField(required=False)


class Plan(Shape):
    """The order in which the server plays your cards, until the round ends."""

    round = s.IntegerField()
    cards = pile(help_text="The one to play first comes first. A card leaves as it is played.")
    suits = s.DictField(child=SuitField(), help_text="What these Eights are to name, if they may.")
    stop_at = s.IntegerField(help_text=STOP_AT)


class You(Shape):
    seat = s.IntegerField()
    hand = pile()
    legal_moves = LegalMove(many=True, help_text="Empty off turn. Each is a valid move's body.")
    autoplay = Choice(Autoplay)
    plan = Plan(allow_null=True, help_text="Nobody else sees it.")
    your_turn = s.BooleanField(help_text="False also while autoplay or your plan is about to move.")


class Fairness(Shape):
    commitment = s.CharField(help_text="SHA-256 of the secret, in hex.")
    entropy = s.ListField(child=s.CharField(allow_blank=True))
    secret = s.CharField(allow_null=True, help_text="Shown once the game is over.")


class Outcome(Shape):
    id = s.UUIDField()
    status = Choice(Status)
    seats = Seat(many=True)
    last_round = RoundResult(allow_null=True)
    winner = s.IntegerField(allow_null=True)
    end_reason = Choice(events.EndReason, allow_null=True)


class Terms(Outcome):
    rated = s.BooleanField()
    practice = s.BooleanField(help_text="The host preset some decks.")
    turn_seconds = s.IntegerField()
    max_rounds = s.IntegerField(help_text="The game ends after this round at the latest.")
    time_limit_seconds = s.IntegerField(allow_null=True, help_text="From the first deal.")
    ends_at = s.DateTimeField(
        allow_null=True, help_text="With a time limit: when the server plays the last round out."
    )
    created_at = s.DateTimeField()
    finished_at = s.DateTimeField(allow_null=True)
    rules = Rules()
    fairness = Fairness()


class GameTournament(Shape):
    """The tournament that a game is part of."""

    id = s.UUIDField()
    stage = s.IntegerField()


class InClub(Shape):
    """The club that a game or a tournament is in."""

    id = s.UUIDField()
    name = s.CharField(help_text="An admin's own text. Never markup.")


class Game(Terms):
    """A game as the caller may see it."""

    has_address = True

    version = s.IntegerField(help_text="The `seq` of the newest log entry.")
    visibility = Choice(Visibility)
    host = s.CharField(allow_null=True)
    invited = s.BooleanField(help_text="A seat is held for you.")
    removed = s.BooleanField(help_text="The host freed your seat.")
    invite_code = s.CharField(allow_null=True, help_text="A private table's, if you are seated.")
    rematch_id = s.UUIDField(allow_null=True)
    tournament = GameTournament(allow_null=True)
    club = InClub(allow_null=True)
    voided = s.BooleanField(help_text="A moderator took it out of ratings and statistics.")
    updated_at = s.DateTimeField()
    expires_at = s.DateTimeField(allow_null=True, help_text="When a waiting table gives up.")
    round = Round(allow_null=True, help_text="Null unless the game is active.")
    you = You(allow_null=True, help_text="Null unless you have taken a seat.")


class Penalty(Shape):
    """The cards that a Two made the next player take."""

    seat = s.IntegerField()
    count = s.IntegerField()
    cards = pile(allow_null=True, help_text=_HIDDEN)


class _Logged(Shape):
    seq = s.IntegerField(help_text="Counts from 1.")
    type = s.CharField()
    at = s.DateTimeField()


class _Seating(_Logged):
    seat = s.IntegerField()
    username = s.CharField(allow_null=True, help_text="Null for a bot or a deleted account.")
    bot = Choice(Level, required=False, allow_null=True)
    removed = s.BooleanField(required=False, help_text="The host freed the seat.")


class JoinEntry(_Seating):
    """A player or a bot took a seat."""


class LeaveEntry(_Seating):
    """A seat was freed before the start."""

    moved_to = s.UUIDField(required=False, help_text="The table that quick match moved them to.")


class InviteEntry(_Seating):
    """A seat was held for a player."""


class DeclineEntry(_Seating):
    """A held seat was not taken."""


class DealEntry(_Logged):
    """A round began."""

    round = s.IntegerField()
    dealer = s.IntegerField()
    starter = CardField()
    hands = s.ListField(child=pile(allow_null=True), help_text=f"By seat. {_HIDDEN}")


class _Moved(_Logged):
    round = s.IntegerField()
    seat = s.IntegerField()
    by = Choice(log.By)
    auto = s.BooleanField(required=False, help_text="Autoplay made it: there was no choice.")
    planned = s.BooleanField(required=False, help_text="The player's plan made it.")
    excused = s.BooleanField(required=False, help_text="A timeout that counts for no forfeit.")


class PlayEntry(_Moved):
    """A card was played."""

    card = CardField()
    suit = SuitField(help_text="The suit to follow.")
    skipped = s.IntegerField(required=False, help_text="The seat that lost its turn.")
    reversed = s.BooleanField(required=False)
    penalty = Penalty(required=False)
    reshuffled = s.BooleanField(required=False, help_text=_RESHUFFLED)


class DrawEntry(_Moved):
    """Cards were drawn from the stock."""

    count = s.IntegerField()
    cards = pile(allow_null=True, help_text=_HIDDEN)
    reshuffled = s.BooleanField(required=False, help_text=_RESHUFFLED)


class PassEntry(_Moved):
    """A seat passed."""


class ForfeitEntry(_Logged):
    """A player lost their seat."""

    round = s.IntegerField()
    seat = s.IntegerField()
    reason = Choice(events.ForfeitReason)


class RoundEndEntry(_Logged, RoundResult):
    """A round was scored."""

    round = s.IntegerField()
    scores = s.ListField(child=s.IntegerField(), help_text="By seat, with this round's points.")


class GameEndEntry(_Logged):
    """The last entry of every game."""

    winner = s.IntegerField(allow_null=True)
    end_reason = Choice(events.EndReason)


class UnknownEntry(_Logged):
    """An entry of a type that a later release adds. Skip it."""


class Entry(Tagged):
    """A line of the log. Its `type` says which fields it has."""

    variants = {
        log.EntryType.JOIN: JoinEntry,
        log.EntryType.LEAVE: LeaveEntry,
        log.EntryType.INVITE: InviteEntry,
        log.EntryType.DECLINE: DeclineEntry,
        log.EntryType.DEAL: DealEntry,
        log.EntryType.PLAY: PlayEntry,
        log.EntryType.DRAW: DrawEntry,
        log.EntryType.PASS: PassEntry,
        log.EntryType.FORFEIT: ForfeitEntry,
        log.EntryType.ROUND_END: RoundEndEntry,
        log.EntryType.GAME_END: GameEndEntry,
    }
    otherwise = UnknownEntry


class GameNews(Shape):
    """One of your games has changed."""

    id = s.UUIDField()
    status = Choice(Status)
    version = s.IntegerField()
    your_turn = s.BooleanField()
    gone = s.BooleanField(required=False, help_text="You no longer have a place at that table.")


class GameNewsWithView(Game, GameNews):
    """What `view=true` makes of GameNews, for as long as you may see the game."""


class Nudge(Shape):
    """An empty object: the event's name says what to read again."""
