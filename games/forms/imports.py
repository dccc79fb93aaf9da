"""The forms of an import: the file, and which player each of its names is."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.forms.fields import NameField, TimeZoneField
from games.importing.parsed import Options
from games.models import Table
from games.rules import names

DAY_FIRST = {"day-first": True, "month-first": False}
SHEET_KINDS = ("wizard", "crazy-wizards")


class UploadForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("A file"), required=False, allow_empty_file=True)
    text = forms.Field(
        label=gettext_lazy("Or paste the cells"),
        required=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )
    time_zone = TimeZoneField(required=False)

    def clean(self) -> None:
        file, text = self.cleaned_data.get("file"), self.cleaned_data["text"] or ""
        if file is not None:
            self.file_name, self.content = names.tidy(file.name)[-100:] or "?", file.read()
        elif text.strip():
            self.file_name, self.content = "", text.encode(errors="replace")
        elif not self.errors:
            self.add_error("file", _("Pick a file, or paste some text."))


def options_in(query: Mapping[str, Any], table: Table) -> Options:
    kind = query.get("game") or ""
    day_first = DAY_FIRST.get(query.get("dates") or "")
    return Options(kind if kind in SHEET_KINDS else "", day_first, table.settings)


class NamesForm(forms.Form):
    """Which player each of a file's names is. `spellings` are by key."""

    def __init__(
        self, data: Mapping[str, Any] | None, spellings: Mapping[str, str], table: Table
    ) -> None:
        super().__init__(data)
        self.known = {player.key: player.name for player in table.players.order_by("key")}
        self.keys = {f"name{number}": key for number, key in enumerate(spellings)}
        for field, key in self.keys.items():
            self.fields[field] = NameField(
                label=names.isolated(spellings[key]),
                initial=self.known.get(key, spellings[key]),
                required=False,
            )
            self.fields[field].widget.attrs["list"] = "known-players"

    def rows(self) -> list[tuple[forms.BoundField, bool]]:
        """The fields, each with whether it names a player of the table."""
        return [(field, names.key(field.value() or "") in self.known) for field in self]

    def renames(self) -> dict[str, str]:
        return (
            {key: self.cleaned_data[f] for f, key in self.keys.items()} if self.is_valid() else {}
        )
