"""The time limit of a read that can be slow, such as an export or a search in the admin."""

import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy

from config.api.problems import Problem
from config.server.bridge import Answer

LIMIT_SECONDS = 20


def within_the_limit(ask: Callable[[], Answer]) -> Answer:
    """Calls `ask`. When time is up, the running query is stopped and no other starts."""
    database = connections[DEFAULT_DB_ALIAS]
    expired, answered = threading.Event(), threading.Event()

    def interrupt() -> None:
        # Again and again, since an interruption between two queries stops neither.
        while not answered.wait(0.5 if expired.is_set() else LIMIT_SECONDS):
            expired.set()
            with suppress(psycopg.Error):
                if (connection := database.connection) and database.vendor == "sqlite":
                    connection.interrupt()
                elif connection:
                    connection.cancel_safe(timeout=2)

    def unless_expired(execute: Callable[..., Any], *query: Any) -> Any:
        if expired.is_set():
            raise OperationalError("time limit reached")
        return execute(*query)

    timer = threading.Thread(target=interrupt, daemon=True)
    timer.start()
    try:
        with database.execute_wrapper(unless_expired):
            answer = ask()
    finally:
        answered.set()
        timer.join()  # Or it could stop a query of the connection's next request.
    if expired.is_set() and answer.status == HTTPStatus.SERVICE_UNAVAILABLE:
        # Translators: the number is 20.
        detail = gettext_lazy(
            "This took over {seconds} seconds and was stopped. Ask for less, or later."
        )
        raise Problem(
            "unavailable", format_lazy(detail, seconds=LIMIT_SECONDS), retry_after=LIMIT_SECONDS
        )
    return answer
