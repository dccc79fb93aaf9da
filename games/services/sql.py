"""Model objects to and from plain SQL, for `queries`."""

import json
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connection, models

M = TypeVar("M", bound=models.Model)


def run(sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall() if cursor.description else []


@cache
def columns(model: type[models.Model]) -> str:
    """What to select for `load`."""
    return ", ".join(f'{model._meta.db_table}."{f.column}"' for f in model._meta.concrete_fields)


def load(model: type[M], row: Sequence[Any]) -> M:
    """From the start of the row."""
    values = list(row[: width(model)])
    for index, convert in _converters(model):
        if values[index] is not None:
            values[index] = convert(values[index])
    return model.from_db(connection.alias, _names(model), values)


def width(model: type[models.Model]) -> int:
    return len(_names(model))


def update(row: models.Model, names: Sequence[str]) -> None:
    """`names` are columns."""
    values = _stored(row, names)
    assignments = ", ".join(f'"{name}" = %s' for name in names)
    run(f"UPDATE {row._meta.db_table} SET {assignments} WHERE id = %s", *values, row.pk)


def insert(row: models.Model) -> None:
    """It does not learn its id."""
    names = [name for name in _names(type(row)) if name != "id"]
    quoted, places = ", ".join(f'"{name}"' for name in names), ", ".join(["%s"] * len(names))
    run(f"INSERT INTO {row._meta.db_table} ({quoted}) VALUES ({places})", *_stored(row, names))


def _stored(row: models.Model, names: Sequence[str]) -> list[Any]:
    fields = {field.attname: field for field in row._meta.concrete_fields}
    return [fields[name].get_db_prep_save(getattr(row, name), connection) for name in names]


@cache
def _names(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@cache
def _converters(model: type[models.Model]) -> list[tuple[int, Callable[[Any], Any]]]:
    by_kind: dict[type, Callable[[Any], Any]] = {
        models.JSONField: json.loads,
        models.BooleanField: bool,
        models.DateTimeField: _in_utc,
    }
    fields = enumerate(model._meta.concrete_fields)
    return [(index, by_kind[type(field)]) for index, field in fields if type(field) in by_kind]


def _in_utc(moment: datetime) -> datetime:
    """SQLite gives it with no zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
