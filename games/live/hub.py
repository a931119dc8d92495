"""Fills this process's feeds. Wake-ups make that quick, and a regular sweep makes it certain."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar
from uuid import UUID

from django.db import DatabaseError

from accounts.auth import tokens
from accounts.auth.tokens import Claim
from config.db.postgres import listener
from config.db.sql import OUTAGES, is_postgres
from config.db.thread_pool import Overloaded, ThreadPool
from games.live import news
from games.live.feeds import Feed, GameFeed, InboxFeed, Look, PollFeed, Position
from games.live.news import News
from games.play import fast_path
from games.store import clubs, recent, wakeups
from games.store.clubs import Membership
from games.store.table import Table

K = TypeVar("K")
V = TypeVar("V")
F = TypeVar("F", bound=Feed)
BATCH = 50
MAX_SWEEP_SECONDS = 5
logger = logging.getLogger(__name__)


class Audience(NamedTuple):
    """The feeds that are to hear of a game, each with its position before the game was read."""

    feeds: dict[GameFeed, Position]
    inboxes: dict[InboxFeed, int]

    def drop_all_but(self, usable: Collection[Claim]) -> None:
        _drop_all_but(usable, self.feeds)
        _drop_all_but(usable, self.inboxes)


class Hub:
    """Keeps the open feeds and fills them. It lives on the event loop, and reads in a thread."""

    def __init__(self) -> None:
        self._games: dict[UUID, set[GameFeed]] = {}
        self._inboxes: dict[int, set[InboxFeed]] = {}
        # Games that may have changed, each with the accounts whose inboxes may care.
        self._stale: dict[UUID, set[int]] = defaultdict(set)
        self._unchecked_inboxes: set[int] = set()
        self._work = asyncio.Event()
        self._wanted = asyncio.Event()
        self._sweep_at = 0.0

    def add(self, feed: Feed) -> None:
        """Adds a feed and looks at once for news that came after the view read the game."""
        if isinstance(feed, GameFeed):
            self._games.setdefault(feed.game_id, set()).add(feed)
            self._mark(feed.game_id)
        elif isinstance(feed, InboxFeed):
            self._inboxes.setdefault(feed.user_id, set()).add(feed)
            self._check_soon(feed)
        self._wanted.set()

    def discard(self, feed: Feed) -> None:
        if isinstance(feed, GameFeed):
            _discard(self._games, feed.game_id, feed)
        elif isinstance(feed, InboxFeed):
            _discard(self._inboxes, feed.user_id, feed)

    async def run(self) -> None:
        # Until someone follows or plays something here, listening would be waste.
        while not (self._wanted.is_set() or recent.any_game()):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wanted.wait(), 1)
        self._threads = ThreadPool("hub", 1)
        async with asyncio.TaskGroup() as tasks:
            if is_postgres():
                tasks.create_task(listener.listen({wakeups.CHANGED: self._heard}, self._sweep_soon))
            else:
                soon = asyncio.get_running_loop().call_soon_threadsafe
                wakeups.local_listeners.append(lambda payload: soon(self._heard, payload))
            await self._keep_up()

    async def _keep_up(self) -> None:
        while True:
            await self._work.wait()
            self._work.clear()
            try:
                await self._step()
            except (*OUTAGES, Overloaded, DatabaseError) as error:
                if not isinstance(error, (*OUTAGES, Overloaded)):  # As in the midst of a restore.
                    logger.exception("Cannot look for news")
                await asyncio.sleep(0.5)
                self._sweep_soon()

    def _heard(self, payload: str) -> None:
        game_id, user_ids = wakeups.read(payload)
        interested = [user_id for user_id in user_ids if user_id in self._inboxes]
        feeds = self._games.get(game_id, ())
        moved = wakeups.read_move(payload) if recent.latest(game_id) else None
        step = moved and fast_path.follow(game_id, moved)
        if not (moved and step):
            recent.evict(game_id)
        elif self._pass_on(moved, step):
            interested = [each for each in interested if not self._pass_to(each, moved, step.table)]
            feeds = ()
        if interested or feeds:
            self._mark(game_id, *interested)

    def _pass_on(self, moved: wakeups.Moved, step: recent.Step) -> bool:
        """Tells the game's feeds of a move. False if one of them lacks more than that."""
        behind = [f for f in self._games.get(step.table.id, ()) if f.seq < moved.version]
        if any((f.seq, f.stamp) != (moved.from_version, moved.from_stamp) for f in behind):
            return False
        if any(feed.onlooker for feed in behind):  # Only a read shows that it is still a member.
            return False
        if behind:
            if not step.entries:  # The table was loaded, and the move not seen.
                return False
            look = Look.of(step.table)
            for feed in behind:
                feed.follow(*step, look)
        return True

    def _pass_to(self, user_id: int, moved: wakeups.Moved, table: Table) -> bool:
        """Tells an account's inboxes of a move. False if one of them lacks more than that.

        Only a read can show such a one that the id at this table is still its account's.
        """
        inboxes = [f for f in self._inboxes[user_id] if f.versions.get(table.id, 0) < moved.version]
        if any(inbox.stamps.get(table.id) != moved.from_stamp for inbox in inboxes):
            return False
        for inbox in inboxes:
            self._tell_inbox(inbox, table)
        return True

    def _mark(self, game_id: UUID, *user_ids: int) -> None:
        self._stale[game_id].update(user_ids)
        self._work.set()

    def _check_soon(self, inbox: InboxFeed) -> None:
        self._unchecked_inboxes.add(inbox.user_id)
        self._work.set()

    def _sweep_soon(self) -> None:
        self._sweep_at = 0.0
        self._work.set()

    async def _step(self) -> None:
        if time.monotonic() >= self._sweep_at:
            await self._sweep()
        if self._unchecked_inboxes:
            users, self._unchecked_inboxes = list(self._unchecked_inboxes), set()
            await self._check_inboxes(users)
        if self._stale:
            await self._deliver(
                {id_: self._stale.pop(id_) for id_ in list(islice(self._stale, BATCH))}
            )
        if self._stale:
            self._work.set()

    async def _deliver(self, batch: dict[UUID, set[int]]) -> None:
        # Feeds that open during the read are not covered by it. They ask for another.
        audiences = {game_id: self._audience(game_id, users) for game_id, users in batch.items()}
        found = await self._read(audiences)
        for item in found.news:
            game_id = item.table.id
            recent.put(recent.Step(item.table))
            try:
                audiences[game_id].drop_all_but(found.usable)
                self._tell(item, audiences[game_id], found.members)
                del audiences[game_id]
            except Exception:
                logger.exception("Cannot tell the news of game %s", game_id)
        for game_id, (feeds, inboxes) in audiences.items():
            if game_id in found.gone:
                for each in (*feeds, *[inbox for inbox, told in inboxes.items() if told]):
                    each.reset()
            # Their clients reconnect, and then only a game that cannot be read fails again.
            for feed in feeds:
                feed.outlet.close()

    def _audience(self, game_id: UUID, user_ids: set[int]) -> Audience:
        inboxes = (inbox for user_id in user_ids for inbox in self._inboxes.get(user_id, ()))
        return Audience(
            {feed: Position(feed.seq, feed.chat) for feed in self._games.get(game_id, ())},
            {inbox: inbox.versions.get(game_id, 0) for inbox in inboxes},
        )

    async def _read(self, audiences: dict[UUID, Audience]) -> news.Batch:
        streamed, claims, memberships = {}, set(), set()
        for game_id, (feeds, inboxes) in audiences.items():
            claims |= {feed.claim for feed in (*feeds, *inboxes)}
            memberships |= {feed.membership for feed in feeds if feed.membership}
            if got := [was for feed, was in feeds.items() if not isinstance(feed, PollFeed)]:
                streamed[game_id] = Position(min(p.seq for p in got), min(p.chat for p in got))
        try:
            read = partial(news.read, list(audiences), streamed, claims, memberships)
            return await self._threads.run(read)
        except (*OUTAGES, Overloaded):
            raise
        except Exception:
            logger.exception("Cannot read the news of games %s", ", ".join(map(str, audiences)))
            return news.Batch([], (), (), ())

    def _tell(self, item: News, audience: Audience, members: Collection[Membership]) -> None:
        table, entries, chat = item
        for feed, was in audience.feeds.items():
            undone = feed.reset_if_undone(table, entries, was)
            if not (undone or feed.close_if_shut_out(table, members)):
                feed.update(table, entries, chat.get(feed.user_id, ()))
        if entries and entries[-1].seq < table.version:
            self._mark(table.id)
        for inbox, told in audience.inboxes.items():
            if inbox.is_undone(table, told):
                inbox.reset()
            else:
                self._tell_inbox(inbox, table)

    def _tell_inbox(self, inbox: InboxFeed, table: Table) -> None:
        if inbox.is_unexpected_invitation(table):
            self._check_soon(inbox)
        elif chunk := inbox.event(table):
            inbox.outlet.write(chunk)

    async def _sweep(self) -> None:
        began = time.monotonic()
        await self._check_tokens()
        await self._check_onlookers()
        await self._check_games()
        await self._check_inboxes(list(self._inboxes))
        # On SQLite this is the only way to hear of other processes. With very many feeds, sweeps
        # spread out so as to take only a small share of the time.
        least, spread = (1.0, 30) if is_postgres() else (0.1, 10)
        pause = min(max(least, spread * (time.monotonic() - began)), MAX_SWEEP_SECONDS)
        self._sweep_at = time.monotonic() + pause
        asyncio.get_running_loop().call_later(pause + 0.01, self._work.set)

    async def _check_tokens(self) -> None:
        feeds: list[Feed] = [f for feeds in self._games.values() for f in feeds]
        feeds += [f for feeds in self._inboxes.values() for f in feeds]
        if feeds:
            usable = await self._threads.run(partial(tokens.usable, {f.claim for f in feeds}))
            for feed in feeds:
                if feed.claim not in usable:
                    feed.outlet.close()

    async def _check_onlookers(self) -> None:
        """Ends the feeds of those who watched as members of a club, and are none by now."""
        feeds = [feed for feeds in self._games.values() for feed in feeds if feed.onlooker]
        if asked := {feed.membership for feed in feeds if feed.membership}:
            members = await self._threads.run(partial(clubs.existing, asked))
            for feed in feeds:
                if feed.membership not in members:
                    self._mark(feed.game_id)

    async def _check_games(self) -> None:
        if not self._games:
            return
        followed = list(self._games)
        found = await self._threads.run(partial(news.counts, followed))
        for game_id in followed:
            counts = found.get(game_id)
            if not counts or any(feed.lags(*counts) for feed in self._games.get(game_id, ())):
                self._mark(game_id)

    async def _check_inboxes(self, users: list[int]) -> None:
        if not users:
            return
        found = await self._threads.run(partial(news.open_games, users))
        for user_id in users:
            for inbox in self._inboxes.get(user_id, ()):
                for game_id in inbox.expect(found[user_id]):
                    self._mark(game_id, user_id)


def _drop_all_but(usable: Collection[Claim], feeds: dict[F, V]) -> None:
    for feed in [feed for feed in feeds if feed.claim not in usable]:
        feed.outlet.close()
        del feeds[feed]


def _discard(groups: dict[K, set[F]], key: K, feed: F) -> None:
    if feeds := groups.get(key):
        feeds.discard(feed)
        if not feeds:
            del groups[key]


hub = Hub()
run = hub.run
