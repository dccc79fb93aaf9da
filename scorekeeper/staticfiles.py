"""Which static files are collected, and how they are named."""

from django.contrib.staticfiles import apps
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFilesConfig(apps.StaticFilesConfig):
    # Compressing the builds of htmx that no page loads would slow the first start.
    ignore_patterns = [*apps.StaticFilesConfig.ignore_patterns, "htm*-4*", "htmx-2.js", "ext"]


class Storage(CompressedManifestStaticFilesStorage):
    """WhiteNoise's storage, which here also puts hashed names into the scripts' imports."""

    support_js_module_import_aggregation = True
