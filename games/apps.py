from django.apps import AppConfig

from games import registry


class GamesConfig(AppConfig):
    name = "games"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        for package in registry.PACKAGES:
            registry.register(package)
