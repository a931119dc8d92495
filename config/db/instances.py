"""Reads and writes model instances in plain SQL, at a fraction of the ORM's cost.

Values are not converted, so these suit columns of numbers, text, truth values and times.
"""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model

from config.db.sql import fetch, listed, marks

M = TypeVar("M", bound=Model)


def read(model: type[M], where: str, params: Sequence[Any]) -> list[M]:
    names = _columns(model)
    sql = f"SELECT {listed(names)} FROM {model._meta.db_table} WHERE {where}"
    rows = fetch(sql, params)
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in rows]


def add_missing(model: type[M], instances: Collection[M]) -> None:
    """Inserts, in their order, those whose keys are free."""
    if instances:
        names = _columns(model)
        values = ", ".join([f"({marks(len(names))})"] * len(instances))
        into = f"{model._meta.db_table} ({listed(names)})"
        params = [getattr(each, name) for each in instances for name in names]
        fetch(f"INSERT INTO {into} VALUES {values} ON CONFLICT DO NOTHING", params)


def update(instance: Model, names: Sequence[str]) -> None:
    table, key = instance._meta.db_table, instance._meta.pk.column
    changes = ", ".join(f'"{name}" = %s' for name in names)
    values = [getattr(instance, name) for name in names]
    fetch(f"UPDATE {table} SET {changes} WHERE {key} = %s", [*values, instance.pk])


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]
