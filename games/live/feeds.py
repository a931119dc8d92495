"""What one open request follows, and how far it has got."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from accounts.auth.tokens import Claim
from accounts.limits import Quota
from config.api.streaming import Outlet
from games.engine.log import Fields
from games.live.events import CHAT_EDITED, GAME_CHANGED, RESET, chat_event, event, log_events
from games.projections.access import may_see, sight_of
from games.projections.game import game_view, summary
from games.store.clubs import Membership
from games.store.table import Entry, Table


class Look(NamedTuple):
    """Digests of who is at a table, and of what can change there with no log entry."""

    version: int
    accounts: int
    details: int
    clocks: int

    @classmethod
    def of(cls, table: Table) -> "Look":
        columns = [
            (place.user_id, place.username, place.display_name, place.away_until)
            for place in table.places
        ]
        accounts, *details = zip(*columns, strict=True)
        clocks = table.deadline, table.ends_at
        return cls(table.version, hash(accounts), hash(tuple(details)), hash(clocks))

    def differs_silently(self, earlier: "Look") -> bool:
        """Whether something has changed that the entries since `earlier` do not account for."""
        if self.version == earlier.version:
            return self != earlier
        return self.accounts == earlier.accounts and self.details != earlier.details


def _orders_of(table: Table, user_id: int) -> tuple[str, int] | None:
    """The viewer's own autoplay and their edits to plans, of which nobody else is told.

    Not the plan itself, which moves change: the next wake-up would be taken for an edit, and so
    give away that a rival had set a plan.
    """
    if (seat := table.seat_of(user_id)) is None:
        return None
    return table.places[seat].autoplay, table.places[seat].plan_edits


class Position(NamedTuple):
    """How far a feed has got in a game's log and chat."""

    seq: int
    chat: int


class Feed:
    __slots__ = ("claim", "outlet", "user_id")
    quota = Quota.STREAMS
    outlet: Outlet

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.user_id = claim.user_id

    def reset(self) -> None:
        """Tells the client to start afresh, and ends."""
        self.outlet.write(RESET)
        self.outlet.close()


class GameFeed(Feed):
    """One game's log and chat."""

    __slots__ = (
        "at",
        "chat",
        "chat_edits",
        "game_id",
        "invite_code",
        "look",
        "membership",
        "onlooker",
        "orders",
        "seq",
        "stamp",
    )

    def __init__(self, claim: Claim, table: Table, after: int, invite_code: str) -> None:
        super().__init__(claim)
        self.game_id = table.id
        self.invite_code = invite_code
        self.membership = (table.club.id, self.user_id) if table.club else None
        # Whether only that membership lets it watch, so that the hub must keep asking about it.
        self.onlooker = not may_see(table, self.user_id, invite_code)
        self.seq = after
        self.at: datetime | None = None  # That entry's time, which tells it from another.
        self.chat, self.chat_edits = table.chat_count, table.chat_edits
        self.stamp, self.look = table.stamp, Look.of(table)
        self.orders = _orders_of(table, self.user_id)

    def events(self, table: Table, entries: Sequence[Entry]) -> bytes:
        """Those of `entries` that come next for this feed, as its viewer may see them now."""
        if last := self._last_among(entries):
            self.at = last.at
        if not entries or not entries[0].seq <= self.seq + 1 <= entries[-1].seq:
            return b""
        fresh = entries[self.seq + 1 - entries[0].seq :]
        self.seq, self.at = fresh[-1].seq, fresh[-1].at
        return log_events(fresh, sight_of(table, self.user_id))

    def reset_if_undone(self, table: Table, entries: Sequence[Entry], was: Position) -> bool:
        """Ends the feed if the database has lost some of what it sent, as a standby may have.

        `was` is its position before `table` was read: moves may have been passed on since.
        """
        last = self._last_among(entries)
        rewritten = last is not None and last.at != self.at
        if undone := rewritten or table.version < was.seq or table.chat_count < was.chat:
            self.reset()
        return undone

    def _last_among(self, entries: Sequence[Entry]) -> Entry | None:
        within = entries and entries[0].seq <= self.seq <= entries[-1].seq
        return entries[self.seq - entries[0].seq] if within else None

    def lags(self, version: int, chat_count: int, chat_edits: int, stamp: int) -> bool:
        moved_on = (self.seq, self.chat, self.stamp) != (version, chat_count, stamp)
        return moved_on or self.chat_edits < chat_edits

    def follow(self, table: Table, entries: Sequence[Entry], look: Look) -> None:
        """Like `update`, for a feed that lacks only one move, which did not end the game."""
        self.stamp, self.look = table.stamp, look
        self.outlet.write(self.events(table, entries))

    def finished(self, table: Table) -> bool:
        return table.over and self.seq >= table.version

    def close_if_shut_out(self, table: Table, members: Collection[Membership]) -> bool:
        """Ends the feed if its viewer may see the table no longer."""
        self.onlooker = not may_see(table, self.user_id, self.invite_code)
        if shut_out := self.onlooker and self.membership not in members:
            self.outlet.close()
        return shut_out

    def update(self, table: Table, entries: Sequence[Entry], chat: Sequence[Fields]) -> None:
        chunk = b"".join([chat_event(said) for said in chat if said["number"] > self.chat])
        self.chat = max(self.chat, table.chat_count)
        if table.chat_edits > self.chat_edits:
            self.chat_edits = table.chat_edits
            if table.place_of(self.user_id) is not None:
                chunk += CHAT_EDITED
        look, orders = Look.of(table), _orders_of(table, self.user_id)
        switched = orders and self.orders and orders != self.orders
        if switched or look.differs_silently(self.look):
            chunk += GAME_CHANGED
        self.stamp, self.look, self.orders = table.stamp, look, orders
        if chunk := chunk + self.events(table, entries):
            self.outlet.write(chunk)
        if self.finished(table):
            self.outlet.close()


