from games.forms.settings import SettingsForm
from games.kinds.crazy_wizards.forms import CrazyWizardsForm
from games.kinds.poker.forms import PokerNightForm
from games.kinds.wizard.forms import WizardForm

SETTINGS_FORMS: dict[str, type[SettingsForm]] = {
    "wizard": WizardForm,
    "crazy-wizards": CrazyWizardsForm,
    "poker": PokerNightForm,
}
