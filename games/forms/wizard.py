from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.forms.settings import SettingsForm


class WizardForm(SettingsForm):
    template_name = "games/wizard/settings.html"

    def add_fields(self, current: Mapping[str, Any]) -> None:
        self.hidden_bids = current.get("hidden_bids", False)
        # A browser sends nothing for a box that is not ticked, so this says that the form came.
        self.fields["house_rules"] = forms.Field(
            widget=forms.HiddenInput, initial="1", required=False
        )
        self.fields["hidden_bids"] = forms.BooleanField(
            label=_("Hidden bids"), initial=self.hidden_bids, required=False
        )

    def summary(self) -> str:
        return _("House rules: hidden bids") if self.hidden_bids else _("House rules")

    def settings(self) -> dict[str, Any]:
        return {"hidden_bids": self.cleaned_data["hidden_bids"]}
