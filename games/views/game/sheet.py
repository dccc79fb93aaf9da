"""The score sheet and the log."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.models import Game
from games.rules.cells import Cell
from games.rules.sheet import SheetRound
from games.services.ledger import Ledger
from games.text import changes, marks
from games.text.labels import SECRET
from games.views.stats import chart
from games.web.access import TableRequest, game_view
from games.web.pages import game_context

CHANGES_A_PAGE = 100
# Up to so many rounds, the class in print.css that fits them on one page.
PRINT_SIZES = ((20, "print-few"), (60, "print-some"))


@dataclass(frozen=True)
class SheetCell:
    name: str
    entry: Mapping[str, int | str]
    score: int | None
    total: int | None
    breach: bool
    url: str
    """Where it is corrected; empty for a round that is still to come."""


@game_view
@require_safe
def sheet_page(request: TableRequest, game: Game) -> HttpResponse:
    if game.totals_only:
        return redirect(game)
    ledger = Ledger(game)
    sheet = ledger.sheet
    if not sheet.running:
        rounds = sheet.rounds if sheet.current.begun else sheet.rounds[:-1]
    else:
        rounds = list(sheet.all_rounds()) if sheet.rules.planned_rounds else sheet.rounds
    context = game_context(request, ledger) | {
        "seats": ledger.seats.values(),
        "rows": [(r, [_cell(ledger, r, seat) for seat in ledger.seats]) for r in rounds],
        "counted_anyway": any(round_.counted_anyway for round_ in rounds),
        "breaches": marks.breaches(ledger),
        "notes": marks.comings_and_goings(ledger),
        "show_hands": sheet.rules.planned_rounds and any(r.hand_size != r.number for r in rounds),
        "print_size": next(
            (size for most, size in PRINT_SIZES if len(rounds) <= most), "print-many"
        ),
        "bombed": [r.number for r in rounds if sheet.rules.lost_a_trick(r.number, r.tally)],
        "flagged": sheet.flagged,
        "chart": chart.running_totals(ledger),
        "judged": sorted({cell.round or 0 for cell in sheet.cells if cell.field == "cards"}),
        "cell_template": f"kinds/{game.kind.replace('-', '_')}/cell.html",
        "legend_template": f"kinds/{game.kind.replace('-', '_')}/legend.html",
    }
    return render(request, "game/sheet.html", context)


@game_view
@require_safe
def log_page(request: TableRequest, game: Game) -> HttpResponse:
    ledger = Ledger(game)
    paginator = Paginator(game.changes.order_by("-version"), CHANGES_A_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    log = [(c, changes.heading(c), changes.lines(ledger, c)) for c in page]
    context = game_context(request, ledger) | {"page": page, "log": log}
    return render(request, "game/log.html", context)


def _cell(ledger: Ledger, round_: SheetRound, seat: int) -> SheetCell:
    entry = {
        field: SECRET if ledger.sheet.is_secret(Cell(field, round_.number, seat)) else value
        for field, value in round_.entries.get(seat, {}).items()
    }
    total = round_.totals[seat] if round_.counts else None
    breach = any(seat == who for who, _ in ledger.sheet.breaches(round_))
    url = _correction_url(ledger, round_, seat)
    return SheetCell(ledger.name(seat), entry, round_.scores.get(seat), total, breach, url)


def _correction_url(ledger: Ledger, round_: SheetRound, seat: int) -> str:
    game, sheet = ledger.game, ledger.sheet
    if round_.number > sheet.current.number or seat not in round_.entries:
        return ""
    fields = sheet.rules.fields
    # The seat's last field, unless the table is still at an earlier one.
    due = sheet.next_cell(round_)
    field = due.field if due else fields[-1]
    if sheet.running and round_.number == sheet.current.number and not round_.counts:
        path = game.get_absolute_url()
    else:
        path = reverse("round", args=[game.slug, round_.number])
    return f"{path}?cell={Cell(field, round_.number, seat)}"
