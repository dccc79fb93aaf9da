from django import template

from games.forms.settings import SETTINGS_FORMS
from games.models import Game
from games.words import labels, results

register = template.Library()

register.filter("number", labels.number)
register.filter("signed", labels.signed)
register.filter("progress", results.progress)


@register.filter
def kind_name(kind: str) -> str:
    return str(labels.KIND_NAMES[kind])


@register.filter
def has_settings(game: Game) -> bool:
    return game.kind in SETTINGS_FORMS
