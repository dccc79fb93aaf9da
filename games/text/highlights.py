"""What stood out in a finished game."""

from collections.abc import Mapping

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from games.registry import KINDS
from games.rules.records import seat_records
from games.services.ledger import Ledger
from games.text.labels import signed
from games.text.summary import Highlight


def the_race(ledger: Ledger) -> Highlight | None:
    """How a sole winner got there: from behind in the second half, or in front throughout it."""
    sheet = ledger.sheet
    if len(sheet.leaders) != 1 or len(rounds := sheet.counted_for(winner := sheet.leaders[0])) < 3:
        return None
    best = min if sheet.rules.lowest_wins else max
    behind = [i for i, r in enumerate(rounds) if r.totals[winner] != best(r.players_totals)]
    if behind and behind[-1] >= len(rounds) // 2:
        detail = _("from {deficit} behind").format(deficit=seat_records(sheet, winner).comeback)
        return Highlight(_("Comeback"), ledger.name(winner), detail)
    since = rounds[behind[-1] + 1 if behind else 0].number
    return Highlight(
        _("Never passed"), ledger.name(winner), _("from round {round}").format(round=since)
    )


def top_round(ledger: Ledger) -> Highlight | None:
    """The largest score of any round, if one player alone made it."""
    scores = [(n, seat, r.number) for r in ledger.sheet.counted for seat, n in r.scores.items()]
    score, seat, number = max(scores, key=lambda found: found[0], default=(0, 0, 0))
    if score <= 1 or any(n == score and other != seat for n, other, _round in scores):
        return None
    title = KINDS[ledger.game.kind].record_text.titles["top_round"]
    detail = _("{score} in round {round}").format(score=signed(score), round=number)
    return Highlight(str(title), ledger.name(seat), detail)


def most_often(
    ledger: Ledger, title: str, detail: str, counts: Mapping[int, int]
) -> Highlight | None:
    """Who did something in the most rounds, if that sets them apart.

    `detail` is a sentence with places for `{count}` and `{rounds}`.
    """
    count = max(counts.values(), default=0)
    seats = [seat for seat in counts if counts[seat] == count]
    if count < 2 or 2 * len(seats) > len(counts):
        return None
    who = get_text_list([ledger.name(seat) for seat in seats], _("and"))
    return Highlight(title, who, detail.format(count=count, rounds=len(ledger.sheet.counted)))
