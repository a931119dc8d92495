"""Chooses among the hosts of a DATABASE_URL that names several."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg

Connection = psycopg.Connection[Any]
Parameters = dict[str, Any]
_LISTS = ("host", "hostaddr", "port")

_last_used = ("", "")  # Its host and port.


def connect(open_: Callable[[Parameters], Connection], parameters: Parameters) -> Connection:
    """Connects to a host that takes writes or, while there is none, to one that can be read."""
    global _last_used
    if "," not in str(parameters.get("host", "")):
        return open_(parameters)
    conn = _writable_if_possible(open_, _last_used_first(parameters))
    _last_used = (conn.info.host, str(conn.info.port))
    return conn


def _writable_if_possible(
    open_: Callable[[Parameters], Connection], parameters: Parameters
) -> Connection:
    if "target_session_attrs" not in parameters:
        with suppress(psycopg.OperationalError):
            return open_(parameters | {"target_session_attrs": "read-write"})
    return open_(parameters)


def _last_used_first(parameters: Parameters) -> Parameters:
    """Puts the last host used first, or a dead one would cost each new connection its timeout."""
    lists = {key: str(parameters.get(key, "")).split(",") for key in _LISTS}
    for place, host in enumerate(lists["host"]):
        port = lists["port"][place % len(lists["port"])]
        if (host, port or _last_used[1]) == _last_used:
            turned = {key: ",".join(each[place:] + each[:place]) for key, each in lists.items()}
            return parameters | {key: value for key, value in turned.items() if value}
    return parameters
