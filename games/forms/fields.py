"""Fields that several forms share."""

import zoneinfo
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.rules import names


class NameField(forms.CharField):
    def __init__(self, *, longest: int = names.MAX_LENGTH, **options: Any) -> None:
        # No maxlength attribute: the browser would cut a pasted name without a word.
        attributes = {"autocomplete": "off", "autocapitalize": "words", "spellcheck": "false"}
        super().__init__(widget=forms.TextInput(attributes), **options)
        self.longest = longest

    def to_python(self, value: Any) -> str:
        name = names.tidy(super().to_python(value) or "")
        if len(name) > self.longest:
            message = _("A name can have {longest} characters; this one has {length}.")
            raise forms.ValidationError(message.format(longest=self.longest, length=len(name)))
        return name


class TimeZoneField(forms.Field):
    """The browser's, filled in by a script. Anything unknown is none."""

    widget = forms.HiddenInput

    def clean(self, value: Any) -> str:
        try:
            return zoneinfo.ZoneInfo(value or "").key
        except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
            return ""


class WholeNumberField(forms.IntegerField):
    def __init__(self, lowest: int, highest: int, **options: Any) -> None:
        message = _("Enter a whole number from {lowest} to {highest}.").format(
            lowest=lowest, highest=highest
        )
        super().__init__(
            min_value=lowest,
            max_value=highest,
            # A text field, because a number field throws away what it cannot read.
            widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            error_messages=dict.fromkeys(
                ["required", "invalid", "min_value", "max_value"], message
            ),
            **options,
        )
