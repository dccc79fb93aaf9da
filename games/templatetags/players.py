"""Filters for showing players."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import Player
from games.rules import names
from games.text import players

register = template.Library()


@register.filter
def avatar(player: Player, colour: int = 0) -> SafeString:
    """A disc of the player's colour, or of the one given, with their initial."""
    return format_html(
        '<span class="avatar colour-{}" data-initial="{}" aria-hidden="true"></span>',
        colour or player.colour,
        names.initial(player.name),
    )


@register.filter
def name_among(player: object, others: Iterable[object]) -> SafeString:
    """The name of a player or a seat, which stays unlike the others' when it is shortened."""
    return players.name_tag(str(player), map(str, others))
