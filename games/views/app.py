"""The small routes that a browser or a monitor asks for by itself."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.models import Table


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
@ensure_csrf_cookie
def token(request: HttpRequest) -> HttpResponse:
    """Renew the CSRF cookie. A script also asks here whether the server is there."""
    return HttpResponse(status=204)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    Table.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
