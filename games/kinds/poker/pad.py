"""A poker night's pad: the stakes, where there are chips, then the winners."""

from django.utils.translation import gettext as _

from games.kinds.pad import Badge, Pad, Texts
from games.models import Seat
from games.rules.cells import Cell, Value


class PokerPad(Pad):
    def own_texts(self) -> Texts:
        return {
            "ask_stake": _("{name} put in"),
            "ask_won": _("Who won?"),
            "split": _("Tap all who split"),
            "pot": _("Pot: {count}"),
            "same": _("Also {count}"),
            "to_winner": _("Next: the winner"),
            "irregular": _("Nobody won. The round does not count yet."),
            "accepted": _("Nobody won. Counted anyway."),
            "yes": _("yes"),
            "no": _("no"),
        }

    def irregularity(self) -> str:
        return self.say("accepted" if self.round.counts else "irregular")

    def shown(self, cell: Cell, value: Value) -> tuple[str, str]:
        if cell.field != "won" or value is None:
            return super().shown(cell, value)
        return ("✓", self.say("yes")) if value else ("–", self.say("no"))

    def asks_who(self) -> bool:
        return not self.cursor or self.cursor.field == "won"

    def marked(self) -> Cell | None:
        return None if self.asks_who() else self.cursor

    def badge(self) -> Badge:
        pot = sum(entry.get("stake", 0) for entry in self.round.entries.values())
        return Badge(self.say("pot", count=pot) if "stake" in self.sheet.rules.fields else "")

    def hint(self) -> str:
        return self.say("split") if self.asks_who() else ""

    def clear(self) -> str:
        if not self.asks_who():
            return super().clear()
        cells = [Cell(f, self.round.number, s) for s in self.round.order for f in ("won", "cards")]
        filled = [cell for cell in cells if cell in self.sheet.cells]
        return self.button(dict.fromkeys(filled)) if filled and self.cursor else ""

    def nobody_won(self) -> str:
        """What the winners' form enters for those who are not ticked."""
        return self.button({Cell("won", self.round.number, seat): 0 for seat in self.round.order})

    def winner_choices(self) -> list[tuple[Seat, str, bool]]:
        return [
            (
                seat,
                self.button({Cell("won", self.round.number, number): 1}),
                bool(self.round.entries[number].get("won")),
            )
            for number, seat in self.ledger.seats.items()
        ]
