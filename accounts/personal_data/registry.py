"""The rows that name an account: how each kind is exported, and what its deletion does to them.

Every app registers its own as it starts. A test fails when a model with a user is missing.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.db.models import Model

from accounts.models import User


class PersonalData(NamedTuple):
    erase: Callable[[User], object] | None
    export: Mapping[str, Callable[[User], Any]]
    kept: str
    withheld: str


registered: dict[type[Model], PersonalData] = {}


def register(
    model: type[Model],
    *,
    erase: Callable[[User], object] | None = None,
    export: Mapping[str, Callable[[User], Any]] | None = None,
    kept: str = "",
    withheld: str = "",
) -> None:
    """Says what deletion and the export do with a model's rows.

    `export` maps keys of the export to what fills them.

    Without `erase`, `kept` says why the rows stay. Without `export`, `withheld` says why the export
    has no key for them.
    """
    registered[model] = PersonalData(erase, export or {}, kept, withheld)


def erase(user: User) -> None:
    """Erases all that is registered. Call it in the transaction that deletes the account."""
    for data in registered.values():
        if data.erase:
            data.erase(user)


def export(user: User) -> dict[str, Any]:
    return {key: read(user) for each in registered.values() for key, read in each.export.items()}
