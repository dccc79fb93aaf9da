"""XLSX, XLS and ODS files, into rows of cells."""

import io
import json
import subprocess
import sys
import zipfile

from games.importing import limits
from games.importing.formats import workbook_child
from games.importing.formats.text import Row, tidy_row
from games.importing.parsed import Unreadable

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SECONDS = 60


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def sheets(data: bytes) -> list[tuple[str, list[Row]]]:
    """The visible ones, each with its name."""
    if data.startswith(_ZIP):
        _check_size(data)
    found: list[tuple[str, list[Row]]] = []
    for line in io.BytesIO(_read_apart(data)):
        match json.loads(line):
            case str(name):
                found.append((name, []))
            case [number, cells] if row := tidy_row(number, cells):
                found[-1][1].append(row)
    return found


def _check_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError, OSError):
        raise Unreadable("damaged_workbook") from None
    if size > limits.MAX_UNPACKED_BYTES:
        raise Unreadable("unpacks_too_large", most=limits.MAX_UNPACKED_BYTES // limits.MEGABYTE)


def _read_apart(data: bytes) -> bytes:
    command = [sys.executable, "-P", workbook_child.__file__, str(limits.MAX_ROWS)]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        raise Unreadable("damaged_workbook") from None
    if child.returncode == workbook_child.TOO_MANY_ROWS:
        raise Unreadable("too_many_rows", most=limits.MAX_ROWS)
    if child.returncode:
        raise Unreadable("damaged_workbook")
    return child.stdout