class PollFeed(GameFeed):
    """A long poll. It only says when there is news, and the view is then asked for the answer."""

    __slots__ = ()
    quota = Quota.LONG_POLLS

    def reset_if_undone(self, table: Table, entries: Sequence[Entry], was: Position) -> bool:
        if undone := table.version < was.seq:
            self.outlet.close()
        return undone

    def follow(self, table: Table, entries: Sequence[Entry], look: Look) -> None:
        self.update(table, entries, ())

    def update(self, table: Table, entries: Sequence[Entry], chat: Sequence[Fields]) -> None:
        self.chat, self.chat_edits = table.chat_count, table.chat_edits
        self.stamp = table.stamp
        if table.version > self.seq or table.over:
            self.outlet.close()


class InboxFeed(Feed):
    """Every open game and invitation of one account."""

    __slots__ = ("ended", "expected", "looks", "stamps", "versions", "whole_views")

    def __init__(self, claim: Claim, *, whole_views: bool) -> None:
        super().__init__(claim)
        self.whole_views = whole_views
        self.versions: dict[UUID, int] = {}  # Of the open games that it has been told about.
        self.stamps: dict[UUID, int] = {}
        self.looks: dict[UUID, int] = {}
        self.expected: Collection[UUID] = ()
        self.ended: UUID | None = None  # A second wake-up may follow the last news of a game.

    def expect(self, stored: dict[UUID, tuple[int, int]]) -> Collection[UUID]:
        """Notes and gives the games whose version or stamp is not that of its last news of them."""
        told = {(id_, (version, self.stamps[id_])) for id_, version in self.versions.items()}
        self.expected = {game_id for game_id, _ in told ^ stored.items()} or ()
        return self.expected

    def is_undone(self, table: Table, told: int) -> bool:
        """Whether the game has gone back from `told`, its version here before `table` was read."""
        return table.version < told or (table.id == self.ended and not table.over)

    def is_unexpected_invitation(self, table: Table) -> bool:
        """Whether it is a new invitation, which may be beyond the few shown from each host."""
        if table.over or table.id in self.versions or table.id in self.expected:
            return False
        return table.place_of(self.user_id) != table.seat_of(self.user_id)

    def event(self, table: Table) -> bytes:
        mine, told = table.place_of(self.user_id) is not None, self.versions.get(table.id, 0)
        if told > table.version or table.id == self.ended or not (mine or told):
            return b""
        # Autoplay or a plan can take or hand back a turn with no new version.
        viewed = self.whole_views and (Look.of(table), _orders_of(table, self.user_id))
        # After a failover, `updated_at` tells a version from the lost one with its number.
        look = hash((table.waiting_on == self.user_id, viewed, table.updated_at))
        known = told == table.version and look == self.looks[table.id]
        if mine and not table.over:
            self.versions[table.id], self.stamps[table.id] = table.version, table.stamp
            self.looks[table.id] = look
            if known:
                return b""
        else:
            for kept in (self.versions, self.stamps, self.looks):
                kept.pop(table.id, None)
            self.ended = table.id if table.over else self.ended
        data = summary(table, self.user_id)
        if self.whole_views and may_see(table, self.user_id, member=mine):
            data |= game_view(table, self.user_id)
        return event(data if mine else data | {"gone": True})
