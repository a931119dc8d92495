"""How near the server comes to what Postgres alone can commit."""

import re
import shutil
import subprocess
from functools import partial
from math import ceil

from tests.benchmarks import postgres
from tests.benchmarks.load import SEATS, Load, turn_about
from tests.benchmarks.ours import running_ours
from tests.benchmarks.report import at_least, ratio, require, spread, table

_TABLES = """
    CREATE TABLE game (id int PRIMARY KEY, version int NOT NULL);
    CREATE TABLE entry (game int REFERENCES game, seq int, fields jsonb, PRIMARY KEY (game, seq));
"""
_MOVE = r"""
BEGIN;
SELECT version + 1 AS seq FROM game WHERE id = :client_id FOR UPDATE \gset
UPDATE game SET version = :seq WHERE id = :client_id;
INSERT INTO entry VALUES (:client_id, :seq, '{"card": "9S", "suit": "spades", "by": "player"}');
COMMIT;
"""


async def pgbench(options):
    """our share of pgbench's rate for a lock, an update and an insert"""
    require(shutil.which("pgbench"), "pgbench is not on the PATH. It comes with Postgres.")
    with postgres.new_database() as url, running_ours(options.tables * SEATS) as ours:
        with postgres.connect(url) as database:
            database.execute(_TABLES)
            database.execute(
                "INSERT INTO game SELECT generate_series(0, %s::int), 0", [options.tables]
            )
        measures = [Load(ours, options), partial(_run, url, options)]
        runs, ceiling = await turn_about(measures, options.runs)
    rates = [run.rate for run in runs]
    share = ratio(rates, ceiling)
    table(
        "Share of pgbench's rate",
        f"{options.tables} clients; {options.runs} runs of {options.seconds:g} s.",
        ["Measure", ours.name, "pgbench", "Share", "Target, %"],
        [
            [
                "Commits a second",
                spread(rates),
                spread(ceiling),
                f"{share:.0%}",
                at_least(100 * share, 25),
            ]
        ],
    )


async def _run(url, options):
    flags = ["--no-vacuum", "--protocol=prepared", "--file=-", "--jobs=2"]
    sizes = [f"--client={options.tables}", f"--time={ceil(options.seconds)}"]
    done = subprocess.run(
        ["pgbench", *flags, *sizes, url], input=_MOVE, capture_output=True, text=True
    )
    require(not done.returncode, f"pgbench failed: {done.stderr}")
    return float(re.search(r"^tps = ([\d.]+)", done.stdout, re.MULTILINE)[1])
