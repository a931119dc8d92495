"""Checks the entries in which people and bots come to a table, or leave it, before the deal."""

from games.engine.log import EntryType
from games.records.format import HOUSE_RULES_FORMAT
from games.records.replay import Place, PlaceState, Replayed
from games.records.settings import Settings
from games.records.values import Value

_NAME = r"[A-Za-z0-9_-]{1,30}"


def check_seating(entry: Value, type_: EntryType, table: Replayed, settings: Settings) -> None:
    places = table.places
    entry.field("round").must_be_absent()
    seat = entry.field("seat").integer(0, len(places) - 1)
    if not table.arrivals:
        if not _host_sits_anywhere(settings):
            entry.field("seat").must_be(0, "the host joins first")
        entry.field("bot").must_be(None, "the host is a person")
    if type_ in (EntryType.LEAVE, EntryType.DECLINE):
        _check_departure(entry, type_, seat, places[seat])
        if seat == table.arrivals[0]:
            _check_host_leaves(entry, places)
        return
    entry.field("removed").must_be_absent()
    if type_ is EntryType.JOIN and places[seat].state is PlaceState.INVITED:
        entry.must_be({"username": places[seat].username, "bot": None}, "the seat is held")
    elif places[seat].state is not PlaceState.OPEN:
        entry.field("seat").expected("an open seat")
    elif type_ is EntryType.JOIN and not entry.field("bot").absent:
        _check_bot(entry, settings.rated)
    else:
        _check_newcomer(entry, places)
        if type_ is EntryType.JOIN and table.arrivals:
            entry.field("seat").must_be(places.index(Place()), "the lowest open seat")


def _host_sits_anywhere(settings: Settings) -> bool:
    """Whoever plays a game's deals again keeps their seat."""
    return bool(settings.shuffle.preset) and settings.format_version >= HOUSE_RULES_FORMAT


def _check_departure(entry: Value, type_: EntryType, seat: int, place: Place) -> None:
    state = PlaceState.TAKEN if type_ is EntryType.LEAVE else PlaceState.INVITED
    if place.state is not state:
        entry.field("seat").expected(f"a seat that is {state}")
    entry.must_be({"username": place.username, "bot": place.bot}, "who has the seat")
    if not entry.field("removed").absent:
        entry.field("removed").flag()


def _check_host_leaves(entry: Value, places: list[Place]) -> None:
    if any(place.state is PlaceState.INVITED for place in places):
        entry.field("seat").expected("a seat that is not the host's (someone is invited)")
    entry.field("removed").must_be_absent()


def _check_bot(entry: Value, rated: bool) -> None:
    if rated:
        entry.field("bot").must_be(None, "the game is rated")
    entry.field("bot").text(_NAME, "a bot's level")
    entry.field("username").must_be(None, "a bot has no name")


def _check_newcomer(entry: Value, places: list[Place]) -> None:
    entry.field("bot").must_be(None)
    username = entry.field("username")
    if username.raw is not None:  # A deleted account has no name.
        name = username.text(_NAME, "a username or null").lower()
        if any(place.username and place.username.lower() == name for place in places):
            username.expected("someone who has no seat yet")
