"""Short ways to games that are over."""

import random
from functools import partial
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from games.engine.game import legal_moves
from games.engine.log import By
from games.models import Seat, Standing
from games.play.draft import Draft
from games.play.tables import stored
from games.play.writing import change
from tests.support.players import ok, seat_all


def play(game, until=lambda table: False, seed=0):
    """Makes every seat's moves in one commit, to the end or `until`. Gives the table."""
    return change(UUID(game["id"]), partial(_play, until=until, seed=seed)).table


def foresee(game, seed=0):
    """The table as `play` would leave it."""
    draft = Draft(stored(UUID(game["id"])), timezone.now())
    _play(draft, lambda table: False, seed)
    return draft.table


def _play(draft, until, seed):
    rng = random.Random(seed)
    while not (draft.table.over or until(draft.table)):
        seat = draft.game.round.turn
        moves = legal_moves(draft.game, seat)
        stand_in = seat in draft.game.forfeits or seat not in draft.game.people
        draft.move(seat, rng.choice(moves[:-1] or moves), By.BOT if stand_in else By.PLAYER)


def one_round(*players, **body):
    """A rated game of one round, played out. Gives its first player's view."""
    game = seat_all(players, **{"rated": True, "max_rounds": 1} | body)
    play(game)
    return players[0].view(game)


def walkover(winner, loser, **body):
    """A rated game that is resigned before a card is played."""
    return ok(loser.act(seat_all([winner, loser], **{"rated": True} | body), "resign"))


def profile(player):
    return ok(player.get(f"users/{player.name}/"))


def every(player, path, **query):
    page = ok(player.get(path, **query))
    rows = page["results"]
    while page["next"]:
        page = ok(player.http.get(page["next"]))
        rows += page["results"]
    return rows


def ratings(player, **query):
    return every(player, f"users/{player.name}/ratings/", **query)


def as_if_counted_by_1_0():
    """1.0 stored nothing with the seats, and gave a leaver all that the stand-in won."""
    for seat in Seat.objects.exclude(points_counted=None):
        ends = seat.game.log.filter(type="round_end", fields__winner=seat.number)
        Standing.objects.filter(user=seat.user_id).update(
            points=F("points") + seat.score - seat.points_counted,
            rounds_won=F("rounds_won") + ends.count() - seat.rounds_counted,
            early_games=F("rated_games"),
        )
    stored = ("points_counted", "rounds_counted", "rating_change", "mu_change", "sigma_change")
    Seat.objects.update(**dict.fromkeys(stored))
