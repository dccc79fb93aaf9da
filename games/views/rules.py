"""The rules pages, open to all."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.rules.kinds import KINDS
from games.rules.poker.hands import HANDS
from games.views.judge import asked_rules
from games.views.pages import back_url, own_referrer
from games.views.verdict import readings_in_force
from games.words import house_rules, verdicts


@require_safe
def rules_page(request: HttpRequest, kind: str = "wizard") -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    context: dict[str, object] = {"kind": kind, "kinds": KINDS, "back": back_url(request)}
    _standard, *schedules = house_rules.SCHEDULES.values()
    context["house_rules"] = [*house_rules.SWITCHES.values(), *schedules]
    return render(request, f"rules/{kind}.html", context)


@require_safe
def hands_page(request: HttpRequest) -> HttpResponse:
    rules = asked_rules(request)[1]
    hands = [verdicts.describe(pattern.example(), rules.readings) for pattern in reversed(HANDS)]
    context = {"hands": hands, "rules": rules, "readings": readings_in_force(rules.readings)}
    # It is opened from a verdict, which has no shorter name than its whole address.
    back = own_referrer(request) or back_url(request)
    return render(request, "rules/hands.html", context | {"back": back})
