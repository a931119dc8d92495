"""A tournament as the API shows it."""

from games.engine.log import Fields
from games.models import Status
from games.tournaments import terms
from games.tournaments.models import Adjustment, Tournament
from games.tournaments.scoring import POINT, Tally
from games.tournaments.tallies import Progress


def heading(tournament: Tournament) -> Fields:
    """The fields that are the same for every viewer, apart from the standings."""
    undated = tournament.status == Status.WAITING and tournament.starts_at is None
    return {
        "id": tournament.pk,
        "name": tournament.name,
        "description": tournament.description,
        "status": tournament.status,
        "end_reason": tournament.end_reason or None,
        "organiser": tournament.organiser.username,
        "visibility": tournament.visibility,
        "club": tournament.club and tournament.club._asdict(),
        "stage": tournament.stage,
        "stages": tournament.stages,
        "table_size": tournament.table_size,
        "game": terms.of(tournament),
        "late_entry": tournament.late_entry,
        "pause_seconds": tournament.pause_seconds,
        "entrants": tournament.entrant_count,
        "created_at": tournament.created_at,
        "starts_at": tournament.starts_at,
        "expires_at": tournament.due_at if undated else None,
        "started_at": tournament.started_at,
        "next_stage_at": tournament.next_stage_at,
        "finished_at": tournament.finished_at,
    }


def preview(tournament: Tournament) -> Fields:
    if tournament.takes_entrants and tournament.entrant_count < Tournament.MAX_ENTRANTS:
        state = "open"
    else:
        state = "started" if tournament.status == Status.ACTIVE else "closed"
    shown = ("name", "description", "entrants", "stages", "table_size", "game", "starts_at")
    whole = heading(tournament)
    host = {
        "host": whole["organiser"],
        "host_display_name": tournament.organiser.display_name or None,
    }
    return {"state": state} | host | {name: whole[name] for name in shown}


def standings(progress: Progress) -> list[Fields]:
    return [_line(progress, tally) for tally in progress.standings]


def adjustment_view(adjustment: Adjustment) -> Fields:
    reason = adjustment.reason or None
    return {"points": adjustment.points / POINT, "reason": reason, "at": adjustment.at}


def _line(progress: Progress, tally: Tally) -> Fields:
    entrant = progress.entrants[tally.player]
    return {
        "rank": tally.rank,
        "username": entrant.username,
        "display_name": entrant.display_name or None,
        "is_bot_account": entrant.is_bot_account,
        "state": entrant.state,
        "points": tally.points / POINT,
        "adjustments": list(map(adjustment_view, progress.adjustments[tally.player])),
        "games": len(tally.seats),
        "byes": entrant.byes,
        "opponents_points": float(tally.opponents_points / POINT),
        "card_points": tally.card_points,
    }
