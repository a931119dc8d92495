"""The log and the chat as sentences."""

from rich.text import Text

from games.engine.cards import CARDS
from games.terminal import faces
from games.terminal.api import Json
from games.terminal.words import count, is_mine, seat_name, who

_SEATING = {"join": "sat down", "leave": "left", "invite": "was invited", "decline": "declined"}
_FORFEITS = {
    "resigned": "resigned",
    "timeout": "ran out of time three times and forfeited",
    "removed": "was removed from the game",
}
_ENDINGS = {
    "forfeit": "The game ended by forfeit.",
    "round_limit": "The game reached its last round.",
    "host_left": "The host closed this table.",
    "expired": "This table did not fill in time.",
    "moderator": "A moderator stopped this game.",
}


def sentence(game: Json, entry: Json) -> Text | None:
    """None for a type of entry that is newer than this client."""
    kind = entry["type"]
    if kind in _SEATING:
        did = "was removed" if entry.get("removed") else _SEATING[kind]
        return Text(f"{seat_name(entry)} {did}.", "dim")
    if kind not in _TELLERS:
        return None
    text = _TELLERS[kind](game, entry)
    if entry.get("by") == "timeout":
        text.append(" (Time ran out, so the server moved.)", "yellow")
    return text


def outcome(game: Json, end: Json) -> str:
    """`end` is the `game_end` entry, or the view of a game that is over."""
    winner = end["winner"]
    result = "" if winner is None else f"{who(game, winner)} won the game."
    words = f"{_ENDINGS.get(end['end_reason'], '')} {result}".strip()
    return words or "The game ended in a tie."


def message(game: Json, said: Json) -> Text:
    name = "You" if is_mine(game, said["seat"]) else seat_name(said)
    hidden = ("(hidden by a moderator)", "dim")
    return Text.assemble((f"{name}: ", "bold magenta"), said["text"] or hidden)


def _deal(game: Json, entry: Json) -> Text:
    dealt = f" {who(game, entry['dealer'])} dealt and turned up "
    return Text.assemble(
        (f"\nRound {entry['round']}.", "bold"), dealt, faces.card(entry["starter"]), "."
    )


def _play(game: Json, entry: Json) -> Text:
    text = Text.assemble(f"{who(game, entry['seat'])} played ", faces.card(entry["card"]))
    if entry["suit"] != CARDS[entry["card"]].suit:
        text += Text.assemble(" and named ", faces.suit(entry["suit"]))
    text.append(".")
    if entry.get("skipped") is not None:
        text.append(f" {who(game, entry['skipped'])} missed a turn.")
    if entry.get("reversed"):
        text.append(" Play turned round.")
    if (penalty := entry.get("penalty")) and penalty["count"]:
        text += Text.assemble(f" {who(game, penalty['seat'])} took ", _taken(penalty), ".")
    return text


def _draw(game: Json, entry: Json) -> Text:
    return Text.assemble(f"{who(game, entry['seat'])} drew ", _taken(entry), ".")


def _taken(taking: Json) -> Text:
    cards = taking["cards"]
    return faces.spread(cards) if cards else Text(count(taking["count"], "card"))


def _pass(game: Json, entry: Json) -> Text:
    return Text(f"{who(game, entry['seat'])} passed.")


def _forfeit(game: Json, entry: Json) -> Text:
    if entry["reason"] == "removed" and is_mine(game, entry["seat"]):
        return Text("A moderator removed you from this game.", "yellow")
    did = _FORFEITS.get(entry["reason"], "forfeited")
    return Text(f"{who(game, entry['seat'])} {did}.", "yellow")


def _round_end(game: Json, entry: Json) -> Text:
    result = "The lowest hands tied, so nobody scores."
    if (winner := entry["winner"]) is not None:
        result = f"{who(game, winner)} won the round and {count(entry['points'], 'point')}."
    lines = [Text(("Everyone passed. " if entry["blocked"] else "") + result, "bold green")]
    lines += [
        Text.assemble(f"  {who(game, seat)} held ", faces.spread(faces.in_order(hand)))
        for seat, hand in enumerate(entry["hands"])
        if hand
    ]
    return Text("\n").join(Text.assemble(line) for line in lines)


def _game_end(game: Json, entry: Json) -> Text:
    return Text(outcome(game, entry), "bold green")


_TELLERS = {
    "deal": _deal,
    "play": _play,
    "draw": _draw,
    "pass": _pass,
    "forfeit": _forfeit,
    "round_end": _round_end,
    "game_end": _game_end,
}
