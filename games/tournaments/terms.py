"""The terms on which a tournament's games are played."""

from typing import Any

from games.engine.clocks import DAY
from games.engine.rules import Rules, Scoring, read_rules
from games.lobby import hosting
from games.tournaments.models import Tournament

Terms = dict[str, Any]
# One round, and time enough for people who look once a day: see `simulate_waits --days`.
USUAL_GAME: Terms = {
    "rules": Rules(scoring=Scoring.LOWEST_WINS)._asdict(),
    "turn_seconds": DAY,
    "max_rounds": 1,
    "time_limit_seconds": 21 * DAY,
    "rated": False,
}


def of(tournament: Tournament) -> Terms:
    """The stored terms, with the default of each rule that is newer than they are."""
    terms: Terms = tournament.game
    return terms | {"rules": read_rules(terms["rules"])._asdict()}


def changed(terms: Terms, changes: Terms) -> Terms:
    return terms | changes | {"rules": terms["rules"] | changes.get("rules", {})}


def plan(tournament: Tournament) -> hosting.Plan:
    """The table that a tournament asks for."""
    return hosting.Plan(**tournament.game)._replace(
        rules=read_rules(tournament.game["rules"]),
        players=tournament.table_size,
        visibility=tournament.visibility,
        club=tournament.club,
    )
