"""The released address of `config.postgres.watchdog`."""

from config.postgres.watchdog import PROBE_SECONDS, cut_connections, frozen

__all__ = ["PROBE_SECONDS", "cut_connections", "frozen"]
