"""The log and the chat as sentences."""

from collections.abc import Sequence

from rich.text import Text

from games.engine.cards import CARDS, TWO
from games.terminal import endings, faces
from games.terminal.api import Json
from games.terminal.house_rules import lowest_wins
from games.terminal.words import count, is_mine, seat_name, who

_SEATING = {"join": "sat down", "leave": "left", "invite": "was invited", "decline": "declined"}
_DEEDS_TOLD = 4


def sentence(game: Json, entry: Json) -> Text | None:
    """An entry in words, or None for a type that is newer than this client.

    The seats that are forfeited in `game` are told as their stand-ins: see `before`.
    """
    kind = entry["type"]
    if other := entry.get("moved_to"):
        return Text(f"Quick match moved {seat_name(_with_marks(game, entry))} to table {other}.")
    if kind in _SEATING:
        did = "was removed" if entry.get("removed") else _SEATING[kind]
        return Text(f"{seat_name(_with_marks(game, entry))} {did}.", "dim")
    if kind not in _TELLERS:
        return None
    text = _TELLERS[kind](game, entry)
    if entry.get("excused") and endings.past_time_limit(game, entry["at"]):
        text.append(" (Time limit.)", "dim")
    elif entry.get("by") == "timeout":
        excuse = "; excused" if entry.get("excused") else ""
        text.append(f" (Time ran out, so the server moved{excuse}.)", "yellow")
    elif entry.get("auto"):
        text.append(" (Autoplay: no choice.)", "dim")
    elif entry.get("planned"):
        text.append(" (By plan.)", "dim")
    return text


def before(game: Json, forfeits: Sequence[Json], entry: Json) -> Json:
    """The game with only those seats forfeited that were so before `entry`."""
    later = {forfeit["seat"] for forfeit in forfeits if forfeit["seq"] >= entry["seq"]}
    seats = [
        seat | {"forfeited": False} if seat["seat"] in later else seat for seat in game["seats"]
    ]
    return game | {"seats": seats}


def deeds(moves: Sequence[Json]) -> Text:
    """One seat's moves in one breath: "drew 3♣, then played 4♠". Of many, only the last."""
    *first, last = [_deed(move) for move in moves[-_DEEDS_TOLD:]]
    told = Text(", ").join([*first, Text.assemble("then ", last) if first else last])
    return Text(f"made {len(moves)} moves. It last ") + told if len(moves) > _DEEDS_TOLD else told


def outcome(game: Json, end: Json) -> str:
    """Why the game ended, and who won. `end` is as for `endings.reason`."""
    winner = end["winner"]
    tie = "First place is shared." if game["status"] == "finished" else ""
    result = tie if winner is None else f"{who(game, winner)} won the game."
    return f"{endings.reason(game, end)} {result}".strip()


def message(game: Json, said: Json) -> Text:
    name = "You" if is_mine(game, said["seat"]) else seat_name(said)
    why = "went with its author's account" if said.get("deleted") else "hidden by a moderator"
    return Text.assemble((f"{name}: ", "bold magenta"), said["text"] or (f"({why})", "dim"))


def _with_marks(game: Json, entry: Json) -> Json:
    """A seating entry, which has only a name, with what else its seat shows of the account."""
    seats = [seat for seat in game["seats"] if seat["username"] == entry["username"]]
    known = ("is_bot_account", "display_name")
    return entry | {field: seat.get(field) for seat in seats for field in known}


def _deal(game: Json, entry: Json) -> Text:
    dealt = f" {who(game, entry['dealer'])} dealt and turned up "
    return Text.assemble(
        (f"\nRound {entry['round']}.", "bold"), dealt, faces.card(entry["starter"]), "."
    )


def _deed(entry: Json) -> Text:
    """A move, without who made it."""
    if entry["type"] != "play":
        return Text.assemble("drew ", _taken(entry)) if entry["type"] == "draw" else Text("passed")
    text = Text.assemble("played ", faces.card(entry["card"]))
    if entry["suit"] != CARDS[entry["card"]].suit:
        text += Text.assemble(" and named ", faces.suit(entry["suit"]))
    return text


def _move(game: Json, entry: Json) -> Text:
    text = Text.assemble(f"{who(game, entry['seat'])} ", _deed(entry), ".")
    if penalty := entry.get("penalty"):
        text += Text.assemble(f" {who(game, penalty['seat'])} took ", _taken(penalty), ".")
    elif _stacks(game["rules"], entry):
        text.append(" That adds 2 to take.")
    if entry.get("skipped") is not None:
        text.append(f" {who(game, entry['skipped'])} missed a turn.")
    if entry.get("reversed"):
        text.append(" Play turned round.")
    if entry.get("reshuffled"):
        text.append(" The discards were reshuffled.")
    return text


def _stacks(rules: Json, entry: Json) -> bool:
    is_two = "card" in entry and CARDS[entry["card"]].rank == TWO
    return bool(is_two and rules["draw_two"] and rules["penalty"] == "stack")


def _taken(taking: Json) -> Text:
    cards = taking["cards"]
    return faces.spread(cards) if cards else Text(count(taking["count"], "card"))


def _forfeit(game: Json, entry: Json) -> Text:
    return Text(endings.forfeit(game, entry["seat"], entry["reason"]), "yellow")


def _round_end(game: Json, entry: Json) -> Text:
    result, winner = "The lowest hands tied, so nobody scores.", entry["winner"]
    if lowest_wins(game):
        won = "The lowest hands tied." if winner is None else f"{who(game, winner)} won the round."
        result = f"{won} Everyone adds the points left in their hand."
    elif winner is not None:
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
    "play": _move,
    "draw": _move,
    "pass": _move,
    "forfeit": _forfeit,
    "round_end": _round_end,
    "game_end": _game_end,
}
