"""What the figures were measured on."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

import psutil

from tests.benchmarks.report import table

_PACKAGES = ("crazy-eights", "Django", "djangorestframework", "psycopg", "uvicorn")


def describe(postgres):
    memory = psutil.virtual_memory().total / 2**30
    rows = [
        ["Processor", f"{_processor()}, {os.cpu_count()} cores"],
        ["Memory", f"{memory:.0f} GiB"],
        ["System", f"{platform.system()} {platform.machine()}"],
        ["Load average at the start", os.getloadavg()[0]],
        ["Python", platform.python_version()],
        ["Packages", ", ".join(f"{name} {version(name)}" for name in _PACKAGES)],
    ]
    if postgres:
        rows.append(["Postgres", postgres])
    table("Machine", "Figures are medians, with the range in brackets.", ["Part", "Used"], rows)


def _processor():
    about = Path("/proc/cpuinfo")
    found = about.exists() and re.search(r"model name\s*: (.*)", about.read_text())
    return found[1] if found else platform.processor() or platform.machine()
