"""The poker judge: open to all, and inside a poker night."""

from collections.abc import Sequence
from typing import Any, cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.forms import taps
from games.kinds.poker import cards
from games.kinds.poker.forms import ReadingsForm, link_parameters
from games.kinds.poker.showdown import MAX_HANDS, Showdown, TypedHand
from games.kinds.poker.text import PokerText
from games.models import Game
from games.rules.cards import SUIT_INITIALS, VALUE_SIGNS, write_hand
from games.rules.cells import Cell, Value
from games.rules.poker.night import Poker
from games.services.ledger import Ledger
from games.views.judge.verdict import verdict_address, verdict_context
from games.web import membership
from games.web.access import TableRequest, game_come_from, game_view
from games.web.pages import back_url


@require_safe
def judge_page(request: HttpRequest) -> HttpResponse:
    query = request.GET
    form, rules = asked_rules(request)
    showdown = Showdown([*query.getlist("hand"), "", ""], query.getlist("name"), rules)
    if "edit" in query or form.errors or showdown.errors or not showdown.shown:
        while len(showdown.hands) > 2 and not (showdown.hands[-1].text or showdown.hands[-1].name):
            showdown.hands.pop()
        return _picker(request, showdown, form=form, back=back_url(request))
    address = verdict_address(showdown, rules)
    if "judge" in query:
        return redirect(address)
    context = verdict_context(request, showdown) | {
        "edit_url": f"{address}&edit=1",
        "new_url": reverse("judge", query=link_parameters(rules, explicit=True)),
    }
    return render(request, "judge/verdict.html", context)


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
    showdown = _night_showdown(request, ledger, number, seats)
    context: dict[str, Any] = {"game": game, "round": number}
    if "edit" in request.GET or showdown.errors or not showdown.shown:
        return _picker(request, showdown, **context)
    context |= verdict_context(request, showdown, game)
    folded = [hand.number for hand in showdown.hands if hand.folded]
    query: dict[str, Any] = {"hand": showdown.written(), "folded": folded, "edit": 1}
    context["edit_url"] = "?" + urlencode(query, doseq=True)
    values = _judged_cells(number, seats, showdown)
    if number <= sheet.current.number:
        context["pots"] = PokerText(ledger).pot_lines(sheet.with_values(values).round(number))
    scored = [ledger.name(s) for s in ledger.seats if sheet.cells.get(Cell("won", number, s))]
    if scored != [showdown.shown[i].label for i in showdown.verdict().winners]:
        context["scored_for"] = get_text_list([*scored], _("and"))
    is_new = any(ledger.cells.get(cell) != value for cell, value in values.items())
    if request.is_keeper and not game.binned_at and is_new:
        context["record"] = taps.button_value(ledger.cells, values)
    return render(request, "judge/verdict.html", context)


def asked_rules(request: HttpRequest) -> tuple[ReadingsForm, Poker]:
    """What the address says or, if it says nothing, what the visitor's night or table plays."""
    sent = ReadingsForm(request.GET, {})
    if not any(name in request.GET for name in ("hand", "edit", *sent.fields)):
        tables, game = membership.tables(request), game_come_from(request)
        settings = tables[0].settings.get(Poker.kind, {}) if tables else {}
        settings = game.rules if game and game.kind == Poker.kind else settings
    elif sent.is_valid():
        settings = sent.settings()
    else:
        return sent, sent.current
    form = ReadingsForm(None, settings)
    return form, form.current


def _picker(request: HttpRequest, showdown: Showdown, **context: Any) -> HttpResponse:
    rules = showdown.rules
    if "judge" not in request.GET and "edit" in request.GET:
        # Back to half-entered hands, which are no mistake yet.
        for hand in showdown.hands:
            hand.error = ""
    count = len(showdown.hands)
    spare = [] if "game" in context else range(count + 1, MAX_HANDS + 1)
    context |= {
        "hands": showdown.hands,
        "spare_hands": [TypedHand(number, "", "") for number in spare],
        "nothing_entered": "judge" in request.GET and not showdown.shown,
        "rules": rules,
        "duel_url": reverse("new-duel", query=link_parameters(rules, explicit=True)),
        "values": VALUE_SIGNS.values(),
        "suits": [(c, cards.suit_name(i, rules.suit_names)) for i, c in enumerate(SUIT_INITIALS)],
    }
    return render(request, "judge/picker.html", context)


def _night_showdown(
    request: HttpRequest, ledger: Ledger, number: int, seats: Sequence[int]
) -> Showdown:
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


def _judged_cells(number: int, seats: Sequence[int], showdown: Showdown) -> dict[Cell, Value]:
    """The cells that keep the cards and the winners, and with chips the order of the others."""
    verdict = showdown.verdict()
    places = {hand.number: verdict.place(i) for i, hand in enumerate(showdown.shown)}
    values: dict[Cell, Value] = {}
    for seat, hand in zip(seats, showdown.hands, strict=True):
        place = places.get(hand.number, 0)
        values[Cell("won", number, seat)] = int(place == 1)
        values[Cell("cards", number, seat)] = write_hand(hand.cards) or None
        if showdown.rules.chips and showdown.rules.side_pots:
            values[Cell("rank", number, seat)] = place if place > 1 else None
            values[Cell("folded", number, seat)] = 1 if hand.folded else None
    return values
