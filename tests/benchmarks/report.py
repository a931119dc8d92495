"""Results as Markdown, ready for docs/benchmarks.md."""

import sys
import time
from math import ceil
from statistics import median


class Failed(Exception):
    """A benchmark cannot run, or what it measured is not what it should have been."""


def require(condition, message):
    if not condition:
        raise Failed(message)


def note(text):
    """Progress goes to stderr, so that stdout is the report alone."""
    print(time.strftime("%H:%M:%S"), text, file=sys.stderr, flush=True)


def percentile(values, percent):
    return sorted(values)[ceil(len(values) * percent / 100) - 1]


def number(value):
    if isinstance(value, int) or value >= 100:
        return f"{value:,.0f}"
    return f"{value:.{1 if value >= 10 else 2}f}"


def spread(values):
    """The median, and the range in brackets."""
    if None in values:
        return "not measured"
    return f"{number(median(values))} ({number(min(values))} to {number(max(values))})"


def ratio(values, others):
    return median(values) / median(others)


def at_least(value, target):
    return _verdict(f"at least {target:,}", value >= target)


def at_most(value, target):
    return _verdict(f"at most {target:,}", value <= target)


def under(value, target):
    return _verdict(f"under {target:,}", value < target)


def _verdict(target, met):
    return f"{target}: {'met' if met else '**missed**'}"


def table(title, setting, header, rows):
    print(f"### {title}\n\n{setting}\n")
    for row in [header, ["---"] * len(header), *rows]:
        cells = [cell if isinstance(cell, str) else number(cell) for cell in row]
        print("| " + " | ".join(cells + [""] * (len(header) - len(cells))) + " |")
    print(flush=True)
