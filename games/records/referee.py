"""Goes through a log and checks each entry against the rules and the entries before it."""

from typing import cast

from games.engine.autoplay import forced_move
from games.engine.cards import Suit
from games.engine.events import Dealt, Drew, EndReason, Event, ForfeitReason
from games.engine.game import Game, ends_turn, legal_moves
from games.engine.log import MOVE_TYPES, SEATING_TYPES, By, EntryType, Fields, read_move, write
from games.engine.moves import DRAW, IllegalMove, Refusal
from games.engine.plan import could_be_planned
from games.engine.rules import TIMEOUTS_TO_FORFEIT
from games.records.format import HOUSE_RULES_FORMAT
from games.records.replay import PlaceState, Replayed
from games.records.seating import check_seating
from games.records.settings import Settings
from games.records.time_limit import TimeLimit
from games.records.values import Value

ABORTS = (EndReason.HOST_LEFT, EndReason.EXPIRED, EndReason.MODERATOR)
_WHILE_WAITING = (*sorted(SEATING_TYPES), EntryType.GAME_END)
_WHILE_ACTIVE = (*sorted(MOVE_TYPES), EntryType.FORFEIT, EntryType.GAME_END)
_ONLY_WHEN_THEY_APPLY = ("round", "seat", "skipped", "reversed", "penalty", "reshuffled")
_MARKS = ("auto", "planned", "excused")
_REFUSALS = {
    Refusal.CARD_NOT_IN_HAND: ("card", "a card in the seat's hand"),
    Refusal.CARD_NOT_PLAYABLE: ("card", "a card that may be played on the top card"),
    Refusal.SUIT_NOT_ALLOWED: ("suit", "the card's own suit (no other may be named here)"),
    Refusal.STOCK_EMPTY: ("type", "a play or a pass (the stock is empty)"),
    Refusal.STOCK_NOT_EMPTY: ("type", "a play or a draw (the stock has cards)"),
    Refusal.ALREADY_DRAWN: ("type", "a play or a pass (the seat has drawn its one card)"),
    Refusal.FORFEITED: ("seat", "a seat that is not yet forfeited"),
}


def check_log(log: Value, settings: Settings) -> Replayed:
    """The table at the end of a log in which nothing is wrong."""
    referee = _Referee(settings)
    entries = log.items()
    for seq, item in enumerate(entries, start=1):
        referee.check(Value(item.raw, seq=seq))
    if not referee.table.end_reason:
        log.refuse(f"expected game_end as the last entry, but the log stops at seq {len(entries)}")
    return referee.table


