"""Why a game ended, and how a seat was lost."""

from datetime import datetime

from games.terminal.api import Json
from games.terminal.house_rules import lowest_wins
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
    match end["end_reason"]:
        case "target_score":
            best = max(game["seats"], key=lambda seat: seat["score"])
            target = count(game["rules"]["target_score"], "point")
            name = who(game, best["seat"])
            if lowest_wins(game):
                return f"{name} reached {target}, which ends the game. The lowest score wins."
            return f"{name} reached the target of {target}."
        case "forfeit" if sum(not seat["forfeited"] for seat in game["seats"]) > 1:
            return "Only bots were left, so the game ended."
        case "forfeit":
            return "Only one player was left, so the game ended."
        case "time_limit":
            return _TIME_LIMIT
        # Games that their time limit ended before release 2.0 are stored with this reason.
        case "round_limit" if game["last_round"]["number"] < game["max_rounds"]:
            return _TIME_LIMIT
        case "round_limit":
            return f"The game was set to end after {count(game['max_rounds'], 'round')}."
    return _CALLED_OFF.get(end["end_reason"], "")


def footnotes(game: Json) -> list[str]:
    """What the final standings do not say by themselves."""
    seats = [seat for seat in game["seats"] if seat["rank"]]
    notes = [forfeit(game, s["seat"], s.get("forfeit_reason")) for s in seats if s["forfeited"]]
    way = -1 if lowest_wins(game) else 1
    if any(
        a["rank"] > b["rank"] and way * (a["score"] - b["score"]) > 0 for a in seats for b in seats
    ):
        notes.append("A forfeit ranks below the rest, whatever the score.")
    if game.get("voided"):
        notes.append("A moderator voided this game, so it counts for no rating or statistics.")
    return notes


def past_time_limit(game: Json, time: str) -> bool:
    limit = game.get("ends_at")
    return limit is not None and datetime.fromisoformat(time) >= datetime.fromisoformat(limit)
