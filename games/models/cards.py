"""Where the cards lie. A pile is its cards' names with spaces between."""

from django.db import models

from games.models.game import Game


class Round(models.Model):
    pk = models.CompositePrimaryKey("game_id", "number")
    game = models.ForeignKey(Game, models.PROTECT, related_name="rounds", db_index=False)
    number = models.SmallIntegerField()
    dealer = models.SmallIntegerField()
    turn = models.SmallIntegerField()
    direction = models.SmallIntegerField()  # 1 is clockwise, -1 counterclockwise.
    stock = models.TextField(blank=True)  # The next card to draw first.
    discards = models.TextField()  # The top card last.
    suit = models.CharField(max_length=8)
    passes = models.SmallIntegerField()
    owed = models.SmallIntegerField(db_default=0)
    drawn = models.BooleanField(db_default=False)
    reshuffles = models.SmallIntegerField(db_default=0)

    class Meta:
        default_permissions = []


class Hand(models.Model):
    """One seat's cards in one round. After the round: the cards it was left with."""

    pk = models.CompositePrimaryKey("game_id", "round_number", "seat")
    game = models.ForeignKey(Game, models.PROTECT, related_name="hands", db_index=False)
    round_number = models.SmallIntegerField()
    seat = models.SmallIntegerField()
    cards = models.TextField(blank=True)

    class Meta:
        default_permissions = []
