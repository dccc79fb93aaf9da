import gc
import os
from pathlib import Path

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.template.loader import get_template
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorekeeper.settings")
application = get_wsgi_application()


def _warm_up() -> None:
    """Load the views and compile the templates now, so that the first visitor does not wait."""
    reverse("first-page")
    folder = Path(settings.ASSETS_DIR, "templates")
    for path in folder.rglob("*.html"):
        get_template(path.relative_to(folder).as_posix())
    # All this lives as long as the process, so the collector need not walk it during a request.
    gc.collect()
    gc.freeze()


_warm_up()
