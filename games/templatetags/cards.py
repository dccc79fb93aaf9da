"""Tags that draw the cards of the seven-suit deck."""

from collections.abc import Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.kinds.poker.cards import card_name
from games.rules.cards import SUIT_INITIALS, VALUE_SIGNS, Card

register = template.Library()

# Solid shapes on a 24 × 24 grid: circle, triangle, star, square, crescent, cross and bolt.
_SHAPES = {
    "r": "M12 2a10 10 0 100 20 10 10 0 000-20z",
    "o": "M12 2l11 19H1z",
    "y": "M12 1l3.2 7.3 7.8.8-5.9 5.3 1.7 7.7-6.8-4-6.8 4 1.7-7.7L1 9.1l7.8-.8z",
    "g": "M3 3h18v18H3z",
    "b": "M14 1.5A10.5 10.5 0 1022 17 9 9 0 0114 1.5z",
    "i": "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z",
    "v": "M15 0L3 14h7l-2 10L21 9h-7.5z",
}


@register.simple_tag
def suit_shape(initial: str) -> SafeString:
    return format_html(
        '<svg class="suit suit-{}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>',
        initial,
        _SHAPES[initial],
    )


@register.simple_tag
def card_face(card: Card, suit_names: Sequence[str], deciding: Sequence[Card]) -> SafeString:
    return format_html(
        '<span class="face{}" role="img" aria-label="{}">{}{}</span>',
        " deciding" if deciding and card in deciding else "",
        card_name(card, suit_names),
        VALUE_SIGNS[card.value],
        suit_shape(SUIT_INITIALS[card.suit]),
    )
