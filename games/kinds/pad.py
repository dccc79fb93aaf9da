"""The pad as the server draws it: the first paint, and all of it where no script runs.

static/js/game/pad.js takes over from here, with the same `texts`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.forms.taps import button_value
from games.models import Seat
from games.rules.cells import Cell, Value
from games.rules.sheet import SheetRound
from games.services.ledger import Ledger
from games.text.game import text_for

Texts = dict[str, str | list[str]]
"""Templates by name. A list is the singular and the plural, chosen by `count`."""


def plural(text: Callable[[int], str]) -> list[str]:
    return [text(1), text(2)]


@dataclass(frozen=True)
class Row:
    seat: Seat
    cells: Iterable[tuple[Cell, str, str]]
    """Each with its text and its spoken label. Lazy, because a reply to a tap has no cells."""
    total: int
    last_score: int | None
    leads: bool
    place: int | None
    note: str
    plays: bool


class Pad(ABC):
    def __init__(
        self, ledger: Ledger, pinned: int | None, picked: Cell | None, me: int | None
    ) -> None:
        """`me` is the player whose own phone this is."""
        self.own_seat = next((n for n, seat in ledger.seats.items() if seat.player_id == me), None)
        self.ledger = ledger
        self.sheet = sheet = ledger.sheet
        self.text = text_for(ledger)
        self.pinned = pinned
        self.round = sheet.rounds[pinned - 1] if pinned else sheet.current
        self.picked = picked if picked and self._is_on_pad(picked) else None
        self.cursor = self.picked or self.next_cell()

    @abstractmethod
    def own_texts(self) -> Texts:
        """At least `title`, `deal`, and `ask_<field>` for each field."""

    @abstractmethod
    def irregularity(self) -> str:
        """What is wrong with a full round."""

    def next_cell(self) -> Cell | None:
        return self.sheet.next_cell(self.round)

    def note(self, total: int) -> str:
        """A few words under a player's total."""
        return ""

    def shown(self, cell: Cell, value: Value) -> tuple[str, str]:
        """A cell's text, and how it is read aloud."""
        return ("", self.say("empty")) if value is None else (str(value), str(value))

    def marked(self) -> Cell | None:
        """The cell that is marked as next."""
        return self.cursor

    def plan(self, round_: SheetRound) -> dict[str, object]:
        """What the script has to know of a round, played or not."""
        tallies = self.sheet.rules.regular_tallies(round_.number)
        return {"hand": round_.hand_size, "order": round_.order, "tallies": tallies}

    @cached_property
    def texts(self) -> Texts:
        return {
            "cell": _("{name}, {field}: {value}"),
            "empty": _("empty"),
            "correct": _("Tap a row to correct it"),
            "range": _("Enter a whole number from 0 to {count}."),
            "away": _("The server cannot be reached. You can go on entering here."),
            "undo_away": _("The last entry is another phone’s. Undoing it needs the server."),
            "hidden": _("hidden"),
            "moved": _("Another phone has just changed this round. Look, and tap again."),
            "went_to": _("Taken for {name}: another phone had only just moved the turn."),
            "finish": _("Score round"),
            **self.own_texts(),
        }

    def say(self, key: str, seat: int | None = None, **values: object) -> str:
        text = self.texts[key]
        if isinstance(text, list):
            text = text[values["count"] != 1]
        name = format_html('<span class="name">{}</span>', self.ledger.name(seat)) if seat else ""
        return format_html(text, name=name, **self.constants(), **values)

    def constants(self) -> dict[str, object]:
        """Values for `texts` that hold for the whole game."""
        rules = self.sheet.rules
        return {"rounds": rules.length.rounds, "limit": rules.length.limit}

    def title(self) -> str:
        return self.say("title", round=self.round.number)

    def deal(self) -> str:
        return self.say("deal", self.round.dealer, count=self.round.hand_size)

    def prompt(self) -> str:
        if not self.cursor:
            return self.say("correct")
        return self.say(f"ask_{self.cursor.field}", self.cursor.seat)

    def warning(self) -> str:
        return "" if self.round.tally is None or self.round.regular else self.irregularity()

    def columns(self) -> list[str]:
        return [str(self.text.headings[field]) for field in self.sheet.rules.fields]

    def rows(self) -> list[Row]:
        sheet = self.sheet
        last_scores = sheet.counted[-1].scores if sheet.counted else {}
        # With everybody level, nobody leads.
        leaders = sheet.leaders if len(sheet.leaders) < len(sheet.places) else []
        return [
            Row(
                seat,
                map(partial(self._cell, seat=number), sheet.rules.fields),
                sheet.totals.get(number, 0),
                last_scores.get(number),
                number in leaders,
                sheet.places.get(number),
                self.note(sheet.totals.get(number, 0)),
                number in self.round.entries,
            )
            for number, seat in self.ledger.seats.items()
        ]

    def seen(self) -> Value:
        return self.sheet.cells.get(self.cursor) if self.cursor else None

    def clear(self) -> str:
        return self.button({self.cursor: None}) if self.cursor and self.seen() is not None else ""

    def accept(self) -> str:
        cell = Cell("accepted", self.round.number)
        return self.button({cell: self.round.tally}) if not self.round.counts else ""

    def button(self, values: dict[Cell, Any]) -> str:
        """The value of a plain form's button that enters these."""
        return button_value(self.sheet.cells, values)

    def setup(self) -> dict[str, object]:
        """What the script needs besides the game's state."""
        return {
            "fields": dict(zip(self.sheet.rules.fields, self.columns(), strict=True)),
            "names": {number: str(seat) for number, seat in self.ledger.seats.items()},
            "texts": self.texts,
            "constants": self.constants(),
            "ownSeat": self.own_seat,
            "pinned": self.pinned,
            "picked": self.picked and str(self.picked),
        }

    def _cell(self, field: str, seat: int) -> tuple[Cell, str, str]:
        cell = Cell(field, self.round.number, seat)
        text, spoken = self.shown(cell, self.sheet.cells.get(cell))
        name = self.ledger.name(seat)
        label = str(self.texts["cell"]).format(
            name=name, field=self.text.headings[field], value=spoken
        )
        return cell, text, label

    def _is_on_pad(self, cell: Cell) -> bool:
        in_round = cell.round == self.round.number and cell.seat in self.round.entries
        return in_round and cell.field in self.sheet.rules.fields
