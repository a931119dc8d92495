"""The `eights verify` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, cast

from games.engine.log import MOVE_TYPES, EntryType, Fields
from games.records.reading import parse
from games.records.verify import BadRecord, verify

# The longest game that the rules allow is well under this, even indented and in UTF-16.
MOST_BYTES = 256 * 1024 * 1024


def main(argv: Sequence[str]) -> int:
    """Runs the command. `argv` is what follows `eights verify`."""
    parser = argparse.ArgumentParser(
        prog="eights verify",
        description="Check an exported game offline: its commitment, deals, moves and scores.",
        epilog="Exits with 0 if all is right, or with 1 and the first thing wrong.",
    )
    parser.add_argument("record", metavar="RECORD.json", help="the file, or - for standard input")
    name = parser.parse_args(argv).record
    try:
        record = parse(_read(name))
        verify(record)
    except BadRecord as problem:
        print(f"Not verified: {problem}.", file=sys.stderr)
        return 1
    except MemoryError:
        print("Not verified: there is not enough memory to read this file.", file=sys.stderr)
        return 1
    print(_summary(cast(Fields, record)))
    return 0


def _read(name: str) -> bytes:
    try:
        if name == "-":
            return _bounded(sys.stdin.buffer)
        with Path(name).open("rb") as file:
            return _bounded(file)
    except OSError as error:
        raise BadRecord(f"cannot read {name!a}: {error.strerror}") from None


def _bounded(file: BinaryIO) -> bytes:
    """Reads a piece at a time, because `read` sets aside as much memory as it is asked for."""
    data = bytearray()
    while piece := file.read(2**20):
        data += piece
        if len(data) > MOST_BYTES:
            raise BadRecord("the file is too large to be a record")
    return bytes(data)


def _summary(record: Fields) -> str:
    """Describes a sound record. It shows only checked values, so none has a control character."""
    rounds = sum(entry["type"] == EntryType.DEAL for entry in record["log"])
    moves = sum(entry["type"] in MOVE_TYPES for entry in record["log"])
    kind = "practice game" if record["practice"] else "game"
    return (
        f"Verified {kind} {record['id']}: {_count(rounds, 'round')}, {_count(moves, 'move')}, "
        f"{record['status']} ({record['end_reason']}), {_winner(record)}; "
        f"commitment {record['fairness']['commitment']}."
    )


def _winner(record: Fields) -> str:
    if record["winner"] is None:
        return "no winner"
    seat = record["seats"][record["winner"]]
    who = f"{seat['bot']} bot" if seat["bot"] else seat["username"] or "deleted account"
    return f"won by seat {seat['seat']} ({who}) with {_count(seat['score'], 'point')}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
