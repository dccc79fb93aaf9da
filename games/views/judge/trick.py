"""The trick judge for Wizard."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.kinds.wizard.tricks import Edition
from games.rules.errors import RuleError
from games.rules.wizard import COLOURS, SUITS
from games.rules.wizard.tricks import LETTERS, Special, Suited, judge_trick, parse_trick
from games.web.pages import back_url

_DECK_COOKIE = "deck"
_TRUMPS = {name: suit for suits in (SUITS, COLOURS) for suit, name in enumerate(suits)}


@require_safe
def trick_page(request: HttpRequest) -> HttpResponse:
    query = request.GET
    edition = _edition(request)
    trump = _TRUMPS.get(query.get("trump", ""))
    context: dict[str, Any] = {
        "edition": edition,
        "trump": trump,
        "text": query.get("cards", ""),
        "suits": [(name, edition.suit_name(i)) for i, name in enumerate(edition.suits)],
        "values": [(edition.sign(value), LETTERS.get(value, "")) for value in edition.values],
        "specials": [(special.value, edition.name(special)) for special in Special],
        "back": back_url(request),
    }
    try:
        context |= _judged(context["text"], trump, edition)
    except RuleError as error:
        context["error"] = edition.problem(error)
    response = render(request, "judge/trick.html", context)
    if "values" in query:
        deck = f"{edition.ace_high:d}{edition.colours:d}"
        response.set_cookie(_DECK_COOKIE, deck, max_age=timedelta(days=400), samesite="Lax")
    return response


def _edition(request: HttpRequest) -> Edition:
    """The address decides for a trick; an empty page starts with the deck last used."""
    query = request.GET
    deck = "" if "cards" in query else request.COOKIES.get(_DECK_COOKIE, "")
    if "suits" in query:
        colours = query["suits"] == "colours"
    elif query.get("trump") in _TRUMPS:
        colours = query["trump"] in COLOURS
    else:
        colours = deck.endswith("1")
    return Edition(query.get("values") == "ace-high" or deck.startswith("1"), colours)


def _judged(text: str, trump: int | None, edition: Edition) -> dict[str, Any]:
    if not (cards := parse_trick(text)):
        return {}
    trick = judge_trick(cards, trump, ace_high=edition.ace_high)
    faces = [
        (edition.sign(card.value), edition.suits[card.suit], edition.name(card))
        if isinstance(card, Suited)
        else ("", "", edition.name(card))
        for card in cards
    ]
    return {
        "text": " ".join(map(edition.write, cards)),
        "cards": faces,
        "winner": trick.winner + 1,
        "reason": edition.reason(cards, trick),
        "duty": edition.duty(trick),
    }
