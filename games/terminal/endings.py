"""Why a game ended, and how a seat was lost."""

from datetime import datetime

from games.terminal.api import Json
from games.terminal.words import count, is_mine, owner, who

_FORFEITS = {
    "resigned": "resigned",
    "timeout": "forfeited after three timeouts without a move",
    "removed": "was removed from the game",
}
_TIME_LIMIT = "The game reached its time limit, so the server played the last round out."
_CALLED_OFF = {
    "host_left": "The host closed this table.",
    "expired": "This table did not fill in time.",
    "moderator": "A moderator stopped this game.",
}


def forfeit(game: Json, seat: int, reason: str | None) -> str:
    # The other cause of a removal is a deleted account, whose owner is not here to read this.
    if reason == "removed" and is_mine(game, seat):
        return "A moderator removed you from this game."
    return f"{owner(game, seat)} {_FORFEITS.get(reason or '', 'forfeited')}."


def reason(game: Json, end: Json) -> str:
    """Why the game ended. `end` is the `game_end` entry, or the view of a game that is over."""
    late = past_time_limit(game, end.get("at") or end["finished_at"])
    match end["end_reason"]:
        case "target_score":
            best = max(game["seats"], key=lambda seat: seat["score"])
            target = count(game["rules"]["target_score"], "point")
            reached = f"{who(game, best['seat'])} reached the target of {target}."
            return f"{_TIME_LIMIT} {reached}" if late else reached
        case "forfeit" if sum(not seat["forfeited"] for seat in game["seats"]) > 1:
            return "Only bots were left, so the game ended."
        case "forfeit":
            return "Only one player was left, so the game ended."
        case "round_limit" if late:
            return _TIME_LIMIT
        case "round_limit":
            return f"The game was set to end after {count(game['max_rounds'], 'round')}."
    return _CALLED_OFF.get(end["end_reason"], "")


def footnotes(game: Json) -> list[str]:
    """What the final standings do not say by themselves."""
    seats = [seat for seat in game["seats"] if seat["rank"]]
    notes = [forfeit(game, s["seat"], s.get("forfeit_reason")) for s in seats if s["forfeited"]]
    if any(a["rank"] > b["rank"] and a["score"] > b["score"] for a in seats for b in seats):
        notes.append("A forfeit ranks below the rest, whatever the score.")
    if game.get("voided"):
        notes.append("A moderator voided this game, so it counts for no rating or statistics.")
    return notes


def past_time_limit(game: Json, time: str) -> bool:
    limit = game.get("ends_at")
    return limit is not None and datetime.fromisoformat(time) >= datetime.fromisoformat(limit)
