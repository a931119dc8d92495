"""One game, drawn: the seats, the piles, the hand, and what to do next."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from games.engine.rules import ROUND_LIMIT
from games.terminal import endings, faces, narration
from games.terminal.api import Json
from games.terminal.faces import glyph
from games.terminal.house_rules import differences, lowest_wins
from games.terminal.words import (
    away_until,
    count,
    duration,
    is_host,
    is_mine,
    moment,
    my_turn,
    owner,
    time_left,
    who,
)

_ROOMY = 72  # From this width, the piles lie beside the seats.


def panel(game: Json, width: int, notices: Sequence[Text] = ()) -> Panel:
    parts: list[RenderableType] = [_seats(game, width >= _ROOMY)]
    if game["round"] and width >= _ROOMY:
        both = Table.grid(expand=True, padding=(0, 2))
        both.add_column(ratio=1)
        both.add_column(width=24)
        both.add_row(parts[0], _piles(game["round"]))
        parts = [both]
    elif game["round"]:
        parts.append(_piles(game["round"]))
    if game["round"] and game["you"]:
        parts += _hand(game, width - 4)
    return Panel(
        Group(*parts, *notices, advice(game)),
        title=Text(title(game), "bold"),
        title_align="left",
        border_style="green" if my_turn(game) else "bright_black",
    )


def summary(game: Json, notices: Sequence[Text] = (), *, end_told: bool = False) -> Text:
    """The table in sentences. `end_told` says that the log has just given the outcome."""
    seats = "; ".join(
        f"{owner(game, seat['seat'])}: {', '.join(filter(None, _standing(game, seat)))}"
        for seat in game["seats"]
    )
    lines = [Text(f"{title(game)}. {seats}.")]
    if round_ := game["round"]:
        top, suit = faces.card(round_["top_card"]), round_["suit"]
        lines.append(Text.assemble("Top card ", top, f". Follow {suit}. Stock {round_['stock']}."))
        if game["you"]:
            hand = faces.spread(faces.in_order(game["you"]["hand"]))
            lines.append(Text.assemble("Your hand: ", hand))
    return Text("\n").join([*lines, *notices, _afterword(game) if end_told else advice(game)])


def title(game: Json) -> str:
    stage = {"waiting": "Waiting for players", "finished": "Game over", "aborted": "Called off"}
    now = f"Round {game['round']['number']}" if game["round"] else stage.get(game["status"], "Game")
    if game["round"] and game["round"]["number"] == round_limit(game):
        now += " (the last)"
    return f"{now}, {terms(game)}"


def round_limit(game: Json) -> int | None:
    """The number of the last round, if the host chose one."""
    limit: int = game.get("max_rounds", ROUND_LIMIT)
    return limit if limit < ROUND_LIMIT else None


def terms(game: Json) -> str:
    marks = [mark for mark in ("rated", "practice", "club") if game.get(mark)]
    if tournament := game.get("tournament"):
        marks.append(f"tournament stage {tournament['stage']}")
    clock = f"{duration(game['turn_seconds'])} a turn"
    target = game["rules"]["target_score"]
    length = [f"lowest wins at {target}" if lowest_wins(game) else f"first to {target}"]
    if rounds := round_limit(game):
        length.append(f"{count(rounds, 'round')} at most")
    if game["round"] and game.get("ends_at"):
        length.append(f"ends {moment(game['ends_at'])}")
    elif seconds := game.get("time_limit_seconds"):
        length.append(f"over in {duration(seconds)}")
    return ", ".join([*length, clock, *marks])


def advice(game: Json) -> Text:
    if game["status"] == "waiting":
        differing = differences(game["rules"])
        return Text(f"This table has {differing}.\n" if differing else "") + _before_the_deal(game)
    if not game["round"]:
        return Text.assemble((narration.outcome(game, game), "bold"), " ", _afterword(game))
    deadline, owed = game["round"]["deadline"], game["round"]["owed"]
    clock = f" ({time_left(deadline)})" if deadline else ""
    if not my_turn(game):
        turn = game["round"]["turn"]
        name = who(game, turn).replace("The bot ", "the bot ")
        debt = f" They must play a Two or take {owed}." if owed else ""
        return Text(f"Waiting for {name}{clock}.{debt}")
    other = game["you"]["legal_moves"][-1]["action"]
    options = Text(f'Nothing fits: type "{other}".')
    if cards := _playable(game):
        options = Text.assemble("Type ", " ".join(cards).lower(), f" or {other}.")
    return Text.assemble(("Your turn", "bold green"), f"{clock}. ", _demand(game), options)


def _demand(game: Json) -> Text:
    """What narrows the player's choice this turn, if anything."""
    if owed := game["round"]["owed"]:
        return Text(f"Play a Two or take {owed}. ", "bold yellow")
    return Text("Play the card that you drew, or pass. " if game["round"]["drawn"] else "")


