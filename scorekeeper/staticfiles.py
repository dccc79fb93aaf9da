"""Which static files are collected, and how they are named."""

from pathlib import PurePath
from typing import Any

from django.contrib.staticfiles import apps
from django.core.files.base import ContentFile
from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

_MINIFIERS = {".css": cssmin, ".js": jsmin}


class StaticFilesConfig(apps.StaticFilesConfig):
    # Compressing the builds of htmx that no page loads would slow the first start.
    ignore_patterns = [
        *apps.StaticFilesConfig.ignore_patterns,
        "htm*-4*",
        "htmx-2.js",
        "ext",
        "*.d.ts",
    ]


class Storage(CompressedManifestStaticFilesStorage):
    """WhiteNoise's storage, which also hashes the names in imports and leaves comments out."""

    support_js_module_import_aggregation = True
    # Each link in a chain of imports takes a pass.
    max_post_process_passes = 12

    def _save(self, name: str, content: Any) -> Any:
        if ".min." not in name and (minify := _MINIFIERS.get(PurePath(name).suffix)):
            content = ContentFile(minify(b"".join(content.chunks())))
        return super()._save(name, content)  # type: ignore[misc]
