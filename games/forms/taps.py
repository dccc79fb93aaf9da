"""A tap, as the pad's script or its plain forms send it. What cannot be read is a RuleError."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from games.models import Change
from games.rules.cells import Cell, Cells, Edit, Value
from games.rules.errors import RuleError

MAX_EDITS = 40
_ID = re.compile(r"[\w-]{1,40}", re.ASCII)


@dataclass(frozen=True)
class Tap:
    uid: str | None = None
    edits: tuple[Edit, ...] = ()
    stack: Change.Stack | None = None
    """Set for an undo or a redo, which names its `target` and has no edits of its own."""
    target: str = ""
    sure: bool = False
    """The keeper has been told that the target is another phone's."""


def from_script(body: bytes) -> Tap:
    match _decode(body):
        case {"id": str(uid), "action": "undo" | "redo" as stack, "target": str(target), **rest}:
            sure = bool(rest.get("sure"))
            return Tap(_checked_id(uid), stack=Change.Stack(stack), target=target, sure=sure)
        case {"id": str(uid), "action": "edit", "edits": edits}:
            return Tap(_checked_id(uid), _edits(edits))
    raise RuleError("malformed")


def from_form(data: QueryDict) -> Tap:
    """Read a plain form's tap. It has no id: what the page saw makes a repeat harmless."""
    for stack in Change.Stack:
        if stack in data:
            return Tap(stack=stack, target=data.get(stack, ""), sure="sure" in data)
    if "edits" in data:
        # A ticked box comes after the hidden default for its cell, and replaces it.
        edits = {e.cell: e for text in data.getlist("edits") for e in _edits(_decode(text))}
        return Tap(edits=tuple(edits.values()))
    edit = [data.get("cell"), _typed(data.get("saw", "")), _typed(data.get("value", ""))]
    if edit[2] is None:
        # Clearing has its own button; an empty field is a slip, and fails as text would.
        edit[2] = ""
    return Tap(edits=_edits([edit]))


def button_value(cells: Cells, values: Cells) -> str:
    """The value of a control named `edits` that puts `values` in place of what is in `cells`."""
    edits = (Edit(cell, cells.get(cell), new) for cell, new in values.items())
    return json.dumps([edit.to_json() for edit in edits], separators=(",", ":"))


def picked_cell(query: Mapping[str, Any]) -> Cell | None:
    with suppress(ValueError):
        return Cell.parse(query.get("cell", ""))
    return None


def _decode(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise RuleError("malformed") from None


def _checked_id(uid: str) -> str:
    if not _ID.fullmatch(uid):
        raise RuleError("malformed")
    return uid


def _edits(data: object) -> tuple[Edit, ...]:
    if isinstance(data, list) and 0 < len(data) <= MAX_EDITS:
        with suppress(ValueError):
            return tuple(map(Edit.from_json, data))
    raise RuleError("malformed")


def _typed(text: str) -> Value:
    """A number where there is one; other text is left for the rules to refuse."""
    with suppress(ValueError):
        return int(text)
    return text.strip() or None
