"""What reading a file gives. Faults and remarks are data; `games.text` has the sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.importing.dates import WrittenDate
from games.importing.limits import MAX_GAMES
from games.services.past import PastGame


class Where(NamedTuple):
    row: int | None = None
    tab: str = ""
    play: int | None = None
    """The game's number in a JSON file, which has no rows."""


NOWHERE = Where()


class Remark(NamedTuple):
    """Something that the reader of a preview should know. It does not stop the import."""

    code: str
    where: Where = NOWHERE
    details: Mapping[str, Any] = {}


class Unreadable(Exception):
    def __init__(self, code: str, where: Where = NOWHERE, **details: object) -> None:
        super().__init__(code, where, details)
        self.remark = Remark(code, where, details)


@dataclass
class ParsedGame:
    game: PastGame
    """The game, whose date and origin are filled in once the whole file is read."""
    where: Where
    date: WrittenDate | None = None
    remarks: list[Remark] = field(default_factory=list)
    dated: bool = True


@dataclass
class ParsedFile:
    games: list[ParsedGame] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    table: dict[str, Any] = field(default_factory=dict)
    """A backup's `time_zone` and `settings`."""
    players: dict[str, bool] = field(default_factory=dict)
    """A backup's players, each with whether they are retired."""
    kind_is_open: bool = False
    """Whether some game is of a kind that the file does not state."""

    def expect(self, more_games: int) -> None:
        if len(self.games) + more_games > MAX_GAMES:
            raise Unreadable("too_many_games", most=MAX_GAMES)

    def add(self, game: ParsedGame) -> None:
        self.expect(1)
        self.games.append(game)


@dataclass(frozen=True)
class Options:
    kind: str = ""
    """The kind of the games of which the file does not say."""
    day_first: bool | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The table's, for the limit and card points of Crazy Wizards."""
