"""A tournament as the API shows it."""

from games.engine.log import Fields
from games.engine.rules import read_rules
from games.models import Status
from games.tournaments.scoring import POINT, Tally
from games.tournaments.selectors import Progress


def tournament_view(progress: Progress, user_id: int | None) -> Fields:
    tournament, entrant = progress.tournament, progress.entrants.get(user_id or 0)
    inside = entrant is not None or tournament.organiser_id == user_id
    undated = tournament.status == Status.WAITING and tournament.starts_at is None
    return {
        "id": tournament.pk,
        "name": tournament.name,
        "status": tournament.status,
        "end_reason": tournament.end_reason or None,
        "organiser": tournament.organiser.username,
        "visibility": tournament.visibility,
        "invite_code": (inside and tournament.invite_code) or None,
        "stage": tournament.stage,
        "stages": tournament.stages,
        "table_size": tournament.table_size,
        "game": tournament.game | {"rules": read_rules(tournament.game["rules"])._asdict()},
        "created_at": tournament.created_at,
        "starts_at": tournament.starts_at,
        "expires_at": tournament.due_at if undated else None,
        "started_at": tournament.started_at,
        "finished_at": tournament.finished_at,
        "you": entrant and {"state": entrant.state, "game": progress.running.get(entrant.user_id)},
        "standings": [_line(progress, tally) for tally in progress.standings],
    }


def _line(progress: Progress, tally: Tally) -> Fields:
    entrant = progress.entrants[tally.player]
    return {
        "rank": tally.rank,
        "username": entrant.user.username,
        "is_bot_account": entrant.user.is_bot_account,
        "state": entrant.state,
        "points": tally.points / POINT,
        "games": len(tally.seats),
        "byes": entrant.byes,
        "opponents_points": float(tally.opponents_points / POINT),
        "card_points": tally.card_points,
    }
