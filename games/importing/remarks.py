"""Places in a file, and what is said about them. `games.text` has the sentences."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Where(NamedTuple):
    row: int | None = None
    tab: str = ""
    """The tab's name; and the file's, where several are sent."""
    play: int | None = None
    """The game's number in a file that has no rows."""
    column: str = ""
    part: str = ""
    """The corner cell of the table, as a tab may have several."""
    until: str = ""
    """The last of a run of rows or columns."""

    @property
    def label(self) -> str:
        return self.column or str(self.row or self.play or "")

    def keys(self, subject: str) -> tuple[str, str, str]:
        """The keys of a choice about this place: its own, and the looser ones of a flag."""
        label = self.label
        return (
            f"{subject}:{self.tab}:{self.part}:{label}",
            f"{subject}:{self.tab}:{label}",
            f"{subject}:{label}",
        )


NOWHERE = Where()


class Remark(NamedTuple):
    """A warning, a question, or the reason why something is left out."""

    code: str
    where: Where = NOWHERE
    details: Mapping[str, Any] = {}


class Unreadable(Exception):
    """A fault in a game, which leaves that game out, or in a file, which refuses it."""

    def __init__(self, code: str, where: Where = NOWHERE, **details: object) -> None:
        super().__init__(code, where, details)
        self.remark = Remark(code, where, details)


class TooMuch(Unreadable):
    """A limit was passed. It refuses the whole import."""
