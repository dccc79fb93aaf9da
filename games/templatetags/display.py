from django import template
from django.utils.translation import gettext as _

from games.rules.base import Rules
from games.text import labels, records, results, settings

register = template.Library()

register.filter("number", labels.number)
register.filter("signed", labels.signed)
register.filter("progress", results.progress)
register.filter("rules_in_force", settings.rules_in_force)
register.filter("format_name", records.format_name)
register.filter("poker_hand_name", records.poker_hand_name)


@register.filter
def kind_name(kind: str) -> str:
    return str(labels.KIND_NAMES[kind])


@register.filter
def end_label(rules: Rules) -> str:
    return _("End the night") if rules.open_ended else _("End early")
