from functools import cached_property
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.cells import Cell
from games.rules.wizard import DECK_SIZE, Wizard, evident_tricks
from games.views.pads.base import Pad, Texts, plural
from games.words.labels import SECRET, TRUMP_NAMES


class WizardPad(Pad):
    def own_texts(self) -> Texts:
        return {
            "title": _("Round {round} of {rounds}"),
            "deal": plural(
                lambda n: ngettext("{name} deals {count} card", "{name} deals {count} cards", n)
            ),
            "ask_bid": _("{name} bids"),
            "ask_tricks": _("{name} took"),
            "ask_own": _("Your bid"),
            "ask_own_after": _("Your bid, after {name}"),
            "waiting": _("Waiting for {name}"),
            "secret_bids": _("{count} of {players} bids in"),
            "bids": _("{sum} of {count} bid"),
            "left": plural(lambda n: ngettext("{count} trick left", "{count} tricks left", n)),
            "over": _("{count} too many"),
            "irregular": _("Tricks add up to {tally}, not {count}. The round does not count yet."),
            "accepted": _("Tricks add up to {tally}, not {count}. Counted anyway."),
            "trump": _("Trump?"),
            **{f"trump_{trump}": str(name) for trump, name in TRUMP_NAMES.items()},
        }

    def constants(self) -> dict[str, object]:
        hidden = cast("Wizard", self.sheet.rules).hidden_bids
        return super().constants() | {"deck": DECK_SIZE, "secret": SECRET if hidden else None}

    def next_cell(self) -> Cell | None:
        """A player's own phone asks for nobody else's bid."""
        due = super().next_cell()
        if not (self.own_seat and due and due.field == "bid") or self.pinned:
            return due
        own = due._replace(seat=self.own_seat)
        return None if own in self.sheet.cells else own

    def prompt(self) -> str:
        due = super().next_cell()
        if self.picked or not (self.own_seat and due and due.field == "bid") or self.pinned:
            return super().prompt()
        if not self.cursor:
            return self.say("waiting", due.seat)
        in_turn = due == self.cursor or self.sheet.is_secret(due)
        return self.say("ask_own" if in_turn else "ask_own_after", due.seat)

    def irregularity(self) -> str:
        key = "accepted" if self.round.counts else "irregular"
        return self.say(key, tally=self.round.tally, count=self.round.hand_size)

    def hint(self) -> str:
        entries = self.round.entries
        if self.sheet.rules.is_secret("bid", entries):
            count = sum("bid" in entry for entry in entries.values())
            return self.say("secret_bids", count=count, players=len(entries))
        hand_size = self.round.hand_size
        hint = self.say("bids", sum=self._sum("bid"), count=hand_size)
        if not self.cursor or self.cursor.field == "bid":
            return hint
        left = hand_size - self._sum("tricks")
        return f"{hint} · {self.say('left' if left >= 0 else 'over', count=abs(left))}"

    def keys(self) -> range:
        """As many as the largest hand needs; a round hides those it has no use for."""
        rules = self.sheet.rules
        return range(max(map(rules.hand_size, range(1, rules.last_round + 1))) + 1)

    @cached_property
    def fills(self) -> dict[int, int]:
        """What the finishing button enters. It stays away while a cell is being corrected."""
        correcting = self.seen() is not None
        return {} if correcting else evident_tricks(self.round.entries, self.round.hand_size)

    def named_fills(self) -> list[tuple[str, int]]:
        return [(self.ledger.name(seat), tricks) for seat, tricks in self.fills.items()]

    def finish(self) -> str:
        number = self.round.number
        return self.button({Cell("tricks", number, s): took for s, took in self.fills.items()})

    def trump(self) -> str:
        whole_deck_dealt = self.round.hand_size * len(self.round.entries) == DECK_SIZE
        noted = self.sheet.cells.get(Cell("trump", self.round.number))
        return str(noted or ("none" if whole_deck_dealt else ""))

    def trump_name(self) -> str:
        return self.say(f"trump_{self.trump()}" if self.trump() else "trump")

    def trump_choices(self) -> list[tuple[str, str, str]]:
        cell = Cell("trump", self.round.number)
        choices = [(trump, str(TRUMP_NAMES[trump])) for trump in self.sheet.rules.trumps]
        choices.append(("", _("Not noted")))
        return [(trump, name, self.button({cell: trump or None})) for trump, name in choices]

    def _sum(self, field: str) -> int:
        return sum(entry.get(field, 0) for entry in self.round.entries.values())
