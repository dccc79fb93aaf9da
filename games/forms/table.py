from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import NameField


class TableNameForm(forms.Form):
    name = NameField(
        longest=60, label=_("Table name"), error_messages={"required": _("Enter a name.")}
    )
