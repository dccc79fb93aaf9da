"""The pages on which players join and leave, and rounds are added."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.forms.roster import ComingRoundsForm, JoinForm, LeaveForm
from games.kinds.wizard import house_rules
from games.models import Game
from games.rules.wizard import schedules
from games.services.ledger import Ledger
from games.web.access import TableRequest, game_view, keepers_only
from games.web.pages import form_page, page_with_form, posted, refusal_shown, tell_deck_notice


@game_view
@keepers_only
@page_with_form
def join_or_leave(request: TableRequest, game: Game) -> HttpResponse:
    ledger = Ledger(game)
    if not (ledger.sheet.rules.seats_can_change and ledger.sheet.running):
        return redirect(game)
    leaving = "leaver" in request.POST
    join = JoinForm(None if leaving else posted(request), ledger)
    leave = LeaveForm(posted(request) if leaving else None, ledger)
    form = leave if leaving else join
    if form.is_valid() and not form.awaits_sizes():
        return _save(request, form)
    if form.is_valid() or form.only_sizes_are_wrong():
        return _show_sizes(request, form)
    seated = [ledger.seats[seat].player_id for seat in join.present]
    known = request.table.players.filter(retired=False).exclude(pk__in=seated)
    context = {"game": game, "join": join, "leave": leave, "known": known.order_by("key")}
    return form_page(request, "game/join_or_leave.html", form, **context)


@game_view
@keepers_only
@page_with_form
def rounds(request: TableRequest, game: Game) -> HttpResponse:
    form = ComingRoundsForm(posted(request), Ledger(game))
    if not form.plan or game.totals_only:
        return redirect(game)
    if form.is_valid():
        return _save(request, form)
    extra = schedules.next_size(form.plan.hand_sizes)
    context = {
        "game": game,
        "planned": house_rules.sizes(form.plan.hand_sizes),
        "extra": extra,
        "with_extra": schedules.write_sizes([*form.sizes_now(), extra]),
    }
    return form_page(request, "kinds/wizard/rounds.html", form, **context)


def _show_sizes(request: TableRequest, form: JoinForm | LeaveForm) -> HttpResponse:
    proposed = form.proposed_sizes()
    context = {
        "game": form.ledger.game,
        "form": form,
        "kept": [(k, v) for k, v in request.POST.items() if k in form.fields and k != "sizes"],
        "before": house_rules.sizes(form.sizes_now()),
        "proposed": house_rules.sizes(proposed),
        "typed": request.POST.get("sizes", house_rules.sizes(proposed)),
        "last_round": form.first_round - 1 + len(proposed),
    }
    status = 422 if form.errors else 200
    return render(request, "kinds/wizard/new_sizes.html", context, status=status)


def _save(request: TableRequest, form: ComingRoundsForm) -> HttpResponse:
    game = form.ledger.game
    with refusal_shown(request):
        form.save(request.phone)
        tell_deck_notice(request, game)
    return redirect(game)
