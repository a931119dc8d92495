"""Sends webhooks and pushes, many at once, so that a receiver that hangs costs only a socket."""

import asyncio
import logging
import threading
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import cache

from prometheus_client import Counter

from accounts.models.receiver import Delivery
from accounts.notify import deliveries, http, outcomes
from accounts.notify.http import Result
from config.db.postgres import pool

# Within the usual limit of 1,024 open files. Receivers that are failing may fill only half.
MAX_UNDER_WAY = 800
LOOK_SECONDS = 0.05
ATTEMPTS = Counter("eights_deliveries", "Webhook and push attempts.", ["format", "delivered"])
logger = logging.getLogger("eights.notify")


class Sender:
    """Sends what is due. Its caller's thread uses the database, and an event loop the network."""

    def __init__(self) -> None:
        self._under_way: dict[Future[Result], Delivery] = {}

    def step(self) -> bool:
        """Starts what is due and settles what has ended. False once there is nothing of either."""
        started = self._start_due()
        if not started:
            pool.give_back()
        ended, _ = wait(self._under_way, 0 if started else LOOK_SECONDS, FIRST_COMPLETED)
        for attempt in ended:
            delivery, result = self._under_way.pop(attempt), _result(attempt)
            ATTEMPTS.labels(delivery.receiver.format, str(result.delivered).lower()).inc()
            deliveries.settle(delivery, result)
        return bool(started or ended or self._under_way)

    def _start_due(self) -> bool:
        found = False
        for receiver_id, free_at, failures in deliveries.ready():
            if len(self._under_way) >= (MAX_UNDER_WAY // 2 if failures else MAX_UNDER_WAY):
                break
            found = True
            if taken := deliveries.take(receiver_id, free_at):
                delivery, outgoing = taken
                attempt = asyncio.run_coroutine_threadsafe(http.post(outgoing), _loop())
                self._under_way[attempt] = delivery
        return found


def _result(attempt: Future[Result]) -> Result:
    if error := attempt.exception():
        logger.error("Could not send a delivery", exc_info=error)
        return Result(outcomes.NOT_SENT)
    return attempt.result()


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="sender", daemon=True).start()
    return loop


sender = Sender()
