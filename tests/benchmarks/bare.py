"""What polls are compared with: a Django view with one ORM query and no middleware.

As a program it serves on the port given, with the same server and database as the product.
"""

import os
import sys

import django
from django.conf import settings
from django.http import HttpResponse
from django.urls import path

os.environ["DJANGO_SETTINGS_MODULE"] = "scorekeeper.settings"
settings.MIDDLEWARE, settings.ROOT_URLCONF = [], __name__
django.setup()

from games.models import Game  # noqa: E402
from scorekeeper import server  # noqa: E402


def version(request, slug):
    Game.objects.values_list("version").get(slug=slug)
    return HttpResponse(status=204)


# Not a poll's address, which the server answers by itself. It looks the first page up as it starts.
urlpatterns = [path("games/<slug>/bare/", version), path("", version, name="first-page")]

if __name__ == "__main__":
    server.run("127.0.0.1", int(sys.argv[1]), 1, lambda: print("Ctrl-C", flush=True))
