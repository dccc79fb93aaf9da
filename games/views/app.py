"""What makes the site an app on a phone: the manifest, the service worker and its offline page."""

import zlib

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

_OFFLINE_FILES = (
    *("icon.svg", "css/base.css", "css/pages.css"),
    *("js/page.js", "js/sync.js", "js/store.js", "js/device.js", "js/offline.js"),
)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    content = {"name": "Scorekeeper", "start_url": "/", "display": "standalone", "icons": icons}
    content |= {"background_color": "#141229", "theme_color": "#141229"}
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """The service worker. It is at the root, as a worker controls only what is below it."""
    files = [reverse("offline"), *map(static, _OFFLINE_FILES)]
    context = {"files": files, "version": zlib.crc32(f"{files}{get_language()}".encode())}
    return render(request, "service-worker.js", context, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "offline.html")
