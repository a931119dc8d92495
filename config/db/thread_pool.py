"""Threads for blocking work, behind a queue that refuses what it could not get to in time."""

import asyncio
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from queue import SimpleQueue
from typing import Any, TypeVar

from config.db.postgres import pool

T = TypeVar("T")
# Nobody is served well by joining a queue whose head has waited this long.
MAX_WAIT_SECONDS = 5.0


class Overloaded(Exception):
    pass


class _Share:
    """What one caller has of a pool."""

    __slots__ = ("size", "threads")

    def __init__(self, threads: int) -> None:
        self.threads = asyncio.Semaphore(threads)
        self.size = 0


class ThreadPool:
    """Runs one event loop's blocking jobs, each with a borrowed database connection."""

    def __init__(self, name: str, threads: int, capacity: int = 1 << 30, niceness: int = 0) -> None:
        self._capacity = capacity
        self._shares: dict[Hashable, _Share] = {}
        self._threads_each, self._capacity_each = max(1, threads // 2), capacity // 4
        self._jobs: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._arrivals: deque[float] = deque()
        for _ in range(threads):
            threading.Thread(target=self._work, args=(niceness,), name=name, daemon=True).start()

    async def run(self, job: Callable[[], T], size: int = 1) -> T:
        """Runs a job in a thread. It takes `size` of the pool's capacity until it is done."""
        now = time.monotonic()
        if size > self._capacity or now - self._oldest_arrival(now) > MAX_WAIT_SECONDS:
            raise Overloaded
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._capacity -= size
        self._arrivals.append(now)
        self._jobs.put((done, job))
        try:
            return await done
        finally:
            self._capacity += size

    async def run_for(self, caller: Hashable, job: Callable[[], T], size: int) -> T:
        """Like `run`, but one caller gets only half the threads and a quarter of the capacity."""
        share = self._shares.get(caller) or _Share(self._threads_each)
        if size > self._capacity or share.size + size > self._capacity_each:
            raise Overloaded
        self._shares[caller] = share
        share.size += size
        try:
            await self._wait_for_a_thread(share, size)
            try:
                return await self.run(job, size)
            finally:
                share.threads.release()
        finally:
            share.size -= size
            if not share.size:
                del self._shares[caller]

    async def _wait_for_a_thread(self, share: _Share, size: int) -> None:
        if not share.threads.locked():
            await share.threads.acquire()
            return
        self._capacity -= size
        try:
            async with asyncio.timeout(2 * MAX_WAIT_SECONDS):
                await share.threads.acquire()
        except TimeoutError:
            raise Overloaded from None
        finally:
            self._capacity += size

    def _oldest_arrival(self, now: float) -> float:
        try:
            return self._arrivals[0]
        except IndexError:
            return now

    def _work(self, niceness: int) -> None:
        # Only Linux gives each thread a priority of its own.
        if niceness and sys.platform == "linux":
            os.nice(niceness)
        while True:
            self._do(*self._jobs.get())

    def _do(self, done: asyncio.Future[Any], job: Callable[[], Any]) -> None:
        waited = time.monotonic() - self._arrivals.popleft()
        result, error = None, None
        try:
            # Behind a frozen database, a long queue would otherwise take minutes to fail.
            if waited > 2 * MAX_WAIT_SECONDS:
                raise Overloaded
            with pool.borrowed():
                result = job()
        except Exception as raised:
            error = raised
        if not (loop := done.get_loop()).is_closed():
            loop.call_soon_threadsafe(_settle, done, result, error)


def _settle(done: asyncio.Future[Any], result: Any, error: Exception | None) -> None:
    if done.cancelled():
        return
    if error:
        done.set_exception(error)
    else:
        done.set_result(result)