def _afterword(game: Json) -> Text:
    offer = "A rematch is open. " if game["rematch_id"] else ""
    again = "standings" if game.get("tournament") else "rematch"
    more = f'{offer}Type "{again}" or "home".' if game["you"] else 'Type "home".'
    return Text(" ".join([*endings.footnotes(game), more]))


def _before_the_deal(game: Json) -> str:
    if game["invited"]:
        return 'You are invited. Type "join" or "decline"; "rules" shows the rules.'
    if game.get("removed"):
        return "The host removed you from this table. You can come back only if they invite you."
    if not game["you"]:
        return 'Type "join" to take a seat; "rules" shows the rules.'
    if not is_host(game):
        return 'The game starts when every seat is taken. You may still "leave".'
    fill = "" if game["rated"] else ', or "start" with bots in the empty seats'
    return f'Share the "link" or "invite NAME"{fill}.'


def _playable(game: Json) -> list[str]:
    return faces.in_order({move["card"] for move in game["you"]["legal_moves"] if "card" in move})


def _seats(game: Json, roomy: bool) -> Table:
    table = Table.grid(padding=(0, 1))
    table.add_column(width=1)
    table.add_column(max_width=24, overflow="crop")
    table.add_column(justify="right" if game["round"] else "left", no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(style="dim", overflow="crop")
    for seat in sorted(game["seats"], key=lambda s: s["rank"] or 0):
        on_turn = bool(game["round"]) and game["round"]["turn"] == seat["seat"]
        first, score, note = _standing(game, seat)
        table.add_row(
            Text(glyph("▶", ">") if on_turn else "", "bold green"),
            Text(owner(game, seat["seat"]), "bold" if on_turn else ""),
            Text(f" {first}", "bold yellow" if first == "1 card" else ""),
            Text(f" {score}"),
            Text(f" {note if roomy or not game['round'] else _less_level(note, seat)}"),
        )
    return table


def _less_level(note: str, seat: Json) -> str:
    return note.removeprefix(seat["bot"] or "").removeprefix(", ")


def _standing(game: Json, seat: Json) -> tuple[str, str, str]:
    """Cards or rank, score, and a note."""
    note = _note(game, seat)
    if game["round"]:
        return count(seat["card_count"], "card"), count(seat["score"], "point"), note
    if rank := seat["rank"]:
        ending = {1: "st", 2: "nd", 3: "rd"}.get(rank, "th")
        return f"{rank}{ending}", count(seat["score"], "point"), note
    state = {"taken": "seated", "open": "free"}.get(seat["state"]) or str(seat["state"])
    host = "host" if seat["username"] and seat["username"] == game["host"] else ""
    return state, "", ", ".join(filter(None, [host, note]))


def _note(game: Json, seat: Json) -> str:
    autoplay = game["round"] and is_mine(game, seat["seat"]) and game["you"].get("autoplay")
    change = None if game.get("voided") else seat.get("rating_change")
    notes = [
        "forfeited" if seat["forfeited"] else seat["bot"],
        "leads" if game["round"] and _leads(game, seat) else "",
        "away" if away_until(game, seat) else "",
        "autoplay" if autoplay == "forced" and not seat["forfeited"] else "",
        "" if change is None else f"rating {change:+}",
    ]
    return ", ".join(filter(None, notes))


def _leads(game: Json, seat: Json) -> bool:
    """Whether it has the best score of the seats still playing, which are not all level."""
    scores = {each["score"] for each in game["seats"] if not each["forfeited"]}
    if len(scores) < 2 or seat["forfeited"]:
        return False
    return bool(seat["score"] == (min(scores) if lowest_wins(game) else max(scores)))


def _piles(round_: Json) -> Table:
    # The seats are listed clockwise, so clockwise is down the list.
    clockwise = round_["direction"] == "clockwise"
    arrow = glyph("↓ down", "down") if clockwise else glyph("↑ up", "up")
    table = Table.grid(padding=(0, 1))
    table.add_row(
        faces.drawn([round_["top_card"]]),
        Text.assemble(
            "Follow ",
            faces.suit(round_["suit"]),
            f"\nStock {round_['stock'] or 'empty'}\n",
            f"Play goes {arrow}",
        ),
    )
    return table


def _hand(game: Json, width: int) -> list[Text]:
    hand, in_row = faces.in_order(game["you"]["hand"]), max((width + 1) // faces.WIDTH, 1)
    if len(hand) > 2 * in_row:
        return [Text.assemble("Your hand: ", faces.spread(hand))]
    rows = [hand[start : start + in_row] for start in range(0, len(hand), in_row)]
    return [Text("Your hand", "dim"), *(faces.drawn(row, _playable(game)) for row in rows)]
