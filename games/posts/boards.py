"""The kinds of things that have posts. Each feature registers its own as it starts."""

from collections.abc import Callable, Iterable
from typing import NamedTuple
from uuid import UUID


class Board(NamedTuple):
    """A kind of board. Each function takes a board's id, and the first two an account's as well."""

    kind: str
    require_reader: Callable[[UUID, int], object]  # Raises a Problem.
    require_author: Callable[[UUID, int], object]  # Likewise.
    audience: Callable[[UUID], Iterable[int]]  # The accounts that are told of a new post.
    # The kind of notification. Its composer finds the post with `selectors.to_tell`.
    notification: str


registered: dict[str, Board] = {}


def register(board: Board) -> Board:
    registered[board.kind] = board
    return board
