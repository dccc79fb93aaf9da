"""The poker judge for one round of a night."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms import taps
from games.kinds.poker.showdown import Showdown
from games.kinds.poker.text import PokerText
from games.models import Game
from games.rules.cards import write_hand
from games.rules.cells import Cell, Value
from games.rules.poker.night import Poker
from games.services.ledger import Ledger
from games.views.judge.hand import picker_page
from games.views.judge.verdict import verdict_context
from games.web.access import TableRequest, game_view


@game_view
@require_safe
def round_judge(request: TableRequest, game: Game, number: int) -> HttpResponse:
    """Judge a round of a night, or show the cards that were kept for it."""
    ledger = Ledger(game)
    sheet, rules = ledger.sheet, ledger.sheet.rules
    # Later rounds too: the taps that lead up to one may still be on their way.
    if game.totals_only or not (
        isinstance(rules, Poker) and 1 <= number <= rules.length.last_round
    ):
        raise Http404
    seats = [seat.number for seat in sheet.seats if seat.plays(number)]
    showdown = _showdown(request, ledger, number, seats)
    context: dict[str, Any] = {"game": game, "round": number}
    if "edit" in request.GET or showdown.errors or not showdown.shown:
        if contenders := _contenders(ledger, number):
            context["is_side_pot"] = True
            for seat, hand in zip(seats, showdown.hands, strict=True):
                hand.is_aside = seat not in contenders
        return picker_page(request, showdown, **context)
    context |= verdict_context(request, showdown, game)
    folded = [hand.number for hand in showdown.hands if hand.folded]
    query: dict[str, Any] = {"hand": showdown.written(), "folded": folded, "edit": 1}
    context["edit_url"] = "?" + urlencode(query, doseq=True)
    settled = _settled_above(ledger, number, [seats[hand.number - 1] for hand in showdown.shown])
    values = _judged_cells(number, seats, showdown, settled)
    if Cell("accepted", number) in ledger.cells:
        values[Cell("accepted", number)] = None
    if number <= sheet.current.number:
        context["pots"] = PokerText(ledger).pot_lines(sheet.with_values(values).round(number))
    unseen = [
        hand.label
        for seat, hand in zip(seats, showdown.hands, strict=True)
        if not (hand.cards or hand.folded or seat in settled)
    ]
    context["unseen"] = get_text_list([*unseen], _("and"))
    scored = [ledger.name(s) for s in ledger.seats if sheet.cells.get(Cell("won", number, s))]
    if not settled and scored != [showdown.shown[i].label for i in showdown.verdict().winners]:
        context["scored_for"] = get_text_list([*scored], _("and"))
    context["is_side_pot"] = bool(settled)
    is_new = any(ledger.cells.get(cell) != value for cell, value in values.items())
    if request.is_keeper and not game.binned_at and is_new:
        context["record"] = taps.button_value(ledger.cells, values)
    return render(request, "judge/verdict.html", context)


def _showdown(request: HttpRequest, ledger: Ledger, number: int, seats: Sequence[int]) -> Showdown:
    """The hands that the address names or, if it names none, those that the round has kept."""
    cells = ledger.cells
    if "hand" in request.GET:
        texts = [*request.GET.getlist("hand"), *[""] * len(seats)][: len(seats)]
        folded = [str(n) in request.GET.getlist("folded") for n in range(1, len(seats) + 1)]
    else:
        texts = [str(cells.get(Cell("cards", number, seat), "")) for seat in seats]
        folded = [Cell("folded", number, seat) in cells for seat in seats]
    names = [ledger.seats[seat].player.name for seat in seats]
    showdown = Showdown(texts, names, cast("Poker", ledger.sheet.rules))
    for hand, is_out in zip(showdown.hands, folded, strict=True):
        hand.folded = is_out and hand not in showdown.shown
    return showdown


def _contenders(ledger: Ledger, number: int) -> Sequence[int]:
    """The seats among which the pad is asking about a side pot, if it is."""
    sheet, rules = ledger.sheet, cast("Poker", ledger.sheet.rules)
    if number > sheet.current.number or sheet.round(number).counts:
        return ()
    betting = rules.betting(sheet.round(number).entries)
    return betting.contenders if betting else ()


def _settled_above(ledger: Ledger, number: int, shown: Sequence[int]) -> dict[int, int]:
    """The places of the hands that have taken the lower pots, if these hands are for a side pot."""
    sheet, rules = ledger.sheet, cast("Poker", ledger.sheet.rules)
    if number > sheet.current.number or not rules.betting(entries := sheet.round(number).entries):
        return {}
    lowest = min(entries[seat]["stake"] for seat in shown)
    if any(entry["won"] and entry["stake"] >= lowest for entry in entries.values()):
        return {}
    below = {s: e["won"] or e.get("rank", 0) for s, e in entries.items() if e["stake"] < lowest}
    return {seat: place for seat, place in below.items() if place}


def _judged_cells(
    number: int, seats: Sequence[int], showdown: Showdown, settled: Mapping[int, int]
) -> dict[Cell, Value]:
    """The cells that keep the cards and the winners, and with side pots the order of the others."""
    verdict, above = showdown.verdict(), max(settled.values(), default=0)
    places = {hand.number: above + verdict.place(i) for i, hand in enumerate(showdown.shown)}
    values: dict[Cell, Value] = {}
    for seat, hand in zip(seats, showdown.hands, strict=True):
        if seat in settled:
            continue
        place = places.get(hand.number, 0)
        values[Cell("won", number, seat)] = int(place == 1)
        values[Cell("cards", number, seat)] = write_hand(hand.cards) or None
        if showdown.rules.chips and showdown.rules.side_pots:
            values[Cell("rank", number, seat)] = place if place > 1 else None
            values[Cell("folded", number, seat)] = 1 if hand.folded else None
    return values
