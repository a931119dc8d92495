from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "games.clubs"

    def ready(self) -> None:
        # Each of these registers something as it is imported.
        for module in ("messages", "personal_data", "results", "moderating"):
            import_module(f"{self.name}.{module}")
