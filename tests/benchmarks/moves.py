"""Moves a second against the peer or another commit, without and with every seat's stream open."""

from contextlib import ExitStack
from functools import partial

from tests.benchmarks.load import SEATS, Load, turn_about
from tests.benchmarks.ours import running_ours
from tests.benchmarks.peer import contender as peer
from tests.benchmarks.report import at_least, at_most, ratio, spread, table
from tests.benchmarks.revision import KEPT_SPEED, exported

_LABELS = {
    "rate": "Moves a second",
    "p50": "Reply, p50, ms",
    "p99": "Reply, p99, ms",
    "heard_p50": "Next player hears, p50, ms",
    "heard_p99": "Next player hears, p99, ms",
    "server_cpu": "Server CPU a move, ms",
    "postgres_cpu": "Postgres CPU a move, ms",
    "generator_cpu": "Load generator CPU a move, ms",
}


async def moves(options):
    """committed moves a second, against boardgame.io"""
    await _compare("Moves", options, {"rate": (at_least, 3.5)}, streams=False)


async def streams(options):
    """the same, with every seat's stream open"""
    targets = {"rate": (at_least, 3), "p99": (at_most, 0.59)}
    await _compare("Moves with every seat's stream open", options, targets, streams=True)


async def _compare(title, options, targets, streams):
    with ExitStack() as stack:
        serve = partial(running_ours, options.tables * SEATS, streams)
        env = options.against and stack.enter_context(exported(options.against))
        contenders = [stack.enter_context(serve())]
        if options.against:
            contenders.append(stack.enter_context(serve(**env)))
            contenders[1].name, targets = options.against, {"rate": (at_least, KEPT_SPEED)}
        elif not options.alone:
            contenders.append(stack.enter_context(peer.running_peer()))
        results = await turn_about([Load(each, options) for each in contenders], options.runs)
    header = ["Measure", *(contender.name for contender in contenders)]
    setting = f"{options.tables} games at once; {options.runs} runs of {options.seconds:g} s."
    if not options.alone:
        header += ["Ratio", "Target"]
    if not (options.alone or options.against):
        setting += f" The peer is {peer.versions()}."
    measures = [name for name in _LABELS if streams or not name.startswith("heard")]
    table(title, setting, header, [_row(name, results, targets) for name in measures])


def _row(name, results, targets):
    columns = [[getattr(run, name) for run in runs] for runs in results]
    row = [_LABELS[name], *map(spread, columns)]
    if len(columns) == 2 and all(columns[1]):
        row.append(ratio(*columns))
        if name in targets:
            judge, target = targets[name]
            row.append(judge(row[-1], target))
    return row
