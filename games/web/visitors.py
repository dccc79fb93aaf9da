"""Where a request comes from."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    """The visitor's address. Of X-Forwarded-For, only what our own proxies added is believed."""
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), request.META["REMOTE_ADDR"]]
    text = hops[-1 - settings.PROXIES] if len(hops) > settings.PROXIES else ""
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return str(hops[-1])
    if isinstance(address, ipaddress.IPv6Address):
        # One household has a whole /64 to pick from.
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
