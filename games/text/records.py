from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.formats import number_format
from django.utils.text import get_text_list
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Player
from games.rules.crazy_wizards import CrazyWizards
from games.rules.poker.hands import HANDS
from games.stats.records import Record
from games.text.labels import number

_TITLES = {
    "highest_total": _("Highest total"),
    "lowest_total": _("Lowest total"),
    "closest_finish": _("Closest finish"),
    "comeback": _("Biggest comeback"),
    "top_round": _("Best round"),
    "exact_run": _("Longest run of exact bids"),
    "rarest_hand": _("Rarest hand"),
}
_POKER_FORMATS = {"chips": _("For chips"), "hands": _("By hands won")}


@dataclass(frozen=True)
class RecordText:
    record: Record
    kind: str
    players: Mapping[int, Player]

    def title(self) -> str:
        name = self.record.contest.name
        if name == "top_round" and self.kind == CrazyWizards.kind:
            return gettext("Costliest round")
        return str(_TITLES[name])

    def value(self) -> str:
        name, value = self.record.contest.name, self.record.value
        if name == "closest_finish":
            return gettext("by {margin}").format(margin=value) if value else gettext("a tie")
        if name == "comeback":
            return gettext("{deficit} behind").format(deficit=value)
        if name == "rarest_hand":
            return gettext("1 in {deals}").format(deals=number_format(value, force_grouping=True))
        return number(value)

    def holders(self) -> str:
        holders = self.record.holders
        names = get_text_list([str(self.players[r.player_id]) for r in holders], gettext("and"))
        if self.record.contest.name == "rarest_hand":
            return f"{names}, {poker_hand_name(holders[0].rarest_hand or 0)}"
        return names

    def format(self) -> str:
        return format_name(self.record.format, self.kind) if self.record.format else ""


def poker_hand_name(number: int) -> str:
    return gettext(HANDS[number - 1].name)


def format_name(format_: str, kind: str) -> str:
    if format_ in _POKER_FORMATS:
        return str(_POKER_FORMATS[format_])
    if kind != CrazyWizards.kind:
        return gettext("Hand sizes {sizes}").format(
            sizes=format_.replace(" ", ", ").replace("-", "–")
        )
    limit, _colon, own_points = format_.partition(":")
    text = gettext("Limit {limit}, own card points") if own_points else gettext("Limit {limit}")
    return text.format(limit=limit)
