"""The settings with which clients fill in a club's new table."""

from games.engine.rules import read_rules
from games.lobby import hosting
from games.tournaments.terms import Terms, changed

_PLAN = hosting.Plan()
_SETTINGS = ("players", "turn_seconds", "max_rounds", "time_limit_seconds", "rated")
USUAL_GAME: Terms = {name: getattr(_PLAN, name) for name in _SETTINGS} | {
    "rules": _PLAN.rules._asdict()
}


def complete(stored: Terms) -> Terms:
    """Stored settings, with the default of each rule that is newer than they are."""
    return stored | {"rules": read_rules(stored["rules"])._asdict()}


def checked(terms: Terms, changes: Terms) -> Terms:
    """The settings after `changes`. Refuses those with which no table could be opened."""
    new = changed(complete(terms), changes)
    new["time_limit_seconds"] = new["time_limit_seconds"] or None
    hosting.check(hosting.Plan(**new)._replace(rules=read_rules(new["rules"])), "game.")
    return new
