"""Least squares in plain Python, since the bots depend on no numerical library."""

from collections.abc import Iterable, Sequence
from math import sqrt
from operator import add, mul

Vector = Sequence[float]
Matrix = list[list[float]]


def dot(left: Iterable[float], right: Iterable[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total


def products(rows: Sequence[Vector]) -> Matrix:
    """The dot product of every two columns. It is all that least squares needs of the rows."""
    columns = list(zip(*rows, strict=True))
    lower = [[dot(column, other) for other in columns[: i + 1]] for i, column in enumerate(columns)]
    return [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]


def plus(left: Matrix, right: Matrix) -> Matrix:
    return [list(map(add, *rows)) for rows in zip(left, right, strict=True)]


def ridge(gram: Matrix, targets: Vector, penalties: Vector) -> list[float]:
    """Solve (gram + diag(penalties)) x = targets, by Cholesky's method."""
    lower: Matrix = []
    for i, given in enumerate(gram):
        row: list[float] = []
        for j, above in enumerate(lower):
            row.append((given[j] - dot(row, above)) / above[j])
        lower.append([*row, sqrt(given[i] + penalties[i] - dot(row, row))])
    solution: list[float] = []
    for row, target in zip(lower, targets, strict=True):
        solution.append((target - dot(row, solution)) / row[-1])
    for i in reversed(range(len(lower))):
        column = (row[i] for row in lower[i + 1 :])
        solution[i] = (solution[i] - dot(column, solution[i + 1 :])) / lower[i][i]
    return solution