class _Referee:
    def __init__(self, settings: Settings) -> None:
        self.table = Replayed(
            settings.rules, settings.players, settings.shuffle, settings.max_rounds
        )
        self._settings = settings
        self._limit = TimeLimit(settings.time_limit, settings.ends_at)
        self._deserted = False
        self._timeout_goes_on = False  # The server plays a timed-out turn whole, with no break.
        self._excused = False  # Of the entry before.

    def check(self, entry: Value) -> None:
        table = self.table
        entry.field("seq").must_be(entry.seq)
        at = entry.field("at").time()
        if table.end_reason:
            entry.refuse("expected no entry after game_end")
        type_ = entry.field("type").choice(*self._types_allowed())
        if type_ in SEATING_TYPES:
            check_seating(entry, type_, table, self._settings)
        elif type_ is EntryType.DEAL:
            self._limit.check_deal(entry, first=table.game is None)
        elif type_ is EntryType.GAME_END and table.between_rounds:
            self._check_limit(entry, self._limit.has_come(at))
        elif type_ is EntryType.GAME_END and not table.due:
            reasons = [EndReason.MODERATOR] if table.game else ABORTS
            entry.field("end_reason").choice(reasons, "the rules do not end the game here")
        elif table.game and type_ is EntryType.FORFEIT:
            self._check_forfeit(entry)
        elif table.game and type_ in MOVE_TYPES:
            self._check_move(entry, type_, table.game)
        if type_ not in MOVE_TYPES:
            for mark in _MARKS:
                entry.field(mark).must_be_absent()
        if event := self._follow(entry):
            _check_outcome(entry, event)
        self._deserted = not table.arrivals
        self._timeout_goes_on = (
            isinstance(event, Drew)
            and entry.field("by").raw == By.TIMEOUT
            and not ends_turn(DRAW, event.seat, cast(Game, table.game))
        )
        self._excused = not entry.field("excused").absent

    def _types_allowed(self) -> tuple[tuple[EntryType, ...], str]:
        table = self.table
        if isinstance(table.due, Dealt) and self._settings.time_limit:
            return (EntryType.DEAL, EntryType.GAME_END), "a round is over"
        if table.due:
            return (write(table.due).type,), "it follows from the entry before"
        if table.game is None:
            taken = [place.state is PlaceState.TAKEN for place in table.places]
            if self._deserted:
                return (EntryType.GAME_END,), "the last person has left"
            if not any(taken):
                return (EntryType.JOIN,), "the host joins first"
            if all(taken):
                return (EntryType.DEAL,), "the last seat has been taken"
            return _WHILE_WAITING, "a seat is still free"
        if self._timeout_goes_on:
            return tuple(sorted(MOVE_TYPES)), "a timed-out turn is played to its end"
        if (seat := self._out_of_time()) is not None:
            return (EntryType.FORFEIT,), f"seat {seat} has timed out three times without a move"
        return _WHILE_ACTIVE, "a round is in play"

    def _check_limit(self, entry: Value, late: bool) -> None:
        """Checks the end of a game in which nobody has reached the target."""
        if isinstance(self.table.due, Dealt) and not late:
            entry.field("type").must_be(EntryType.DEAL, "the time limit has not come")
        if late and self._settings.format_version >= HOUSE_RULES_FORMAT:
            entry.field("end_reason").must_be(EndReason.TIME_LIMIT, "the time limit has come")
        else:
            entry.field("end_reason").must_be(EndReason.ROUND_LIMIT)

    def _out_of_time(self) -> int | None:
        forfeits = self.table.game.forfeits if self.table.game else ()
        for seat, timeouts in enumerate(self.table.timeouts):
            if timeouts >= TIMEOUTS_TO_FORFEIT and seat not in forfeits:
                return seat
        return None

    def _check_forfeit(self, entry: Value) -> None:
        places, reason = self.table.places, entry.field("reason")
        seat = entry.field("seat").integer(0, len(places) - 1)
        if (late := self._out_of_time()) is not None:
            entry.must_be(
                {"seat": late, "reason": ForfeitReason.TIMEOUT}, "three timeouts without a move"
            )
        elif places[seat].bot:
            reason.must_be(ForfeitReason.REMOVED, "the seat is a bot's")
        else:
            allowed = (ForfeitReason.RESIGNED, ForfeitReason.REMOVED)
            reason.choice(allowed, "the seat has not timed out three times without a move")

    def _check_move(self, entry: Value, type_: EntryType, game: Game) -> None:
        seat, by = game.round.turn, entry.field("by")
        entry.field("seat").must_be(seat, "the seat on turn")
        if seat not in game.people or seat in game.forfeits:
            by.must_be(By.BOT, "the seat is a bot's, or forfeited")
        elif self._timeout_goes_on:
            by.must_be(By.TIMEOUT, "a timed-out turn is played to its end")
        else:
            by.choice((By.PLAYER, By.TIMEOUT), "a person has the seat")
        if type_ is EntryType.PLAY:
            entry.field("card").card()
            entry.field("suit").choice(Suit)
        elif by.raw == By.TIMEOUT and legal_moves(game, seat)[0].card:
            entry.field("type").must_be(EntryType.PLAY, "a timed-out turn plays a card if it can")
        self._check_planned(entry, game)
        self._check_auto(entry, game)
        self._check_excused(entry)

    def _check_planned(self, entry: Value, game: Game) -> None:
        planned = entry.field("planned")
        if planned.absent:
            return
        if self._settings.format_version < HOUSE_RULES_FORMAT:
            planned.expected("nothing (this format has no plans)")
        planned.must_be(True)
        entry.field("by").must_be(By.PLAYER, "a plan moves for a player")
        entry.field("auto").must_be_absent()
        made = read_move(cast(str, entry.field("type").raw), cast(Fields, entry.raw))
        if not could_be_planned(game, made):
            planned.expected("nothing (no plan makes that move)")

    def _check_auto(self, entry: Value, game: Game) -> None:
        auto = entry.field("auto")
        if auto.absent:
            return
        auto.must_be(True)
        entry.field("by").must_be(By.PLAYER, "autoplay moves for a player")
        made = read_move(cast(str, entry.field("type").raw), cast(Fields, entry.raw))
        if made != forced_move(game):
            auto.expected("nothing (the move was not forced)")

    def _check_excused(self, entry: Value) -> None:
        excused = entry.field("excused")
        if self._timeout_goes_on and self._excused == excused.absent:
            excused.expected("the same as in the draw before (a turn is excused whole)")
        if excused.absent:
            return
        excused.must_be(True)
        entry.field("by").must_be(By.TIMEOUT, "only a timed-out turn is excused")
        if self._settings.time_limit is None:
            excused.expected("nothing (the game has no time limit)")
        if not (self._settings.slow or self._limit.has_come(entry.field("at").time())):
            excused.expected("nothing (the clock is under an hour, and time is not up)")

    def _follow(self, entry: Value) -> Event | None:
        try:
            return self.table.follow(cast(Fields, entry.raw))
        except IllegalMove as refusal:
            field, what = _REFUSALS[refusal.code]
            entry.field(field).expected(what)


def _check_outcome(entry: Value, event: Event) -> None:
    type_, round_, seat, fields = write(event)
    place = {"round": round_, "seat": seat}
    right = {name: value for name, value in place.items() if value is not None}
    entry.must_be(right)
    why = "by the secret and entropy, or the preset deck" if type_ is EntryType.DEAL else ""
    entry.must_be(fields, why)
    for name in _ONLY_WHEN_THEY_APPLY:
        if name not in right and name not in fields:
            entry.field(name).must_be_absent()
