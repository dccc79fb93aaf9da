"""Choosing which games to look at."""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from games.forms.dates import DayField, moment
from games.models import GameQuerySet, Table
from games.registry import KINDS
from games.text.players import alphabetical


class HistoryFilter(forms.Form):
    def __init__(self, data: Mapping[str, Any], table: Table) -> None:
        super().__init__(data, label_suffix="")
        players = [(player.pk, str(player)) for player in alphabetical(table.players.all())]
        self.fields = {
            "kind": forms.ChoiceField(
                label=_("Game"),
                choices=[("", _("All games")), *((key, kind.name) for key, kind in KINDS.items())],
                required=False,
            ),
            "player": forms.ChoiceField(
                label=_("Player"), choices=[("", _("All players")), *players], required=False
            ),
            "from": DayField(label=_("From"), required=False),
            "to": DayField(label=_("To"), required=False),
        }
        for name in ("kind", "player"):
            self.fields[name].widget.attrs["aria-label"] = self.fields[name].label

    def clean(self) -> None:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first and last and last < first:
            self.add_error("to", _("This is before the first day."))

    def narrow(self, games: GameQuerySet) -> GameQuerySet:
        if not self.is_valid():
            return games.none()
        data = self.cleaned_data
        conditions = {
            "kind": data["kind"],
            "seats__player": data["player"],
            "seats__seated": bool(data["player"]),
            "started_at__gte": data["from"] and moment(data["from"]),
            "started_at__lt": data["to"] and moment(data["to"] + timedelta(days=1)),
        }
        return games.filter(**{name: value for name, value in conditions.items() if value})


class Period:
    """A span of time: the last so many days, a calendar year, or else all time."""

    def __init__(self, asked: str, first_game: datetime | None) -> None:
        self.today = timezone.localdate()
        first_year = timezone.localdate(first_game).year if first_game else self.today.year
        self.choices = {"": _("All time"), "30d": _("Last 30 days"), "365d": _("Last 365 days")}
        self.choices |= {str(y): str(y) for y in range(self.today.year, first_year - 1, -1)}
        self.key = asked if asked in self.choices else ""

    def narrow(self, games: GameQuerySet) -> GameQuerySet:
        if self.key.endswith("d"):
            first = self.today - timedelta(days=int(self.key[:-1]) - 1)
            return games.filter(started_at__gte=moment(first))
        if self.key:
            start, end = (moment(date(int(self.key) + later, 1, 1)) for later in (0, 1))
            return games.filter(started_at__gte=start, started_at__lt=end)
        return games
