from collections.abc import Mapping
from typing import Any

from django import forms

from games.rules.sheet import ScoreSheet


class SettingsForm(forms.Form):
    """Starts from a game's or a table's settings, and gives new ones of the same form."""

    player_count: int | None = None
    """Set before validation, where it is known."""

    def __init__(self, data: Mapping[str, Any] | None, current: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.add_fields(current)

    def add_fields(self, current: Mapping[str, Any]) -> None:
        raise NotImplementedError

    def keep_scoring(self, sheet: ScoreSheet) -> None:
        """For a game that has begun: fix the settings that its rounds rest on."""

    def summary(self) -> str:
        raise NotImplementedError

    def settings(self) -> dict[str, Any]:
        raise NotImplementedError
