"""Crazy Wizards' pad: who went out, then each other player's points."""

from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.kinds.pad import Pad, Texts, plural
from games.models import Seat
from games.rules.cells import Cell
from games.rules.crazy_wizards import CrazyWizards


class CrazyWizardsPad(Pad):
    @property
    def rules(self) -> CrazyWizards:
        return cast("CrazyWizards", self.sheet.rules)

    def own_texts(self) -> Texts:
        return {
            "deal": _("{name} deals · limit {limit}"),
            "who": _("Who went out?"),
            "ask_points": _("{name} holds"),
            "sum": plural(lambda n: ngettext("{count} point", "{count} points", n)),
            "to_spare": _("{count} to spare"),
            "over": _("{count} over"),
            "out": _("out"),
            "nobody_out": _("Nobody has 0, so nobody went out."),
            "several_out": _("{tally} players have 0, but only one goes out."),
            "irregular": _("The round does not count yet."),
            "accepted": _("Counted anyway."),
        }

    def settings_note(self) -> str:
        return _("Points assumed") if self.rules.points_are_assumed else ""

    def asks_who(self) -> bool:
        return self.asked_for == self.who_cell() or not (self.round.begun or self.picked)

    def who_cell(self) -> Cell:
        """What a plain form picks to be asked again who went out."""
        return Cell("out", self.round.number)

    def zeros(self) -> list[Cell]:
        cells = (Cell("points", self.round.number, seat) for seat in self.round.order)
        return [cell for cell in cells if self.sheet.cells.get(cell) == 0]

    def marked(self) -> Cell | None:
        return None if self.asks_who() else self.cursor

    def prompt(self) -> str:
        return self.say("who") if self.asks_who() else super().prompt()

    def irregularity(self) -> str:
        problem = self.say(
            "several_out" if self.round.tally else "nobody_out", tally=self.round.tally
        )
        return f"{problem} {self.say('accepted' if self.round.counts else 'irregular')}"

    def note(self, seat: int) -> str:
        spare = self.rules.to_spare(self.sheet.totals[seat])
        return self.say("to_spare" if spare >= 0 else "over", count=abs(spare))

    def went_out_choices(self) -> list[tuple[Seat, str]]:
        emptied = dict.fromkeys(self.zeros())
        return [
            (seat, self.button({**emptied, Cell("points", self.round.number, n): 0}))
            for n, seat in self.ledger.seats.items()
            if n in self.round.entries
        ]
