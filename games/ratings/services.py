"""Statistics and ratings. They change in the commit that ends a game, and so exactly once."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.db.models import Sum
from openskill.models import PlackettLuce, PlackettLuceRating

from config.db import instances
from games.models import Game, Seat, Standing, Status
from games.ratings import standings
from games.ratings.standings import NEWCOMER_RATING
from games.store import locks
from games.store.table import Table

_MODEL = PlackettLuce()
# The rating shown is skill less three times the doubt, scaled by this.
_SCALE = 40
_CHANGES = ("rating_change", "mu_change", "sigma_change")


def record(table: Table) -> None:
    """Adds a game that has just finished to its players' standings, and stores what it added."""
    if table.status != Status.FINISHED or table.decks:
        return
    by_user = locks.standings(table.seated_ids)
    seats = instances.read(Seat, "game_id = %s ORDER BY number", [table.id])
    game = Game(id=table.id, winner=table.winner, rated=table.rated)  # All that is counted of it.
    players = [(seat, by_user[seat.user_id]) for seat in seats if seat.user_id]
    won = standings.earned(table.id)
    played = table.last_round is not None
    if table.rated:
        _rate(players, played=played)
    for seat, standing in players:
        seat.points_counted, seat.rounds_counted = won.points[seat.number], won.rounds[seat.number]
        instances.update(seat, ["points_counted", "rounds_counted", *_CHANGES])
        seat.game = game
        _count(standing, seat, +1)
        enough = standing.rated_games >= standings.GAMES_TO_ESTABLISH
        if table.rated and played and enough and not standing.established:
            _try_to_establish(standing, by_user.keys() - {standing.pk})
    _save(by_user.values())


def take_back(seats: Sequence[Seat]) -> None:
    """Undoes `record` for the seats of games that this transaction has marked as voided."""
    by_user = locks.standings({seat.user_id for seat in seats if seat.user_id})
    for seat, standing in [(seat, by_user[seat.user_id]) for seat in seats if seat.user_id]:
        _count(standing, seat, -1)
        if seat.rating_change is not None:
            _shift(standing, *[-getattr(seat, name) for name in _CHANGES])
    stored = [seat.pk for seat in seats if seat.rating_change is not None]
    Seat.objects.filter(pk__in=stored).update(**dict.fromkeys(_CHANGES, 0))
    for standing in by_user.values():
        if not standing.early_games:
            _sum_changes(standing)
        standing.established = standing.established and standings.is_established(standing.pk)
        standing.opponents = None
    _save(by_user.values())


def spare(game_id: UUID, user_id: int) -> None:
    """Gives one player back the rating that a game cost them. The game itself still counts."""
    standing = locks.standings([user_id])[user_id]
    seats = Seat.objects.filter(game=game_id, user=user_id, rating_change__isnull=False)
    if changes := seats.values_list(*_CHANGES).first():
        _shift(standing, *[-change for change in changes])
        seats.update(**dict.fromkeys(_CHANGES, 0))
        _save([standing])


def _try_to_establish(standing: Standing, just_played: set[int]) -> None:
    """Reads the player's games only once they have had enough opponents, which may be never."""
    if standing.opponents is None:
        met = standings.opponents_of(standing.pk)
    else:
        met = just_played | set(map(int, standing.opponents.split()))
    enough = standings.OPPONENTS_TO_ESTABLISH
    standing.opponents = " ".join(map(str, sorted(met)[:enough]))
    standing.established = len(met) >= enough and standings.is_established(standing.pk)


def _save(changed: Collection[Standing]) -> None:
    for standing in changed:
        instances.update(standing, [f.name for f in Standing._meta.fields if not f.primary_key])


def _count(standing: Standing, seat: Seat, sign: int) -> None:
    for name, amount in standings.contribution(seat).items():
        setattr(standing, name, getattr(standing, name) + sign * amount)


def _rate(players: Sequence[tuple[Seat, Standing]], *, played: bool) -> None:
    """Moves each player's estimate, and notes the change in their seat."""
    ranks = [float(seat.rank or 0) for seat, _ in players]
    after = _MODEL.rate([[_skill(standing)] for _, standing in players], ranks=list(ranks))
    for (seat, standing), rank, [new] in zip(players, ranks, after, strict=True):
        old = _skill(standing)
        change = round(NEWCOMER_RATING + _SCALE * new.ordinal()) - _rating(standing)
        alone_last = rank == max(ranks) and ranks.count(rank) == 1
        barred = not played or alone_last or seat.forfeit_order is not None
        # Any game lessens the doubt, which alone can lift a loser.
        if barred and (change > 0 or new.ordinal() > old.ordinal()):
            change, new = 0, old
        seat.rating_change = change
        seat.mu_change, seat.sigma_change = new.mu - old.mu, new.sigma - old.sigma
        _shift(standing, change, seat.mu_change, seat.sigma_change)


def _skill(standing: Standing) -> PlackettLuceRating:
    return _MODEL.rating(standing.mu, standing.sigma)


def _rating(standing: Standing) -> int:
    return NEWCOMER_RATING if standing.rating is None else standing.rating


def _shift(standing: Standing, rating: int, mu: float, sigma: float) -> None:
    skill = _skill(standing)
    standing.rating = _rating(standing) + rating
    standing.mu, standing.sigma = skill.mu + mu, skill.sigma + sigma


def _sum_changes(standing: Standing) -> None:
    """Makes the rating a newcomer's plus its stored changes, which drops whatever 1.0 had given."""
    standing.rating = standing.mu = standing.sigma = None
    if standing.rated_games:
        sums = {f"all_{name}": Sum(name, default=0) for name in _CHANGES}
        for seats in (Seat.objects.all(), standings.kept_seats()):
            _shift(standing, *seats.filter(user_id=standing.pk).aggregate(**sums).values())
