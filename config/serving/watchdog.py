"""Frees the threads that wait on a frozen Postgres.

A host that is gone trips TCP's own timeouts. One whose Postgres has stalled still acknowledges
every packet, so a query would wait for ever.
"""

import logging
import os
import socket
from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from config.database import is_postgres

PROBE_SECONDS = 3
logger = logging.getLogger(__name__)

# One for each thread that has ever connected. A web process never ends a thread.
_databases: set[BaseDatabaseWrapper] = set()


@receiver(connection_created)
def _remember(connection: BaseDatabaseWrapper, **_: Any) -> None:
    _databases.add(connection)


def frozen() -> bool:
    """Whether Postgres ignores a new connection. One that is only slow or full does answer."""
    if not is_postgres():
        return False
    parameters = connection.get_connection_params()
    parameters["connect_timeout"] = PROBE_SECONDS
    try:
        psycopg.connect(**parameters).close()
    except psycopg.Error as error:
        return isinstance(error, psycopg.errors.ConnectionTimeout)
    return False


def cut_connections() -> None:
    """Each thread's query then fails as in any other outage, and the thread connects again."""
    logger.warning("The database has stopped answering. Dropping its connections.")
    for database in list(_databases):
        if (raw := database.connection) is not None:
            with (
                suppress(psycopg.Error, OSError),
                socket.socket(fileno=os.dup(raw.fileno())) as end,
            ):
                # Had its thread just closed it, the number could belong to another socket by now.
                if not raw.closed:
                    end.shutdown(socket.SHUT_RDWR)
