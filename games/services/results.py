"""Statistics and ratings. They change in the commit that ends a game, and so exactly once."""

from collections import Counter
from collections.abc import Sequence

from openskill.models import PlackettLuce

from games.engine.game import ranks
from games.engine.log import EntryType
from games.models import MoveLogEntry, Standing, Status
from games.store.table import Table

_MODEL = PlackettLuce()
# The rating shown is skill less three times the doubt, scaled so that a newcomer has 1,000.
_START, _SCALE = 1000, 40


def record(table: Table) -> None:
    game = table.game
    if game is None or table.status != Status.FINISHED or table.decks:
        return
    standings = _locked(table.seated_ids)
    round_ends = MoveLogEntry.objects.filter(game_id=table.id, type=EntryType.ROUND_END)
    rounds_won = Counter(end["winner"] for end in round_ends.values_list("fields", flat=True))
    by_seat = {seat: standings[p.user_id] for seat, p in enumerate(table.places) if p.user_id}
    for seat, standing in by_seat.items():
        standing.games += 1
        standing.wins += seat == table.winner
        standing.forfeits += seat in game.forfeits
        standing.rounds_won += rounds_won[seat]
        standing.points += game.scores[seat]
    if table.rated:
        _rate(list(by_seat.values()), ranks(game))
    # An upsert, because the ORM's bulk_update builds a CASE for every column and is far slower.
    Standing.objects.bulk_create(
        by_seat.values(),
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=[field.name for field in Standing._meta.fields if not field.primary_key],
    )


def _locked(user_ids: list[int]) -> dict[int, Standing]:
    """Always in the order of ids, so that two games ending together cannot deadlock."""
    new = [Standing(user_id=user_id) for user_id in sorted(user_ids)]
    Standing.objects.bulk_create(new, ignore_conflicts=True)
    rows = Standing.objects.select_for_update().filter(pk__in=user_ids).order_by("pk")
    return {standing.user_id: standing for standing in rows}


def _rate(standings: Sequence[Standing], final_ranks: Sequence[int]) -> None:
    teams = [[_MODEL.rating(standing.mu, standing.sigma)] for standing in standings]
    rated = _MODEL.rate(teams, ranks=[float(rank) for rank in final_ranks])
    for standing, [skill] in zip(standings, rated, strict=True):
        standing.rated_games += 1
        standing.mu, standing.sigma = skill.mu, skill.sigma
        standing.rating = round(_START + _SCALE * skill.ordinal())
