from collections.abc import Mapping
from typing import Any

from django import forms


class SettingsForm(forms.Form):
    """Starts from a game's or a table's settings, and gives new ones of the same form."""

    def __init__(self, data: Mapping[str, Any] | None, current: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.add_fields(current)

    def add_fields(self, current: Mapping[str, Any]) -> None:
        raise NotImplementedError

    def keep_scoring(self) -> None:
        """For a game that has begun: fix the settings that would score its rounds differently."""

    def summary(self) -> str:
        raise NotImplementedError

    def settings(self) -> dict[str, Any]:
        raise NotImplementedError
