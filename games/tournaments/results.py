"""What the end or the voiding of a game does to its tournament."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from games.models import Seat
from games.play import hooks
from games.ratings import services as ratings
from games.store.table import Table
from games.tournaments import messages, selectors, stages, tallies
from games.tournaments.models import EntrantState


def _count_game(table: Table) -> None:
    if not table.tournament_id:
        return
    at_risk = []
    for entrant in tallies.recount(table.tournament_id, table.seated_ids):
        if entrant.spared_game_id == table.id:
            ratings.spare(table.id, entrant.user_id)
        one_short = entrant.tally["forfeits_running"] == stages.FORFEITS_TO_DROP - 1
        if one_short and entrant.state == EntrantState.PLAYING:
            at_risk.append(entrant.user_id)
    if at_risk:
        tournament = selectors.stored(table.tournament_id)
        # Entrants are dropped only as a stage begins.
        if not tournament.over and tournament.stage + 2 <= tournament.stages:
            messages.notify("tournament_forfeit", tournament, at_risk, messages.ONE_MORE_FORFEIT)


def _count_again(game_ids: Collection[UUID]) -> None:
    seats = Seat.objects.filter(game__in=game_ids, game__tournament_id__isnull=False)
    players = defaultdict(set)
    for tournament_id, user_id in seats.values_list("game__tournament_id", "user"):
        assert tournament_id
        players[tournament_id].add(user_id)
    for tournament_id in sorted(players):
        tallies.stop_keeping(tournament_id)
        tallies.recount(tournament_id, players[tournament_id])


hooks.on_game_end.append(_count_game)
hooks.on_result_changed.append(_count_again)
