"""The `plan` command, and the plan's lines on the table."""

import re
from collections.abc import Sequence

from rich.text import Text

from games.engine.cards import DECK, EIGHT, parse_card, parse_suit
from games.terminal import faces, narration
from games.terminal.api import Api, Json
from games.terminal.options import number
from games.terminal.screen import Screen
from games.terminal.trouble import Trouble

_HOW = 'Write cards, a suit after an Eight, and perhaps a stop: "plan 5h kh 8s clubs stop=1".'


def obey(api: Api, screen: Screen, game: Json, typed: str) -> Json:
    """Sets or ends the plan, and gives the game. With no cards, it offers an order first."""
    path = f"games/{game['id']}/"
    if typed.lower() in ("off", "end", "stop", "none"):
        api.delete(f"{path}plan/")
        screen.say("You have no plan now.")
        return api.get(path)
    plan = read_typed(typed)
    if not plan["cards"] or not (game["round"] and game["you"]):
        offer = api.get(f"{path}plan/offer/")  # Where there is no hand, its refusal says why.
        plan |= {"round": offer["round"], "cards": offer["cards"]}
        screen.say(Text.assemble("A sensible order: ", faces.spread(offer["cards"])))
        starts = "It is your turn, so it starts at once. " if game["you"]["legal_moves"] else ""
        if not screen.confirm(f"{starts}Let the server play your cards in this order?"):
            raise Trouble(f"Nothing was changed. {_HOW}")
    elif missing := [card for card in plan["cards"] if card not in game["you"]["hand"]]:
        raise Trouble(f"Not in your hand: {' '.join(missing)}. Nothing was changed.")
    return api.put(f"{path}plan/", **{"round": game["round"]["number"]} | plan)


def read_typed(typed: str) -> Json:
    """The fields of a plan in words such as `5h kh 8s clubs stop=1`."""
    plan: Json = {"cards": [], "suits": {}}
    for word in re.findall(r"[^\s,:>]+", re.sub(r"\s*=\s*", "=", typed.lower())):
        name, is_setting, value = word.partition("=")
        if is_setting and name in ("stop", "stop_at"):
            plan["stop_at"] = number("stop", value, 0, len(DECK))
        else:
            _add(plan, word)
    return plan


def _add(plan: Json, word: str) -> None:
    cards = plan["cards"]
    try:
        card = parse_card(word)
    except ValueError:
        try:
            suit = parse_suit(word)
        except ValueError:
            raise Trouble(f'"{word}" is not a card. {_HOW}') from None
        if not (cards and cards[-1].startswith(EIGHT)):
            raise Trouble(f"Only an Eight names a suit. {_HOW}") from None
        plan["suits"][cards[-1]] = suit.value
        return
    if card in cards:
        raise Trouble(f"{card} is in the plan twice.")
    cards.append(str(card))


def lines(game: Json, moves: Sequence[Json]) -> list[Text]:
    """What plans have done in `moves`, and what the plan is or why it waits."""
    plan, told = game["you"]["plan"], []
    if moves:
        ended = not plan and moves[-1]["round"] != game["round"]["number"]
        end = ". It ended with its round." if ended else "."
        told.append(Text.assemble("Your plan ", narration.deeds(moves), end))
    if plan:
        told.append(_why_it_waits(game, plan) if game["you"]["your_turn"] else _order(plan))
    return told


def _order(plan: Json) -> Text:
    if not plan["cards"]:
        return Text("Your plan makes only the moves that leave no choice.")
    return Text.assemble("Your plan is set: ", faces.spread(plan["cards"]))


def _why_it_waits(game: Json, plan: Json) -> Text:
    playable = {move["card"] for move in game["you"]["legal_moves"] if "card" in move}
    if lacking := faces.in_order(playable - set(plan["cards"])):
        why = "The plan waits for you, because you can play a card that it lacks: "
        return Text.assemble(why, faces.spread(lacking))
    return Text("The plan waits for you, because a rival is low on cards.")
