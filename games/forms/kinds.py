from games.forms.crazy_wizards import CrazyWizardsForm
from games.forms.poker import PokerNightForm
from games.forms.settings import SettingsForm
from games.forms.wizard import WizardForm

SETTINGS_FORMS: dict[str, type[SettingsForm]] = {
    "wizard": WizardForm,
    "crazy-wizards": CrazyWizardsForm,
    "poker": PokerNightForm,
}
