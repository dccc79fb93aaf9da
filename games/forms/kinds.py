from games.forms.crazy_wizards import CrazyWizardsForm
from games.forms.poker import PokerNightForm
from games.forms.settings import SettingsForm

SETTINGS_FORMS: dict[str, type[SettingsForm]] = {
    "crazy-wizards": CrazyWizardsForm,
    "poker": PokerNightForm,
}
