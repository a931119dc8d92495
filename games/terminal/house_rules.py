"""A table's rules as they are typed, such as `family twos=miss`, and how they differ in words."""

from collections.abc import Mapping
from typing import Any

from games.engine import rules as engine
from games.terminal.api import Json
from games.terminal.options import SWITCH, choose, number
from games.terminal.trouble import Trouble

RANKS = {
    **{"A": "Aces", "3": "Threes", "4": "Fours", "5": "Fives", "6": "Sixes", "7": "Sevens"},
    **{"9": "Nines", "10": "Tens", "J": "Jacks", "Q": "Queens", "K": "Kings"},
}
_TYPED_RANKS = {
    typed.lower(): rank
    for rank, name in RANKS.items()
    for typed in (rank, name, "six" if rank == "6" else name[:-1])
}
_EIGHTS = {"standard": "suit_if_matching", "anytime": "anytime", "matching": "only_if_matching"}
_DRAWS = {"until": "until_playable", "once": "once_and_pass", "play": "once_and_play"}
_PENALTIES = {"take": "take_and_play", "miss": "take_and_miss", "stack": "stack"}
# word: (the rule's name in the API, its values). The API's own names are understood too.
_CHOICES: dict[str, tuple[str, Mapping[str, Any]]] = {
    "draw_two": ("draw_two", SWITCH),
    "penalty": ("penalty", _PENALTIES),
    "queens": ("skip", SWITCH),
    "aces": ("reverse", SWITCH),
    "eights": ("eights", _EIGHTS),
    "draw": ("draw", _DRAWS),
    "reshuffle": ("reshuffle", SWITCH),
    "scoring": ("scoring", {"highest": "winner_takes", "lowest": "lowest_wins"}),
}
_DIFFERENCES = {
    "anytime": "wild Eights",
    "only_if_matching": "Eights must match",
    "take_and_miss": "Twos cost the turn",
    "stack": "Twos stack",
    "once_and_play": "draw one and play it",
    "once_and_pass": "draw one and pass",
    "lowest_wins": "lowest score wins",
}


def preset(name: str) -> Json:
    """A preset's rules, but for the target score, which is a matter of the game's length."""
    rules = engine.PRESETS[name]._asdict()
    del rules["target_score"]
    return rules


def read_rule(name: str, value: str) -> Json | None:
    """The fields of `rules` that `name=value` sets, or None if it names no rule."""
    if name in _CHOICES:
        field, values = _CHOICES[name]
        return {field: choose(name, value, values)}
    if name == "twos":
        if value in SWITCH:
            return {"draw_two": SWITCH[value]}
        return {"draw_two": True, "penalty": choose(name, value, _PENALTIES, "on", "off")}
    if (switch := name.removesuffix("_rank")) in ("skip", "reverse"):
        if value in SWITCH:
            return {switch: SWITCH[value]}
        if value not in _TYPED_RANKS:
            raise Trouble(f"{name} is off, or a rank other than 2 and 8, such as j or 7.")
        return {switch: True, f"{switch}_rank": _TYPED_RANKS[value]}
    if name in ("hand", "cards", "hand_size"):
        return {"hand_size": number(name, value, engine.MIN_HAND_SIZE, engine.MAX_HAND_SIZE)}
    if name in ("target", "target_score"):
        return {"target_score": number(name, value, 1, engine.MAX_TARGET_SCORE)}
    return None


def fitted(usual: Json, typed: Json, players: int) -> Json:
    """The `usual` rules under the `typed` ones. Hands shrink to fit the deck, unless typed."""
    rules, most = usual | typed, engine.MAX_DEALT // players
    if "hand_size" not in typed and rules.get("hand_size", engine.HAND_SIZE) > most:
        rules["hand_size"] = most
    whole = engine.read_rules(rules)
    if whole.skip_rank == whole.reverse_rank and not (whole.skip and whole.reverse):
        # The server wants two ranks, even if one of them is switched off.
        idle = "reverse_rank" if whole.skip else "skip_rank"
        rules[idle] = "A" if whole.skip_rank == "Q" else "Q"
    if conflict := engine.conflict(engine.read_rules(rules), players):
        raise Trouble(conflict[1])
    return rules


def lowest_wins(game: Json) -> bool:
    return bool(game["rules"]["scoring"] == engine.Scoring.LOWEST_WINS)


def differences(rules: Json) -> str:
    """A line such as "house rules: 5 cards each, Twos stack", or "" for the standard rules."""
    usual, skip, reverse = engine.Rules(), rules["skip_rank"], rules["reverse_rank"]
    found = [
        rules["hand_size"] != usual.hand_size and f"{rules['hand_size']} cards each",
        _DIFFERENCES.get(rules["eights"]),
        _DIFFERENCES.get(rules["penalty"]) if rules["draw_two"] else "ordinary Twos",
        skip != usual.skip_rank and f"{RANKS[skip]} skip" if rules["skip"] else "no skipping",
        reverse != usual.reverse_rank and f"{RANKS[reverse]} turn play round"
        if rules["reverse"]
        else "no turning round",
        _DIFFERENCES.get(rules["draw"]),
        rules["reshuffle"] and "reshuffling",
        _DIFFERENCES.get(rules["scoring"]),
    ]
    told = ", ".join(words for words in found if words)
    return told and f"house rules: {told}"
