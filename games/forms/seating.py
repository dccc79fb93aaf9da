"""The form for the order of the seats and the dealer."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.services.ledger import Ledger


class SeatingForm(forms.Form):
    def __init__(self, data: Mapping[str, Any] | None, ledger: Ledger) -> None:
        super().__init__(data)
        self.ledger = ledger
        players = [(number, str(seat)) for number, seat in ledger.seats.items()]
        for position, number in enumerate(ledger.seats, start=1):
            label = _("Seat {seat}").format(seat=position)
            self.fields[f"seat{position}"] = _choice(players, label, number)
        current = ledger.sheet.current
        self.fields["dealer"] = _choice(players, _("Dealer"), current.dealer)
        rounds = [(round_.number, str(round_.number)) for round_ in ledger.sheet.rounds]
        self.fields["round"] = _choice(rounds, _("Of round"), current.number)
        self.fields["round"].error_messages["invalid_choice"] = _(
            "This game has no round %(value)s."
        )

    def seats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("seat")]

    def order(self) -> list[int]:
        return [self.cleaned_data[field.name] for field in self.seats()]

    def clean(self) -> None:
        seated = set()
        for field in self.seats():
            number = self.cleaned_data.get(field.name)
            if number and number in seated:
                name = self.ledger.name(number)
                self.add_error(field.name, _("{name} has a seat already.").format(name=name))
            seated.add(number)
        dealer, round_ = self.cleaned_data.get("dealer"), self.cleaned_data.get("round")
        if dealer and round_ and dealer not in self.ledger.sheet.round(round_).entries:
            text = _("{name} does not play in round {round}.")
            self.add_error("dealer", text.format(name=self.ledger.name(dealer), round=round_))


def _choice(choices: list[tuple[int, str]], label: str, initial: int) -> forms.Field:
    return forms.TypedChoiceField(choices=choices, coerce=int, label=label, initial=initial)
