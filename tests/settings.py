"""The real settings, kept away from the developer's own games."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith(("SCOREKEEPER_", "DATABASE_URL"))]:
    del os.environ[name]
os.environ["SCOREKEEPER_DATA"] = tempfile.mkdtemp(prefix="scorekeeper-test-")
atexit.register(shutil.rmtree, os.environ["SCOREKEEPER_DATA"], ignore_errors=True)
if url := os.environ.get("TEST_POSTGRES_URL"):
    os.environ["DATABASE_URL"] = f"{url}/postgres"

from scorekeeper.settings import *  # noqa: E402, F403

os.environ.pop("DATABASE_URL", None)
# Tests that need collected files start the real server.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
WHITENOISE_AUTOREFRESH = True
