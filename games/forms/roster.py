"""Joining, leaving, and the hands that are still to come."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.forms import totals
from games.forms.fields import NameField
from games.kinds.wizard.forms import HandSizesField
from games.rules import names, roster
from games.rules.errors import RuleError
from games.rules.wizard import Wizard
from games.services import roster as play
from games.services.ledger import Ledger
from games.text import problems


class ComingRoundsForm(forms.Form):
    """A change from the first round that has not begun."""

    players_gained = 0

    def __init__(self, data: Mapping[str, Any] | None, ledger: Ledger) -> None:
        super().__init__(data)
        self.ledger = ledger
        self.sheet = sheet = ledger.sheet
        self.present = roster.present(sheet)
        self.first_round = sheet.first_unbegun
        self.fields["start"] = forms.IntegerField(
            initial=self.first_round, widget=forms.HiddenInput
        )
        self.plan = sheet.rules if isinstance(sheet.rules, Wizard) else None
        if self.plan:
            label = _("Cards in each round, from round {round}").format(round=self.first_round)
            self.fields["sizes"] = HandSizesField(self.sizes_now(), label)

    def sizes_now(self) -> tuple[int, ...]:
        return self.plan.hand_sizes[self.first_round - 1 :] if self.plan else ()

    def clean(self) -> None:
        try:
            if self.cleaned_data.get("start") != self.first_round:
                raise RuleError("game_moved_on")
            if not self.errors:
                self.check_change()
        except RuleError as error:
            self.add_error(None, problems.reason(error))

    def check_change(self) -> None:
        """Raise RuleError if the game does not allow it."""

    def clean_sizes(self) -> tuple[int, ...]:
        sizes: tuple[int, ...] = self.cleaned_data["sizes"]
        try:
            if self.plan and "sizes" in self.data:
                self.plan.with_sizes_from(self.first_round, sizes)
                if self.players_gained and not sizes:
                    raise RuleError("no_sizes")
                if self.sizes_now() and not (sizes or self.sheet.current.begun):
                    raise RuleError("would_end")
        except RuleError as error:
            raise forms.ValidationError(problems.reason(error)) from None
        return sizes

    def save(self, phone: str) -> None:
        play.plan_rounds(self.ledger.game, **self.coming(), phone=phone)

    def coming(self) -> dict[str, Any]:
        sizes = self.cleaned_data.get("sizes") if "sizes" in self.data else None
        return {"start": self.first_round, "sizes": sizes}


class SeatChangeForm(ComingRoundsForm):
    """In Wizard it is sent twice: the second time with the hand sizes that the keeper has seen."""

    def player_count(self) -> int:
        return len(self.present) + self.players_gained

    def awaits_sizes(self) -> bool:
        return self.plan is not None and "sizes" not in self.data

    def proposed_sizes(self) -> tuple[int, ...]:
        counts = len(self.present), self.player_count()
        return self.plan.sizes_to_fit(self.first_round, *counts) if self.plan else ()

    def only_sizes_are_wrong(self) -> bool:
        return set(self.errors) == {"sizes"}


class JoinForm(SeatChangeForm):
    players_gained = 1

    def __init__(self, data: Mapping[str, Any] | None, ledger: Ledger) -> None:
        super().__init__(data, ledger)
        self.fields["name"] = NameField(
            label=_("Name"), error_messages={"required": _("Enter a name.")}
        )
        self.fields["name"].widget.attrs["list"] = "known-players"
        self.fields["after"] = forms.TypedChoiceField(
            label=_("Sits to the left of"),
            choices=[(seat, ledger.name(seat)) for seat in self.present],
            coerce=int,
            initial=self.present[-1],
        )
        totals.add_total(self, 0, _("the new player"), roster.worst_total(self.sheet))

    def total_fields(self) -> tuple[forms.BoundField, forms.BoundField]:
        return totals.total_fields(self, 0)

    def clean(self) -> None:
        self.total = next(iter(totals.clean_totals(self, [0], None)), None) or 0
        super().clean()

    def check_change(self) -> None:
        data = self.cleaned_data
        known = {seat.player.key: number for number, seat in self.ledger.seats.items()}
        seat = known.get(names.key(data["name"]), 0)
        roster.joined(self.sheet, seat, data["after"], self.total)

    def question(self) -> str:
        text = _("{name} joins from round {round}.")
        return text.format(name=names.isolated(self.cleaned_data["name"]), round=self.first_round)

    def save(self, phone: str) -> None:
        data = self.cleaned_data
        place = {"after": data["after"], "total": self.total}
        play.join(self.ledger.game, data["name"], **place, **self.coming(), phone=phone)


class LeaveForm(SeatChangeForm):
    players_gained = -1

    def __init__(self, data: Mapping[str, Any] | None, ledger: Ledger) -> None:
        super().__init__(data, ledger)
        self.fields["leaver"] = forms.TypedChoiceField(
            label=_("Who leaves"),
            choices=[("", _("Pick a player"))]
            + [(str(seat), ledger.name(seat)) for seat in self.present],
            coerce=int,
            error_messages=dict.fromkeys(["required", "invalid_choice"], _("Pick a player.")),
        )

    def check_change(self) -> None:
        roster.left(self.sheet, self.cleaned_data["leaver"])

    def question(self) -> str:
        text = _("{name} leaves before round {round}.")
        return text.format(
            name=self.ledger.name(self.cleaned_data["leaver"]), round=self.first_round
        )

    def save(self, phone: str) -> None:
        play.leave(self.ledger.game, self.cleaned_data["leaver"], **self.coming(), phone=phone)
