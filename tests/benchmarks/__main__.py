"""python -m tests.benchmarks [NAME ...] [options]"""

import argparse
import signal
import sys
from math import inf

import uvloop

from config.server.sockets import allow_many_connections
from tests.benchmarks import machine, postgres
from tests.benchmarks.arena import arena
from tests.benchmarks.case import case
from tests.benchmarks.clubs import clubs
from tests.benchmarks.engine import engine
from tests.benchmarks.experts import experts
from tests.benchmarks.first_load import first_load
from tests.benchmarks.idle import idle
from tests.benchmarks.latency import latency
from tests.benchmarks.leaving import leaving
from tests.benchmarks.lists import lists
from tests.benchmarks.logins import logins
from tests.benchmarks.moves import moves, streams
from tests.benchmarks.pairing import pairing
from tests.benchmarks.pgbench import pgbench
from tests.benchmarks.plans import plans
from tests.benchmarks.refusals import refusals
from tests.benchmarks.report import Failed, note
from tests.benchmarks.rivals import rivals
from tests.benchmarks.scale import scale
from tests.benchmarks.tournaments import stage, tournaments
from tests.benchmarks.verdicts import verdicts
from tests.benchmarks.webhooks import webhooks

_ALL = (moves, streams, scale, idle, logins, engine, pgbench, latency, webhooks, arena, pairing)
_ALL += (first_load, leaving, lists, plans, refusals, rivals, case)
_ALL += (tournaments, stage, clubs, experts, verdicts)
BENCHMARKS = {each.__name__: each for each in _ALL}
_WITHOUT_POSTGRES = {"engine", "arena", "verdicts"}
_COMPARE_COMMITS = ["moves", "streams", "engine"]
_NUMBERS = {
    "--runs": (5, "timed runs of each side, after one to warm up"),
    "--seconds": (6.0, "length of a run"),
    "--tables": (16, "games played at once"),
    "--samples": (30, "scale, idle, latency, clubs, experts: requests timed in a run"),
    "--small": (10_000, "scale, clubs: games in the smaller database or club"),
    "--large": (100_000, "scale, clubs: games in the larger one"),
    "--accounts": (10_000, "scale: accounts in each database"),
    "--streams": (10_000, "idle: streams held open"),
    "--games": (1000, "leaving: the account's open games"),
    "--clients": (20, "logins: clients that log in"),
}


def parse():
    listed = "\n".join(f"  {name:12}{each.__doc__}" for name, each in BENCHMARKS.items())
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks",
        description="Measures the server on the Postgres of DATABASE_URL, and prints Markdown.",
        epilog=f"benchmarks:\n{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="which to run (default: all)")
    rival = parser.add_mutually_exclusive_group()
    rival.add_argument("--alone", action="store_true", help="moves, streams: without the peer")
    rival.add_argument(
        "--against", metavar="REV", help="moves, streams, engine: a commit in the peer's place"
    )
    for flag, (default, meaning) in _NUMBERS.items():
        text = f"{meaning} (default: {default:g})"
        parser.add_argument(flag, type=type(default), default=default, metavar="N", help=text)
    options = parser.parse_intermixed_args()
    for name in options.names:
        if name not in BENCHMARKS:
            parser.error(f"no benchmark is called {name!r}; choose from {', '.join(BENCHMARKS)}")
    if options.against is not None:
        options.names = options.names or _COMPARE_COMMITS
        if not options.against or not set(options.names) <= set(_COMPARE_COMMITS):
            parser.error(f"--against takes a commit, and is for {', '.join(_COMPARE_COMMITS)}")
    for flag in _NUMBERS:
        if not 0 < getattr(options, flag[2:].replace("-", "_")) < inf:
            parser.error(f"{flag} must be a number above 0")
    return options


def main():
    options = parse()
    names = options.names or list(BENCHMARKS)
    allow_many_connections()
    # Either signal unwinds the stack, which stops the servers and drops the databases.
    # A shell starts a background job with SIGINT ignored, so that is undone first.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        machine.describe(None if set(names) <= _WITHOUT_POSTGRES else postgres.describe())
    except Failed as error:
        sys.exit(str(error))
    failed = [name for name in names if not _run(name, options)]
    sys.exit(f"Failed: {', '.join(failed)}." if failed else 0)


def _run(name, options):
    note(f"Running {name}.")
    try:
        uvloop.run(BENCHMARKS[name](options))
    except Failed as error:
        note(f"{name} failed. {error}")
        return False
    except KeyboardInterrupt:
        sys.exit("Interrupted.")
    return True


if __name__ == "__main__":
    main()
