"""What is marked on the score sheet, as notes under it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.kinds.wizard.house_rules import BREACHES, sizes
from games.services.ledger import Ledger
from games.text.labels import number


def breaches(ledger: Ledger) -> list[str]:
    sheet = ledger.sheet
    return [
        _("Round {round}").format(round=round_.number)
        + ": "
        + BREACHES[rule].format(name=ledger.name(seat))
        for round_ in sheet.rounds
        for seat, rule in sheet.breaches(round_)
    ]


def comings_and_goings(ledger: Ledger) -> list[str]:
    notes = []
    for seat in ledger.sheet.seats:
        name, total = ledger.name(seat.number), number(seat.starting_total)
        if seat.first_round > 1 or seat.starting_total:
            text = _("{name} joined in round {round}, on {total}.")
            notes.append(text.format(name=name, round=seat.first_round, total=total))
        if seat.missed_rounds:
            text = ngettext(
                "{name} sat out round {rounds}.",
                "{name} sat out rounds {rounds}.",
                len(seat.missed_rounds),
            )
            notes.append(text.format(name=name, rounds=sizes(seat.missed_rounds)))
        if seat.last_round and ledger.sheet.totals_only:
            notes.append(_("{name} left, and has no place.").format(name=name))
        elif seat.last_round:
            text = _("{name} left after round {round}, and has no place.")
            notes.append(text.format(name=name, round=seat.last_round))
    return notes
